"""The frame loop that `serve` and `watch` share: through the stages of vision, into the game."""

import logging
from collections.abc import Callable
from contextlib import suppress
from enum import Enum, auto
from math import inf

from julepe.following.follower import Follower
from julepe.storage.writer import Writer
from vision.arrays import Image
from vision.cards.recogniser import Recogniser
from vision.happenings import BacksMoved, Dealt, Happening, Laid
from vision.health.lapses import Health, Lapse, Trouble
from vision.pipeline import Outcome, Pipeline

LOST = 2.5  # seconds without a frame
GATHERING = 30.0  # seconds that a spread deck is given to leave the table
_log = logging.getLogger(__name__)


class Uncounted(Enum):
    """Why the cards on the table are no plays."""

    DECK = auto()  # it is being learned or tried, so they may be shown
    REHEARSAL = auto()
    UNTIL_DEALT = auto()


class FrameLoop:
    def __init__(
        self,
        writer: Writer,
        recogniser: Recogniser,
        keep_photo: Callable[[Image], str | None] = lambda _: None,
        discard_photo: Callable[[str], None] = lambda _: None,
    ) -> None:
        self._writer, self.pipeline = writer, Pipeline(recogniser)
        self.follower = Follower(writer, keep_photo, discard_photo)
        self.lapses: list[Lapse] = []  # the last may still be going on
        self.paused = False
        self.last_trouble: Trouble | None = None  # of the last frame alone, even if none counts
        self._health = Health()
        self._seen_at: float | None = None
        self._spread_until, self._why = -inf, Uncounted.DECK

    @property
    def trouble(self) -> Trouble | None:
        return self._health.trouble

    @property
    def lapse(self) -> Lapse | None:
        """The one that is going on."""
        return self._health.lapse

    @property
    def learning(self) -> bool:
        """Whether the cards on the table are being learned or rehearsed with, and no plays."""
        return self._spread_until > -inf

    @property
    def on_trial(self) -> bool:
        """Whether they may be shown, since they are in nobody's hand."""
        return self.learning and self._why is Uncounted.DECK and not self.follower.in_a_hand

    @property
    def public(self) -> set[int] | None:
        """The tracks that a picture may show; None while there is no game, and so no secret.

        Between hands too they are those of the record: a hand may have begun unseen.
        """
        if self._writer.table.evening is None:
            return None
        if not self.on_trial:
            return set(self.follower.recorded)
        return {track.number for track in self.pipeline.lying if not track.bunched}

    def await_deck(self, learning: bool, why: Uncounted = Uncounted.DECK) -> None:
        """Afterwards cards count again once the table is bare or dealt to, or if told twice."""
        soon = (self._seen_at or 0) + GATHERING if self._spread_until == inf else -inf
        self._spread_until, self._why = inf if learning else soon, why

    def wants(self, time: float) -> bool:
        """Whether a frame at this time is worth looking at."""
        return self._seen_at is None or time - self._seen_at >= self.pipeline.interval

    def is_out_of_touch(self, time: float) -> bool:
        return self._seen_at is not None and time - self._seen_at > LOST

    def see(self, frame: Image, time: float, damaged: bool = False) -> list[Happening]:
        """Gives all that happened, also while no card counts."""
        self._note_gap(time, Trouble.DAMAGED if damaged else Trouble.LOST)
        last, self._seen_at = self._seen_at, time
        outcome = self.pipeline.see(frame, time)
        happenings, self.last_trouble = outcome.happenings, outcome.trouble
        if damaged:
            outcome = Outcome(happenings, Trouble.DAMAGED, last)
        ends_with_a_deal = self._why is Uncounted.UNTIL_DEALT or self._spread_until < inf
        if ends_with_a_deal and Dealt() in happenings:
            self._spread_until = -inf
        if self.paused or self.learning:
            kept: list[Happening] = [
                h for h in happenings if not isinstance(h, Laid | Dealt | BacksMoved)
            ]
            unseen = self.paused or self.follower.in_a_hand
            outcome = Outcome(kept, Trouble.PAUSED, time) if unseen else Outcome(kept)
        self._end_learning(time)
        self._note(outcome, time)
        self.follower.follow(outcome.happenings, time, self.lapse)
        return happenings

    def wait(self, time: float, cause: Trouble = Trouble.LOST) -> None:
        """No frame has come until now; but a question that was held back may be due."""
        self._note_gap(time, cause)
        self._end_learning(time)
        self.follower.follow([], time, self.lapse)

    def fail(self, time: float) -> None:
        """Call while handling whatever `see` or `wait` raised."""
        if self.trouble is not Trouble.FAILED:
            _log.exception("a frame could not be followed")
        self._note(Outcome([], Trouble.FAILED, time), time)
        with suppress(Exception):  # it may be the follower that fails
            self.follower.follow([], time, self.lapse)

    def _end_learning(self, time: float) -> None:
        if self._spread_until < inf and (time > self._spread_until or not self.pipeline.lying):
            self._spread_until = -inf

    def _note_gap(self, time: float, cause: Trouble) -> None:
        if self.is_out_of_touch(time):
            self._note(Outcome([], Trouble.PAUSED if self.paused else cause, self._seen_at), time)

    def _note(self, outcome: Outcome, time: float) -> None:
        going_on = self._health.lapse is not None
        self._health.note(outcome.trouble, time, outcome.since)
        if lapse := self._health.lapse:
            self.lapses[len(self.lapses) - going_on :] = [lapse]
