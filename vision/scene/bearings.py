"""Directions round the table: radians, anticlockwise from the right of the first picture."""

from collections.abc import Sequence
from math import atan2
from typing import NamedTuple

import numpy as np

from vision.arrays import Array, Quad, axes_of
from vision.sighting import Sighting

# In card lengths from the table's middle.
SHOULDERS = 5.3
OFF_CENTRE = 0.6  # from which a card lies to one side
SQUASHED = (0.5, 2.0)  # at most, which is 60° off the vertical


class Arm(NamedTuple):
    """A line on the table."""

    hand: Array
    towards: Array


class Compass:
    def __init__(self, middle: Array) -> None:
        self.middle = middle  # in the table's coordinates
        self._unsquash: Array = np.eye(2)

    def level(self, cards: Sequence[Quad]) -> None:
        """A tilted camera squashes the table, and the shapes of cards tell by how much."""
        squashes = [(axes := axes_of(card)) @ axes.T / abs(np.linalg.det(axes)) for card in cards]
        sizes, ways = np.linalg.eigh(np.median(squashes, axis=0))
        self._unsquash = ways @ np.diag(sizes.clip(*SQUASHED) ** -0.5) @ ways.T

    def of_point(self, point: Array) -> float:
        x, y = self._unsquash @ (point - self.middle)
        return atan2(-y, x)

    def point(self, bearing: float, distance: float) -> Array:
        way = np.linalg.solve(self._unsquash, [np.cos(bearing), -np.sin(bearing)])
        return np.asarray(self.middle + distance * way)

    def of_card(self, seen: Sighting) -> float | None:
        aside = np.linalg.norm(seen.centre - self.middle) > OFF_CENTRE * seen.length
        return self.of_point(seen.centre) if aside else None

    def of_arm(self, arm: Arm, card: Quad) -> float:
        """That of the shoulder, which is the same wherever the hand goes.

        A card near the hand gives the scale in each direction, which allows for a tilted camera.
        """
        to_lengths = np.linalg.pinv(axes_of(card))
        start, way = to_lengths @ (arm.hand - self.middle), to_lengths @ (arm.towards - arm.hand)
        step = max(1e-6, float(np.linalg.norm(way)))
        along = start @ way / step
        beyond = max(0.0, along**2 - start @ start + SHOULDERS**2) ** 0.5
        return self.of_point(arm.hand + (arm.towards - arm.hand) * max(0.0, beyond - along) / step)
