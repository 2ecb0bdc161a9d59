"""How large a card looks in each place when it lies there. One in the air looks larger."""

from math import log

import numpy as np

from vision.arrays import Array, Quad, span_of


class CardSizes:
    """A plane through the logarithms of the lengths of the cards that were laid."""

    def __init__(self, middle: Array) -> None:
        self._middle, self._cards = middle, 0
        self._moments, self._sums = np.diag([1e-3, 0.02, 0.02]), np.zeros(3)  # level, at first

    def note(self, card: Quad) -> None:
        place, self._cards = self._place(card), self._cards + 1
        self._moments += np.outer(place, place)
        self._sums += place * log(span_of(card))

    def excess(self, card: Quad) -> tuple[float, float]:
        """The logarithm of its length against what is expected, and how well that is known."""
        expected = self._place(card) @ np.linalg.solve(self._moments, self._sums)
        known = self._cards / (self._cards + 1)
        return known * float(log(span_of(card)) - expected), known

    def _place(self, card: Quad) -> Array:
        return np.array([1, *(card.mean(axis=0) - self._middle) / self._middle.max()])
