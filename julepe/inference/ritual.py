"""What the dealing, picking up and throwing in show of the seats, without saying who has which."""

from cmath import phase
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from math import radians
from typing import NamedTuple

import numpy as np

from julepe.inference.bearings import RING, bump
from vision.arrays import Array
from vision.happenings import BacksMoved


class Sign(NamedTuple):
    """A kind of thing that is found at people's seats."""

    spread: float  # radians
    trust: float
    weight: float


# Tuned on the first hands of the fitting films, for telling who is in.
SIGNS = (
    Sign(radians(15), 0.8, 3),  # the heaps of a deal
    Sign(radians(12), 0.7, 1.5),  # the arms that move backs
    Sign(radians(14), 0.6, 2),  # the places of those backs
)
ENOUGH = 3  # signs in one direction, beyond which more say ever less
MEMORY = 0.6  # the weight that each deal leaves to the earlier ones
USUAL_PLAYERS = 5


@dataclass(frozen=True, eq=False)
class Ritual:
    counts: Array = field(default_factory=lambda: np.zeros((len(SIGNS), len(RING))))
    at_a_heap: Array = field(default_factory=lambda: np.zeros(len(RING)))  # a log likelihood

    def with_deal(self, heaps: Iterable[float]) -> "Ritual":
        """Each player is probably at a heap, though two heaps may run together."""
        near = sum((bump(heap, SIGNS[0].spread) for heap in heaps), np.ones(len(RING)))
        faded = Ritual(MEMORY * self.counts, MEMORY * self.at_a_heap + np.log(near))
        return faded._with(heaps)

    def with_move(self, move: BacksMoved) -> "Ritual":
        return self._with((), list(move.arms)[:1], [phase(move.place)])

    def _with(self, *bearings: Iterable[float]) -> "Ritual":
        counts = self.counts.copy()
        for row, some in zip(counts, bearings, strict=False):
            np.add.at(row, [round(bearing / RING[1]) % len(RING) for bearing in some], 1)
        return replace(self, counts=counts)

    @cached_property
    def neighbours(self) -> Array:
        """The likelihood of a seat at each bearing and the next at each other, anticlockwise.

        Whatever was found between two neighbours was probably at the seat of one of them.
        """
        found = np.zeros((len(RING), len(RING)))
        for sign, counts in zip(SIGNS, self.counts, strict=True):
            weights = sign.weight * ENOUGH * np.log1p(counts / ENOUGH)
            found += np.tensordot(weights.astype(np.float32), _either_side(sign), 1)
        return np.asarray(np.exp(found))


@cache
def _either_side(sign: Sign) -> Array:
    """Log likelihoods, by the sign's bearing and the two seats': 0 if it is not between them."""
    steps, near = np.arange(len(RING)), np.array([bump(at, sign.spread) for at in RING])
    ahead = (steps - steps[:, None]) % len(RING)
    within = ahead.T[:, :, None] < ahead
    either = (near[:, :, None] + near[:, None, :]) / USUAL_PLAYERS
    return np.asarray(within * np.log(1 - sign.trust + sign.trust * either), np.float32)
