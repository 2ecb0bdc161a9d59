"""From a sighting to a card, with what the table knows. Legality is never consulted."""

from collections.abc import Collection
from dataclasses import replace

import numpy as np

from referee.cards import FIGURES, Card
from referee.evening import Question
from vision.sighting import BACK, NAMES, SURE, Sighting

GONE = 0.02  # how likely a card that is already out is, against one that is not
FOREIGN = 0.05  # the same for 8s, 9s and jokers, which tables take out
_PRIOR = np.array([FOREIGN if card.foreign else 1.0 for card in NAMES])


def weighed(sighting: Sighting, gone: Collection[Card]) -> list[tuple[Card, float]]:
    """The likeliest cards, best first."""
    chances = sighting.chances[:BACK] * _PRIOR * [GONE if card in gone else 1 for card in NAMES]
    chances /= chances.sum() + sighting.chances[BACK:].sum() + 0.002  # it may be none of them
    return [(NAMES[n], float(chances[n])) for n in np.argsort(-chances)[:4]]


def read(sighting: Sighting, gone: Collection[Card]) -> tuple[Card, Question | None]:
    if sighting.card.foreign and sighting.confidence >= SURE:
        return sighting.card, None
    likely = weighed(sighting, gone)
    possible = [card for card, _ in likely if card not in gone and not card.foreign]
    if likely[0][1] >= SURE and likely[0][0] in possible:
        return likely[0][0], None
    best = (
        possible[0]
        if possible
        else next(c for c, _ in sighting.readings(BACK) if c not in gone and not c.foreign)
    )
    return best, Question("card", tuple(card for card, _ in likely))


def read_turn_up(sighting: Sighting) -> tuple[Card, Question | None]:
    """Half hidden, its rank is often unclear; but only its suit and the right it gives matter."""

    def effect(card: Card) -> tuple[object, ...]:
        return card.suit, card.rank in FIGURES, card.rank in (1, 3), card.foreign

    if sighting.card.foreign:  # it cannot be trumps, so it is put to the table as a doubt
        sighting = replace(sighting, chances=sighting.chances / 2)
    card, question = read(sighting, ())
    alike = sum(chance for other, chance in weighed(sighting, ()) if effect(other) == effect(card))
    return card, None if alike >= SURE else question
