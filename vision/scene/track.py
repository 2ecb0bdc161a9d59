"""One card, from when it is first seen until it leaves the table."""

from dataclasses import replace
from enum import Enum, auto

import cv2
import numpy as np

from vision.arrays import Quad
from vision.cards.recogniser import FACE_UP
from vision.detection import Detection
from vision.imprint import WHOLE, Presence
from vision.sighting import SURE, Sighting, overlap, shared_area

# Set on rendered rooms of the calibration deck. As the part of a card's print that is intact:
ALL_THERE, THERE, MOSTLY_THERE, MOVED, VANISHED = 0.9, 0.85, 0.7, 0.6, 0.3
# As parts of its area:
SAME_PLACE = 0.68  # overlap
CLEARER = 0.08  # more of it showing
HIDDEN = 0.3  # under later cards
QUIET = 0.9  # at rest
ALIKE = 0.8  # likeness from which two sightings may be one card
PLAIN = 0.985  # confidence from which a card is not read a second time
STRAYED = 0.8  # card lengths from where it was laid
# In seconds:
LATER = 0.4  # between the two readings, at least
COVERING = 0.35  # before a card lands, in which it may hide the one beneath
UNSEEN = 3.0  # that its place may show something else, at rest, before it counts as gone
LOOK_AGAIN = 1.2  # after which that is read, since the picture may only have drifted
LONGEST_STEP = 0.5  # a longer gap between frames says nothing of the card


class Stage(Enum):
    NEW = auto()  # not yet reported: fingers may be on it
    HELD = auto()  # in somebody's hand, and not reported unless it is put down
    LAID = auto()
    LIFTED = auto()  # it is only remembered, in case that was a mistake


class Track:
    def __init__(self, number: int, detection: Detection, time: float) -> None:
        self.number, self.first, self.first_seen = number, detection, time
        self.best, self.ground = detection.sighting, detection.ground
        self.stage, self._read_twice = Stage.NEW, False
        self.gone_since: float | None = None
        self._place(detection, time)

    def _place(self, detection: Detection, time: float) -> None:
        self.corners, self.imprint = detection.sighting.corners, detection.imprint
        self.photo, self.presence = detection.photo, Presence(in_a_hand=detection.in_a_hand)
        self._checked_at = time
        self._come_back()
        self._unseen = 0.0  # seconds for which its place has shown something else, at rest
        self.overdue = False  # whether that place is now worth reading
        home = self.first.sighting
        self._strayed = np.linalg.norm(detection.sighting.centre - home.centre) > (
            STRAYED * home.length
        )

    @property
    def sure(self) -> bool:
        return self.best.confidence >= SURE

    @property
    def at_home(self) -> bool:
        """Whether it was reported, and lies where it was laid."""
        return self.stage is Stage.LAID and self.gone_since is None and not self._strayed

    @property
    def in_the_clear(self) -> bool:
        """Whether its place shows only itself, and cards that were laid on it."""
        return self.presence.intact + self.presence.covered > THERE

    def check(self, presence: Presence, time: float) -> None:
        """Only the table showing through proves a card gone: an arm or a card may just hide it."""
        self.presence, passed = presence, min(time - self._checked_at, LONGEST_STEP)
        self._checked_at, unseen = time, self._unseen
        if presence.intact > THERE and self.gone_since is not None:
            self._come_back()
        if presence.intact > MOSTLY_THERE or (presence.covered > HIDDEN and not presence.paperless):
            self._unseen = 0
        elif presence.resting >= QUIET:
            self._unseen += passed
        self.overdue = unseen // LOOK_AGAIN < self._unseen // LOOK_AGAIN
        if presence.bare or self._unseen > UNSEEN:
            self.leave(time)

    def _come_back(self) -> None:
        self.gone_since = None
        if self.stage is Stage.LIFTED:
            self.stage = Stage.LAID

    def leave(self, time: float) -> None:
        if self.gone_since is None:
            self.gone_since = time

    def cover_with(self, new: Detection) -> None:
        """If it seemed to go just as this card landed on it, it has not gone."""
        just_then = self.gone_since is not None and self.gone_since > new.landed - COVERING
        if just_then and self.stage is Stage.LAID and self._under(new.sighting.corners):
            self._come_back()

    def _under(self, quad: Quad) -> bool:
        return bool(shared_area(self.corners, quad) > HIDDEN * cv2.contourArea(self.corners))

    def hold(self) -> None:
        self.stage = Stage.HELD

    def lay(self) -> None:
        self.stage = Stage.LAID

    def lift(self) -> None:
        self.stage = Stage.LIFTED

    def was(self, seen: Sighting) -> bool:
        return self.stage is Stage.LIFTED and seen.card == self.best.card

    def resembles(self, seen: Sighting) -> bool:
        if seen.card == self.best.card:
            return True
        both_sure = self.sure and seen.confidence >= SURE
        return not both_sure and float(seen.likeness @ self.best.likeness) > ALIKE

    def unlike(self, seen: Sighting) -> bool:
        """Plainly another card, whatever the thumbnail says: thin print hardly shows there."""
        plain = seen.confidence > PLAIN and seen.showing > WHOLE
        return plain and self.sure and seen.card != self.best.card

    def lies_under(self, other: "Track") -> bool:
        """Whether it was only ever seen in part, with the other whole on top of it."""
        whole = other.presence.intact > THERE and other.best.showing > WHOLE
        return whole and self._under(other.corners) and self.best.showing < WHOLE

    def lies_as(self, seen: Sighting) -> float:
        return overlap(seen.corners, self.corners)

    def see_again(self, detection: Detection, time: float) -> None:
        """Keep the clearest view; views that are equally clear are averaged."""
        seen = detection.sighting
        as_clear, sure = self._as_clear(seen), seen.confidence >= SURE
        if seen.showing > self.best.showing + CLEARER and (sure or not self.sure):
            self.best = seen
        elif as_clear and (not self.sure or (sure and self._contradicts(seen))):
            self._average(seen)
        if as_clear or (sure and self.lies_as(seen) < MOVED):
            self._place(detection, time)
        elif self._unseen > LOOK_AGAIN and seen.card == self.best.card:  # the stock lies on it
            self.imprint, self._unseen = detection.imprint, 0

    def wants_second_look(self, time: float) -> bool:
        """A card is first read with fingers and their shadow on it; a later look is clearer."""
        due = self.stage is Stage.LAID and time - self.first_seen >= LATER
        return due and not self._read_twice and self.best.confidence < PLAIN

    def confirm(self, seen: Sighting) -> bool:
        """Whether the second reading counts. If the two disagree, both do."""
        self._read_twice = True
        if seen.face_up < FACE_UP or not self._as_clear(seen):
            return False
        if seen.card != self.best.card:
            self._average(seen)
        elif seen.confidence > self.best.confidence:
            self.best = seen
        return True

    def _contradicts(self, seen: Sighting) -> bool:
        return seen.card != self.best.card and self.best.confidence <= PLAIN

    def _as_clear(self, seen: Sighting) -> bool:
        return seen.showing > self.best.showing - CLEARER

    def _average(self, seen: Sighting) -> None:
        self.best = replace(seen, chances=(seen.chances + self.best.chances) / 2)
