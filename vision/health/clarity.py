"""Whether a frame shows anything at all: it may be dark, blurred or blank."""

from collections import deque
from collections.abc import Sequence
from math import inf
from statistics import median

import cv2
import numpy as np

from vision.arrays import Array, Image
from vision.cards.locator import shrunk
from vision.health.lapses import Trouble
from vision.scene.light import BLACK, bands

BETWEEN_CHECKS = 0.6  # seconds, for blur
# In grey levels, set on rendered rooms of the calibration deck.
DARK = 24  # of the picture's brightest cells
WELL_LIT = 200  # of the same; the next two are less in a dimmer picture
BLOB = 45  # by which a card-sized thing stands out from the table
EDGE = 25  # across three pixels, on anything that is in focus
# Sharpness is the steepest edges against the boldest blobs: a sharp picture gives one or more.
BLURRED = 0.36  # nothing is worth following
SOFT = 0.66  # cards are misread, unless they are longer than this part of the picture:
USUAL_CARD = 0.085
CARD = 21  # cells across, at most
ONE_HUE = 0.18  # the range of the logarithm of one colour against another
OTHER_COLOUR, OTHER_LIGHT = 0.25, 0.3  # logarithms of a change, for a blank picture to be a cover
COLOURS_KEPT = 20  # checks: a hunting white balance comes back to the same ones


class Clarity:
    def __init__(self) -> None:
        self._checked_at = -inf
        self._verdict: Trouble | None = None
        self._sharpness, self._light_blobs, self._steamed = inf, False, False
        self._colours: deque[Array] = deque(maxlen=COLOURS_KEPT)  # as logarithms, when clear
        self.blank = True  # the last picture that was not dark, blurred or covered had no edge

    def trouble(self, frame: Image, small: Image, time: float) -> Trouble | None:
        brightest = _top(cv2.cvtColor(small[::4, ::4], cv2.COLOR_BGR2GRAY), 10)
        if brightest < DARK:
            self._checked_at = -inf
            return Trouble.DARK
        suspect = self._verdict or self._sharpness < SOFT
        if time - self._checked_at >= BETWEEN_CHECKS / (4 if suspect else 1):
            self._checked_at = time
            self._verdict = self._optics(frame, small, min(1, brightest / WELL_LIT))
        return self._verdict

    def too_soft(self, cards: Sequence[float]) -> bool:
        """`cards` are the lengths of those in view, as parts of the picture's.

        Without them only something light counts, since a shadow is soft on any lens.
        """
        larger = max(1, median(cards) / USUAL_CARD) if cards else 1
        return bool(cards or self._light_blobs) and self._sharpness * larger < SOFT

    def _optics(self, frame: Image, small: Image, light: float) -> Trouble | None:
        height, width = small.shape[:2]
        fine = cv2.cvtColor(shrunk(frame, (2 * width, 2 * height)), cv2.COLOR_BGR2GRAY)
        steepest = _top(cv2.morphologyEx(fine, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)), 60)
        coarse, card = shrunk(fine, (width // 2, height // 2)), np.ones((CARD, CARD), np.uint8)
        banded = bands(coarse)
        coarse = cv2.addWeighted(coarse, 1, banded, -1, cv2.mean(banded)[0])
        light_blob, dark_blob = (
            _top(cv2.morphologyEx(coarse, kind, card), 20)
            for kind in (cv2.MORPH_TOPHAT, cv2.MORPH_BLACKHAT)
        )
        things, boldest = _many_hued(small), max(light_blob, dark_blob)
        self._light_blobs = things and light_blob > BLOB * light
        self._sharpness = steepest / boldest if boldest > BLOB * light else inf
        colour, edges = np.log(np.array(cv2.mean(small)[:3]) + BLACK), steepest > EDGE * light
        blurred = things and self._sharpness < BLURRED
        # A lens does not clear because the last blob has been taken off the table.
        self._steamed = (blurred and self._light_blobs) or (self._steamed and not edges)
        if blurred or self._steamed:
            return Trouble.BLURRED
        if not edges and self._colours and all(self._unlike(colour - c) for c in self._colours):
            return Trouble.COVERED
        self._colours.append(colour)
        self.blank = not edges
        return None

    def _unlike(self, change: Array) -> bool:
        other_light = not self.blank and abs(change.mean()) > OTHER_LIGHT
        return bool(np.ptp(change) > OTHER_COLOUR or other_light)


def _many_hued(small: Image) -> bool:
    """A bare table under a shadow has soft blobs too, but they are all of its own hue."""
    levels = np.log(shrunk(small, (small.shape[1] // 8, small.shape[0] // 8)) + np.float32(BLACK))
    return bool(np.ptp(levels[..., :2] - levels[..., 2:], axis=(0, 1)).max() > ONE_HUE)


def _top(grey: Image, count: int) -> int:
    """The level that so many of its pixels reach."""
    reaching = np.cumsum(cv2.calcHist([grey], [0], None, [256], [0, 256]).ravel()[::-1])
    return 255 - int(np.searchsorted(reaching, count))
