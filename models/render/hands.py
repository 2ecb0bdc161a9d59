"""Hands as sprites of one size, fingers up: photographed ones, or drawn where there are none."""

from pathlib import Path
from random import Random
from typing import NamedTuple

import cv2
import numpy as np

from models.render import props
from models.render.art import load_picture
from models.render.canvas import as_sprite, clouds
from vision.arrays import Array, Image

PIXELS_PER_CARD = 64
HAND_SIZE = (160, 160)
PALM = (80, 112)  # its middle, in the sprite
PALM_RADIUS = 0.42  # card lengths
WRIST = 0.55  # card lengths from the middle of the palm
_UPRIGHT_SETS = ("green", "white")
_PALEST, _DARKEST = np.array([200, 208, 240]), np.array([34, 44, 70])

Colour = tuple[float, float, float]


class Hand(NamedTuple):
    sprite: Image
    reach: float  # card lengths from the middle of the palm to the fingertips


def photographed_hands(folder: Path) -> list[Hand]:
    paths = [path for name in _UPRIGHT_SETS for path in sorted((folder / name).glob("*.webp"))]
    return [_to_scale(_cut_out(path)) for path in paths]


def photographed_forearms(folder: Path) -> list[Image]:
    """These point any way, so they show what an arm looks like but not where its elbow is."""
    return [_cut_out(path) for path in sorted((folder / "forearms").glob("*.webp"))]


def drawn_hand(rng: Random) -> Hand:
    return _to_scale(props.arm(rng, thumb_first=rng.random() < 0.3)[:245])


def any_skin(rng: Random) -> Colour:
    blue, green, red = _PALEST + (_DARKEST - _PALEST) * rng.random() ** 1.2
    sallow = rng.uniform(0.72, 1.08)
    return blue * sallow, green * sallow**0.4 * rng.uniform(0.92, 1.03), red


def contorted(hand: Hand, rng: Random) -> Hand:
    """Bent and foreshortened. The photographed hands are all flat, and seen squarely."""
    across, down = np.meshgrid(*(np.arange(side, dtype=np.float32) for side in HAND_SIZE))
    from_the_wrist = (1 - down / PALM[1]).clip(0)[..., None]
    bend = clouds(HAND_SIZE, (4, 4), rng, 2) * rng.uniform(3, 9) * from_the_wrist
    across = PALM[0] + (across - PALM[0]) * rng.uniform(0.9, 1.6) + bend[..., 0]
    across += rng.gauss(0, 18) * from_the_wrist[..., 0] ** 2
    return hand._replace(
        sprite=cv2.remap(hand.sprite, across, down + bend[..., 1], cv2.INTER_LINEAR)
    )


def in_skin(sprite: Image, skin: Colour, rng: Random) -> Image:
    """Recoloured, and lit from one side, since the photographs are all lit from the front."""
    alpha = cv2.extractChannel(sprite, 3)
    mean = np.array(cv2.mean(sprite, (alpha > 200).view(np.uint8))[:3]) + 1
    relief = cv2.GaussianBlur(alpha, (0, 0), rng.uniform(1.5, 5)).astype(np.float32) / 255
    light = 1 + np.tensordot([rng.gauss(0, 1.5), rng.gauss(0, 1.5)], np.gradient(relief), 1)
    light += rng.uniform(0, 0.12) * clouds(alpha.shape[::-1], (5, 5), rng)
    colours = sprite[..., :3] * (light.clip(0.35, 1.5)[..., None] * (skin / mean))
    return np.dstack([np.minimum(colours, alpha[..., None]).astype(np.uint8), alpha])


def _cut_out(path: Path) -> Image:
    """Less its rim, which has the colour of the ground that it was cut from."""
    picture = load_picture(path, cv2.IMREAD_UNCHANGED)
    alpha = cv2.erode(picture[..., 3], np.ones((3, 3), np.uint8))
    return as_sprite(picture[..., :3].copy(), cv2.GaussianBlur(alpha, (3, 3), 0))


def _to_scale(sprite: Image) -> Hand:
    """The palm is the largest circle that fits in the hand."""
    solid = np.pad(sprite[..., 3] > 127, 1).view(np.uint8)
    _, radius, _, (x, y) = cv2.minMaxLoc(cv2.distanceTransform(solid, cv2.DIST_L2, 5))
    scale = min(PALM_RADIUS * PIXELS_PER_CARD / radius, (PALM[1] - 2) / y)
    move = np.array([[scale, 0, PALM[0] - scale * x], [0, scale, PALM[1] - scale * y]])
    scaled = cv2.warpAffine(cv2.blur(sprite, (2, 2)), move, HAND_SIZE)
    top = int(np.flatnonzero(scaled[..., 3].max(axis=1) > 127)[0])
    return Hand(fading_at_the_wrist(scaled), (PALM[1] - top) / PIXELS_PER_CARD)


def fading_at_the_wrist(sprite: Image) -> Image:
    """So that it blends into the forearm that is drawn beneath it."""
    beyond: Array = (np.arange(HAND_SIZE[1]) - PALM[1]) / PIXELS_PER_CARD
    fade = np.interp(beyond, (0.7 * WRIST, 1.3 * WRIST), (1, 0))
    return np.asarray(sprite * fade[:, None, None], np.uint8)
