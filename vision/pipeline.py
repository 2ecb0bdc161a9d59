"""The line of stages from a frame to what happened on the table."""

from dataclasses import replace
from itertools import count
from math import inf
from typing import NamedTuple

import numpy as np

from vision.arrays import Array, Image
from vision.cards.recogniser import Recogniser
from vision.census import Census
from vision.colours import Colours
from vision.detection import Detections
from vision.detector import Detector
from vision.happenings import Bumped, Dealt, Happening, Laid, Reread, TableLost
from vision.health.clarity import Clarity
from vision.health.disturbance import Unrest
from vision.health.framing import Framing
from vision.health.freezing import Freezing
from vision.health.lapses import ONSET, Trouble
from vision.health.shaking import Shaking
from vision.rounds import Rounds
from vision.scene.bearings import Compass
from vision.scene.light import Light
from vision.scene.motion import Changes, Motion
from vision.scene.track import Stage, Track
from vision.scene.tracker import Tracker
from vision.steady.grid import View
from vision.steady.steadier import Steadier, reduced

# Seconds between frames: while a card may be on its way, while anything else moves, and otherwise.
BUSY, USUAL, QUIET = 0.03, 0.12, 0.19
ASTIR = 0.003  # of the cells


class Outcome(NamedTuple):
    happenings: list[Happening]
    trouble: Trouble | None = None
    since: float | None = None  # when the trouble began, if it took a while to be sure of


class Pipeline:
    def __init__(self, recogniser: Recogniser) -> None:
        self._recogniser, self._numbers = recogniser, count()
        self._clarity, self._freezing = Clarity(), Freezing()
        self._steadier, self._shaking = Steadier(), Shaking()
        self._frame: Image | None = None
        self.view: View | None = None  # of the last frame that showed the table
        self.interval = USUAL  # before the next frame that is worth looking at
        self._begin(np.zeros(2))

    def _begin(self, middle: Array) -> None:
        self.compass = Compass(middle)
        self._light, self._motion = Light(), Motion()
        self._unrest, self._framing = Unrest(), Framing()
        self._colours, self._census = Colours(), Census()
        self._rounds = Rounds()
        self._detector = Detector(self._recogniser, self._colours)
        self._tracker = Tracker(self.compass, self._numbers)

    @property
    def lying(self) -> list[Track]:
        return [track for track in self._tracker.in_view if track.stage is not Stage.HELD]

    @property
    def card_length(self) -> float:
        return self._detector.length

    def doubt(self) -> None:
        """The next frames may be another camera's."""
        self._steadier.doubt()

    def see(self, frame: Image, time: float) -> Outcome:
        small, last = reduced(frame), self.view
        frozen = None
        if frame is self._frame:
            self._freezing.note_repeat(time)
        else:
            self._frame, frozen = frame, self._freezing.since(small, time)
        if trouble := self._clarity.trouble(frame, small, time):
            return Outcome([], trouble)
        unseen = time - last.time if last else inf
        if last and unseen > ONSET:
            self._steadier.doubt()
        view = self._steadier.steady(frame, small, time)
        shaky = Trouble.SHAKY if self._shaking.too_hard(view, time) else None
        if view is None:
            return Outcome([], shaky or (Trouble.COVERED if self._clarity.blank else Trouble.MOVED))
        happenings, self.view = self._relocate(view, last), view
        even = self._light.even(view.thumbnail, view.grid, time)
        changes = self._motion.see(even, view.grid, time)
        paper = self._colours.paper(even)
        presences = self._census.take(self._tracker.tracks, changes, paper)
        detections = self._detector.detect(view, changes, paper, presences)
        astir = np.count_nonzero(~changes.settled) > ASTIR * changes.settled.size
        self.interval = BUSY if detections.coming else USUAL if astir else QUIET
        of_cards = self._tracker.update(time, presences, detections)
        happenings += self._with_the_deal(of_cards, changes)
        for laid in (one for one in of_cards if isinstance(one, Laid)):
            anew = self._detector.check_for_a_mirror(view, laid.sighting, self._tracker.in_view)
            happenings += (Reread(track.number, track.best) for track in anew)
        self._learn(happenings, detections, changes)
        if view.lost and last:
            return Outcome(happenings, Trouble.MOVED, last.time)
        if frozen is not None:
            return Outcome(happenings, Trouble.FROZEN, frozen)
        return Outcome(happenings, self._trouble(view, changes, shaky))

    def _with_the_deal(self, happenings: list[Happening], changes: Changes) -> list[Happening]:
        rounds, faces = self._rounds, sum(track.at_home for track in self._tracker.tracks)
        dealt = rounds.see(changes, self._detector.length, faces)
        return [Dealt()] * dealt + [
            replace(one, heaps_lie=rounds.note_face(changes)) if isinstance(one, Laid) else one
            for one in happenings
        ]

    def _learn(self, happenings: list[Happening], detections: Detections, changes: Changes) -> None:
        for detection in detections.found:
            self._unrest.accept(changes, detection.imprint.cells)
        for happening in happenings:
            if isinstance(happening, Laid):
                self._framing.note(happening)

    def _trouble(self, view: View, changes: Changes, shaky: Trouble | None) -> Trouble | None:
        """Of a picture that is followed as well as it can be."""
        if trouble := self._unrest.trouble(changes) or shaky:
            return trouble
        if self._framing.cuts_off_the_play(view):
            return Trouble.MOVED
        longest = view.grid.cell * max(view.grid.size)
        cards = [track.best.length / longest for track in self._tracker.in_view]
        return Trouble.BLURRED if self._clarity.too_soft(cards) else None

    def _relocate(self, view: View, last: View | None) -> list[Happening]:
        if last and not view.lost:
            return [Bumped()] if view.grid.far_from(last.grid) else []
        self._begin(np.array(view.frame.shape[1::-1]) / 2)
        return [TableLost()] if last else []
