"""One face-up card, from when it is first seen until it leaves the table."""

from dataclasses import replace
from enum import Enum, IntEnum, auto
from math import inf, log
from typing import NamedTuple

import cv2
import numpy as np

from vision.arrays import Array, Image, Quad, span_of
from vision.happenings import Landing
from vision.scene.arms import Approach
from vision.scene.evidence import (
    Arrival,
    CardEvidence,
    Company,
    Layers,
    Life,
    Likeness,
    Reading,
    Size,
    Stillness,
    faded,
    log_odds,
)
from vision.scene.light import NormalisedThumbnail, part_kept
from vision.scene.moment import Moment
from vision.scene.motion import STAYING_S
from vision.scene.sizes import CardSizes
from vision.scene.tremor import Tremor
from vision.sighting import ON_TOP, PLAIN, SURE, WHOLE, Sighting, shared_area
from vision.steady.grid import Grid, mapped, share

RIM_SCALE, AROUND_SCALE = 1.35, 2.8  # card sizes
NUDGE_LENGTHS = 0.7  # from further, a card may have been played out of a hand
FORGETTING_S = 0.2
UNCHANGED_PATTERN = 0.85  # the part of it that is kept
# As parts of its area:
CLEARER_FRACTION = 0.08  # more of it showing, for a reading to replace an earlier one
COVERING_FRACTION = 0.3  # under another card
MAX_OBSCURED_FRACTION = 0.1  # for it to look as it did


class Detection(NamedTuple):
    sighting: Sighting  # on the table
    changed: float  # the part of it that is new since it was last looked at
    landed: float  # when that part stopped


class Stage(Enum):
    NEW = auto()  # not yet reported: it may be in somebody's hand
    LAID = auto()
    LIFTED = auto()  # it is only remembered, in case that was a mistake


class Presence(IntEnum):
    """The answers of the judge of `CardEvidence`."""

    HELD = 0
    LYING = 1
    GONE = 2  # or there never was such a card


class Track:
    _grid: Grid
    _look: NormalisedThumbnail  # the table when the card was last seen clearly
    _print: Array  # the cells on which it showed then
    evidence: CardEvidence  # as last judged

    def __init__(self, number: int, detection: Detection, moment: Moment) -> None:
        seen, self.changed, self.landed = detection
        self.number, self.first_seen = number, moment.time
        self.best, self.home, self.stage = seen, seen.centre, Stage.NEW
        self.photo: Image = np.zeros(0)
        self.approaches: list[Approach] = []
        self.chances: Array = np.eye(len(Presence))[Presence.HELD]
        self.held, self._judged_at = 0.0, moment.time  # the highest chance of that lately
        self.bunched = self.read_twice = False
        self.in_the_clear = True  # its place shows only itself, and cards that were laid on it
        self.gone_since: float | None = None
        self._sums, self._frames, self._most_held = np.zeros((2, len(Layers._fields))), 0, 0.0
        self._tremor = Tremor(seen.corners, moment.last_view)
        self.move_to(seen.corners, moment)
        # A hand that lay there before the card came did not bring it.
        came_with_it = moment.changes.still_for < moment.time - self.landed + STAYING_S
        self._grip = self.reach & moment.scene.hands & came_with_it

    def put_down(self, detection: Detection, moment: Moment) -> None:
        """It had only hovered there."""
        self.landed = detection.landed
        self._tremor = Tremor(detection.sighting.corners, moment.last_view)

    def move_to(self, corners: Quad, moment: Moment) -> None:
        self.corners, self.span, self.seen_at = corners, span_of(corners), moment.time
        self._lay_out(moment.grid)
        # On a card that was read whole, any back is the segmenter's mistake.
        covers = moment.scene.arms if self.best.showing > WHOLE else moment.scene.covers
        self._look, self._print = moment.changes.now, self.cells & ~covers
        self._bared, self._unseen, self._measured_at = 0.0, 0.0, moment.time

    def follow(self, moment: Moment) -> None:
        """Onto a grid that has been laid anew."""
        old, grid = self._grid, moment.grid
        if grid is not old:
            self._lay_out(grid)
            self._look = self._look.carried(old, grid, moment.changes.now)
            self._print = grid.carried_cells(self._print, old)
            self._grip = grid.carried_cells(self._grip, old)

    def _lay_out(self, grid: Grid) -> None:
        self._grid, self.cells = grid, grid.cells(self.corners)
        self.reach = grid.cells(self.corners, RIM_SCALE)
        self._around = grid.cells(self.corners, AROUND_SCALE) & ~self.reach

    @property
    def sure(self) -> bool:
        return self.best.confidence >= SURE

    @property
    def plain(self) -> bool:
        return self.best.confidence > PLAIN

    @property
    def flight(self) -> float:
        """The card lengths over which it was seen to come, unlike a card that shows in a fan."""
        return max((one.evidence.flight for one in self.approaches), default=0)

    @property
    def landing(self) -> Landing:
        """As far as the track itself knows: without the faces and backs beside it."""
        evidence, arrival = self.evidence, self.evidence.arrival
        nearby = evidence.around.lately.held
        return Landing(
            self.held, nearby, arrival.flight, arrival.grip, arrival.changed, inset=evidence.inset
        )

    def measure(
        self,
        moment: Moment,
        above: Array,
        table: NormalisedThumbnail,
        company: Company,
        sizes: CardSizes,
    ) -> CardEvidence:
        """`above` are the cells of later cards, and `table` is how it looks without any."""
        length, age = self.span / moment.grid.cell, moment.time - self.first_seen
        centre = mapped(self.corners.mean(axis=0), moment.grid.from_table)
        grip = np.count_nonzero(self._grip & moment.scene.hands) / moment.card_area
        gaps = (one.evidence.gap for one in self.approaches if one.evidence.of_a_hand)
        hand = faded(min(gaps, default=inf))
        own, rim = moment.region(self.cells & ~above), moment.region(self.reach & ~self.cells)
        self._sums, self._frames = self._sums + (own.now, rim.now), self._frames + 1
        self._most_held = max(self._most_held, own.now.held, own.lately.held)
        usual_own, usual_rim = (Layers(*sums) for sums in (self._sums / self._frames).tolist())
        self.evidence = CardEvidence(
            reading_of(self.best),
            Arrival(self.changed, self.flight, hand, faded(age), grip),
            self._likeness(moment, above, table),
            company,
            own,
            rim,
            moment.region(self._around),
            Size(log(length / moment.length_at(self.cells)), *sizes.excess(self.corners)),
            min(2, *(centre / length), *((moment.grid.size - centre) / length)),
            self.stage is not Stage.NEW,
            Life(usual_own, usual_rim, self._most_held, faded(age / 5)),
            self._tremor.measure(moment.view) if self.stage is Stage.NEW else Stillness(),
        )
        return self.evidence

    def judged(self, chances: Array, time: float) -> None:
        """A fan seems to lie on the table in one frame or another, so doubt only fades."""
        earlier = self.held * faded(time - self._judged_at, FORGETTING_S)
        # No judge can tell a card that was taken off a pile from one under a face that it missed.
        if self.evidence.shows_another and self.evidence.own.lately.moving < COVERING_FRACTION:
            chances = np.eye(len(Presence))[Presence.GONE]
        self.chances, self._judged_at = chances, time
        self.held = max(float(chances[Presence.HELD]), earlier)

    def _likeness(self, moment: Moment, above: Array, table: NormalisedThumbnail) -> Likeness:
        scene, changes = moment.scene, moment.changes
        hidden = scene.arms | above
        clear, kept = self._print & ~hidden, self.pattern_kept(moment, hidden)
        marked = self.cells & self._look.differs(table)
        bare = share(~changes.since(table) & ~scene.covers, marked)
        beside_backs = self.pattern_kept(moment, scene.covers | above)
        lost = 1 - min(1, max(0, kept, beside_backs))
        self._bared = max(bare, lost * self._bared)
        self._unseen = lost * (self._unseen + moment.time - self._measured_at)
        self._measured_at = moment.time
        return Likeness(
            share(clear, self.cells),
            kept,
            beside_backs,
            share(changes.since(self._look), clear),
            moment.steadiness(clear),
            bare,
            self._bared,
            faded(self._unseen),
        )

    def pattern_kept(self, moment: Moment, hidden: Array) -> float:
        """The part of its print's pattern that is still there, where nothing hides it."""
        cells = self._print & ~hidden
        return min(1.5, part_kept(self._look.pattern(cells), moment.changes.now.pattern(cells)))

    def unchanged(self, moment: Moment) -> bool:
        differing = moment.changes.since(self._look) & ~moment.scene.arms
        kept = self.pattern_kept(moment, moment.scene.arms) > UNCHANGED_PATTERN
        return kept and share(differing, self._print) < MAX_OBSCURED_FRACTION

    def as_remembered(self, moment: Moment) -> Array:
        """The cells of its place that look as they did when it was last seen clearly."""
        return self.cells & ~moment.changes.since(self._look)

    def lengths_from(self, point: Array) -> float:
        return float(np.linalg.norm(point - self.corners.mean(axis=0))) / self.span

    def overlaps(self, quad: Quad) -> bool:
        return shared_area(self.corners, quad) > COVERING_FRACTION * cv2.contourArea(self.corners)

    def as_clear(self, seen: Sighting) -> bool:
        return seen.showing > self.best.showing - CLEARER_FRACTION

    def read_again(self, seen: Sighting) -> None:
        """The clearest reading is kept. If two of the whole card disagree, both count."""
        best, clearer = self.best, seen.showing > self.best.showing + CLEARER_FRACTION
        if clearer and (seen.confidence >= SURE or not self.sure):
            self.best = seen
        elif self.as_clear(seen) and seen.card == best.card:
            self.best = max(best, seen, key=lambda one: one.confidence)
        elif self.as_clear(seen) and not self.plain and seen.showing > ON_TOP:
            self.best = replace(seen, chances=(seen.chances + best.chances) / 2)


def reading_of(seen: Sighting) -> Reading:
    return Reading(log_odds(seen.confidence), log_odds(seen.face_up), seen.showing)
