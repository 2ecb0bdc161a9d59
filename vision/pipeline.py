"""The line of stages from a frame to what happened on the table."""

from itertools import count
from math import inf
from typing import NamedTuple

import numpy as np

from vision import weights
from vision.arrays import Array, Image
from vision.cards.recogniser import Recogniser
from vision.happenings import Bumped, Happening, Laid, TableLost
from vision.health.clarity import Clarity
from vision.health.disturbance import Disturbance
from vision.health.framing import Framing
from vision.health.freezing import Freezing
from vision.health.lapses import ONSET, Trouble
from vision.health.shaking import Shaking
from vision.network import Network
from vision.scene.bearings import Compass
from vision.scene.judges import Judges
from vision.scene.moment import Moment
from vision.scene.motion import Changes
from vision.scene.observer import Observer
from vision.scene.segmenter import Segmenter
from vision.scene.track import Stage, Track
from vision.steady.grid import View
from vision.steady.steadier import Steadier, reduced

# Seconds between frames: while a card may be on its way, while anything else moves, and otherwise.
BUSY, USUAL, QUIET = 0.06, 0.12, 0.19
MIN_ASTIR_FRACTION = 0.003  # of the cells
MIN_ON_ITS_WAY_FRACTION = 0.15  # of a card


class Outcome(NamedTuple):
    happenings: list[Happening]
    trouble: Trouble | None = None
    since: float | None = None  # when the trouble began, if it took a while to be sure of


class Pipeline:
    def __init__(
        self,
        recogniser: Recogniser,
        segmenter: Segmenter | None = None,
        judges: Judges | None = None,
    ) -> None:
        self._recogniser, self._numbers = recogniser, count()
        own = recogniser.folder / "segmenter.onnx"
        path = own if own.is_file() else weights.FOLDER / own.name
        self._segmenter = segmenter or Segmenter(Network(path, 1, one_size=True))
        self._judges = judges or Judges()
        self._clarity, self._freezing = Clarity(), Freezing()
        self._steadier, self._shaking = Steadier(), Shaking()
        self._frame: Image | None = None
        self.view: View | None = None  # of the last frame that showed the table
        self.interval = USUAL  # before the next frame that is worth looking at
        self._begin(np.zeros(2))

    def _begin(self, middle: Array) -> None:
        self.observer = Observer(
            self._recogniser, self._segmenter, self._judges, middle, self._numbers
        )
        self._disturbance, self._framing = Disturbance(), Framing()

    @property
    def compass(self) -> Compass:
        return self.observer.compass

    @property
    def lying(self) -> list[Track]:
        return [track for track in self.observer.tracker.in_view if track.stage is Stage.LAID]

    @property
    def card_length(self) -> float:
        return self.observer.card_length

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
        moment = self.observer.look(view)
        happenings += self.observer.happenings(moment)
        self._steadier.surfaces = moment.scene.surfaces
        self._pace(moment)
        for laid in (one for one in happenings if isinstance(one, Laid)):
            self._disturbance.accept(moment.changes, view.grid.cells(laid.sighting.corners))
            self._framing.note(laid)
        if view.lost and last:
            return Outcome(happenings, Trouble.MOVED, last.time)
        if frozen is not None:
            return Outcome(happenings, Trouble.FROZEN, frozen)
        return Outcome(happenings, self._trouble(view, moment.changes, shaky))

    def _pace(self, moment: Moment) -> None:
        moving, settled = np.count_nonzero(moment.moving_faces), moment.changes.settled
        astir = np.count_nonzero(~settled) > MIN_ASTIR_FRACTION * settled.size
        self.interval = USUAL if astir else QUIET
        if moving > MIN_ON_ITS_WAY_FRACTION * moment.card_area:
            self.interval = BUSY

    def _trouble(self, view: View, changes: Changes, shaky: Trouble | None) -> Trouble | None:
        """Of a picture that is followed as well as it can be."""
        if trouble := self._disturbance.trouble(changes) or shaky:
            return trouble
        if self._framing.cuts_off_the_play(view):
            return Trouble.MOVED
        longest = view.grid.cell * max(view.grid.size)
        cards = [track.best.length / longest for track in self.lying]
        return Trouble.BLURRED if self._clarity.too_soft(cards) else None

    def _relocate(self, view: View, last: View | None) -> list[Happening]:
        if last and not view.lost:
            return [Bumped()] if view.grid.far_from(last.grid) else []
        self._begin(np.array(view.frame.shape[1::-1]) / 2)
        return [TableLost()] if last else []
