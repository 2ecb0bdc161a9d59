"""Holds a question back for a moment, since the next card or a second look often answers it."""

from collections.abc import Sequence
from dataclasses import replace

from referee.evening import Entry, Question
from referee.game import Game

PATIENCE = 3.0  # seconds


class Patience:
    def __init__(self) -> None:
        self._since: dict[tuple[float | None, str], float] = {}
        self.held: dict[Entry, Question] = {}  # by the entry that was written without it
        self.due: float | None = None

    def ripe(self, entries: Sequence[Entry], after: Game, time: float) -> list[Entry]:
        """`after` follows the entries. Nothing waits that an accusation or a payment rests on."""
        asked = [(entry.time, entry.question.about) for entry in entries if entry.question]
        self._since = {key: self._since.get(key, time) for key in asked}
        urgent = after.hand is not None and bool(
            after.hand.violations or after.hand.winners and after.hand.over
        )
        self.held, self.due, written = {}, None, []
        for entry in entries:
            key = entry.time, entry.question.about if entry.question else ""
            if urgent and entry.question:
                self._since[key] = time - PATIENCE
            if (
                entry.question
                and key[1] in _FLEETING
                and time < (ripe := self._since[key] + PATIENCE)
            ):
                self.due = min(self.due or ripe, ripe)
                if key[1] in ("missed", "unfinished"):  # a guess is never shown as a fact
                    break
                self.held[plain := replace(entry, question=None)] = entry.question
                entry = plain
            written.append(entry)
        return written


_FLEETING = ("card", "seat", "players", "missed", "unfinished")
