"""One card that came to rest, with what became of it. Nothing here knows the rules."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cache

import numpy as np

from referee.cards import SHOP_DECK, Card, Suit
from referee.rules import Rules
from vision.arrays import Array, Quad
from vision.sighting import BACK, NAMES, SURE, Sighting

FOREIGN = 0.05  # how likely an 8, a 9 or a joker is, which tables take out, against any other card
MISREAD = 0.003  # the chance that a card is none of those that it seems to be
SAME_SPOT = 0.7  # card lengths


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
        return sum(self.chances[card] for card in cards)

    def in_suit(self, suit: Suit) -> list[Card]:
        """Its ten cards, likeliest first."""
        return [card for card in self.chances if card.suit is suit and not card.foreign]


@dataclass(frozen=True, eq=False)
class Observation:
    id: str  # also that of its entry, if it gets one
    time: float  # when it landed
    track: int
    odds: Odds
    corners: Quad  # on the table
    spot: complex
    length: float
    view: int  # how often the table had been lost: places and bearings hold within one view
    adrift: bool  # after a long lapse, until the next deal: the record may be hands behind
    bearings: tuple[float, ...]  # from which it may have come
    heaps: tuple[float, ...]  # those of the heaps that were dealt, if they were seen
    by_stock: bool
    lying: frozenset[int]  # the other cards in their places when it landed
    cleared: float  # when a card last landed on a bare table: this one, or one before it
    side: float | None = None  # the bearing of its place, if that is not the middle
    alone: bool = False  # the last laid, and lifted with no other card
    solitary: bool = False  # not the last laid, but lifted with no trick
    passing: bool = False  # lifted soon: before the rest, or only with cards that came with it
    survivors: frozenset[int] = frozenset()  # if lifted soon: the cards before it that stayed
    went_with: frozenset[int] = frozenset()  # only cards that came to a bare table, as turn-ups do
    bunched: bool = False  # it came with others
    raised: bool = False
    in_a_run: bool = False  # one person laid several, and nobody else any
    on_its_way: bool = False  # the same arm took it further at once
    replaced: bool = False  # the next card came from the same arm to the same place
    swept: bool = False  # it has only one of those signs, and soon went with a trick
    outside: bool = False  # the play area
    barred: bool = False  # and the table has placed that area
    outlasts: bool = False  # a later trick was gathered, and it stayed
    deals: tuple[float, ...] = ()  # the last times before it at which backs went round
    heaps_lie: bool = False  # and nobody had picked those up
    found_there: bool = False  # it was not seen to land
    on_top: bool = True  # no other card covered it when it was found

    @property
    def apart(self) -> bool:
        """It was not gathered with a trick."""
        return self.outlasts or self.solitary

    @property
    def plain(self) -> bool:
        """Nothing about it suggests a card that was held, discarded or counted."""
        signs = self.bunched, self.raised, self.in_a_run, self.outside, self.by_stock, self.outlasts
        return not (any(signs) or self.odds.foreign)

    @property
    def maybe_held(self) -> bool:
        return self.bunched or self.raised or self.in_a_run or self.found_there

    def lay_with(self, other: "Observation") -> bool:
        """Cards that land together are reported late, and in any order."""
        return other.track in self.lying or self.track in other.lying

    def beside(self, other: "Observation") -> bool:
        return abs(self.spot - other.spot) < SAME_SPOT * self.length
