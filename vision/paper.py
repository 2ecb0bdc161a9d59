"""The colour of the deck's paper, which tells a face from a back or an arm without a network."""

from collections import deque

import cv2
import numpy as np

from models.weights import Array
from vision.imprint import Imprint
from vision.light import Even

# In steps of level, set on rendered rooms of the calibration deck.
TINT = 16  # by which its colours may differ unequally
SHADE = 70  # by which it may be darker


class Paper:
    """Kept as a difference from the table's colour, so that it outlasts a change of light."""

    def __init__(self) -> None:
        self._seen: deque[Array] = deque(maxlen=7)
        self._colour: Array | None = None

    @property
    def known(self) -> bool:
        return self._colour is not None

    def learn(self, imprint: Imprint) -> None:
        look = imprint.look
        blank = imprint.cells & (look.whiteness() >= imprint.paper)
        if blank.any():
            self._seen.append(look.level[blank][:, :3].mean(axis=0) - _mean(look))
            self._colour = np.median(self._seen, axis=0)

    def cells(self, picture: Even) -> Array:
        """Those that may show it: all, until it is known."""
        if self._colour is None:
            return np.ones(picture.level.shape[:2], bool)
        paper_blue, paper_green, paper_red = self._colour + _mean(picture)
        blue, green, red, _ = cv2.split(picture.level)
        bluer = cv2.addWeighted(blue, 1, green, -1, 128 + paper_green - paper_blue)
        redder = cv2.addWeighted(red, 1, green, -1, 128 + paper_green - paper_red)
        tint = cv2.max(cv2.absdiff(bluer, (128,)), cv2.absdiff(redder, (128,)))
        return np.asarray((tint <= TINT) & (green >= max(0, int(paper_green - SHADE))))


def _mean(picture: Even) -> Array:
    return np.array(cv2.mean(picture.level)[:3])
