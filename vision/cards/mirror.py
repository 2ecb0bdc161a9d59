"""Notices a camera that gives a mirror image, and reads its cards the right way round."""

from collections.abc import Sequence
from dataclasses import replace

import cv2

from vision.arrays import Image, Quad
from vision.cards.reader import straightened
from vision.cards.recogniser import MIRRORED, ONE_CARD, Recogniser, clarity, in_a_mirror
from vision.sighting import Sighting

# In the clarity that cards have gained by being read in a mirror:
CONVINCING = ONE_CARD + MIRRORED  # so that no one card decides it
SETTLED = 3 * ONE_CARD


class Mirror:
    def __init__(self, recogniser: Recogniser) -> None:
        self._recogniser, self._gain = recogniser, 0.0
        self.mirrored = False

    def read(self, frame: Image, quads: Sequence[Quad]) -> list[Sighting]:
        return self._read(frame, quads, self.mirrored)

    def photo(self, frame: Image, quad: Quad, zoom: float) -> Image:
        photo = straightened(frame, quad, zoom)
        return cv2.flip(photo, 1) if self.mirrored else photo

    def weigh(self, frame: Image, quad: Quad) -> bool:
        """Takes one more card as evidence. Gives whether that has changed the verdict."""
        if abs(self._gain) > SETTLED:
            return False
        plain, flipped = (clarity(self._read(frame, [quad], way)) for way in (False, True))
        self._gain += flipped - plain
        was, self.mirrored = self.mirrored, self._gain > (0 if self.mirrored else CONVINCING)
        return was != self.mirrored

    def _read(self, frame: Image, quads: Sequence[Quad], flipped: bool) -> list[Sighting]:
        if not (flipped and quads):
            return self._recogniser.read(frame, list(quads))
        read = self._recogniser.read(cv2.flip(frame, 1), [in_a_mirror(q, frame) for q in quads])
        return [replace(seen, corners=in_a_mirror(seen.corners, frame)) for seen in read]
