"""One card as seen in one picture: the value that passes between the parts of vision."""

from dataclasses import dataclass

import cv2
import numpy as np

from referee.cards import JOKER, SHOP_DECK, Card
from vision.arrays import Array, Quad

NAMES: tuple[Card, ...] = (*SHOP_DECK, JOKER)
BACK, NO_CARD = len(NAMES), len(NAMES) + 1
SURE = 0.9  # confidence from which a reading is acted on without asking
PLAIN = 0.99  # and from which a card is not looked at again
ON_TOP = 0.78  # the least that shows of a card which has only fingers on it
WHOLE = 0.85  # the least that shows of a card which nothing covers
A_FACE = 0.8  # the chance of its being face up, from which it is taken for a card


@dataclass(frozen=True, eq=False)
class Sighting:
    corners: Quad
    chances: Array  # one for each of NAMES, then BACK and NO_CARD; they sum to one
    showing: float  # the part of the card that nothing covers
    likeness: Array  # a unit vector, close to that of other pictures of the same card

    @property
    def face_up(self) -> float:
        return float(self.chances[:BACK].sum())

    @property
    def card(self) -> Card:
        return NAMES[int(self.chances[:BACK].argmax())]

    @property
    def confidence(self) -> float:
        return float(self.chances[:BACK].max())

    def readings(self, most: int = 3) -> list[tuple[Card, float]]:
        return [(NAMES[n], float(self.chances[n])) for n in np.argsort(-self.chances[:BACK])[:most]]

    @property
    def centre(self) -> Array:
        return np.asarray(self.corners.mean(axis=0))

    @property
    def length(self) -> float:
        return length_of(self.corners)


def length_of(quad: Quad) -> float:
    return float(np.linalg.norm(quad[2] + quad[3] - quad[0] - quad[1]) / 2)


def shared_area(one: Quad, other: Quad) -> float:
    return float(cv2.intersectConvexConvex(one.astype(np.float32), other.astype(np.float32))[0])


def overlap(one: Quad, other: Quad) -> float:
    """Intersection over union."""
    shared = shared_area(one, other)
    return shared / max(1.0, cv2.contourArea(one) + cv2.contourArea(other) - shared)
