"""Follows the backs as they come to the table and leave it."""

from collections.abc import Iterator
from math import inf
from typing import NamedTuple

import cv2
import numpy as np

from vision.arrays import Array
from vision.scene.arms import HISTORY_S
from vision.scene.moment import Moment
from vision.scene.motion import SETTLED_S, STAYING_S
from vision.scene.snapshot import CellTimes
from vision.steady.grid import morphed

# As parts of a card's area:
MIN_HEAP_FRACTION = 0.45
MIN_GROWTH_FRACTION = 0.07


class Move(NamedTuple):
    time: float
    centre: Array  # on the table
    area: float  # in cards: less than nothing if they left


class Backs:
    def __init__(self) -> None:
        self._came = CellTimes()
        self._seen = CellTimes()  # when a back last lay on each cell
        self._told = CellTimes()  # as `_came` was, when that was last told

    def came(self, moment: Moment) -> Array:
        """When the back on each cell did: NaN without one, and -inf if it was not seen to."""
        return self._came.on(moment.grid)

    def growth(self, moment: Moment) -> list[Move]:
        """Call for each frame. Gives every new piece of a heap, however small."""
        came, seen, scene = self.came(moment), self._seen.on(moment.grid), moment.scene
        still = moment.changes.still_for > STAYING_S
        lying = solid(scene.backs & still)
        landed = lying & np.isnan(came)
        came[still & ~scene.covers], seen[lying] = np.nan, moment.time
        if not landed.any():
            return []
        # A heap's rim wavers with the light, and so does what the segmenter makes of a phone.
        reach = round(moment.card_length / 2) | 1
        stirred = morphed(~moment.changes.settled, cv2.MORPH_DILATE, reach)
        came[landed] = np.where(stirred[landed], moment.time - STAYING_S, -inf)
        grown = moment.patches(solid(landed & stirred), MIN_GROWTH_FRACTION)
        return [_move(cells, came, moment) for cells in grown]

    def lying(self, moment: Moment) -> list[Move]:
        """Each heap that is on the table now, whether or not an arm hides it."""
        came = self.came(moment)
        heaps = moment.patches(solid(~np.isnan(came)), MIN_HEAP_FRACTION / 2)
        return [_move(cells, came, moment) for cells in heaps]

    def moves(self, moment: Moment) -> Iterator[Move]:
        """Each lot that has come or left is told once, when it has done moving."""
        came, seen, told = (times.on(moment.grid) for times in (self._came, self._seen, self._told))
        untold = np.isnan(came) != np.isnan(told)
        if np.count_nonzero(untold) < MIN_HEAP_FRACTION * moment.card_area:
            return
        for cells, times, sign in ((np.isfinite(came), came, 1), (np.isnan(came), seen, -1)):
            for patch in moment.patches(solid(untold & cells), MIN_HEAP_FRACTION):
                if times[patch].max() < moment.time - SETTLED_S:
                    told[patch], move = came[patch], _move(patch, times, moment)
                    yield move._replace(area=sign * move.area)
        scraps = untold & (np.fmin(came, seen) < moment.time - 2 * HISTORY_S)
        told[scraps] = came[scraps]


def solid(cells: Array) -> Array:
    """Less whatever is one cell wide."""
    square = np.ones((2, 2), np.uint8)
    cores = cv2.erode(cells.view(np.uint8), square, anchor=(0, 0))
    return cv2.dilate(cores, square, anchor=(1, 1)).view(bool)


def _move(cells: Array, times: Array, moment: Moment) -> Move:
    area = np.count_nonzero(cells) / moment.card_area
    return Move(float(np.median(times[cells])), moment.centre(cells), area)
