"""Directions round the table: radians, anticlockwise from the right of the first picture."""

import cmath
from dataclasses import dataclass

from models.weights import Array
from vision.sighting import Sighting

SHOULDERS = 6.5  # card lengths from the table's middle
OFF_CENTRE = 0.6  # card lengths, from which a card lies to one side


@dataclass(frozen=True)
class Compass:
    middle: complex  # in the table's coordinates

    def of_point(self, point: Array) -> float:
        return -cmath.phase(complex(*point) - self.middle)

    def of_card(self, seen: Sighting) -> float | None:
        aside = abs(complex(*seen.centre) - self.middle) > OFF_CENTRE * seen.length
        return self.of_point(seen.centre) if aside else None

    def of_arm(self, seen: Sighting, towards: Array) -> float:
        """That of the shoulder, which is the same wherever the card was laid."""
        start = complex(*seen.centre) - self.middle
        way = complex(*(towards - seen.centre))
        way /= abs(way)
        along = (start / way).real
        beyond = max(0.0, along**2 - abs(start) ** 2 + (SHOULDERS * seen.length) ** 2) ** 0.5
        return -cmath.phase(start + way * max(0.0, beyond - along))
