"""Puts a hand in question when the camera could not see all of it."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from math import inf

from referee.doubt import Question, Topic
from referee.entry import Entry, Source
from referee.evening import Evening
from referee.events import Deal, Tricks
from referee.game import Game
from vision.health.lapses import Lapse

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
        self._lost_after: int | None = None  # the hand after which the seats want confirming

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
        self._lost_after = game.number
        if game.between_hands:
            self.adrift_after = game.number

    def with_dealers_asked(
        self, evening: Evening, number: int, entries: Sequence[Entry], placed: Collection[str]
    ) -> Iterator[Entry]:
        """Seats that are learned afresh may be wrong all together, until a dealer is vouched for.

        That of a hand which was not played out is not enough: it may have been no deal at all.
        """
        players, lost = evening.game.active, self._lost_after
        if lost is not None and (set(players) <= set(placed) or _vouched_for(evening, lost)):
            lost = self._lost_after = None
        for hand, entry in _numbered(number, entries):
            event, asked = entry.event, _asking(entry) or Question(Topic.DEALER)
            if lost is not None and hand > lost and isinstance(event, Deal) and entry.seen:
                likely = dict.fromkeys((event.dealer, *players))
                entry = replace(entry, question=replace(asked, players=tuple(likely), held=False))
            yield entry

    def questioned(
        self, number: int, entries: Sequence[Entry], old: Sequence[Entry]
    ) -> Iterator[Entry]:
        """`entries` are to replace `old`, and both follow hand `number`. The deal asks."""
        asked, (start, end) = _asked(number, old) | self._owed, self._stretch
        numbered = list(_numbered(number, entries))
        decided = {hand for hand, entry in numbered if _is_the_tables_result(entry)}
        for hand, entry in numbered:
            during = hand > self._overlapped and start <= (entry.time or -inf) < end
            if isinstance(entry.event, Deal) and (hand in asked or during) and hand not in decided:
                dealers = own.players if (own := _asking(entry)) else ()
                entry = replace(entry, question=Question(Topic.UNSEEN, players=dealers))
            yield entry

    def recorded(self, number: int, entries: Sequence[Entry]) -> None:
        """These follow hand `number` in the record."""
        for asked in _asked(number, entries):
            self._owed.discard(asked)
            self._overlapped = max(self._overlapped, asked)


def _asking(entry: Entry) -> Question | None:
    return entry.question if entry.in_question else None


def _numbered(number: int, entries: Sequence[Entry]) -> Iterator[tuple[int, Entry]]:
    """Each with the number of its hand."""
    for entry in entries:
        number += isinstance(entry.event, Deal)
        yield number, entry


def _vouched_for(evening: Evening, after: int) -> bool:
    for span in map(evening.hand_span, evening.deals[after:]):
        hand = evening.games[span.stop].hand
        if (
            evening.entries[span.start].source is Source.TABLE
            and hand
            and len(hand.winners) == hand.size
        ):
            return True
    return False


def _asked(number: int, entries: Sequence[Entry]) -> set[int]:
    return {hand for hand, entry in _numbered(number, entries) if entry.asks(Topic.UNSEEN)}


def _is_the_tables_result(entry: Entry) -> bool:
    return isinstance(entry.event, Tricks) and entry.source is Source.TABLE and not entry.question
