"""Compares the print of two straightened cards, pixel by pixel, whatever the light."""

import cv2
import numpy as np

from vision.arrays import Array, Image
from vision.cards.locator import shrunk
from vision.weights import CROP_QUAD, CROP_SIZE

_SIZE = (CROP_SIZE[0] // 2, CROP_SIZE[1] // 2)
# The card without its rim, where the table would show.
(_LEFT, _TOP), (_RIGHT, _BOTTOM) = (CROP_QUAD[[0, 2]] / 2 + [[3, 3], [-3, -3]]).astype(int)
_INSIDE = np.s_[_TOP:_BOTTOM, _LEFT:_RIGHT]
_STOP = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 12, 0.002)


def print_of(crop: Image) -> Array:
    """The ink against the paper round it, so that shadow and lamp colour drop out."""
    light = cv2.GaussianBlur(shrunk(crop, _SIZE).astype(np.float32), (0, 0), 0.7) + 4
    card = np.zeros_like(light)
    card[_INSIDE] = 1
    around = cv2.GaussianBlur(light * card, (0, 0), 4) / (cv2.GaussianBlur(card, (0, 0), 4) + 1e-6)
    return np.asarray((light / (around + 1e-3) - 1) * card, np.float32)[_INSIDE]


def flat(print_: Array) -> Array:
    """As a unit vector: the product of two is their correlation."""
    vector = print_.ravel() - print_.mean()
    return np.asarray(vector / (np.linalg.norm(vector) + 1e-6))


def aligned_match(known: Array, seen: Array) -> float:
    """Their correlation, once the error in the outline has been taken out."""
    warp: Array = np.eye(3, dtype=np.float32)
    one, other = (cv2.cvtColor(print_, cv2.COLOR_BGR2GRAY) for print_ in (known, seen))
    everywhere = np.ones(one.shape, np.uint8)
    try:
        _, warp = cv2.findTransformECC(
            one, other, warp, cv2.MOTION_HOMOGRAPHY, _STOP, everywhere, 3
        )
    except cv2.error:  # nothing alike to hold on to
        return 0
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return float(
        flat(known) @ flat(cv2.warpPerspective(seen, warp, known.shape[1::-1], flags=flags))
    )
