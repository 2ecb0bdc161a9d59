"""Puts a hand in question when the camera could not see all of it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import inf

from referee.doubt import Question, Topic
from referee.entry import Entry, Source
from referee.events import Deal, Tricks
from referee.game import Game
from vision.health import Lapse

WHOLE_HAND = 15.0  # seconds in which one could have been played
LAY_THERE = 2.0  # seconds after a lapse, within which a turn-up may have come during it


class Lapses:
    """Hands that are dealt by taps while the camera sees nothing are not asked about."""

    def __init__(self) -> None:
        self._current: Lapse | None = None
        self._stretch = inf, inf  # of the last one
        self._owed: set[int] = set()  # hands that have yet to get their question
        self._overlapped = 0  # the last hand that got it
        self.adrift_after: int | None = None  # the hand after which others may have gone unseen

    def note(self, lapse: Lapse | None, game: Game) -> bool:
        """Whether there is news for the record."""
        last, self._current = self._current, lapse
        if lapse:
            self._stretch = lapse.time, lapse.until + LAY_THERE
        long = any(one and one.until - one.time > WHOLE_HAND for one in (last, lapse))
        if long:
            self.adrift_after = game.number
        if bool(lapse) == bool(last):
            return False
        if not game.between_hands:
            self._owed.add(game.number)
        elif long and game.number:
            self._owed.add(game.number + 1)
        return True

    def lose_table(self, game: Game) -> None:
        """Seats are learned afresh from the next dealer, who is asked for, or from this hand."""
        if game.between_hands:
            self.adrift_after = game.number

    def questioned(
        self, number: int, entries: Sequence[Entry], old: Sequence[Entry]
    ) -> Iterator[Entry]:
        """`entries` are to replace `old`, and both follow hand `number`. The deal asks."""
        asked = {n for n, deal in _deals(number, old) if deal.asks(Topic.UNSEEN)} | self._owed
        (start, end), decided = self._stretch, set(_decided(number, entries))
        for entry in entries:
            number += (dealt := isinstance(entry.event, Deal))
            during = number > self._overlapped and start <= (entry.time or -inf) < end
            if dealt and (number in asked or during) and number not in decided:
                dealers = entry.question.players if entry.question else ()
                entry = replace(entry, question=Question(Topic.UNSEEN, players=dealers))
            yield entry

    def recorded(self, number: int, entries: Sequence[Entry]) -> None:
        """These follow hand `number` in the record."""
        for asked in (n for n, deal in _deals(number, entries) if deal.asks(Topic.UNSEEN)):
            self._owed.discard(asked)
            self._overlapped = max(self._overlapped, asked)


def _deals(number: int, entries: Sequence[Entry]) -> Iterator[tuple[int, Entry]]:
    return enumerate((entry for entry in entries if isinstance(entry.event, Deal)), number + 1)


def _decided(number: int, entries: Sequence[Entry]) -> Iterator[int]:
    """The hands whose results the table has given."""
    for entry in entries:
        number += isinstance(entry.event, Deal)
        if isinstance(entry.event, Tricks) and entry.source is Source.TABLE and not entry.question:
            yield number
