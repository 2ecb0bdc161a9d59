"""The evening in progress, shared by screens and camera: one change at a time, journal first."""

import gc
import threading

from referee.evening import Change, Evening
from referee.game import Game
from referee.journal import Journal
from referee.refusal import Refusal


class Table:
    """Hold `lock` from reading `evening` until `commit`; wait on it for `version` to change."""

    def __init__(self, journal: Journal | None = None) -> None:
        self.journal = journal
        self.lock = threading.Condition()
        self.version = 0
        self.number = 0  # of the evening, in the journal
        self._evening: Evening | None = None
        if journal and (listed := journal.evenings()):
            self.number = listed[0].id
            gc.disable()  # it would rescan the whole evening many times, and there are no cycles
            try:
                self._evening = journal.load(self.number)
            finally:
                gc.enable()

    @property
    def is_set(self) -> bool:
        return self._evening is not None

    @property
    def evening(self) -> Evening:
        if self._evening is None:
            raise Refusal("no game has been set up yet")
        return self._evening

    def begin(self, start: Game) -> None:
        with self.lock:
            self.number = self.journal.begin(start) if self.journal else self.number + 1
            self._evening = Evening(start)
            self.announce()

    def commit(self, change: Change, request: str | None = None) -> None:
        with self.lock:
            if self.journal:
                self.journal.append(self.number, self.evening.revision, change.splice, request)
            self.evening.commit(change)
            self.announce()

    def announce(self) -> None:
        """Wake the screens."""
        with self.lock:
            self.version += 1
            self.lock.notify_all()
