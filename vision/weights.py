"""The networks' files, and the geometry that training and recognition must agree on."""

from enum import IntEnum
from pathlib import Path

import numpy as np

from vision.arrays import CARD_ASPECT, Array, Quad

_HERE = Path(__file__).parent
# A wheel has them here; a checkout keeps them with the code that makes them.
FOLDER = _HERE / "onnx" if (_HERE / "onnx").is_dir() else _HERE.parent / "models" / "weights"

STRIDE = 8  # pixels to a cell of the locator's output
CROP_SIZE = (112, 160)  # width and height of the reader's input
CROP_QUAD = np.array([[10, 10], [102, 10], [102, 150], [10, 150]], np.float32)  # the card in it
CORNER_UNIT = 10.0  # crop pixels to a unit of the reader's corner corrections
SEGMENTER_STRIDE = 2  # pixels to a cell of the segmenter's output
SEGMENTER_MULTIPLE = 16  # its input's sides are multiples of this
SEGMENTER_CARD = 28.0  # pixels: the length against which it gives the logarithm of a card's


class Surface(IntEnum):
    """What the segmenter says that a cell shows."""

    TABLE = 0  # and everything else on it
    FACE = 1
    BACK = 2
    HAND = 3  # and the bare arm
    SLEEVE = 4


class Kind(IntEnum):
    FACE = 0
    BACK = 1
    JOKER = 2
    OTHER = 3


def encode_quad(quad: Quad, points: Array) -> Array:
    """What locator cells at `points` should say of a card: seven numbers each.

    The long axis is given by its doubled angle, so a card and its half-turn get the same
    numbers and the network has no jump to learn.
    """
    z = quad[:, 0] + 1j * quad[:, 1]
    down, across = (z[2] + z[3] - z[0] - z[1]) / 2, (z[1] + z[2] - z[0] - z[3]) / 2
    offset = 4 * (z.mean() - (points[:, 0] + 1j * points[:, 1])) / abs(down)
    turn, shape = (down / abs(down)) ** 2, 4 * (across / down + 1j * CARD_ASPECT)
    shared = [2 * np.log(abs(down) / 64), turn.real, turn.imag, shape.real, shape.imag]
    return np.column_stack([offset.real, offset.imag, np.tile(shared, (len(points), 1))])


def decode_quads(said: Array, points: Array) -> Array:
    """The inverse of `encode_quad`: one quad for each cell."""
    length = 64 * np.exp(said[:, 2] / 2)
    centre = points[:, 0] + 1j * points[:, 1] + (said[:, 0] + 1j * said[:, 1]) * length / 4
    down = length * np.exp(0.5j * np.arctan2(said[:, 4], said[:, 3]))
    across = down * ((said[:, 5] + 1j * said[:, 6]) / 4 - 1j * CARD_ASPECT)
    z = (
        centre[:, None]
        + np.stack([-across - down, across - down, across + down, down - across], 1) / 2
    )
    return np.stack([z.real, z.imag], -1).astype(np.float32)
