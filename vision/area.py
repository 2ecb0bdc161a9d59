"""The part of the table on which tricks are played."""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from vision.arrays import Quad

LEAST_PLAYS = 8
MARGIN = 0.9  # card lengths beyond the middles of the cards


class Area(NamedTuple):
    corners: Quad  # on the table
    placed: bool = False  # by the table. One that is learned may leave out a player who passed

    def holds(self, spot: complex) -> bool:
        hull = cv2.convexHull(self.corners.astype(np.float32))
        return cv2.pointPolygonTest(hull, (spot.real, spot.imag), False) >= 0


def learned(spots: Sequence[complex], length: float) -> Area | None:
    """From where cards of this length were played."""
    if len(spots) < LEAST_PLAYS:
        return None
    points = np.array([(spot.real, spot.imag) for spot in spots], np.float32)
    centre, (width, height), angle = cv2.minAreaRect(points)
    more = 2 * MARGIN * length
    return Area(cv2.boxPoints((centre, (width + more, height + more), angle)))
