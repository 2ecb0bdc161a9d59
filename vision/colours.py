"""The colours of the deck, which tell a face from a back or an arm without a network."""

from collections import deque

import cv2
import numpy as np

from vision.arrays import Array
from vision.imprint import Imprint
from vision.scene.light import Even
from vision.steady.grid import morphed

# In steps of level, set on rendered rooms of the calibration deck.
TINT = 9  # by which the paper's colours may differ unequally
SHADE = 70  # by which it may be darker
LIKE_A_BACK = 14  # in every colour
UNLIKE_PAPER = 26  # by which backs must differ from it, to be told by colour


class _Colour:
    """Kept as a difference from the table's, so that it outlasts a change of light."""

    def __init__(self) -> None:
        self._seen: deque[Array] = deque(maxlen=7)
        self.offset: Array | None = None

    def learn(self, picture: Even, cells: Array) -> None:
        if cells.any():
            self._seen.append(np.median(picture.level[cells][:, :3], axis=0) - _mean(picture))
            self.offset = np.median(self._seen, axis=0)


class Colours:
    def __init__(self) -> None:
        self._paper, self._back = _Colour(), _Colour()

    @property
    def known(self) -> bool:
        return self._paper.offset is not None

    def learn_face(self, imprint: Imprint) -> None:
        self._paper.learn(imprint.look, imprint.cells & (imprint.look.whiteness() >= imprint.paper))

    def learn_back(self, picture: Even, cells: Array) -> None:
        self._back.learn(picture, cells)

    def paper(self, picture: Even) -> Array:
        """The cells that may show a face's paper."""
        table, paper, back = _mean(picture), self._paper.offset, self._back.offset
        if paper is None:
            return np.ones(picture.level.shape[:2], bool)
        cells = _shades_of(picture, table + paper)
        if back is not None and np.abs(back - paper).max() > UNLIKE_PAPER:
            near = morphed(morphed(self.backs(picture), cv2.MORPH_ERODE, 3), cv2.MORPH_DILATE, 7)
            lighter = picture.level[..., 1] > table[1] + paper[1] - UNLIKE_PAPER
            cells &= ~near | morphed(lighter, cv2.MORPH_OPEN, 2)  # not their thin white borders
        return cells

    def backs(self, picture: Even) -> Array:
        """The cells that have their colour."""
        if self._back.offset is None:
            return np.zeros(picture.level.shape[:2], bool)
        colour = _mean(picture) + self._back.offset
        least, most = (*(colour - LIKE_A_BACK), 0), (*(colour + LIKE_A_BACK), 255)
        return np.asarray(cv2.inRange(picture.level, least, most) > 0)


def _shades_of(picture: Even, colour: Array) -> Array:
    blue, green, red, _ = cv2.split(picture.level)
    bluer = cv2.addWeighted(blue, 1, green, -1, 128 + colour[1] - colour[0])
    redder = cv2.addWeighted(red, 1, green, -1, 128 + colour[1] - colour[2])
    tint = cv2.max(*(cv2.convertScaleAbs(side, beta=-128) for side in (bluer, redder)))
    return np.asarray((tint <= TINT) & (green >= max(0, int(colour[1] - SHADE))))


def _mean(picture: Even) -> Array:
    return np.array(cv2.mean(picture.level)[:3])
