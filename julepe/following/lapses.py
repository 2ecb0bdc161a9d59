"""Puts a hand in question when the camera could not see all of it."""

from collections.abc import Sequence
from dataclasses import replace
from math import inf

from referee.evening import Entry, Question
from referee.events import Deal
from referee.game import Game
from vision.health import Lapse

WHOLE_HAND = 15.0  # seconds in which one could have been played
LAY_THERE = 2.0  # seconds after a lapse, within which a turn-up may have come during it
UNSEEN = Question("unseen")


class Lapses:
    """Hands that are dealt by taps while the camera sees nothing are not asked about."""

    def __init__(self) -> None:
        self._current: Lapse | None = None
        self._stretch = inf, inf  # of the last one
        self._owed: set[int] = set()  # hands that have yet to get their question
        self._overlapped = 0  # the last hand known to have been open in a lapse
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

    def questioned(self, number: int, entries: list[Entry], old: Sequence[Entry]) -> list[Entry]:
        """`entries` are to replace `old`, and both follow hand `number`."""
        entries = entries.copy()
        asked = {
            n for n, hand in _hands(number, old) if any(old[p].question == UNSEEN for p in hand)
        }
        for n, hand in _hands(number, entries):
            dealt, (start, end) = entries[hand.start].time, self._stretch
            if n > self._overlapped and dealt is not None and start <= dealt < end:
                self._owed.add(n)
            if n not in self._owed | asked:
                continue
            self._overlapped = max(self._overlapped, n)
            free = [place for place in hand if entries[place].question is None]
            if any(entries[place].question == UNSEEN for place in hand):
                self._owed.discard(n)
            elif free:
                entries[free[0]] = replace(entries[free[0]], question=UNSEEN)
                self._owed.discard(n)
        return entries


def _hands(number: int, entries: Sequence[Entry]) -> list[tuple[int, range]]:
    deals = [place for place, entry in enumerate(entries) if isinstance(entry.event, Deal)]
    return list(enumerate(map(range, deals, [*deals[1:], len(entries)]), number + 1))
