"""Directions round the table: radians, anticlockwise from the right of the first picture."""

from dataclasses import dataclass
from math import atan2
from typing import NamedTuple

import numpy as np

from models.weights import CARD_ASPECT, Array, Quad
from vision.sighting import Sighting

# In card lengths from the table's middle.
SHOULDERS = 5.3
OFF_CENTRE = 0.6  # from which a card lies to one side


class Arm(NamedTuple):
    """A line on the table."""

    hand: Array
    towards: Array


@dataclass(frozen=True, eq=False)
class Compass:
    middle: Array  # in the table's coordinates

    def of_point(self, point: Array) -> float:
        x, y = point - self.middle
        return atan2(-y, x)

    def of_card(self, seen: Sighting) -> float | None:
        aside = np.linalg.norm(seen.centre - self.middle) > OFF_CENTRE * seen.length
        return self.of_point(seen.centre) if aside else None

    def of_arm(self, arm: Arm, card: Quad) -> float:
        """That of the shoulder, which is the same wherever the hand goes.

        A card near the hand gives the scale in each direction, which allows for a tilted camera.
        """
        across, down = card[1] + card[2] - card[0] - card[3], card[2] + card[3] - card[0] - card[1]
        to_lengths = np.linalg.pinv(np.column_stack([across / CARD_ASPECT, down]) / 2)
        start, way = to_lengths @ (arm.hand - self.middle), to_lengths @ (arm.towards - arm.hand)
        step = max(1e-6, float(np.linalg.norm(way)))
        along = start @ way / step
        beyond = max(0.0, along**2 - start @ start + SHOULDERS**2) ** 0.5
        return self.of_point(arm.hand + (arm.towards - arm.hand) * max(0.0, beyond - along) / step)
