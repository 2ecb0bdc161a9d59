"""The parts of a frame that are worth the locator's time."""

import cv2
import numpy as np

from vision.arrays import CARD_ASPECT, Array, Quad
from vision.cards.recogniser import Recogniser
from vision.steady.grid import Grid, View, mapped, morphed, zoom

SIDES = (640, 288)  # pixels that a frame is resized to, when the cards' size is not known
WORKING_LENGTH = 64  # pixels that a card is resized to
OTHER_LENGTHS = (50, 100)  # for a second try
GLANCE = 44  # at what is probably a back
MOST_ENLARGED = 1.5
MARGIN = 0.7  # card lengths round what has changed
TURNS = 6  # directions in which a card is guessed to lie


def anywhere(recogniser: Recogniser, view: View) -> list[Quad]:
    """Outlines on the table, of cards of any size."""
    quads = recogniser.outlines(view.frame, [side / max(view.frame.shape[:2]) for side in SIDES])
    return [mapped(quad, view.to_table) for quad in quads]


def around(
    recogniser: Recogniser, view: View, cells: Array, length: float, sizes: tuple[int, ...]
) -> list[Quad]:
    """Outlines on the table near some cells, of cards so long there, resized to these sizes."""
    x, y, width, height = cv2.boundingRect(cells.view(np.uint8))
    box = np.array([[0, 0], [width, 0], [width, height], [0, height]]) + (x - 0.5, y - 0.5)
    box = mapped(box, view.from_table @ view.grid.to_table)
    length /= zoom(view.to_table, box.mean(axis=0))
    left, top = np.maximum(box.min(axis=0) - MARGIN * length, 0).astype(int)
    right, bottom = np.maximum(box.max(axis=0) + MARGIN * length, 0).astype(int)
    part = view.frame[top:bottom, left:right]
    scales = [min(MOST_ENLARGED, size / length) for size in sizes]
    quads = recogniser.outlines(part, scales) if part.size else []
    return [mapped(quad + (left, top), view.to_table) for quad in quads]


def guesses(grid: Grid, cells: Array, length: float) -> list[Quad]:
    """On a pile, white lies on white and the locator can fail; but the change shows where it is."""
    box = cv2.minAreaRect(np.argwhere(cells)[:, ::-1].astype(np.float32))
    centre = mapped(np.array(box[0]), grid.to_table)
    upright = (np.array([-1, 1, 1, -1]) * CARD_ASPECT + 1j * np.array([-1, -1, 1, 1])) * length / 2
    turned = [upright * np.exp(1j * np.pi * turn / TURNS) for turn in range(TURNS)]
    return [(np.column_stack([z.real, z.imag]) + centre).astype(np.float32) for z in turned]


def crowded(cells: Array, area: float, least: float) -> Array:
    """Where there are enough of the cells to fill `least` of a card of this area."""
    window = (max(3, round((area / CARD_ASPECT) ** 0.5)),) * 2
    count = cv2.boxFilter(
        cells.view(np.uint8), cv2.CV_16U, window, normalize=False, borderType=cv2.BORDER_CONSTANT
    )
    return np.asarray(count >= round(least * area))


def patches(cells: Array, least: float) -> list[Array]:
    """The connected parts of a mask, its small gaps closed, that have so many cells."""
    closed = morphed(morphed(cells, cv2.MORPH_CLOSE, 5), cv2.MORPH_OPEN, 2)
    count, labels, stats, _ = cv2.connectedComponentsWithStats(closed.view(np.uint8))
    return [labels == n for n in range(1, count) if stats[n, cv2.CC_STAT_AREA] >= least]


def groups(cells: Array, length: float) -> list[Array]:
    """The cells in lots that are far enough apart to have a window each."""
    reach = morphed(cells, cv2.MORPH_DILATE, round(2 * MARGIN * length) | 1)
    count, labels = cv2.connectedComponents(reach.view(np.uint8))
    return [cells & (labels == n) for n in range(1, count)]
