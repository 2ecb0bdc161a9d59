"""Hands modelled in three dimensions, for the grips and the shading that the photographs lack.

Lengths are in cards. x runs across the palm, y towards the wrist, and z up from the table.
"""

from collections.abc import Iterator
from random import Random

import cv2
import numpy as np

from models.render.canvas import as_sprite, clouds
from models.render.hands import HAND_SIZE, PALM, PIXELS_PER_CARD, Hand, fading_at_the_wrist
from vision.arrays import Array, Image

# For each finger: x and y of its knuckle, and its length.
_FINGERS = ((-0.33, -0.45, 0.92), (-0.11, -0.5, 1.0), (0.11, -0.46, 0.95), (0.31, -0.37, 0.76))
_PHALANGES = (0.46, 0.3, 0.24)  # as parts of a finger
_SKIN = np.array([120, 145, 195], np.float32)
_NOTHING = -9.0  # the height where there is no hand

Ball = tuple[Array, float]  # its centre and its radius


def modelled_hand(rng: Random) -> Hand:
    roll, pitch = rng.gauss(0, 0.8), rng.triangular(-0.5, 0.9, 0.1)
    turn = _turn(np.array([0, roll, 0])) @ _turn(np.array([pitch, 0, 0]))
    heights = np.full(HAND_SIZE, _NOTHING, np.float32)
    for centre, radius in _balls(rng):
        _raise(heights, turn @ centre * PIXELS_PER_CARD, radius * PIXELS_PER_CARD)
    solid = heights > _NOTHING
    colours = _SKIN * shading(np.where(solid, heights, np.median(heights[solid]) - 14), rng)
    alpha = cv2.blur(solid.view(np.uint8) * 255, (2, 2))
    sprite = as_sprite(cv2.convertScaleAbs(colours), alpha)
    top = int(np.flatnonzero(solid.any(axis=1))[0])
    return Hand(fading_at_the_wrist(sprite), (PALM[1] - top) / PIXELS_PER_CARD)


def relit(sprite: Image, rng: Random) -> Image:
    """A flat photograph, puffed up from its outline and lit from the side."""
    inside = cv2.distanceTransform((sprite[..., 3] > 127).view(np.uint8), cv2.DIST_L2, 3)
    colours = sprite[..., :3] * shading(4 * np.sqrt(inside), rng)
    return np.dstack([np.minimum(colours, sprite[..., 3:]).astype(np.uint8), sprite[..., 3]])


def shading(heights: Array, rng: Random) -> Array:
    """A gain for each pixel and colour: a lamp and a window, a sheen, and reddish hollows."""
    size = heights.shape[::-1]
    smooth: Array = cv2.GaussianBlur(heights.astype(np.float32), (0, 0), rng.uniform(1, 2.2))
    smooth += clouds(size, (14, 9), rng) * rng.uniform(0, 0.9)  # tendons and knuckles
    down, across = np.gradient(smooth)
    normals = np.dstack([-across, -down, np.ones_like(down)])
    normals /= np.linalg.norm(normals, axis=2, keepdims=True)
    light = np.full((*heights.shape, 3), rng.uniform(0.15, 0.6), np.float32)
    for _ in range(2):
        way = np.array([rng.gauss(0, 1), rng.gauss(0, 1), rng.uniform(0, 1.2)], np.float32)
        facing = (normals @ (way / np.linalg.norm(way))).clip(0)[..., None]
        cold = rng.gauss(0, 0.15)
        tint = np.array([1 + cold, 1, 1 - cold], np.float32) * rng.uniform(0.15, 0.7)
        light += tint * (facing + rng.uniform(0, 0.6) * facing**12 * _SKIN.mean() / _SKIN)
    hollow = (cv2.blur(smooth, (13, 13)) - smooth).clip(0, 6)[..., None] / 6
    light *= 1 - hollow * rng.uniform(0.3, 0.8) * np.array([1.1, 1.1, 0.85], np.float32)
    blotches = clouds(size, (7, 7), rng, 3) * 0.025 + clouds(size, (60, 60), rng)[..., None] * 0.015
    return np.asarray((light * (1 + blotches) / light.mean()) ** rng.uniform(0.5, 1))


def _balls(rng: Random) -> Iterator[Ball]:
    """The hand is what these sweep out."""
    curl, spread, plump = rng.uniform(0, 1.3), rng.uniform(0, 0.6), rng.uniform(0.9, 1.2)
    last_curl = rng.choice((curl, rng.uniform(curl, 1.5)))  # as in a pinch
    for number, (x, y, length) in enumerate(_FINGERS):
        joint = np.array([x, y, 0.05 - 0.6 * x * x])
        yield from _bone(np.array([0.45 * x, 0.9, 0]), np.array([0.5 * x, 0.4, 0]), 0.19, 0.19)
        yield from _bone(np.array([0.55 * x, 0.35, 0]), joint, 0.19 * plump, 0.135 * plump)
        bend = (last_curl if number else curl) + rng.gauss(0, 0.15)
        angle, radius = -0.3 * bend, 0.115 * plump
        for part in _PHALANGES:
            angle += bend
            step = np.array([spread * x * np.cos(angle), -np.cos(angle), -np.sin(angle)])
            yield from _bone(joint, joint := joint + step * length * part, radius, 0.9 * radius)
            radius *= 0.9
    joint, out, under = np.array([-0.2, 0.3, -0.08]), rng.uniform(0.3, 1), rng.uniform(0, 0.9)
    for length, radius in ((0.45, 0.19), (0.33, 0.135), (0.28, 0.115)):
        step = np.array([-np.sin(out), -np.cos(out), -under]) / np.hypot(1, under)
        yield from _bone(joint, joint := joint + step * length, radius * plump, 0.8 * radius)
        out -= rng.uniform(0, 0.55)


def _bone(start: Array, end: Array, first: float, last: float) -> Iterator[Ball]:
    for part in np.linspace(0, 1, 2 + round(1.8 * float(np.linalg.norm(end - start)) / last)):
        yield start + part * (end - start), first + part * (last - first)


def _raise(heights: Array, centre: Array, radius: float) -> None:
    x, y = centre[:2] + PALM
    rows, columns = (
        np.arange(max(0, int(at - radius)), min(side, int(at + radius) + 2))
        for at, side in zip((y, x), heights.shape, strict=True)
    )
    depth = radius**2 - (rows[:, None] - y) ** 2 - (columns - x) ** 2
    ball = np.where(depth > 0, PIXELS_PER_CARD + centre[2] + np.sqrt(depth.clip(0)), _NOTHING)
    window = np.ix_(rows, columns)
    heights[window] = np.maximum(heights[window], ball)


def _turn(axis: Array) -> Array:
    return np.asarray(cv2.Rodrigues(axis.astype(float))[0])
