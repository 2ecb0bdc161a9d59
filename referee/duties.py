"""What a player must play. Every duty is a preference of one card over another.

So a play is wrong exactly when some other card of the same hand was owed before it, and one
later card is enough to prove it.
"""

from collections.abc import Iterable, Mapping
from enum import StrEnum
from functools import cache
from typing import NamedTuple

from referee.cards import DECK, JOKER, STRENGTH, WITH_JOKER, Card, Suit
from referee.rules import Rules

_STRENGTH = STRENGTH | {JOKER.rank: (STRENGTH[1] + STRENGTH[3]) / 2}


class Duty(StrEnum):
    FOLLOW_SUIT = "follow_suit"
    MUST_TRUMP = "must_trump"
    ACE_LEAD = "ace_lead"
    MUST_BEAT = "must_beat"
    MUST_OVERTRUMP = "must_overtrump"
    DECLARED = "declared"  # whichever the table saw broken


class Demand(NamedTuple):
    duty: Duty
    cards: frozenset[Card]  # those that meet it


def beats(card: Card, best: Card, trumps: Suit) -> bool:
    if (suit := card.suit_when(trumps)) is best.suit_when(trumps):
        return _STRENGTH[card.rank] > _STRENGTH[best.rank]
    return suit is trumps


def binding(
    rules: Rules, trumps: Suit, led: Suit | None, best: Card | None, first_card: bool
) -> tuple[Demand, ...]:
    """The duties of the player whose turn it is. An ace that is only advised is not one."""
    if led and best:
        return _following(led, best, trumps, rules.must_beat, rules.after_ruff, rules.joker)
    return first_lead(trumps) if first_card and rules.ace_lead == "required" else ()


@cache
def first_lead(trumps: Suit) -> tuple[Demand, ...]:
    return (Demand(Duty.ACE_LEAD, frozenset({Card(1, trumps)})),)


@cache
def _following(
    led: Suit, best: Card, trumps: Suit, must_beat: bool, after_ruff: str, joker: bool
) -> tuple[Demand, ...]:
    """The duties of one who plays to a trick that `best` is winning, most pressing first."""
    deck = WITH_JOKER if joker else DECK
    suited = frozenset(card for card in deck if card.suit_when(trumps) is led)
    higher = frozenset(card for card in deck if beats(card, best, trumps))
    follow = Demand(Duty.FOLLOW_SUIT, suited)
    trump = Demand(Duty.MUST_TRUMP, frozenset(c for c in deck if c.suit_when(trumps) is trumps))
    if best.suit_when(trumps) is not led:
        overtrump = Demand(Duty.MUST_OVERTRUMP, higher)
        return {
            "free": (),
            "follow": (follow,),
            "overtrump": (follow, overtrump),
            "undertrump": (follow, overtrump, trump),
        }[after_ruff]
    beat = (Demand(Duty.MUST_BEAT, suited & higher),) if must_beat else ()
    return (follow, *beat) if led is trumps else (follow, *beat, trump)


def allows(card: Card, demands: tuple[Demand, ...], held: Iterable[Card]) -> bool:
    return owed_before(card, demands).keys().isdisjoint(held)


@cache
def owed_before(card: Card, demands: tuple[Demand, ...]) -> Mapping[Card, Duty]:
    """The cards whose holder may not play `card`, each with the duty that it would have met."""
    owed: dict[Card, Duty] = {}
    rivals = frozenset(WITH_JOKER)
    for duty, cards in demands:
        if card in cards:
            rivals &= cards  # a lesser duty only chooses among cards that meet this one
        else:
            owed = dict.fromkeys(cards & rivals, duty) | owed
    return owed
