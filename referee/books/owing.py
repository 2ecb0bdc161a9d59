"""Who is left to pay whom in one evening. Amounts are in any one unit, and people go by name."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from referee.debts import settling

Pair = tuple[str, str]  # who pays, and whom
Move = tuple[Pair, int]  # a payment; or, below nothing, a debt that was carried in
Balances = Mapping[str, int]


class Departure(NamedTuple):
    leaver: str
    balances: Balances
    carried: Sequence[Move]  # in by then


def owing(
    balances: Balances,
    moves: Sequence[Move],
    departures: Sequence[Departure] = (),
    counted: Sequence[Move] = (),
) -> dict[Pair, int]:
    """A leaver's debts go by the balances as they left, so no later hand changes whom they pay.

    `counted` are payments that are in `balances` already, but in none of the `departures`.
    """
    debts, settled = list[Move](), list[Move]()
    for leaver, then, carried in departures:
        own, moves = _parted(moves, leaver)
        own_counted, counted = _parted(counted, leaver)
        known = [move for move in carried if move in moves] + own_counted + own
        plan = _left(_after(then, settled), sorted(known, key=lambda move: move[1] > 0))
        held = [(pair, amount) for pair, amount in plan.items() if leaver in pair]
        settled += own_counted + own + held
        balances = _after(balances, own + held)
        debts += held
    owed = dict[Pair, int]()
    for pair, amount in (*debts, *_left(balances, moves).items()):
        owed[pair] = owed.get(pair, 0) + amount
    return owed


def _parted(moves: Sequence[Move], person: str) -> tuple[list[Move], list[Move]]:
    return [m for m in moves if person in m[0]], [m for m in moves if person not in m[0]]


def _after(balances: Balances, moves: Sequence[Move]) -> dict[str, int]:
    """Those who are absent stay so: all that moves between them and a leaver comes to nothing."""
    after = Counter(balances)
    for (payer, payee), amount in moves:
        after[payer] += amount
        after[payee] -= amount
    return {person: amount for person, amount in after.items() if amount or person in balances}


def _left(start: Balances, moves: Sequence[Move]) -> dict[Pair, int]:
    balances, apart = dict(start), defaultdict[Pair, int](int)
    plan: dict[Pair, int] | None = None
    for pair, amount in moves:
        payer, payee = pair
        if not (payer in balances and payee in balances):  # nobody pays for the absent
            apart[pair] -= amount
            apart[payee, payer] += amount
            continue
        if plan is None and amount > 0:
            plan = dict(_plan(tuple(balances.items())))
        if plan and plan.get(pair, 0) >= amount:  # so that paying one debt moves no other
            plan[pair] -= amount
        else:
            plan = None
        balances[payer] += amount
        balances[payee] -= amount
    debts = {**(dict(_plan(tuple(balances.items()))) if plan is None else plan), **apart}
    return {pair: amount for pair, amount in debts.items() if amount > 0}


@lru_cache(maxsize=2**15)
def _plan(balances: tuple[tuple[str, int], ...]) -> list[Move]:
    return [((payer, payee), amount) for payer, payee, amount in settling(dict(balances))]
