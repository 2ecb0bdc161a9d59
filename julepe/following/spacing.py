"""How the seats are spaced round the table, going by the heaps of cards that were dealt."""

from bisect import bisect_right
from collections.abc import Sequence
from functools import lru_cache
from math import pi

import numpy as np

# As parts of an even spacing.
ONE_SEAT = 0.25  # two heaps so close are one player's, or the dealer's and the pack
GAPS = (0.3, 2.1)  # between neighbours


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
    """The heaps are the seats, if there are just so many and they are fairly spread."""
    step, found = 2 * pi / seats, sorted(heaps)
    while len(found) >= seats:
        gaps = np.diff([*found, found[0] + 2 * pi]) / step
        if len(found) == seats and GAPS[0] < gaps.min() and gaps.max() < GAPS[1]:
            return Spacing(seats, found)
        if gaps.min() > ONE_SEAT:
            break
        del found[int(gaps.argmin())]
    return Spacing(seats)
