"""Finds the outlines of cards round some cells, in a window of the frame."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.arrays import CARD_ASPECT, Array, Quad
from vision.cards.recogniser import Recogniser
from vision.scene.bearings import Compass
from vision.scene.moment import Moment
from vision.steady.grid import inverse, mapped

# To which cards are resized for the locator:
WORKING_LENGTHS_PX = (64,)
SECOND_LENGTHS_PX = (50, 100)

MAX_ENLARGEMENT = 1.5
MARGIN_LENGTHS = 0.7
GUESSED_TURNS = 6
_GREY = (110, 110, 110)


class Search:
    """Its outlines are on the table."""

    def __init__(self, recogniser: Recogniser, compass: Compass) -> None:
        self._recogniser, self._compass = recogniser, compass

    def quick(self, moment: Moment, patch: Array) -> list[Quad]:
        return self._located(moment, patch, WORKING_LENGTHS_PX)

    def thorough(self, moment: Moment, patch: Array) -> list[Quad]:
        return self._located(moment, patch, SECOND_LENGTHS_PX) + _guesses(moment, patch)

    def _located(self, moment: Moment, patch: Array, lengths: Sequence[int]) -> list[Quad]:
        """The window is stretched to look as it would from above, so a low camera is no harder."""
        view, to_window = moment.view, np.eye(3)
        to_window[:2, :2] = self._compass.unsquash / np.linalg.eigvalsh(self._compass.unsquash)[0]
        x, y, width, height = cv2.boundingRect(patch.view(np.uint8))
        box = np.array([[0, 0], [width, 0], [width, height], [0, height]]) + (x - 0.5, y - 0.5)
        box = mapped(box, to_window @ view.grid.to_table)
        length = moment.length_at(patch) * view.grid.cell
        start = np.round(box.min(axis=0) - MARGIN_LENGTHS * length)
        size = (box.max(axis=0) + MARGIN_LENGTHS * length - start).clip(
            1, 2 * max(view.frame.shape)
        )
        to_window[:2, 2] = -start
        onto = to_window @ view.to_table
        window = cv2.warpPerspective(view.frame, onto, size.astype(int).tolist(), borderValue=_GREY)
        scales = [min(MAX_ENLARGEMENT, wanted / length) for wanted in lengths]
        quads = self._recogniser.outlines(window, scales)
        return [mapped(quad, inverse(to_window)) for quad in quads]


def _guesses(moment: Moment, patch: Array) -> list[Quad]:
    """On a pile, white lies on white and the locator can fail; but the change shows where it is."""
    centre, sides, _ = cv2.minAreaRect(cv2.findNonZero(patch.view(np.uint8)))
    length = moment.length_at(patch)
    if not length / 2 < max(sides) < 1.3 * length or moment.scene.faces[patch].mean() < 0.5:
        return []
    upright = (np.array([-1, 1, 1, -1]) * CARD_ASPECT + 1j * np.array([-1, -1, 1, 1])) * length / 2
    turned = (upright * np.exp(1j * np.pi * n / GUESSED_TURNS) for n in range(GUESSED_TURNS))
    quads = (np.column_stack([z.real, z.imag]) + centre for z in turned)
    return [mapped(quad, moment.grid.to_table) for quad in quads]
