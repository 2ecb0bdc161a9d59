"""An evening as a value: its entries, the game before each, and the questions that are open."""

import copy
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import islice, pairwise

from referee.doubt import Standing, Topic, rests_on
from referee.entry import Entry, Source, folded
from referee.events import Afterword, Deal, HandEvent, Paid
from referee.game import Game
from referee.refusal import Refusal
from referee.splices import Cause, History, Splice, Undo

IN_A_HAND = HandEvent | Paid
MOST_QUESTIONS = 3  # open at once, for a hand


class Evening:
    """`after` returns the next one, so any thread may read it at leisure."""

    def __init__(self, start: Game, splices: Iterable[Splice | None] = ()) -> None:
        self._history, self.revision = History(), 0
        for splice in splices:
            self._history.apply(splice)
            self.revision += 1
        self.games = folded(start, self.entries)  # games[n] stands before entries[n]
        self.deals: list[int] = []  # places, as are
        self.asking: list[int] = []  # the entries whose questions are open
        self._index(0)

    @property
    def entries(self) -> Sequence[Entry]:
        return self._history.entries

    @property
    def game(self) -> Game:
        return self.games[-1]

    @property
    def undo(self) -> Undo | None:
        return self._history.undo

    @property
    def tapped(self) -> int:
        return self._history.tapped

    def struck_out(self) -> set[str]:
        return self._history.struck_out()

    def standing(self, going_on: bool = True) -> Standing:
        hands = [*(self.games[place] for place in self.deals), self.game]
        return Standing(hands, {self.games[place + 1].number for place in self.asking}, going_on)

    def hand_span(self, place: int | None = None) -> range:
        """The entries of the hand that entry `place` belongs to; by default, of the last hand."""
        count = len(self.deals) if place is None else bisect_right(self.deals, place)
        if not count:
            return range(0)
        stop = self.deals[count - 1] + 1
        while stop < len(self.entries) and isinstance(self.entries[stop].event, IN_A_HAND):
            stop += 1
        return range(self.deals[count - 1], stop)

    def span_of(self, number: int) -> range:
        """The same for the hand of that number, from 1."""
        if not 1 <= number <= len(self.deals):
            raise Refusal("there is no such hand in this evening", code="no_such_hand")
        return self.hand_span(self.deals[number - 1])

    def counts(self, place: int) -> bool:
        """Whether entry `place` is a card that went into a trick."""
        before, after = self.games[place].hand, self.games[place + 1].hand
        return bool(before and after and len(after.plays) > len(before.plays))

    def replacing(
        self, start: int, stop: int, entries: Iterable[Entry], cause: Cause = Cause.TAP
    ) -> Splice | None:
        """The least splice that does it; None if nothing would change."""
        new = [e if e.id else replace(e, id=f"{self.revision}.{n}") for n, e in enumerate(entries)]
        while new and start < stop and new[-1] == self.entries[stop - 1]:
            new.pop()
            stop -= 1
        while new and start < stop and new[0] == self.entries[start]:
            del new[0]
            start += 1
        return Splice(start, stop, tuple(new), cause) if new or start < stop else None

    def rewriting(self, span: range, entries: Sequence[Entry]) -> Splice | None:
        """None if they are the same lines and questions: who said them is no change."""
        old = self.entries[span.start : span.stop]
        same = [(e.event, e.question) for e in entries] == [(e.event, e.question) for e in old]
        return None if same else self.replacing(span.start, span.stop, entries)

    def undoing(self) -> Splice:
        if self.undo is None:
            raise Refusal("there is nothing to undo", code="nothing_to_undo")
        return self._history.undoing()

    def after(self, splice: Splice | None) -> "Evening":
        """Raises `Refusal` if the rest of the evening could not have followed."""
        if splice is None:
            return self
        start, stop, entries, cause = splice
        if cause is Cause.CAMERA and not _said(self.entries[start:stop]) <= _said(entries):
            raise Refusal("the camera cannot change what the table has said", code="table_has_said")
        games = folded(self.games[start], refolded := [*entries, *self.entries[stop:]])
        for entry, game in zip(refolded, games, strict=False):
            if game.closed and isinstance(entry.event, Afterword):  # or no span would hold it
                raise Refusal(
                    "a ruling on a hand comes before the lines that follow that hand",
                    code="ruling_late",
                )
        later = copy.copy(self)
        later.games, later.revision = self.games[:start] + games, self.revision + 1
        later._history = History(self._history)
        later._history.apply(splice)
        later._index(self.hand_span(start - 1).start)
        return later

    def _index(self, start: int) -> None:
        """`start` is the place of a deal, or 0."""
        entries, end = self.entries, len(self.entries)
        deals = [place for place in range(start, end) if isinstance(entries[place].event, Deal)]
        self.deals = self.deals[: bisect_left(self.deals, start)] + deals
        self.asking = self.asking[: bisect_left(self.asking, start)]
        for first, stop in pairwise([*deals, end]):
            self.asking += self._open(range(first, stop))

    def _open(self, span: range) -> list[int]:
        """A question that the camera holds back is put as soon as anything rests on it."""
        if self.entries[span.start].asks(Topic.UNCLEAR):
            return [span.start]
        asked = {n: question for n in span if (question := self.entries[n].question)}
        put, hand = [n for n in asked if not asked[n].held], self.games[span.stop].hand
        urgent = (n for n in asked if hand and rests_on(hand, self.entries[n].event, asked[n].moot))
        return put[:MOST_QUESTIONS] or list(islice(urgent, 1))


def _said(entries: Iterable[Entry]) -> set[object]:
    return {(e.id, e.event) for e in entries if e.source is Source.TABLE and not e.guessed}
