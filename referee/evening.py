"""An evening as an editable list of events: adding, correcting and undoing are all splices."""

import copy
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from referee.cards import Card
from referee.events import Deal, Event, HandEvent, Play
from referee.game import Game
from referee.hand import Mishap
from referee.refusal import Refusal


@dataclass(frozen=True, slots=True)
class Question:
    """`about` is card, seat, missed, turn_up_taken, players, dealer, unfinished or unseen."""

    about: str
    cards: tuple[Card, ...] = ()  # likely answers, best first
    players: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Entry:
    event: Event
    photo: str | None = None
    time: float | None = None  # seconds on the camera's clock; None for a tap
    question: Question | None = None


class Splice(NamedTuple):
    start: int
    stop: int
    entries: tuple[Entry, ...]


class Change(NamedTuple):
    """A splice that the rules accept, with the states that follow from it."""

    splice: Splice | None  # None undoes the last change
    start: int
    games: list[Game]


class Evening:
    def __init__(self, start: Game, history: Iterable[Splice | None] = ()) -> None:
        self.entries: list[Entry] = []
        self._undoing: list[Splice] = []
        self.revision = 0
        for splice in history:
            self._splice(splice)
        self.games = [start, *_folded(start, self.entries)]  # games[n] stands before entries[n]
        self.asking = self._questions_from(0)

    @property
    def game(self) -> Game:
        return self.games[-1]

    @property
    def can_undo(self) -> bool:
        return bool(self._undoing)

    def snapshot(self) -> "Evening":
        """A copy to read at leisure while play goes on."""
        twin = copy.copy(self)
        twin.entries, twin.games = self.entries.copy(), self.games.copy()
        return twin

    def hand_span(self, place: int | None = None) -> range:
        """The entries of the hand that entry `place` belongs to; by default, of the last hand."""
        start = len(self.entries) - 1 if place is None else place
        while start >= 0 and not isinstance(self.entries[start].event, Deal):
            start -= 1
        if start < 0:
            return range(0)
        stop = start + 1
        while stop < len(self.entries) and isinstance(self.entries[stop].event, HandEvent):
            stop += 1
        return range(start, stop)

    def counts(self, place: int) -> bool:
        """Whether entry `place` is a card that went into a trick."""
        before, after = self.games[place].hand, self.games[place + 1].hand
        return bool(before and after and len(after.plays) > len(before.plays))

    def adding(self, *entries: Entry) -> Change:
        return self.splicing(Splice(len(self.entries), len(self.entries), entries))

    def splicing(self, splice: Splice) -> Change:
        """Try a splice, changing nothing. Raises `Refusal` if the rest could not have followed."""
        if not 0 <= splice.start <= splice.stop <= len(self.entries):
            raise Refusal("there is no such line in this evening")
        rest = [*splice.entries, *self.entries[splice.stop :]]
        return Change(splice, splice.start, _folded(self.games[splice.start], rest))

    def undoing(self) -> Change:
        if not self._undoing:
            raise Refusal("there is nothing to undo")
        return self.splicing(self._undoing[-1])._replace(splice=None)

    def correcting(self, edits: Mapping[int, Sequence[Event]]) -> Change:
        """Put these events in place of the entries at these places; none removes the entry."""
        if not edits or not all(0 <= place < len(self.entries) for place in edits):
            raise Refusal("there is no such line in this evening")
        start, stop = min(edits), max(max(edits) + 1, self.hand_span(max(edits)).stop)
        entries: list[Entry] = []
        for place in range(start, stop):
            entry = self.entries[place]
            for event in edits.get(place, [entry.event]):
                if type(event) is not type(entry.event):
                    entries.append(Entry(event))
                else:
                    entries.append(
                        replace(entry, event=event, question=None) if place in edits else entry
                    )
        ignored = sum(
            isinstance(self.entries[n].event, Play) and not self.counts(n)
            for n in range(start, stop)
        )
        in_turn = _in_turn(self.games[start], entries)
        if _out_of_turn(self.games[start], entries) > max(
            ignored, _out_of_turn(self.games[start], in_turn)
        ):
            entries = in_turn  # a trick has changed hands, and the later ones with it
        return self.splicing(Splice(start, stop, tuple(entries)))

    def commit(self, change: Change) -> None:
        self._splice(change.splice)
        self.games[change.start + 1 :] = change.games
        self.asking = [n for n in self.asking if n < change.start] + self._questions_from(
            change.start
        )

    def _splice(self, splice: Splice | None) -> None:
        start, stop, entries = splice or self._undoing.pop()
        if splice:
            self._undoing.append(
                Splice(start, start + len(entries), tuple(self.entries[start:stop]))
            )
        self.entries[start:stop] = entries
        self.revision += 1

    def _questions_from(self, start: int) -> list[int]:
        return [n for n in range(start, len(self.entries)) if self.entries[n].question]


def _folded(game: Game, entries: Iterable[Entry]) -> list[Game]:
    games = []
    for entry in entries:
        game = game.apply(entry.event)
        games.append(game)
    return games


def _out_of_turn(game: Game, entries: Sequence[Entry]) -> int:
    """How many of the entries come out of turn, or after one that cannot happen at all."""
    count = 0
    for place, entry in enumerate(entries):
        if not game.allows(entry.event):
            return count + len(entries) - place
        before, game = game.hand, game.apply(entry.event)
        if (
            isinstance(entry.event, Play)
            and before
            and game.hand
            and before.notices != game.hand.notices
        ):
            count += game.hand.notices[-1].mishap is Mishap.OUT_OF_TURN
    return count


def _in_turn(game: Game, entries: Sequence[Entry]) -> list[Entry]:
    """The same entries, with each player's cards in their own order but played in turn."""
    waiting, ordered = list(entries), []
    while waiting:
        place, turn = 0, game.hand.turn if game.hand else None
        for ahead, entry in enumerate(waiting):
            if not isinstance(entry.event, Play):
                break
            if entry.event.player == turn:
                place = ahead
                break
        ordered.append(waiting.pop(place))
        if game.allows(ordered[-1].event):
            game = game.apply(ordered[-1].event)
    return ordered
