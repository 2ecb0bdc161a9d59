"""What the arrays hold, and the shape of a card."""

from typing import Any

from numpy.typing import NDArray

Image = NDArray[Any]  # rows, columns, then BGR or BGRA
Array = NDArray[Any]
Quad = NDArray[Any]  # four (x, y) corners, clockwise; the first side is a short one

CARD_ASPECT = 61.5 / 95
