"""How the seats are spaced round the table, going by the heaps of cards that were dealt."""

from bisect import bisect_right
from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations
from math import pi

import numpy as np

from vision.arrays import Array

OTHER_HEAPS = 1  # that are nobody's: the pack
# As parts of an even spacing.
ONE_SEAT = 0.25  # two heaps so close are one player's
GAPS = (0.3, 2.1)  # between neighbours
EVEN = (0.65, 1.35)  # the same, to be sure which heap is the pack


class Spacing:
    """Turns bearings into numbers of seats, and back. Until the seats are found, they are even."""

    def __init__(self, seats: int, found: Sequence[float] = ()) -> None:
        self.seats, self.found = seats, bool(found)
        bearings = found or [2 * pi * n / seats - pi for n in range(seats)]
        self._bearings = [*bearings, bearings[0] + 2 * pi]

    def place(self, bearing: float) -> float:
        first = self._bearings[0]
        bearing = first + (bearing - first) % (2 * pi)
        before = min(bisect_right(self._bearings, bearing), self.seats) - 1
        start, end = self._bearings[before : before + 2]
        return before + (bearing - start) / (end - start)

    def bearing(self, place: float) -> float:
        if self.found:
            return self._bearings[round(place) % self.seats]
        return self._bearings[0] + place * 2 * pi / self.seats


@lru_cache(maxsize=64)
def spacing(heaps: tuple[float, ...], seats: int) -> Spacing:
    """The seats are the heaps that are most evenly spread, if they are fairly so."""
    found = sorted(heaps)
    while len(found) > seats and (gaps := _gaps(found, seats)).min() < ONE_SEAT:
        del found[int(gaps.argmin())]
    if not seats <= len(found) <= seats + OTHER_HEAPS:
        return Spacing(seats)
    best = min(combinations(found, seats), key=lambda some: float(_gaps(some, seats).var()))
    gaps, (least, most) = _gaps(best, seats), GAPS if len(found) == seats else EVEN
    return Spacing(seats, best if least < gaps.min() and gaps.max() < most else ())


def _gaps(bearings: Sequence[float], seats: int) -> Array:
    return np.diff([*bearings, bearings[0] + 2 * pi]) * seats / (2 * pi)
