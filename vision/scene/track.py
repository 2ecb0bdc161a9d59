"""One face-up card, from when it is first seen until it leaves the table."""

from dataclasses import replace
from enum import Enum, auto

import cv2
import numpy as np

from vision.arrays import Array, Image, Quad
from vision.scene.arms import Approach
from vision.scene.light import NormalisedThumbnail, part_kept
from vision.scene.moment import Moment
from vision.sighting import ON_TOP, SURE, WHOLE, Sighting, shared_area
from vision.steady.grid import Grid, share
from vision.weights import Surface

PLAIN_CONFIDENCE = 0.985  # from which a card is not read again
SAME_PATTERN = 0.6  # the part of its pattern that outlasts noise and jitter
UNCHANGED_PATTERN = 0.85
REACH_SCALE = 1.35  # card sizes, within which a hand touches it
NUDGE_LENGTHS = 0.7
HIDDEN_S = 2.0  # under something that is no hand or known card, after which it counts as gone
RESTING_HAND_S = 0.5
# As parts of its area:
CLEARER_FRACTION = 0.08  # more of it showing, for a reading to replace an earlier one
COVERING_FRACTION = 0.3  # under another card
MIN_VISIBLE_FRACTION = 0.25  # to be judged by that alone
SHOWING_THROUGH_FRACTION = 0.75
MIN_GRIP_FRACTION = 0.05
MAX_OBSCURED_FRACTION = 0.1  # for its place to be shown


class Stage(Enum):
    NEW = auto()  # not yet reported: it may be in somebody's hand
    LAID = auto()
    LIFTED = auto()  # it is only remembered, in case that was a mistake


class Track:
    _grid: Grid
    _look: NormalisedThumbnail  # the table when the card was last seen clearly
    _print: Array  # the cells on which it showed then

    def __init__(self, number: int, seen: Sighting, landed: float, moment: Moment) -> None:
        self.number, self.landed, self.first_seen = number, landed, moment.time
        self.best, self.home, self.stage = seen, seen.centre, Stage.NEW
        self.photo: Image = np.zeros(0)
        self.approaches: list[Approach] = []
        self.found_there = self.bunched = self.read_twice = False
        self.in_the_clear = True  # its place shows only itself, and cards that were laid on it
        self.held = 0.0  # the chance that it is in a hand
        self.gone_since: float | None = None
        self.move_to(seen.corners, moment)
        # A hand that lay there before the card came did not bring it.
        came_with_it = moment.changes.still_for < moment.time - landed + RESTING_HAND_S
        self._grip = self.reach & moment.scene.hands & came_with_it

    def move_to(self, corners: Quad, moment: Moment) -> None:
        self.corners, self._grid, self._shown_at = corners, moment.grid, moment.time
        self.cells, self.reach = moment.grid.cells(corners), moment.grid.cells(corners, REACH_SCALE)
        # On a card that was read whole, any back is the segmenter's mistake.
        covers = moment.scene.arms if self.best.showing > WHOLE else moment.scene.covers
        self._look, self._print = moment.changes.now, self.cells & ~covers

    def held_chance(self, moment: Moment) -> float:
        return moment.scene.held(self._print & (moment.scene.faces | moment.scene.backs))

    def follow(self, moment: Moment) -> None:
        """Onto a grid that has been laid anew."""
        old, grid = self._grid, moment.grid
        if grid is not old:
            self._grid, self._look = grid, self._look.carried(old, grid, moment.changes.now)
            self.cells, self.reach = grid.cells(self.corners), grid.cells(self.corners, REACH_SCALE)
            self._print, self._grip = (
                grid.carried_cells(c, old) for c in (self._print, self._grip)
            )

    @property
    def sure(self) -> bool:
        return self.best.confidence >= SURE

    @property
    def plain(self) -> bool:
        return self.best.confidence > PLAIN_CONFIDENCE

    @property
    def flew_in(self) -> bool:
        """Whether it was seen to come from elsewhere, unlike a card that shows in a fan."""
        return any(approach.is_flight for approach in self.approaches)

    @property
    def cut_off(self) -> bool:
        """Whether the picture's edge runs through it."""
        return bool(np.count_nonzero(self.cells) > np.count_nonzero(self.cells[1:-1, 1:-1]))

    def touched(self, moment: Moment) -> bool:
        return self._is_some(self.reach & moment.scene.hands)

    def gripped(self, moment: Moment) -> bool:
        """Whether the hand that brought it has yet to let go."""
        return self._is_some(self._grip) and share(moment.scene.hands, self._grip) > 0.5

    def _is_some(self, cells: Array) -> bool:
        return bool(np.count_nonzero(cells) > MIN_GRIP_FRACTION * np.count_nonzero(self.cells))

    def pattern_kept(self, moment: Moment, hidden: Array | None = None) -> float:
        """The part of its print's pattern that is still there, where no arm hides it."""
        cells = self._print & ~(moment.scene.arms if hidden is None else hidden)
        return part_kept(self._look.pattern(cells), moment.changes.now.pattern(cells))

    def unchanged(self, moment: Moment) -> bool:
        differing = moment.changes.since(self._look) & ~moment.scene.arms
        kept = self.pattern_kept(moment) > UNCHANGED_PATTERN
        return kept and share(differing, self._print) < MAX_OBSCURED_FRACTION

    def as_remembered(self, moment: Moment) -> Array:
        """The cells of its place that look as they did when it was last seen clearly."""
        return self.cells & ~moment.changes.since(self._look)

    def check(self, moment: Moment, above: Array, table: NormalisedThumbnail) -> None:
        """`above` are the cells of later cards, and `table` is how it looks without any."""
        scene, visible = moment.scene, self.cells & ~above
        covered = share(visible, self.cells) < MIN_VISIBLE_FRACTION
        hidings = (scene.covers | above, scene.arms | above)  # in case a back is no back
        if covered or any(self.pattern_kept(moment, hidden) > SAME_PATTERN for hidden in hidings):
            self._shown_at = moment.time
        elif self._is_bare(moment, visible, table):
            self.leave(moment.time)
        elif share(scene.arms | ~moment.changes.resting, visible) > MIN_VISIBLE_FRACTION:
            self._shown_at = moment.time
        elif moment.time - self._shown_at > HIDDEN_S:
            self.leave(moment.time)

    def _is_bare(self, moment: Moment, cells: Array, table: NormalisedThumbnail) -> bool:
        """The segmenter says so; or a printed cloth, which it may take for a face, shows again."""
        counts = np.bincount(moment.scene.surfaces[cells], minlength=len(Surface))
        if counts[Surface.TABLE] > max(
            MIN_VISIBLE_FRACTION * counts.sum(), 2 * counts[Surface.FACE]
        ):
            return True
        marked = cells & self._look.differs(table)
        return (
            share(~moment.changes.since(table) & ~moment.scene.arms, marked)
            > SHOWING_THROUGH_FRACTION
        )

    def leave(self, time: float) -> None:
        if self.gone_since is None:
            self.gone_since = time

    def come_back(self, time: float) -> None:
        self.gone_since, self._shown_at = None, time
        if self.stage is Stage.LIFTED:
            self.stage = Stage.LAID

    def near(self, point: Array) -> bool:
        """Within a nudge of where it lies. From further, it may have been played out of a hand."""
        return bool(
            np.linalg.norm(point - self.corners.mean(axis=0)) < NUDGE_LENGTHS * self.best.length
        )

    def overlaps(self, quad: Quad) -> bool:
        return shared_area(self.corners, quad) > COVERING_FRACTION * cv2.contourArea(self.corners)

    def as_clear(self, seen: Sighting) -> bool:
        return seen.showing > self.best.showing - CLEARER_FRACTION

    def read_again(self, seen: Sighting) -> None:
        """The clearest reading is kept. If two of the whole card disagree, both count."""
        best = self.best
        if seen.showing > best.showing + CLEARER_FRACTION and (
            seen.confidence >= SURE or not self.sure
        ):
            self.best = seen
        elif self.as_clear(seen) and seen.card == best.card:
            self.best = max(best, seen, key=lambda one: one.confidence)
        elif self.as_clear(seen) and not self.plain and seen.showing > ON_TOP:
            self.best = replace(seen, chances=(seen.chances + best.chances) / 2)
