"""How the camera moves: a phone on a gooseneck, on a table that people lean on."""

import cmath
from bisect import bisect_right
from math import exp, pi, sin
from random import Random

import cv2
import numpy as np

from simulator.room import Room, moments
from vision.arrays import Array, Image

_TURNS = (cv2.ROTATE_90_CLOCKWISE, cv2.ROTATE_180, cv2.ROTATE_90_COUNTERCLOCKWISE)
_KNOCK = 0.15  # seconds that it takes
_SAGGING = 180  # seconds


class Mount:
    def __init__(self, room: Room, size: tuple[int, int], rng: Random, rarity: float) -> None:
        self._room, self._size = room, size
        self._shivers = [
            [(2 * pi * rng.uniform(1.5, 9), rng.uniform(0, 2 * pi)) for _ in range(4)]
            for _ in range(3)
        ]
        self._nudges, self._knocks = moments(rng, 3, 9), moments(rng, 30 * rarity, 70 * rarity)
        self._turns, self._resizes = (moments(rng, 35 * rarity, 70 * rarity) for _ in range(2))
        self._ways = [cmath.rect(1, rng.uniform(0, 2 * pi)) for _ in range(64)]
        self._pitch = 2 * pi * rng.uniform(1.5, 4)

    def pose(self, time: float) -> Array:
        """The homography from the picture at rest to the picture now."""
        x, y, twist = (
            sum(sin(pitch * time + phase) for pitch, phase in waves) / 2**0.5
            for waves in self._shivers
        )
        lasting = self._sagged(time) + self._knocked(time)
        shift = self._room.tremor * complex(x, y) + self._swung(time) + lasting
        roll = (self._room.tremor * twist + lasting.real) / 2000
        # It pivots, so the far side of the picture moves otherwise than the near one.
        focal = 0.85 * self._size[0]
        lens = np.array([[focal, 0, self._size[0] / 2], [0, focal, self._size[1] / 2], [0, 0, 1]])
        angles = np.array([-shift.imag / (0.85 * 1280), shift.real / (0.85 * 1280), roll])
        return lens @ cv2.Rodrigues(angles)[0] @ np.linalg.inv(lens)

    def delivered(self, frame: Image, time: float) -> Image:
        """As a phone sends it that has changed its mind about which way is up, or about size."""
        if (scale := self._scale(time)) < 1:
            frame = cv2.resize(frame, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        quarters = self._quarters(time)
        return cv2.rotate(frame, _TURNS[quarters - 1]) if quarters else frame

    def delivery(self, time: float) -> tuple[Array, tuple[int, int]]:
        """What `delivered` does to the pixels' coordinates, and the size that it gives."""
        scale = self._scale(time)
        move, (width, height) = np.diag([scale, scale, 1]), (round(n * scale) for n in self._size)
        for _ in range(self._quarters(time)):
            move = np.array([[0, -1, height - 1], [1, 0, 0], [0, 0, 1]]) @ move
            width, height = height, width
        return move, (width, height)

    def _scale(self, time: float) -> float:
        return 1 - self._room.resize * (bisect_right(self._resizes, time) % 2)

    def _quarters(self, time: float) -> int:
        return round(self._room.turn) * bisect_right(self._turns, time) % 4

    def _swung(self, time: float) -> complex:
        count = bisect_right(self._nudges, time)
        since = time - self._nudges[count - 1] if count else 0
        return self._room.swing * self._ways[count % 64] * exp(-since) * sin(self._pitch * since)

    def _sagged(self, time: float) -> complex:
        seconds = _SAGGING - abs(time % (2 * _SAGGING) - _SAGGING)
        return self._room.sag * self._ways[0] * seconds / 60

    def _knocked(self, time: float) -> complex:
        """Every other knock puts it back, or the table would soon be out of the picture."""
        count = bisect_right(self._knocks, time)
        if not count:
            return 0
        done = min(1, (time - self._knocks[count - 1]) / _KNOCK)
        away = done if count % 2 else 1 - done
        return self._room.knock * self._ways[(count + 1) // 2 % 64] * away
