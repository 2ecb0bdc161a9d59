"""The three systems of coordinates: a frame's pixels, the table's, and the cells of a thumbnail.

The table's are the pixels of the frame in which it was first seen.
"""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from vision.arrays import Array, Image, Quad

CELLS_ACROSS = 160
FAR = 4  # cells
INSET = 0.88  # of a card: without its edge, whose cells are partly table


def mapped(points: Array, homography: Array) -> Array:
    flat = np.asarray(points, np.float32).reshape(1, -1, 2)
    return cv2.perspectiveTransform(flat, homography).reshape(np.shape(points))


def inverse(homography: Array) -> Array:
    return cv2.invert(homography)[1]


def scaling(across: float, down: float) -> Array:
    """What resizing a picture does to its pixels' coordinates."""
    return np.array([[across, 0, (across - 1) / 2], [0, down, (down - 1) / 2], [0, 0, 1]])


def zoom(homography: Array, at: Array) -> float:
    """How much it lengthens things at a point."""
    origin, right, below = mapped(at + np.array([[0, 0], [1, 0], [0, 1]]), homography)
    (a, b), (c, d) = right - origin, below - origin
    return float(abs(a * d - b * c) ** 0.5)


@dataclass(frozen=True, eq=False)
class Grid:
    """Cells that are fixed to the table. It is laid anew when the camera has moved far."""

    size: tuple[int, int]
    to_table: Array

    @cached_property
    def from_table(self) -> Array:
        return inverse(self.to_table)

    @cached_property
    def middle(self) -> Array:
        """On the table."""
        return mapped(np.array(self.size) / 2, self.to_table)

    @cached_property
    def cell(self) -> float:
        """In the table's pixels."""
        return zoom(self.to_table, np.array(self.size) / 2)

    def far_from(self, other: "Grid") -> bool:
        corners = np.array([[0, 0], self.size], np.float32)
        moved = mapped(corners, other.from_table @ self.to_table) - corners
        return bool(np.abs(moved).max() > FAR)

    def cells(self, quad: Quad, scale: float = INSET) -> Array:
        """The mask of cells inside a quad on the table."""
        corners = mapped(quad, self.from_table)
        centre = corners.sum(axis=0) / 4
        fixed_point = (16 * ((corners - centre) * scale + centre)).astype(np.int32)
        mask = np.zeros(self.size[::-1], np.uint8)
        cv2.fillConvexPoly(mask, fixed_point, 1, shift=4)
        return mask.view(bool)

    def carried(self, picture: Image, old: "Grid", onto: Image, smooth: bool = True) -> Image:
        """A picture on another grid, put on this one. `onto` shows where it does not reach."""
        move, flags = (
            self.from_table @ old.to_table,
            cv2.INTER_LINEAR if smooth else cv2.INTER_NEAREST,
        )
        return cv2.warpPerspective(
            picture, move, self.size, onto.copy(), flags, cv2.BORDER_TRANSPARENT
        )

    def carried_cells(self, cells: Array, old: "Grid") -> Array:
        nothing = np.zeros(self.size[::-1], np.uint8)
        return self.carried(cells.view(np.uint8), old, nothing, smooth=False).view(bool)


@dataclass(frozen=True, eq=False)
class View:
    """A frame, and where it lies on the table."""

    frame: Image
    time: float
    to_table: Array
    grid: Grid
    small: Image  # on the grid, with two pixels to a cell
    lost: bool = False  # the table could not be found again, and its coordinates begin anew

    @cached_property
    def from_table(self) -> Array:
        return inverse(self.to_table)

    @cached_property
    def thumbnail(self) -> Image:
        """Blurred, or a fine pattern would shimmer with every tremor."""
        smooth = cv2.GaussianBlur(self.small, (3, 3), 0)
        return cv2.resize(smooth, self.grid.size, interpolation=cv2.INTER_AREA)


def share(mask: Array, within: Array) -> float:
    return np.count_nonzero(mask & within) / max(1, int(np.count_nonzero(within)))


def morphed(mask: Array, operation: int, size: int) -> Array:
    kernel = np.ones((size, size), np.uint8)
    return cv2.morphologyEx(mask.view(np.uint8), operation, kernel).view(bool)
