"""How a card and its place look in the thumbnail, which tells cheaply whether it is still there."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import cv2
import numpy as np

from models.weights import Array, Quad
from vision.grid import Grid, morphed, share
from vision.light import Even
from vision.motion import Changes

INK = 12  # steps of whiteness below a card's paper
LEAST_CELLS = 4  # to judge anything by
WHOLE = 0.85  # of a card that shows, when the stock does not lie on it
LEAST_BESIDE = 0.2  # of a card that must be clear of the stock, to be judged by that part alone
UNCHANGED = 0.7  # of its print, for there to be no need to look for the table under it
SHOWS_THROUGH = 0.7  # of its cells that look as they did without it
HALO = 1.25  # card sizes: with its edge and shadow
ARM = 0.3  # of a card's area, in something new that is joined to it and reaches away


class Presence(NamedTuple):
    """What one frame shows of a card's place."""

    intact: float = 1  # the part of its print that looks as when it was last seen
    resting: float = 1  # the part of it in which nothing moves
    covered: float = 0  # the part under later cards
    bare: bool = False  # what lay under it shows
    in_a_hand: bool = False


class Imprint:
    """The card, as it lay when it was last read."""

    def __init__(self, changes: Changes, quad: Quad, showing: float, stock: Sequence[Quad]) -> None:
        self.grid, self.quad, self.look = changes.grid, quad, changes.now
        self._stock = stock if showing < WHOLE else ()
        self._divide()

    def _divide(self) -> None:
        self.cells = self.grid.cells(self.quad)
        for back in self._stock:  # it stays when the card is taken
            beside = self.cells & ~self.grid.cells(back, 1.1)
            if share(beside, self.cells) > LEAST_BESIDE:
                self.cells = beside
        x, y, width, height = cv2.boundingRect(self.cells.view(np.uint8))
        self.box = np.s_[y : y + height + 1, x : x + width + 1]
        whiteness = self.look.whiteness()
        ranked = np.sort(whiteness[self.cells])
        self.paper = float(ranked[int(0.8 * len(ranked))]) if len(ranked) else 0.0
        ink = self.cells & (whiteness < self.paper - INK)  # paper looks the same as a white cloth
        self.ink = ink if np.count_nonzero(ink) >= LEAST_CELLS else self.cells

    def follow(self, changes: Changes) -> None:
        if changes.grid is not self.grid:
            self.look = self.look.carried(self.grid, changes.grid, changes.now)
            self.grid = changes.grid
            self._divide()


class Ground:
    """What lay under a card when it came."""

    def __init__(self, changes: Changes, under: Iterable[tuple[Imprint, "Ground"]]) -> None:
        self._grid: Grid = changes.grid
        self.beneath = changes.background.copy()
        self.table = self.beneath.copy()  # with no cards at all
        for imprint, ground in under:
            self.table.take(ground.table, changes.grid.cells(imprint.quad, HALO))

    def follow(self, changes: Changes) -> None:
        if changes.grid is not self._grid:
            self.beneath = self.beneath.carried(self._grid, changes.grid, changes.now)
            self.table = self.table.carried(self._grid, changes.grid, changes.now)
            self._grid = changes.grid


def presence(changes: Changes, imprint: Imprint, ground: Ground, above: Array) -> Presence:
    """`above` are the cells of later cards."""
    imprint.follow(changes)
    ground.follow(changes)
    box = imprint.box
    now, look, cells = changes.now.part(box), imprint.look.part(box), imprint.cells[box]
    intact, resting = 1 - share(now.differs(look), imprint.ink[box]), changes.resting[box]

    def shows(earlier: Even, within: Array) -> bool:
        marked = cells & look.differs(earlier)
        enough = np.count_nonzero(marked) >= LEAST_CELLS
        # Faint print can be within a change of both the table and itself: the nearer counts.
        nearer = now.distance(earlier) < now.distance(look)
        undone = within & nearer & ~now.differs(earlier)
        return bool(enough and share(undone, marked) > SHOWS_THROUGH)

    bare = intact < UNCHANGED and (
        shows(ground.beneath.part(box), resting) or shows(ground.table.part(box), cells)
    )
    return Presence(intact, share(resting, cells), share(above[box], cells), bare)


def in_a_hand(changes: Changes, imprint: Imprint, ground: Ground) -> bool:
    """Whether something new to the table reaches out from the card, as an arm does."""
    new = morphed(changes.now.differs(ground.beneath) | imprint.cells, cv2.MORPH_CLOSE, 3)
    labels = cv2.connectedComponents(morphed(new, cv2.MORPH_OPEN, 2).view(np.uint8))[1]
    joined = np.isin(labels, labels[imprint.cells]) & (labels > 0)
    beyond = joined & ~changes.grid.cells(imprint.quad, 1.5)
    return bool(np.count_nonzero(beyond) > ARM * np.count_nonzero(imprint.cells))
