"""A card in a hand trembles by a pixel or so, which is too little for the cells to show."""

from collections import deque
from typing import NamedTuple

import cv2
import numpy as np

from vision.arrays import Image, Quad, span_of
from vision.scene.evidence import Stillness, faded
from vision.steady.grid import View, mapped

SPAN_S = 0.4  # over which a slow sway adds up
TREMOR_LENGTHS = 0.008  # about the least that a hand moves in that time
_SIZE = (40, 60)
_CORNERS = np.array([[0, 0], [1, 0], [1, 1], [0, 1]], np.float32) * np.array(_SIZE, np.float32)
_POINTS = np.array([(x, y) for x in (11, 20, 29) for y in range(10, 60, 10)], np.float32)


class _Sight(NamedTuple):
    time: float
    corners: Quad  # in the frame
    print: Image


class Tremor:
    """Of the print in one place on the table."""

    def __init__(self, corners: Quad, before: View | None) -> None:
        """A card is found once it has stopped, so the frame `before` that shows it too."""
        self._corners, self._stillest = corners, 0.0
        self._sights = deque([self._sight(before)] if before else [])

    def measure(self, view: View) -> Stillness:
        (sights := self._sights).append(now := self._sight(view))
        if len(sights) == 1:
            return Stillness()
        while len(sights) > 2 and sights[0].time < now.time - SPAN_S:
            sights.popleft()
        first, last = sights[0], sights[-2]
        lately, span = _stillness(first.print, now.print), min(1, (now.time - first.time) / SPAN_S)
        self._stillest = max(lately * span**0.5, self._stillest * faded(now.time - last.time))
        shake = float(np.abs(now.corners - first.corners).max()) / span_of(now.corners)
        camera = faded(shake, 4 * TREMOR_LENGTHS)
        return Stillness(_stillness(last.print, now.print), lately, span, self._stillest, camera)

    def _sight(self, view: View) -> _Sight:
        corners = mapped(self._corners, view.from_table)
        return _Sight(view.time, corners, _print(view.frame, corners))


def _print(frame: Image, quad: Quad) -> Image:
    """Straightened, and with the light divided out, since a shadow moves over a lying card too."""
    card = cv2.warpPerspective(frame, cv2.getPerspectiveTransform(quad, _CORNERS), _SIZE)
    grey = cv2.cvtColor(card, cv2.COLOR_BGR2GRAY) + np.float32(5)
    return cv2.convertScaleAbs(grey / cv2.blur(grey, (9, 9)), alpha=128)


def _stillness(before: Image, now: Image) -> float:
    """By the stillest quarter of it, since fingers may move on the rest."""
    moved, found, _ = cv2.calcOpticalFlowPyrLK(
        before, now, _POINTS, _POINTS.copy(), winSize=(13, 13), maxLevel=1
    )
    shifts = np.where(found[:, 0], np.linalg.norm(moved - _POINTS, axis=1) / _SIZE[1], np.inf)
    return faded(float(np.sort(shifts)[len(shifts) // 4]), TREMOR_LENGTHS)
