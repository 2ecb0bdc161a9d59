"""Blurs all of a picture but the cards that everybody may see."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.arrays import Image, Quad
from vision.cards.locator import shrunk
from vision.steady.grid import View, mapped, zoom
from vision.weights import CROP_QUAD, CROP_SIZE

# Pixels that are left along a picture's longer side:
BLURRED_SIDE = 28  # about two to a card
WIPED_SIDE = 128  # enough for arms, once the print is gone
# In card lengths:
PRINT_WIDTH = 0.6
SOFTNESS = 0.1
LEAST_CARD = 1 / 12  # of the picture's longer side, in case the cards were measured too small
PHOTO_MARGIN = 1.06  # card sizes


def blurred(frame: Image) -> Image:
    return cv2.resize(_reduced(frame, BLURRED_SIDE), frame.shape[1::-1])


def wiped(frame: Image, card_length: float) -> Image:
    """Without anything dark that is as narrow as a card's print. Arms keep their outlines.

    It goes by no colour or brightness, so no light can make it miss a card.
    """
    length = WIPED_SIDE * max(LEAST_CARD, card_length / max(frame.shape[:2]))
    kernel = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (round(PRINT_WIDTH * length) | 1,) * 2)
    plain = cv2.morphologyEx(_reduced(frame, WIPED_SIDE), cv2.MORPH_CLOSE, kernel)
    return cv2.resize(cv2.GaussianBlur(plain, (0, 0), SOFTNESS * length), frame.shape[1::-1])


def hidden(frame: Image, quads: Sequence[Quad]) -> Image:
    return cv2.copyTo(blurred(frame), _mask(frame, quads), frame.copy())


def concealed(view: View, public: Sequence[Quad], card_length: float) -> Image:
    """Its frame, with nothing legible but the `public` cards. Both arguments are on the table.

    So a card need not have been noticed to be hidden. The length is 0 if it is not known.
    """
    frame = view.frame
    length = card_length * zoom(view.from_table, view.grid.middle)
    shown = _mask(frame, [mapped(quad, view.from_table) for quad in public])
    return cv2.copyTo(frame, shown, wiped(frame, length) if length else blurred(frame))


def alone(photo: Image) -> Image:
    """A card's photograph, on a plain ground in place of whatever was beside the card."""
    quad = CROP_QUAD * photo.shape[1] / CROP_SIZE[0]
    own = _mask(photo, [(quad - quad.mean(axis=0)) * PHOTO_MARGIN + quad.mean(axis=0)])
    ground = np.full_like(photo, np.median(photo[own == 0], axis=0))
    return cv2.copyTo(photo, own, ground)


def _reduced(frame: Image, side: int) -> Image:
    height, width = frame.shape[:2]
    scale = side / max(width, height)
    return shrunk(frame, (max(1, round(width * scale)), max(1, round(height * scale))))


def _mask(picture: Image, quads: Sequence[Quad]) -> Image:
    mask = np.zeros(picture.shape[:2], np.uint8)
    for quad in quads:
        cv2.fillConvexPoly(mask, quad.astype(np.int32), 1)
    return mask
