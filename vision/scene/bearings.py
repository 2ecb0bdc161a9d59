"""Directions round the table: radians, anticlockwise from the right of the first picture."""

from collections.abc import Sequence
from math import atan2
from typing import NamedTuple

import numpy as np

from vision.arrays import CARD_ASPECT, Array, Quad, axes_of

SHOULDERS = 5.3  # card lengths from the table's middle
SQUASHED = (0.4, 2.5)  # at most, which is 66° off the vertical

LEVELLING_CARDS = 7
SAME_ARM_RADIANS = 0.5
RIVAL_SHARE = 0.6  # of the likeliest arm's weight, from which another is reported too


class Line(NamedTuple):
    """On the table, from a hand or a card towards whoever it belongs to."""

    start: Array
    towards: Array


class Vote(NamedTuple):
    bearing: float
    chance: float
    weight: float  # in choosing the arm
    say: float = 1  # in its bearing


class Compass:
    def __init__(self, middle: Array) -> None:
        self.middle = middle  # in the table's coordinates
        self.unsquash: Array = np.eye(2)
        self._squashes: list[Array] = []

    def level(self, card: Quad) -> None:
        """A tilted camera squashes the table, and the first cards' shapes tell by how much."""
        if len(self._squashes) == LEVELLING_CARDS:
            return
        axes = axes_of(card)
        self._squashes.append(axes @ axes.T / abs(np.linalg.det(axes)))
        sizes, ways = np.linalg.eigh(np.median(self._squashes, axis=0))
        self.unsquash = ways @ np.diag(sizes.clip(*SQUASHED) ** -0.5) @ ways.T

    def of_point(self, point: Array) -> float:
        x, y = self.unsquash @ (point - self.middle)
        return atan2(-y, x)

    def point(self, bearing: float, distance: float) -> Array:
        way = np.linalg.solve(self.unsquash, [np.cos(bearing), -np.sin(bearing)])
        return np.asarray(self.middle + distance * way)

    def card_at(self, centre: Array, length: float) -> Quad:
        """The outline that a card would have there."""
        upright = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]]) * (CARD_ASPECT, 1) * length / 2
        return np.asarray(centre + upright @ np.linalg.inv(self.unsquash))

    def place(self, point: Array, length: float) -> complex:
        """From the middle, in cards of that length. Its phase is its bearing."""
        x, y = self.unsquash @ (point - self.middle) / length
        return complex(x, -y)

    def of_line(self, line: Line, card: Quad) -> float:
        """That of the shoulder, which is the same wherever the hand goes.

        A card near the hand gives the scale in each direction, which allows for a tilted camera.
        """
        to_lengths = np.linalg.pinv(axes_of(card))
        start, way = (
            to_lengths @ (line.start - self.middle),
            to_lengths @ (line.towards - line.start),
        )
        step = max(1e-6, float(np.linalg.norm(way)))
        along = start @ way / step
        beyond = max(0.0, along**2 - start @ start + SHOULDERS**2) ** 0.5
        return self.of_point(
            line.start + (line.towards - line.start) * max(0.0, beyond - along) / step
        )


def likeliest(votes: Sequence[Vote]) -> dict[float, float]:
    """The bearings of the likeliest arm and of its rivals, each with its chance."""
    bearings, chances, weights, says = np.reshape([v for v in votes if v.chance > 0.5], (-1, 4)).T
    ways = np.exp(1j * bearings)
    alike = np.exp(-((np.angle(ways[:, None] / ways) / SAME_ARM_RADIANS) ** 2) / 2)
    arms, least = dict[float, float](), 0.0
    while weights.any() and (support := alike @ weights).max() > least:
        arm = alike[support.argmax()]
        arms[float(np.angle(arm**2 * says @ ways))] = float(chances[arm > 0.5].max())
        least, weights = max(least, RIVAL_SHARE * support.max()), weights * (arm < 0.2)
    return arms
