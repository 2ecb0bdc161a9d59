"""One card that came to rest, with what became of it. Nothing here knows the rules."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cache

import numpy as np

from julepe.inference.ritual import Ritual
from julepe.inference.signs import Signs
from referee.cards import SHOP_DECK, Card, Suit
from referee.rules import Rules
from vision.arrays import Array
from vision.happenings import BacksMoved, Laid
from vision.sighting import BACK, NAMES, SURE, Sighting

FOREIGN = 0.05  # how likely an 8, a 9 or a joker is, which tables take out, against any other card
MISREAD = 0.003  # the chance that a card is none of those that it seems to be


@cache
def _prior(rules: Rules) -> Array:
    return np.array([FOREIGN if rules.is_foreign(card) else 1.0 for card in NAMES])


class Odds:
    """Which card a sighting is, among those that a table plays with."""

    def __init__(self, sighting: Sighting, rules: Rules) -> None:
        chances = sighting.chances[:BACK] * _prior(rules)
        chances = chances / (chances.sum() + sighting.chances[BACK:].sum() + MISREAD)
        self.chances = {NAMES[n]: float(chances[n]) for n in np.argsort(-chances, kind="stable")}
        self.likely = tuple(self.chances)[:4]
        self.card, self.sure = self.likely[0], sighting.confidence >= SURE
        self.foreign = sighting.card if self.sure and rules.is_foreign(sighting.card) else None
        self.suits = {s: self.of([c for c in SHOP_DECK if c.suit is s]) for s in Suit}

    def of(self, cards: Collection[Card]) -> float:
        return sum(map(self.chances.__getitem__, cards))

    def in_suit(self, suit: Suit) -> list[Card]:
        """Its ten cards, likeliest first."""
        return [card for card in self.chances if card.suit is suit and not card.foreign]

    def given_suit(self, card: Card) -> float:
        """The chance that it is this card, if it is of this card's suit."""
        return (self.chances[card] + MISREAD / 10) / (self.suits[card.suit] + MISREAD)


@dataclass(frozen=True, eq=False)
class Observation:
    id: str  # also that of its entry, if it gets one
    time: float  # when it landed
    track: int
    laid: Laid
    odds: Odds
    signs: Signs
    lying: frozenset[int]  # the other cards in their places when it landed
    left_with: frozenset[int]  # the cards that left their places when it did
    view: int  # how often the table had been lost: places and bearings hold within one view
    adrift: bool  # after a long lapse, until the next deal: the record may be hands behind
    deals: tuple[float, ...]  # the last times before it at which backs went round
    first_since_deal: bool
    moves: tuple[BacksMoved, ...]  # the last before it
    ritual: Ritual  # up to it
    outside: bool  # the play area
    barred: bool  # and the table has placed that area

    def lay_with(self, other: "Observation") -> bool:
        """Cards that land together are reported late, and in any order."""
        return other.track in self.lying or self.track in other.lying
