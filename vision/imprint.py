"""How a card and its place look in the thumbnail, which tells cheaply whether it is still there."""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from vision.arrays import Array, Quad
from vision.scene.light import FAINT, part_kept
from vision.scene.motion import Changes
from vision.steady.grid import morphed, share

# Set on rendered rooms of the calibration deck.
INK = 12  # steps of whiteness below a card's paper
AS_WHITE = 10  # the same, for other paper to be like its own
TINTED = 9  # steps by which colours have changed unequally, where something else lies
LEAST_CELLS = 4  # to judge anything by
HALO = 1.25  # card sizes: with its edge and shadow
BESIDE = 1.15, 1.7  # card sizes, between which others of its bunch show
# As parts of a card:
WHOLE = 0.85  # that shows, when the stock does not lie on it
LEAST_BESIDE = 0.2  # that must be clear of the stock or of later cards, to be judged by that alone
UNCHANGED = 0.7  # of its print, for there to be no need to look for the table under it
KEPT = 0.7  # of its pattern, from which it is whole: any shift of the picture weakens that
SHOWS_THROUGH = 0.7  # of its cells that look as they did without it
NO_PAPER = 0.2  # of its paper that is left, at most
ARM = 0.3  # in something new that is joined to it and reaches away
OTHERS = 0.05  # in new paper that sticks out from it
# As correlations with what lay under it:
SAME_PATTERN = 0.7
LESS_ALIKE = 0.3  # by which that with the card itself must be lower


class Presence(NamedTuple):
    """What one frame shows of a card's place."""

    intact: float = 1  # the part of its print that looks as when it was last seen
    resting: float = 1  # the part of it in which nothing moves
    covered: float = 0  # the part under later cards
    bare: bool = False  # what lay under it shows
    paperless: bool = False  # where no later card lies on it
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
        self.blank = self.cells & ~ink
        self.pattern = self.look.pattern(self.cells)
        self.halo = self.grid.cells(self.quad, HALO)
        self.ink = ink if np.count_nonzero(ink) >= LEAST_CELLS else self.cells

    def follow(self, changes: Changes) -> None:
        if changes.grid is not self.grid:
            self.look = self.look.carried(self.grid, changes.grid, changes.now)
            self.grid = changes.grid
            self._divide()


class Ground:
    """An earlier picture of the table: what lay under a card when it came, or under them all."""

    def __init__(self, changes: Changes) -> None:
        self._grid, self.look = changes.grid, changes.background.copy()

    def follow(self, changes: Changes) -> None:
        if changes.grid is not self._grid:
            self.look = self.look.carried(self._grid, changes.grid, changes.now)
            self._grid = changes.grid


class Place(NamedTuple):
    """A card's, and all that it is compared with."""

    imprint: Imprint
    beneath: Ground
    table: Ground
    above: Array  # the cells of later cards
    paper: Array  # those that may show a face's


def presence(changes: Changes, place: Place) -> Presence:
    imprint, box = place.imprint, place.imprint.box
    now, look, cells = changes.now.part(box), imprint.look.part(box), imprint.cells[box]
    pattern, own, resting = now.pattern(cells), imprint.pattern, changes.resting[box]
    # Thin swords on a white cloth hardly differ from it in any one cell, but their pattern goes.
    kept = part_kept(own, pattern) / KEPT
    intact = min(1 - share(now.differs(look), imprint.ink[box]), kept)
    there = Presence(intact, share(resting, cells), share(place.above[box], cells))
    if intact >= UNCHANGED:
        return there

    def shows(ground: Ground, within: Array) -> bool:
        earlier = ground.look.part(box)
        within = within & ~place.above[box]  # a later card's paper can be the cloth's colour
        marked = cells & look.differs(earlier)
        if np.count_nonzero(marked) < 2 * LEAST_CELLS:
            marked = cells & look.differs(earlier, FAINT)
        if np.count_nonzero(marked) < LEAST_CELLS or now.tint(earlier, cells) > TINTED:
            return False  # a plain sleeve has no more detail than a plain cloth
        # Faint print can be within a change of both the table and itself: the nearer counts.
        nearer = now.distance(earlier) < now.distance(look)
        if share(within & nearer & ~now.differs(earlier), marked) > SHOWS_THROUGH:
            return True
        # A bold grain differs from itself after the least shift, but keeps its pattern.
        alike = _correlation(pattern, earlier.pattern(cells))
        clearly = alike > max(SAME_PATTERN, _correlation(pattern, own) + LESS_ALIKE)
        return clearly and share(within, cells) > SHOWS_THROUGH

    blank = imprint.blank[box] & ~place.above[box]
    return there._replace(
        bare=shows(place.beneath, resting) or shows(place.table, cells),
        paperless=share(blank, cells) > LEAST_BESIDE and share(place.paper[box], blank) < NO_PAPER,
    )


def _correlation(one: Array, other: Array) -> float:
    """Near zero for plain patches, whose detail is all noise."""
    return float(one @ other / (np.sqrt((one @ one) * (other @ other)) + len(one)))


def bunched(changes: Changes, imprint: Imprint, ground: Ground, paper: Array) -> bool:
    """Whether more paper has come with it than one card has. Skin can have paper's tint."""
    new = paper & changes.resting & changes.now.differs(ground.look)
    new &= changes.now.whiteness() > imprint.paper - AS_WHITE
    own, near = (changes.grid.cells(imprint.quad, scale) for scale in BESIDE)
    return bool(np.count_nonzero(new & near & ~own) > OTHERS * np.count_nonzero(imprint.cells))


def in_a_hand(changes: Changes, imprint: Imprint, ground: Ground) -> bool:
    """Whether something new to the table reaches out from the card, as an arm does."""
    new = morphed(changes.now.differs(ground.look) | imprint.cells, cv2.MORPH_CLOSE, 3)
    labels = cv2.connectedComponents(morphed(new, cv2.MORPH_OPEN, 2).view(np.uint8))[1]
    joined = np.isin(labels, labels[imprint.cells]) & (labels > 0)
    beyond = joined & ~changes.grid.cells(imprint.quad, 1.5)
    return bool(np.count_nonzero(beyond) > ARM * np.count_nonzero(imprint.cells))
