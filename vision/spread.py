"""Names the cards in photographs of a deck spread out, using the fact that each occurs once."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from models.weights import Array, Image
from referee.cards import SHOP_DECK, Card
from vision.reader import straightened
from vision.recogniser import Recogniser
from vision.sighting import SURE, Sighting

LEAST_SHOWING = 0.75  # of a card, for it to serve as an example
TWICE = 0.93  # likeness from which cards in two photographs are one card


class Proposal(NamedTuple):
    photo: Image
    likely: list[Card]  # best first
    sure: bool


def propose(recogniser: Recogniser, pictures: Iterable[Image]) -> list[Proposal]:
    found: list[tuple[Sighting, Image]] = []
    for picture in pictures:
        earlier = [seen for seen, _ in found]
        for seen in recogniser.survey(picture):
            again = any(
                seen.card == other.card and seen.likeness @ other.likeness > TWICE
                for other in earlier
            )
            if (
                seen.showing >= LEAST_SHOWING
                and not again
                and (seen.card.rank or seen.confidence < SURE)
            ):
                found.append((seen, straightened(picture, seen.corners, zoom=1.6)))
    if not found:
        return []
    chances = _one_of_each(np.array([seen.chances[: len(SHOP_DECK)] for seen, _ in found]))
    return [
        Proposal(photo, [SHOP_DECK[n] for n in np.argsort(-row)[:4]], bool(row.max() >= SURE))
        for (_, photo), row in zip(found, chances, strict=True)
    ]


def _one_of_each(chances: Array) -> Array:
    """Sinkhorn scaling: each picture is some card, and no card is claimed more than once."""
    foreign = np.array([card.foreign for card in SHOP_DECK])
    long_deck = (chances[:, foreign].max(axis=1) > 0.5).sum() >= 3
    chances = (chances + 1e-5) * np.where(foreign & ~long_deck, 0.02, 1)
    none_of_them = 2e-5
    scale = np.ones(len(SHOP_DECK))
    for _ in range(500):
        shares = chances * scale / (chances @ scale + none_of_them)[:, None]
        scale = np.minimum(1, scale / shares.sum(axis=0))
    return np.asarray(shares)
