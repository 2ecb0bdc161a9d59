"""All that is known of one frame before any card in it is read."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from vision.arrays import CARD_ASPECT, Array
from vision.scene.evidence import Layers, Region, faded
from vision.scene.light import correlation
from vision.scene.motion import Changes
from vision.scene.segmenter import Segmentation
from vision.steady.grid import Grid, View, mapped


@dataclass(frozen=True, eq=False)
class Moment:
    view: View
    last_view: View | None
    changes: Changes
    scene: Segmentation
    card_length: float  # in cells
    layers: Array  # for each cell, the `Layers` of now and then those of lately

    @staticmethod
    def after(
        last: "Moment | None", view: View, changes: Changes, scene: Segmentation, length: float
    ) -> "Moment":
        held = scene.held_chances * (scene.faces | scene.backs)
        layers = np.empty((2, len(Layers._fields), *held.shape), np.float32)
        layers[:] = scene.faces, scene.backs, scene.hands, scene.sleeves, held, ~changes.resting
        if last and last.grid is view.grid:
            layers[1] += faded(view.time - last.time) * (last.layers[1] - layers[0])
        return Moment(view, last.view if last else None, changes, scene, length, layers)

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

    @property
    def hands_lately(self) -> Array:
        return np.asarray(self.layers[1, Layers._fields.index("hands")])

    def region(self, cells: Array) -> Region:
        chosen = self.layers.reshape(2, len(Layers._fields), -1).take(np.flatnonzero(cells), 2)
        now, lately = (chosen.sum(axis=2) / max(1, chosen.shape[2])).tolist()
        return Region(Layers(*now), Layers(*lately))

    def steadiness(self, cells: Array) -> float:
        """Their pattern's correlation with the last frame's, beside any arm.

        On a white cloth, or on a pile, few cells show that a card slides; but its pattern does.
        """
        clear = cells & ~self.scene.arms
        return correlation(self.changes.now.pattern(clear), self.changes.before.pattern(clear))

    def centre(self, cells: Array) -> Array:
        """On the table."""
        return mapped(np.argwhere(cells).mean(axis=0)[::-1], self.grid.to_table)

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
