"""All that is known of one frame before any card in it is read."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from vision.arrays import CARD_ASPECT, Array
from vision.scene.motion import Changes
from vision.scene.segmenter import Segmentation
from vision.steady.grid import Grid, View


@dataclass(frozen=True, eq=False)
class Moment:
    view: View
    changes: Changes
    scene: Segmentation
    card_length: float  # in cells

    @property
    def time(self) -> float:
        return self.view.time

    @property
    def grid(self) -> Grid:
        return self.view.grid

    @property
    def card_area(self) -> float:
        """In cells."""
        return CARD_ASPECT * self.card_length**2

    @cached_property
    def moving_faces(self) -> Array:
        return self.scene.faces & ~self.changes.resting

    def length_at(self, cells: Array) -> float:
        """Of a card there, in cells: with a low camera, the far ones are smaller."""
        faces = cells & self.scene.faces
        return self.scene.card_length(faces) if faces.any() else self.card_length

    def patches(self, cells: Array, least: float) -> list[Array]:
        """The cells in lots that lie close together, and cover `least` of a card's area."""
        fewest = least * self.card_area
        if np.count_nonzero(cells) < fewest:
            return []
        joined = cv2.dilate(cells.view(np.uint8), np.ones((3, 3), np.uint8))
        labels = cv2.connectedComponents(joined)[1]
        sizes = np.bincount(labels[cells])
        return [cells & (labels == label) for label in np.flatnonzero(sizes >= fewest)]
