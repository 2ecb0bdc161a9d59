"""Blurs the cards that a picture must not give away."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.arrays import Array, Image, Quad
from vision.grid import View, mapped, morphed
from vision.locator import shrunk

ACROSS = 28  # what is left of the picture's width, in pixels: about two to a card
PRINT, EDGE = 11, 5  # cells across, by which paper is grown to take in a card's figure and edge


def blurred(frame: Image) -> Image:
    height, width = frame.shape[:2]
    scale = ACROSS / max(width, height)
    small = shrunk(frame, (max(1, round(width * scale)), max(1, round(height * scale))))
    return cv2.resize(small, (width, height))


def hidden(frame: Image, quads: Sequence[Quad]) -> Image:
    mask = np.zeros(frame.shape[:2], np.uint8)
    for quad in quads:
        cv2.fillConvexPoly(mask, quad.astype(np.int32), 1)
    return cv2.copyTo(blurred(frame), mask, frame.copy())


def concealed(view: View, paper: Array, public: Sequence[Quad], area: Quad | None = None) -> Image:
    """Its frame, with all paper blurred and all that is outside `area`, but the `public` cards.

    So a card need not have been recognised to be hidden. Quads are on the table.
    """
    cells = morphed(morphed(paper, cv2.MORPH_CLOSE, PRINT), cv2.MORPH_DILATE, EDGE)
    if area is not None:
        cells |= ~view.grid.cells(cv2.convexHull(area)[:, 0], 1)
    mask = cv2.warpPerspective(
        cells.view(np.uint8),
        view.from_table @ view.grid.to_table,
        view.frame.shape[1::-1],
        flags=cv2.INTER_NEAREST,
        borderMode=cv2.BORDER_REPLICATE,
    )
    for quad in public:
        cv2.fillConvexPoly(mask, mapped(quad, view.from_table).astype(np.int32), 0)
    return cv2.copyTo(blurred(view.frame), mask, view.frame.copy())
