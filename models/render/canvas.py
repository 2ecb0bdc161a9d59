"""Lays cards and other things on a picture, remembering which is on top where."""

from functools import cache
from random import Random

import cv2
import numpy as np

from vision.arrays import CARD_ASPECT, Array, Image, Quad

NOBODY = 0


class Canvas:
    def __init__(self, background: Image) -> None:
        self.picture = background.copy()
        self.owners: Array = np.full(background.shape[:2], NOBODY, np.uint8)

    def lay(
        self,
        sprite: Image,
        quad: Quad,
        owner: int = NOBODY,
        shadow: float = 0.3,
        lift: tuple[float, float] = (1, 1),
    ) -> None:
        """Draw a BGRA sprite into `quad`, over a shadow that is `lift` pixels aside."""
        reach = int(2 * max(abs(lift[0]), abs(lift[1]))) + 3
        left, top = np.maximum(quad.min(axis=0).astype(int) - reach, 0)
        right, bottom = np.minimum(quad.max(axis=0).astype(int) + reach, self.owners.shape[::-1])
        if right - left < 2 or bottom - top < 2:
            return
        while (
            sprite.shape[0] > 1.9 * np.linalg.norm(quad[3] - quad[0]) and min(sprite.shape[:2]) > 8
        ):
            half = (sprite.shape[1] // 2, sprite.shape[0] // 2)
            sprite = cv2.resize(sprite, half)  # at half size, as good as INTER_AREA
        size = (int(right - left), int(bottom - top))
        onto = homography(outline(*sprite.shape[1::-1]) - 0.5, quad - (left, top))
        warped = cv2.warpPerspective(sprite, onto, size)
        alpha = cv2.extractChannel(warped, 3)
        patch = self.picture[top:bottom, left:right]
        aside = np.array([[1, 0, lift[0]], [0, 1, lift[1]]], np.float32)
        shade = cv2.blur(cv2.warpAffine(alpha, aside, size), (reach - 1 | 1, reach - 1 | 1))
        through = cv2.multiply(
            255 - alpha, 255 - cv2.convertScaleAbs(shade, alpha=shadow), scale=1 / 255
        )
        beneath = cv2.multiply(patch, cv2.cvtColor(through, cv2.COLOR_GRAY2BGR), scale=1 / 255)
        patch[:] = cv2.add(beneath, cv2.cvtColor(warped, cv2.COLOR_BGRA2BGR))
        self.owners[top:bottom, left:right][alpha > 127] = owner


def as_sprite(picture: Image, alpha: Array) -> Image:
    """Colours are multiplied by alpha, so that warping leaves no dark fringe."""
    colours = cv2.multiply(picture, cv2.cvtColor(alpha, cv2.COLOR_GRAY2BGR), scale=1 / 255)
    return cv2.merge([*cv2.split(colours), alpha])


def card_sprite(face: Image, radius: float = 0.06) -> Image:
    height, width = face.shape[:2]
    return as_sprite(face, rounded(width, height, round(width * radius)))


@cache
def rounded(width: int, height: int, radius: int) -> Array:
    x = np.maximum(np.abs(np.arange(width) - (width - 1) / 2) - (width / 2 - radius), 0)
    y = np.maximum(np.abs(np.arange(height) - (height - 1) / 2) - (height / 2 - radius), 0)
    return np.asarray(255 * np.clip(radius + 1 - np.hypot(x, y[:, None]), 0, 1), np.uint8)


def outline(width: float, height: float) -> Quad:
    return np.array([[0, 0], [width, 0], [width, height], [0, height]], np.float32)


def placed(
    centre: Array | tuple[float, float], length: float, angle: float, aspect: float = CARD_ASPECT
) -> Quad:
    """A rectangle turned clockwise by `angle` radians."""
    upright = outline(length * aspect, length) - (length * aspect / 2, length / 2)
    cos, sin = np.cos(angle), np.sin(angle)
    return np.asarray(upright @ np.array([[cos, sin], [-sin, cos]]) + centre, np.float32)


def homography(source: Quad, target: Quad) -> Array:
    return cv2.getPerspectiveTransform(source.astype(np.float32), target.astype(np.float32))


def projected(points: Array, view: Array) -> Array:
    return cv2.perspectiveTransform(np.asarray(points, np.float32).reshape(1, -1, 2), view)[0]


def tilted_view(size: tuple[int, int], tilt: float, heading: float, distance: float) -> Array:
    """The homography of a camera `tilt` radians off the vertical, `distance` pixels away."""
    cos, sin = np.cos(heading), np.sin(heading)
    turn = np.array([[cos, -sin, 0], [sin, cos, 0], [0, 0, 1]])
    centre = np.array([[1, 0, size[0] / 2], [0, 1, size[1] / 2], [0, 0, 1]])
    lean = np.array([[1, 0, 0], [0, np.cos(tilt), 0], [0, -np.sin(tilt) / distance, 1]])
    return np.asarray(centre @ turn @ lean @ turn.T @ np.linalg.inv(centre))


def clouds(size: tuple[int, int], cells: tuple[int, int], rng: Random, channels: int = 1) -> Array:
    """Smooth noise of about unit spread, with `cells` bumps across and down."""
    noise = np.random.default_rng(rng.getrandbits(32))
    coarse = noise.standard_normal((cells[1], cells[0], channels), np.float32)
    return cv2.resize(coarse, size, interpolation=cv2.INTER_CUBIC)
