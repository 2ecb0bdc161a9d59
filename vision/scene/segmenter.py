"""Says what each cell of the small picture shows: the table, a face, a back, a hand or a sleeve."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from vision.arrays import Array, Image
from vision.network import Network
from vision.weights import SEGMENTER_CARD, SEGMENTER_MULTIPLE, SEGMENTER_STRIDE, Surface

# Logits by which a face is favoured over the table. A face that is missed is a lost play, but a
# false one only costs a look.
FACE_BIAS = 1.0
# A dim picture is first brightened: the level for its highlights, and the most gain.
WELL_LIT, MAX_GAIN = 200, 4


@dataclass(frozen=True, eq=False)
class Segmentation:
    """Each array has a value for each cell."""

    surfaces: Array
    ways: Array  # on an arm, the unit vector towards the body, as a complex number; or 0
    held_logits: Array  # on a card, for its being in somebody's hand
    log_sizes: Array  # on a card, of its length

    @cached_property
    def faces(self) -> Array:
        return self.surfaces == Surface.FACE.value

    @cached_property
    def backs(self) -> Array:
        return self.surfaces == Surface.BACK.value

    @cached_property
    def hands(self) -> Array:
        return self.surfaces == Surface.HAND.value

    @cached_property
    def sleeves(self) -> Array:
        return self.surfaces == Surface.SLEEVE.value

    @cached_property
    def arms(self) -> Array:
        """With their hands."""
        return self.surfaces >= Surface.HAND.value

    @cached_property
    def covers(self) -> Array:
        """All that may lie over a face and be no face itself."""
        return self.surfaces >= Surface.BACK.value

    @cached_property
    def held_faces(self) -> Array:
        return self.faces & (self.held_logits > 0)

    @cached_property
    def held_chances(self) -> Array:
        return 1 / (1 + np.exp(-self.held_logits))

    def held(self, cells: Array) -> float:
        """The chance that the card on these cells is in somebody's hand."""
        logits = self.held_logits[cells]
        return float(1 / (1 + np.exp(-logits.mean()))) if logits.size else 0

    def card_length(self, cells: Array) -> float:
        """In cells, of the cards that show on these. There must be some."""
        return SEGMENTER_CARD / SEGMENTER_STRIDE * float(np.exp(self.log_sizes[cells].mean()))


class Segmenter:
    def __init__(self, network: Network) -> None:
        self._network = network

    def __call__(self, picture: Image) -> Segmentation:
        height, width = picture.shape[:2]
        below, right = -height % SEGMENTER_MULTIPLE, -width % SEGMENTER_MULTIPLE
        padded = cv2.copyMakeBorder(_brightened(picture), 0, below, 0, right, cv2.BORDER_REPLICATE)
        logits, ways, held, sizes = (
            answer[0, :, : height // SEGMENTER_STRIDE, : width // SEGMENTER_STRIDE]
            for answer in self._network([padded], ["surfaces", "ways", "held", "sizes"])
        )
        logits[Surface.TABLE] -= FACE_BIAS * (
            logits[Surface.FACE] > logits[Surface.BACK :].max(axis=0)
        )
        surfaces = _likeliest(logits)
        return Segmentation(
            surfaces,
            (ways[0] + np.complex64(1j) * ways[1]) * (surfaces >= Surface.HAND.value),
            held[0].copy(),
            sizes[0].copy(),
        )


def _brightened(picture: Image) -> Image:
    levels = picture[::4, ::4].ravel()
    highlights = np.partition(levels, top := -1 - len(levels) // 500)[top]
    gain = WELL_LIT / np.clip(float(highlights), WELL_LIT / MAX_GAIN, WELL_LIT)
    return cv2.convertScaleAbs(picture, alpha=gain)


def _likeliest(logits: Array) -> Array:
    """As `argmax`, which is ten times slower along a first axis."""
    best, surfaces = logits.max(axis=0), np.zeros(logits.shape[1:], np.uint8)
    for surface in range(1, len(logits)):
        surfaces[logits[surface] == best] = surface
    return surfaces
