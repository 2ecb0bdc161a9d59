"""Where in a frame to look for a card that has just arrived."""

import cv2
import numpy as np

from models.weights import CARD_ASPECT, Array, Image, Quad
from vision.motion import Motion
from vision.recogniser import Recogniser

WORKING_LENGTH = 70  # pixels that a card is resized to for the locator
OTHER_LENGTHS = (50, 100)  # for a second try
_TURNS = 6  # directions in which a card is guessed to lie


def anywhere(recogniser: Recogniser, frame: Image) -> list[Quad]:
    return recogniser.outlines(frame, [side / max(frame.shape[:2]) for side in (640, 288)])


def around(
    recogniser: Recogniser,
    frame: Image,
    motion: Motion,
    cells: Array,
    length: float,
    again: bool = False,
) -> list[Quad]:
    """Outlines of cards of a known length near some cells."""
    x, y, width, height = np.array(cv2.boundingRect(cells.view(np.uint8))) * motion.cell
    margin = 0.8 * length
    left, top = int(max(0, x - margin)), int(max(0, y - margin))
    part = frame[top : int(y + height + margin), left : int(x + width + margin)]
    scales = [
        min(1.5, wanted / length) for wanted in (OTHER_LENGTHS if again else (WORKING_LENGTH,))
    ]
    return [quad + np.array([left, top], np.float32) for quad in recogniser.outlines(part, scales)]


def guesses(motion: Motion, cells: Array, length: float) -> list[Quad]:
    """On a pile, white lies on white and the locator can fail; but the change shows where it is."""
    centre = (
        np.array(cv2.minAreaRect(np.argwhere(cells)[:, ::-1].astype(np.float32))[0]) + 0.5
    ) * motion.cell
    upright = (np.array([-1, 1, 1, -1]) * CARD_ASPECT + 1j * np.array([-1, -1, 1, 1])) * length / 2
    turned = [upright * np.exp(1j * np.pi * turn / _TURNS) for turn in range(_TURNS)]
    return [(np.column_stack([z.real, z.imag]) + centre).astype(np.float32) for z in turned]


def thick(cells: Array, length: float, least: float) -> Array:
    """Those of the cells that are among enough others to fill `least` of a card so long."""
    window = (max(3, round(length)),) * 2
    count = cv2.boxFilter(
        cells.view(np.uint8), cv2.CV_32F, window, normalize=False, borderType=cv2.BORDER_CONSTANT
    )
    return np.asarray(cells & (count >= least * CARD_ASPECT * length**2))


def patches(changed: Array, least: float, most: float) -> list[Array]:
    """The connected parts of a mask, its small gaps closed, that have so many cells."""
    closed = cv2.morphologyEx(changed.view(np.uint8), cv2.MORPH_CLOSE, np.ones((5, 5), np.uint8))
    closed = cv2.morphologyEx(closed, cv2.MORPH_OPEN, np.ones((2, 2), np.uint8))
    count, labels, stats, _ = cv2.connectedComponentsWithStats(closed)
    return [labels == n for n in range(1, count) if least <= stats[n, cv2.CC_STAT_AREA] <= most]
