"""Jointed arms: a hand, a forearm and an upper arm, in a sleeve. Lengths are in cards."""

import cmath
from collections.abc import Iterator
from dataclasses import dataclass
from math import pi
from random import Random
from typing import NamedTuple

import cv2
import numpy as np

from models.render import props, tables
from models.render.canvas import Canvas, as_sprite, clouds, placed
from models.render.hands import HAND_SIZE, PALM, PIXELS_PER_CARD, Colour, Hand, in_skin
from vision.arrays import Array, Image, Quad
from vision.weights import Surface

FOREARM = 3.2  # from the middle of the palm to the elbow
_LIMB_SIZE = (40, 128)


class Joints(NamedTuple):
    tip: complex  # of the fingers
    elbow: complex
    shoulder: complex
    wrist_bend: float = 0  # radians


class Part(NamedTuple):
    sprite: Image
    quad: Quad
    surface: Surface
    towards: complex  # the next joint on the way to the body


@dataclass(frozen=True)
class Arm:
    hand: Hand
    forearm: Image
    sleeve: Image
    cuff: float  # how far from the palm the sleeve begins
    sleeve_width: float
    size: float  # against the usual

    def parts(self, joints: Joints, closed: float = 0) -> Iterator[Part]:
        """From the bottom up. Fingers that are `closed` on something look shorter."""
        tip, elbow, shoulder, bend = joints
        back = cmath.exp(1j * (cmath.phase(elbow - tip) + bend))
        length = self.size * (1 - 0.3 * closed)
        palm = tip + back * self.hand.reach * length
        along = cmath.exp(1j * cmath.phase(elbow - palm))
        yield Part(self.forearm, _limb(palm, elbow, 0.9 * self.size), Surface.HAND, elbow)
        width, height = (side / PIXELS_PER_CARD for side in HAND_SIZE)
        middle = palm + back * length * (HAND_SIZE[1] / 2 - PALM[1]) / PIXELS_PER_CARD
        quad = _upright(middle, back, height * length, width * self.size)
        yield Part(self.hand.sprite, quad, Surface.HAND, elbow)
        if self.cuff < abs(elbow - palm) - 0.3:
            quad = _limb(palm + along * self.cuff, elbow + 0.3 * along, self.sleeve_width)
            yield Part(self.sleeve, quad, Surface.SLEEVE, elbow)
        up = cmath.exp(1j * cmath.phase(shoulder - elbow))
        quad = _limb(elbow - 0.4 * up, shoulder + up, 1.25 * self.sleeve_width)
        yield Part(self.sleeve, quad, Surface.SLEEVE, shoulder + 2 * up)


def any_arm(hand: Hand, skin: Colour, rng: Random) -> Arm:
    cuff = rng.choice((rng.uniform(0.3, 0.8), rng.uniform(0.5, 1.2), rng.uniform(1.2, 4)))
    hairs = 1 + clouds(_LIMB_SIZE, (3, 8), rng) * 0.05 + clouds(_LIMB_SIZE, (20, 60), rng) * 0.02
    return Arm(
        Hand(in_skin(hand.sprite, skin, rng), hand.reach),
        _cylinder(hairs[..., None] * skin, 0.62, 0, rng),
        _cylinder(_fabric(rng), rng.uniform(0.7, 0.95), rng.uniform(0, 0.05), rng),
        cuff,
        rng.uniform(0.9, 1.35),
        rng.uniform(0.82, 1.15),
    )


def reaching(shoulder: complex, tip: complex, flare: float, wrist_bend: float = 0) -> Joints:
    """The elbow swings out by `flare` radians when the hand is near, and less as it stretches."""
    lower, way = FOREARM + 1.2, cmath.phase(shoulder - tip)
    reach = max(abs(shoulder - tip), lower + 1)  # people lean back from a hand that is too near
    swing = flare * float(np.interp(reach, (5, 9), (1, 0.25)))
    elbow = tip + lower * cmath.exp(1j * (way + swing))
    return Joints(tip, elbow, tip + cmath.rect(reach, way), wrist_bend)


def outstretched(arm: Arm) -> Image:
    """As one sprite, in the shape of `props.arm`."""
    width, height = props.ARM_SIZE
    joints = Joints(0.1j, 4.6j, 6j)
    layers = Canvas(np.zeros((height, width, 3), np.uint8))
    for part in arm.parts(joints):
        quad = part.quad * height / props.ARM_LENGTH + (width / 2, 0)
        layers.lay(part.sprite, quad, owner=1, shadow=0)
    return as_sprite(layers.picture, cv2.blur(layers.owners * 255, (3, 3)))


def _limb(start: complex, end: complex, width: float) -> Quad:
    way = cmath.exp(1j * cmath.phase(end - start))
    return _upright((start + end) / 2, way, max(0.1, abs(end - start)), width)


def _upright(middle: complex, down: complex, length: float, width: float) -> Quad:
    return placed((middle.real, middle.imag), length, cmath.phase(down) - pi / 2, width / length)


def _fabric(rng: Random) -> Array:
    luck = rng.random()
    if luck < 0.3:
        weave = rng.choice((tables.checks, tables.printed, tables.stone))
        return cv2.resize(weave((100, 320), rng).astype(np.float32), _LIMB_SIZE)
    pale, dark = (rng.uniform(200, 250),) * 3, (rng.uniform(10, 60),) * 3
    colour = rng.choice((pale, dark, tables.any_colour(rng), tables.any_colour(rng)))
    fabric = np.full((*_LIMB_SIZE[::-1], 3), colour, np.float32)
    if luck < 0.45:
        fabric[np.arange(_LIMB_SIZE[1]) // rng.randint(2, 9) % 2 > 0] = tables.any_colour(rng)
    return fabric * (1 + rng.uniform(0, 0.14) * clouds(_LIMB_SIZE, (4, 14), rng))[..., None]


def _cylinder(colours: Array, taper: float, rumpling: float, rng: Random) -> Image:
    """Shaded as if round, narrower at the top, and rounded off at the bottom."""
    width, height = _LIMB_SIZE
    radius = np.interp(
        np.linspace(0, 1, height), (0, 0.15, 0.7, 0.93, 1), (taper, taper, 1, 1, 0.6)
    )
    radius *= 0.92 + rumpling * clouds((1, height), (1, 10), rng).ravel()
    across = np.linspace(-1, 1, width) / radius[:, None]
    light = 1 - rng.uniform(0.05, 0.5) * (across.clip(-1, 1) + rng.gauss(0, 0.25)) ** 2
    alpha = 255 * ((1 - np.abs(across)) * width / 3).clip(0, 1)
    shaded = (colours * light.clip(0.3)[..., None]).clip(0, 255)
    return as_sprite(shaded.astype(np.uint8), alpha.astype(np.uint8))
