"""What the arrays hold, and the shape of a card."""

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
