"""Names the cards in photographs of a deck spread out, using the fact that each occurs once."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from referee.cards import JOKER, SHOP_DECK, Card
from vision.arrays import Array, Image, Quad
from vision.cards.reader import straightened
from vision.cards.recogniser import Recogniser
from vision.sighting import SURE, Sighting

LEAST_SHOWING = 0.75  # of a card, for it to serve as an example
PHOTO_ZOOM = 1.6  # against the reader's crop, since people look at it too
TWICE = 0.93  # likeness from which cards in two photographs are one card


class Suggestion(NamedTuple):
    picture: int  # which of those given
    corners: Quad
    photo: Image
    likely: list[Card]  # best first
    sure: bool


class Spread:
    """The cards found so far. A further picture only adds to them, so each keeps its place."""

    def __init__(self, recogniser: Recogniser, named: Sequence[Suggestion] = ()) -> None:
        """`named` are known by other means, and come first."""
        self._recogniser, self._named, self._pictures = recogniser, list(named), 0
        self._found: list[tuple[int, Sighting, Image]] = []

    def __len__(self) -> int:
        return len(self._named) + len(self._found)

    def add(self, picture: Image) -> None:
        earlier = [seen for _, seen, _ in self._found]
        for seen in self._recogniser.survey(picture):
            again = any(
                seen.card == other.card and seen.likeness @ other.likeness > TWICE
                for other in earlier
            )
            joker = seen.card == JOKER and seen.confidence >= SURE
            if seen.showing >= LEAST_SHOWING and not again and not joker:
                photo = straightened(picture, seen.corners, PHOTO_ZOOM)
                self._found.append((self._pictures, seen, photo))
        self._pictures += 1

    def suggestions(self) -> list[Suggestion]:
        if not (found := self._found):
            return self._named
        read = np.array([seen.chances[: len(SHOP_DECK)] for _, seen, _ in found])
        chances = _one_of_each(read)
        likely = [[SHOP_DECK[n] for n in np.argsort(-row)[:4]] for row in chances]
        return self._named + [
            Suggestion(number, seen.corners, photo, cards, bool(row.max() >= SURE))
            for (number, seen, photo), cards, row in zip(found, likely, chances, strict=True)
        ]


def suggest(recogniser: Recogniser, pictures: Iterable[Image]) -> list[Suggestion]:
    spread = Spread(recogniser)
    for picture in pictures:
        spread.add(picture)
    return spread.suggestions()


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
