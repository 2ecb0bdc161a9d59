"""What a sighting may be, among the cards that a table plays with."""

from collections.abc import Collection

import numpy as np

from referee.cards import Card, Suit
from vision.sighting import BACK, NAMES, SURE, Sighting

FOREIGN = 0.05  # how likely an 8, a 9 or a joker is, which tables take out, against any other card
MISREAD = 0.003  # the chance that a card is none of those that it seems to be
_PRIOR = np.array([FOREIGN if card.foreign else 1.0 for card in NAMES])


class Reading:
    def __init__(self, sighting: Sighting) -> None:
        chances = sighting.chances[:BACK] * _PRIOR
        chances = chances / (chances.sum() + sighting.chances[BACK:].sum() + MISREAD)
        self.chances = {NAMES[n]: float(chances[n]) for n in np.argsort(-chances, kind="stable")}
        self.card = next(iter(self.chances))
        self.sure = sighting.confidence >= SURE
        self.foreign = sighting.card if self.sure and sighting.card.foreign else None
        self.suits = {s: self.chance_of([c for c in NAMES if c.suit is s]) for s in Suit}
        self.likely = tuple(self.chances)[:4]

    def chance_of(self, cards: Collection[Card]) -> float:
        return sum(self.chances[card] for card in cards)

    def of_suit(self, suit: Suit) -> list[Card]:
        """The suit's ten cards, likeliest first."""
        return [card for card in self.chances if card.suit is suit and not card.foreign]
