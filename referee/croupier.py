"""Remembers what has been called, so that after any change only what is new or other is said."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain
from math import inf

from referee import calls
from referee.calls import Call, Key, Kind
from referee.doubt import Standing
from referee.evening import Evening
from referee.game import Game
from referee.pot import Reason

LOGGED = 40  # calls, for a screen that has been out of touch
MOST_LATE = 5  # hands that are called one by one after a late answer; more are summed up
MOST_NEWS = 12
_OPENING = Reason.STAKE, Reason.WIDOW
_OF_THE_DEAL = Kind.TRUMPS, Kind.BINDING, Kind.COST
_ORDER = (*_OPENING, *_OF_THE_DEAL, Kind.CARD, Kind.TRICK, Kind.RENUNCIO)  # and then the result
_CLOSING = Kind.DEALS, Kind.QUESTION

Payments = Mapping[int, Sequence[Call]]  # by the numbers of hands


@dataclass(frozen=True)
class Croupier:
    """A value: `after` gives the next one."""

    count: int = 0  # of all the calls that have been made
    log: Sequence[Call] = ()  # the last of them
    shown: Sequence[Call] = ()  # those that a screen shows large just now
    # What was called for the hands that have since come into question. The coins stay where they
    # are until it is answered.
    on_hold: Payments = field(default_factory=dict)
    _hands: Sequence[Game] = ()
    _due: Sequence[Sequence[Call]] = ()  # the payments of each of those
    _first_doubtful: int = 0  # the number of the first that rests on a question, or of the last
    _said: Mapping[Key, Call] = field(default_factory=dict)
    _news: Sequence[Call] = ()  # payments that are shown besides those of the moment

    def taking_over(self, evening: Evening | None, on_hold: Payments) -> "Croupier":
        """Of an evening in which all has been called already."""
        if evening is None:
            return Croupier(self.count)
        standing = evening.standing()
        due = [calls.payments(evening, standing, game) for game in standing.hands]
        said = dict(chain.from_iterable(calls.renuncios(standing, g) for g in standing.hands))
        said |= calls.of_the_play(evening, standing)
        last = evening.game.number
        silent = Croupier(self.count, (), (), on_hold, standing.hands, due, last, said)
        return silent.after(evening)

    def after(self, evening: Evening, going_on: bool = True) -> "Croupier":
        standing, number = evening.standing(going_on), evening.game.number
        first = self._first_changed(standing)
        changed = standing.hands[first:]
        due = [*self._due[:first], *(calls.payments(evening, standing, g) for g in changed)]
        paying, on_hold = self._payments(due, first, _first_in_doubt(evening, standing))
        now = dict(chain.from_iterable(calls.renuncios(standing, game) for game in changed))
        now |= calls.of_the_play(evening, standing) if going_on else {}
        new = [*paying, *(call for key, call in now.items() if self._said.get(key) != call)]
        new = sorted((_dated(call, number) for call in new), key=_turn)
        moment = _of_the_moment(evening.game, due[-1], now)
        news = [call for call in new if call.moves_coins and call not in moment]
        news = [*(self._news if self._same_stage(evening.game) else ()), *news][-MOST_NEWS:]
        if any(call.kind is Kind.CORRECTION for call in news):  # or it might be paid twice
            moment = [call for call in moment if call in new or not call.moves_coins]
        said = {key: call for key, call in self._said.items() if _may_come_again(key, number)}
        return replace(
            self,
            count=self.count + len(new),
            log=(*self.log[-LOGGED:], *new) if new else self.log,
            shown=sorted((*news, *moment), key=_turn),
            on_hold=on_hold,
            _hands=standing.hands,
            _due=due,
            _first_doubtful=min(standing.doubtful, default=number),
            _said=said | now,
            _news=news,
        )

    def _first_changed(self, standing: Standing) -> int:
        """The hands before a change are the very same objects after it."""
        first = min(self._first_doubtful, len(standing.hands) - 1, *standing.doubtful)
        while first and self._hands[first - 1] is not standing.hands[first - 1]:
            first -= 1
        return first

    def _payments(
        self, due: Sequence[Sequence[Call]], first: int, first_in_doubt: float
    ) -> tuple[list[Call], Payments]:
        """Those to call, and what is then on hold."""
        numbers = sorted({*self.on_hold, *range(first, max(len(due), len(self._due)))})
        made = {n: self.on_hold.get(n, _of_hand(self._due, n)) for n in numbers}
        made = {n: some for n, some in made.items() if some != _of_hand(due, n)}
        undone = [n for n in made if Counter(made[n]) - Counter(_of_hand(due, n))]
        if any(number >= first_in_doubt for number in undone):
            return [], made
        last_summed = max([*undone, *list(made)[:-MOST_LATE]], default=-1)
        summed = [n for n in made if n <= last_summed]
        found = calls.correction(
            chain.from_iterable(made[n] for n in summed),
            chain.from_iterable(_of_hand(due, n) for n in summed),
            min(summed, default=0),
        )
        for number in (n for n in made if n > last_summed):
            found += (Counter(due[number]) - Counter(made[number])).elements()
        return calls.grouped(found), {}

    def _same_stage(self, game: Game) -> bool:
        last = self._hands[-1]
        return (last.number, last.between_hands) == (game.number, game.between_hands)


def _of_hand(payments: Sequence[Sequence[Call]], number: int) -> Sequence[Call]:
    return payments[number] if number < len(payments) else ()


def _first_in_doubt(evening: Evening, standing: Standing) -> float:
    """The number of the first hand whose payments a question, put or not, may yet change."""
    entries = (evening.entries[place] for place in evening.hand_span())
    guessing = not evening.game.between_hands and any(e.in_question for e in entries)
    last = evening.game.number if guessing or standing.awaits_widow else inf
    return min(standing.doubtful, default=last)


def _dated(call: Call, number: int) -> Call:
    return call._replace(late=0 < call.hand < number)


def _turn(call: Call) -> tuple[int, int, int]:
    """The order in which things happen at the table, after any correction."""
    if call.kind in _CLOSING:
        return 2, 0, _CLOSING.index(call.kind)
    place = _ORDER.index(call.kind) if call.kind in _ORDER else len(_ORDER)
    return call.kind is not Kind.CORRECTION, call.hand, place


def _of_the_moment(game: Game, due: Sequence[Call], now: Mapping[Key, Call]) -> list[Call]:
    """The opening, until a trick is complete; each trick, until the next lead; then the result."""
    lasting = [call for call in now.values() if call.kind in (Kind.RENUNCIO, *_CLOSING)]
    lasting = [call for call in lasting if call.hand == game.number or call.kind is Kind.QUESTION]
    if game.between_hands:
        return [*calls.grouped(call for call in due if call.kind not in _OPENING), *lasting]
    if game.hand and game.hand.winners:
        tricks = (call for call in now.values() if call.kind is Kind.TRICK)
        return [*(() if game.hand.trick else tricks), *lasting]
    return [*calls.grouped(due), *(c for c in now.values() if c.kind in _OF_THE_DEAL), *lasting]


def _may_come_again(key: Key, number: int) -> bool:
    """What was said of a hand that has been removed is forgotten, and so is most of an old one."""
    return key.hand <= number and (key.hand >= number - 1 or key.kind is Kind.RENUNCIO)
