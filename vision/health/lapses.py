"""Turns each frame's troubles into lapses: stretches in which the table could not be followed."""

from collections import defaultdict
from dataclasses import dataclass
from enum import StrEnum

# In seconds.
ONSET = 1.5  # of trouble before it is a lapse: a card seldom comes and goes in less
RECOVERY = 1.0  # without, before it is over


class Trouble(StrEnum):
    DARK = "dark"
    BLURRED = "blurred"
    COVERED = "covered"
    FROZEN = "frozen"
    SHAKY = "shaky"  # it never settles
    MOVED = "moved"  # the table is not to be found in it
    LOST = "lost"  # no frames come
    DAMAGED = "damaged"  # a film cannot be decoded
    FAILED = "failed"  # the frame loop raises
    PAUSED = "paused"


@dataclass(frozen=True)
class Lapse:
    time: float
    until: float
    trouble: Trouble  # the one that lasted longest


class Health:
    def __init__(self) -> None:
        self.lapse: Lapse | None = None  # the one that is going on
        self.trouble: Trouble | None = None  # its latest
        self._seconds = defaultdict[Trouble, float](float)
        self._time: float | None = None
        self._since = 0.0
        self._ill = 0.0  # seconds with trouble less those without, so that a fitful one adds up

    def note(self, trouble: Trouble | None, time: float, since: float | None = None) -> None:
        """With `since`, the trouble is beyond doubt and began then."""
        passed, self._time = time - (time if self._time is None else self._time), time
        if not trouble:
            self._ill = max(0, self._ill - passed)
            if self.lapse and self._ill <= ONSET - RECOVERY:
                self.lapse, self.trouble, self._ill = None, None, 0
            return
        if not self._ill:
            self._since = time - passed
            self._seconds.clear()
        self._seconds[trouble] += passed
        self._ill = min(ONSET, self._ill + passed)
        if since is not None:
            self._since, self._ill = min(self._since, since), ONSET
        if self.lapse or self._ill >= ONSET:
            longest = max(self._seconds, key=self._seconds.__getitem__)
            self.lapse, self.trouble = Lapse(self._since, time, longest), trouble
