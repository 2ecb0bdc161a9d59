"""Holds a question back for a while, since the next card or a second look often answers it."""

from collections.abc import Sequence
from dataclasses import replace
from math import inf

from julepe.following.questions import When
from referee.evening import Entry, Question

LONGEST_WAIT = 180.0  # seconds
WAITS = {
    When.NOW: 0.0,
    When.SOON: 3.0,
    When.LATER: 30.0,
    When.AT_THE_END: LONGEST_WAIT,
    When.AFTERWARDS: inf,
}
SECOND_LOOK = 1.0  # seconds after a card lands, by which it has been read again
_GUESSES = ("missed", "unfinished")
_FLEETING = ("card", "seat", "players", "turn_up_taken", *_GUESSES)


class Patience:
    def __init__(self) -> None:
        self._since: dict[tuple[float | None, str], float] = {}
        self.held: dict[Entry, Question] = {}  # by the entry that was written without it
        self.due: float | None = None

    def ripe(self, asked: Sequence[tuple[Entry, When]], time: float) -> list[Entry]:
        """The entries to write now."""
        keys = [(entry.time, entry.question.about) for entry, _ in asked if entry.question]
        self._since = {key: self._since.get(key, time) for key in keys}
        self.held, self.due, written = {}, None, []
        for entry, when in asked:
            question = entry.question
            if question and question.about in _FLEETING:
                key, fresh = (entry.time, question.about), (entry.time or 0) + SECOND_LOOK
                if when is When.NOW and question.about == "card" and time < fresh:
                    self.due = fresh
                    break  # unwritten, it accuses nobody
                if time >= (ripe := self._since[key] + WAITS[when]):
                    self._since[key] = -LONGEST_WAIT  # once put, it stays put
                else:
                    self.due = min(self.due or ripe, ripe) if ripe < inf else self.due
                    if question.about in _GUESSES:  # never shown as a fact
                        break
                    entry = replace(entry, question=None)
                    self.held[entry] = question
            written.append(entry)
        return written
