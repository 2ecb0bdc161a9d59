"""The light on the table, and what the camera's automatics make of it."""

from bisect import bisect_right
from math import pi, sin
from random import Random

import cv2
import numpy as np

from models.render.canvas import clouds
from simulator.room import Room, moments
from vision.arrays import Array, Image

_FIELD = (320, 180)  # the light is worked out this small
_UNIT = 128  # a gain of one, as a byte


class Lamps:
    def __init__(self, room: Room, rng: Random, rough: bool, rarity: float) -> None:
        self._room, self._rough = room, rough
        warmth, power = (rng.uniform(0, 0.3), rng.uniform(0.65, 1)) if rough else (0.05, 1)
        across, down = np.meshgrid(*(np.linspace(-1, 1, n, dtype=np.float32) for n in _FIELD))
        self._places = across + 1j * down * _FIELD[1] / _FIELD[0]
        vignette = 1 - rough * rng.uniform(0, 0.2) * np.abs(self._places) ** 2
        lamp = power * vignette * (1 + 0.07 * clouds(_FIELD, (3, 2), rng))
        self._on = (lamp[..., None] * [1 - warmth, 1 - warmth / 3, 1]).astype(np.float32)
        window = (1 - room.lamp) * (1 + 0.25 * across * rng.uniform(-1, 1))
        self._off = (self._on * window[..., None] * [1.15, 1, 0.85]).astype(np.float32)
        self._switches, self._leans = moments(rng, 15 * rarity, 45 * rarity), moments(rng, 2, 7)
        self._seed = rng.random()
        self._penumbra = rng.uniform(0.02, 0.1)  # of half the picture's width
        self._bands = 2 * pi * rng.uniform(1.5, 8), 2 * pi * rng.uniform(0.1, 3)
        self._hunts = [2 * pi / rng.uniform(1.5, 7) for _ in range(2)]
        self.glare_at(np.exp(2j * pi * 97 * self._seed) * 0.5 * self._seed)

    def glare_at(self, spot: complex) -> None:
        """From the middle of the picture, in halves of its width."""
        glare = self._room.glare * np.exp(-(np.abs((self._places - spot) / 0.17) ** 2))
        self._unveiled = cv2.cvtColor(cv2.convertScaleAbs(255 * (1 - glare)), cv2.COLOR_GRAY2BGR)

    def lit(self, frame: Image, time: float) -> Image:
        room = self._room
        if time < room.black_start:
            return np.zeros_like(frame)
        if room.glare:
            unveiled = cv2.resize(self._unveiled, frame.shape[1::-1])
            frame = 255 - cv2.multiply(255 - frame, unveiled, scale=1 / 255)
        off = room.lamp and bisect_right(self._switches, time) % 2
        light = self._off if off else self._on
        if room.shadows:  # the rest of the room, which is bluer, still lights them
            light = light * (1 - room.shadows * self._shade(time)[..., None] * [0.92, 1, 1.03])
        rows, roll = self._bands
        bands = 1 + room.bands * np.sin(np.linspace(0, rows, _FIELD[1]) - roll * time)
        gain = (1 + room.flicker * sin(time * 47)) * (
            1 + room.exposure * sin(self._hunts[0] * time)
        )
        if self._rough:
            gain *= 1 + 0.025 * sin(time * 41) + 0.04 * sin(time * 0.7)
        red = room.colour * sin(self._hunts[1] * time)
        tint = (gain * bands[:, None, None] * [1 - red, 1, 1 + red]).astype(np.float32)
        field = cv2.resize(cv2.convertScaleAbs(light * tint, alpha=_UNIT), frame.shape[1::-1])
        return cv2.multiply(frame, field, scale=1 / _UNIT)

    def _shade(self, time: float) -> Array:
        """Heads and shoulders that come in from the edge, sway, and go; two can overlap."""
        shade: Array = np.zeros(self._places.shape, np.float32)
        count = bisect_right(self._leans, time)
        for number in range(max(0, count - 2), count):
            rng = Random(self._seed + number)
            stay, radius = rng.uniform(1.5, 4), rng.uniform(0.2, 0.55)
            since, way = time - self._leans[number], np.exp(2j * pi * rng.random())
            if since < stay:
                near = min(1, 1.6 * sin(pi * since / stay))
                centre = way * (1.7 - rng.uniform(1.1, 1.6) * near + 0.02j * sin(3 * since))
                offset = (self._places - np.complex64(centre)) / np.complex64(way)
                inside = radius - np.hypot(0.7 * offset.real, offset.imag)
                shade = np.maximum(shade, 0.5 + 0.5 * np.tanh(2 * inside / self._penumbra))
        return shade
