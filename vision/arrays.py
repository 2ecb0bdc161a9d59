"""What the arrays hold, and the shape of a card."""

from math import hypot
from typing import Any

import numpy as np
from numpy.typing import NDArray

Image = NDArray[Any]  # rows, columns, then BGR or BGRA
Array = NDArray[Any]
Quad = NDArray[Any]  # four (x, y) corners, clockwise; the first side is a short one

CARD_ASPECT = 61.5 / 95


def axes_of(card: Quad) -> Array:
    """As columns: one card's length across it, and along it."""
    across, down = card[1] + card[2] - card[0] - card[3], card[2] + card[3] - card[0] - card[1]
    return np.column_stack([across / CARD_ASPECT, down]) / 2


def span_of(card: Quad) -> float:
    """Its length if it were turned to where a tilted camera does not shorten it."""
    (a, b), (c, d) = axes_of(card).tolist()
    return max(1.0, (hypot(a + d, b - c) + hypot(a - d, b + c)) / 2)
