"""Settling a hand: who shares the pot and who falls."""

from collections.abc import Collection, Iterable, Mapping
from enum import StrEnum
from typing import NamedTuple

from referee.hand import Hand, Ruling
from referee.rules import MAX_CHIPS, USUAL_CAP, Rules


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
    FINE = "fine"
    REFUND = "refund"
    GIVE = "give"
    PAID = "paid"  # in money: see `Game.payments`


class Movement(NamedTuple):
    """A ledger line: chips to a player, or from one if negative."""

    player: str
    chips: int
    reason: Reason

    @property
    def to_pot(self) -> int:
        return 0 if self.reason in (Reason.BUY_IN, Reason.LEFT, Reason.GIVE) else -self.chips


class Settlement(NamedTuple):
    shares: tuple[Movement, ...] = ()
    falls: tuple[Movement, ...] = ()

    @property
    def fallen(self) -> tuple[str, ...]:
        return tuple(fall.player for fall in self.falls)


def moved(purses: Mapping[str, int], movements: Iterable[Movement]) -> dict[str, int]:
    after = dict(purses)
    for player, chips, _ in movements:
        after[player] = after.get(player, 0) + chips
    return after


def fall_cost(hand: Hand, pot: int, player: str | None = None) -> int:
    """Until it is known who is in, everybody counts."""
    rules = hand.rules
    cost = hand.stake * len(hand.players or hand.dealt_to) if rules.fall == "stakes" else pot
    double = rules.take_fall == "double" and player == hand.dealer and hand.turn_up_taken
    return (cost if rules.fall_cap is None else min(cost, rules.fall_cap)) * (2 if double else 1)


def advised_cap(rules: Rules, stake: int, pot: int, chips: Collection[int]) -> int | None:
    """A limit to offer, once a fall would cost more than the players hold on average."""
    unlimited = rules.fall_cap is None and rules.fall == "pot"
    cap = min(USUAL_CAP * stake, MAX_CHIPS)
    return cap if unlimited and pot > cap and pot * len(chips) > sum(chips) else None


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
        tuple(
            Movement(p, -fall_cost(hand, pot, p), fallen[p]) for p in hand.players if p in fallen
        ),
    )
