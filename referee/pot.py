"""Settling a hand: who shares the pot and who falls."""

from enum import StrEnum
from typing import NamedTuple

from referee.hand import Hand, Ruling


class Reason(StrEnum):
    STAKE = "stake"
    WIDOW = "widow"
    WON = "won"
    FALL = "fall"
    BREACH = "breach"
    CONCEDED = "conceded"
    SPLIT = "split"
    BUY_IN = "buy_in"
    LEFT = "left"


class Movement(NamedTuple):
    """A ledger line: chips to a player, or from one if negative."""

    player: str
    chips: int
    reason: Reason

    @property
    def to_pot(self) -> int:
        return 0 if self.reason in (Reason.BUY_IN, Reason.LEFT) else -self.chips


class Settlement(NamedTuple):
    shares: tuple[Movement, ...] = ()
    falls: tuple[Movement, ...] = ()

    @property
    def fallen(self) -> tuple[str, ...]:
        return tuple(fall.player for fall in self.falls)


def fall_cost(hand: Hand, pot: int) -> int:
    return pot if hand.rules.fall_cap is None else min(pot, hand.rules.fall_cap)


def settle(hand: Hand, pot: int) -> Settlement:
    """What a finished hand does with the pot that it was played for."""
    if not hand.pays:
        return Settlement()
    tricks, rules = hand.tricks, hand.rules
    made = [p for p in hand.players if tricks[p] >= hand.need(p) or len(hand.players) == 1]
    guilty = (found.player for found in hand.violations if hand.ruling(found) is not Ruling.WAIVED)
    fallen = dict.fromkeys(guilty, Reason.BREACH)
    if hand.conceded is not None:
        fallen[hand.conceded] = Reason.CONCEDED
    if fallen:
        others = [p for p in hand.players if p not in fallen]
        deserving = [p for p in others if p in made] if hand.conceded is None else others
        parts = dict.fromkeys(deserving or others, 1)
    else:
        parts = {p: max(1, tricks[p]) if rules.payout == "per_trick" else 1 for p in made}
        short = [p for p in hand.players if p not in made]
        fallen = {p: Reason.FALL for p in short if rules.short == "falls" or not tricks[p]}
    whole = sum(parts.values())
    return Settlement(
        tuple(Movement(p, pot * part // whole, Reason.WON) for p, part in parts.items()),
        tuple(Movement(p, -fall_cost(hand, pot), fallen[p]) for p in hand.players if p in fallen),
    )
