"""How large a card looks where, learned from those that have lain on the table."""

from collections import deque

import cv2
import numpy as np

from vision.arrays import CARD_ASPECT, Array, Quad

NEARER = 1.09  # how much larger than expected a card in the air looks


class Sizes:
    def __init__(self) -> None:
        self._cards: deque[tuple[Array, float]] = deque(maxlen=40)
        self.length = 0.0  # of a usual card, in pixels; 0 until one has been seen

    def note(self, quad: Quad) -> None:
        self._cards.append((quad.mean(axis=0), _length(quad)))
        self.length = float(np.median([length for _, length in self._cards]))

    def too_large(self, quad: Quad) -> bool:
        """Against a plane through the sizes so far, which allows for a tilted camera."""
        if not self._cards:
            return False
        places = np.array([centre for centre, _ in self._cards]) / self.length
        sizes = np.log([length for _, length in self._cards])
        offsets, here = (
            places - places.mean(axis=0),
            quad.mean(axis=0) / self.length - places.mean(axis=0),
        )
        slope = np.linalg.solve(offsets.T @ offsets + np.eye(2), offsets.T @ (sizes - sizes.mean()))
        unknown = 0.03 * np.linalg.norm(offsets - here, axis=1).min()  # far from any card seen
        return bool(np.log(_length(quad) / NEARER) > sizes.mean() + slope @ here + unknown)


def _length(quad: Quad) -> float:
    return float(np.sqrt(max(1, cv2.contourArea(quad)) / CARD_ASPECT))
