"""Evens out the light, so that two thumbnails differ only where the things in them do.

Lamps, shadows and a camera's automatics multiply the picture by something smooth. In logarithms
they add it, and it drops out of each cell's difference from its neighbours.
"""

from typing import NamedTuple

import cv2
import numpy as np

from vision.arrays import Array, Image
from vision.steady.grid import Grid

UNIT = 80  # steps of a level to a factor of e
BLACK = 16  # grey levels added before the logarithm, or dark cells would be all noise
COLOURFUL = 0.55  # the saturation that is kept: compression is coarse with colour
NEIGHBOURS = (5, 5)  # cells. More would let shadows' edges through; fewer, lose blurred arms
ADAPTING = 30.0  # seconds over which a new light becomes the usual one
# In steps, set on rendered rooms of the calibration deck:
CHANGE = 6  # of a level in any colour, and of its difference from the neighbours
BRIGHT = 188  # the level from which there is so little noise that half of that is a change

_DESATURATING = COLOURFUL * np.eye(3) + (1 - COLOURFUL) * np.array([0.114, 0.587, 0.299])
_GREYS = np.arange(256, dtype=np.float32).reshape(1, 256, 1)


def part_kept(pattern: Array, other: Array) -> float:
    """How much of a pattern is in another."""
    return float(pattern @ other / (pattern @ pattern + 1))


def correlation(pattern: Array, other: Array) -> float:
    return float(pattern @ other / (np.sqrt((pattern @ pattern) * (other @ other)) + 1))


class NormalisedThumbnail(NamedTuple):
    """A thumbnail under the usual light. A fourth, empty colour makes each cell one word."""

    level: Image  # the logarithm of each colour
    detail: Image  # less that of its neighbours

    def differs(
        self, other: "NormalisedThumbnail", steps: int = CHANGE, slack: Image | None = None
    ) -> Array:
        """A shadow changes only the level, and a new neighbour only the detail."""
        change = cv2.min(
            cv2.absdiff(self.level, other.level), cv2.absdiff(self.detail, other.detail)
        )
        return over(change if slack is None else cv2.subtract(change, slack), steps)

    def pattern(self, cells: Array) -> Array:
        """The detail in these cells, as a vector."""
        words = self.detail.view(np.uint32)[..., 0][cells]
        return np.asarray(words.view(np.uint8) - np.float32(128))

    def edges(self) -> Image:
        """The range of levels round each cell."""
        return cv2.morphologyEx(self.level, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))

    def copy(self) -> "NormalisedThumbnail":
        return NormalisedThumbnail(self.level.copy(), self.detail.copy())

    def take(self, other: "NormalisedThumbnail", cells: Array) -> None:
        for own, theirs in zip(self, other, strict=True):
            cv2.copyTo(theirs, cells.view(np.uint8), own)

    def carried(self, old: Grid, new: Grid, onto: "NormalisedThumbnail") -> "NormalisedThumbnail":
        return NormalisedThumbnail(
            *(new.carried(own, old, fill) for own, fill in zip(self, onto, strict=True))
        )


class Light:
    def __init__(self) -> None:
        self._usual: Array | None = None  # a sample of the cells, averaged over time
        self._grid: Grid | None = None
        self._since = self._time = 0.0
        self._gain: Array = np.ones(3, np.float32)

    def normalised(self, thumbnail: Image, grid: Grid, time: float) -> NormalisedThumbnail:
        thumbnail = cv2.transform(thumbnail, _DESATURATING)
        sample = thumbnail[2::6, 2::6].reshape(-1, 3).astype(np.float32) + 2
        if self._usual is None:
            self._since = self._time = time
        if self._usual is None or grid is not self._grid:
            self._usual, self._grid = sample * self._gain, grid
        middle = len(sample) // 2
        self._gain = np.partition(self._usual / sample, middle, axis=0)[middle]
        memory = min(ADAPTING, time - self._since + 1)
        self._usual += (sample - self._usual) * min(1, (time - self._time) / memory)
        self._time = time
        curve = cv2.convertScaleAbs(UNIT * np.log1p(_GREYS * (self._gain / BLACK)))
        level = cv2.cvtColor(cv2.LUT(thumbnail, curve), cv2.COLOR_BGR2BGRA)
        detail = cv2.addWeighted(level, 1, cv2.blur(level, NEIGHBOURS), -1, 128)
        return NormalisedThumbnail(level, cv2.addWeighted(detail, 1, bands(detail), -1, 128))


def bands(picture: Image, smoothing: float = 0) -> Image:
    """A lamp's, which run along the sensor's long side: each line's median, which no card sways."""
    landscape = picture.shape[1] > picture.shape[0]
    samples = (picture if landscape else picture.swapaxes(0, 1))[:, 4::8]
    lines = np.sort(np.moveaxis(samples, 1, -1).astype(np.int32, order="C"))  # bytes sort slower
    medians: Image = lines[:, None, ..., lines.shape[-1] // 2].astype(np.uint8)
    if smoothing:
        medians = cv2.GaussianBlur(medians, (0, 0), smoothing)
    if landscape:
        return medians.repeat(picture.shape[1], axis=1)
    return medians.swapaxes(0, 1).repeat(len(picture), axis=0)


def over(colours: Image, steps: int) -> Array:
    """The cells in which any colour is."""
    flags = cv2.threshold(colours, steps, 1, cv2.THRESH_BINARY)[1]
    return np.asarray(flags.view(np.uint32)[..., 0] != 0)
