"""Films the actors: a tilted view, a flickering lamp, sensor noise and compression."""

import cmath
from collections.abc import Iterator, Sequence
from math import pi, radians, sin
from pathlib import Path
from random import Random

import cv2
import numpy as np

from models.deck import FACES
from models.film.stage import Actor, Pose
from models.render import optics, props
from models.render.art import load_faces, load_picture, resized
from models.render.canvas import Canvas, card_sprite, clouds, placed, projected, tilted_view
from models.weights import Array, Image, Quad
from referee.cards import Card

_SLEEVE = 2.6  # card lengths added to an arm, so that it reaches out of the picture
_EXPOSURE = 1 / 80  # seconds


class Camera:
    def __init__(
        self,
        table: Image,
        rng: Random,
        size: tuple[int, int] = (1280, 720),
        deck: Path = FACES,
        rough: bool = True,
    ) -> None:
        """Without `rough`, the deck is new, the light steady and the view from straight above."""
        self.size, self._rng, self._rough = size, rng, rough
        faces: dict[Card | None, Image] = {None: load_picture(FACES / "back.webp")}
        faces.update(load_faces(deck).items())
        self._sprites = {
            card: optics.worn(face, rng) if rough else card_sprite(face)
            for card, face in faces.items()
        }
        extra = round(props.ARM_SIZE[1] * _SLEEVE / props.ARM_LENGTH)
        arms = [
            cv2.copyMakeBorder(props.arm(rng), 0, extra, 0, 0, cv2.BORDER_REPLICATE)
            for _ in range(7)
        ]
        self._arms = [resized(arm, (arm.shape[1] // 2, arm.shape[0] // 2)) for arm in arms]
        unit = size[1] / (rng.uniform(5.6, 6.8) if rough else 5.8)
        tilt = tilted_view(
            size, radians(rng.uniform(0, 30)) * rough, pi + rng.gauss(0, 0.3), 1.6 * size[0]
        )
        middle = np.array(size) / 2 + [rng.gauss(0, 0.15 * unit) * rough for _ in range(2)]
        self._view = tilt @ np.array([[unit, 0, middle[0]], [0, unit, middle[1]], [0, 0, 1]])
        self._table = resized(table, size)
        warmth = rng.uniform(0, 0.3) if rough else 0.05
        light = (1 + 0.07 * clouds(size, (3, 2), rng))[..., None] * [1 - warmth, 1 - warmth / 3, 1]
        self._light = cv2.convertScaleAbs(light * 200 * (rng.uniform(0.65, 1) if rough else 1))
        noise = np.random.default_rng(rng.getrandbits(32))
        self._grain = noise.integers(0, 256, (size[1] + 64, size[0], 3), np.uint8)
        self._quality = rng.randint(50, 85)
        self.bumps: list[float] = []  # times at which the camera is knocked

    def film(
        self, actors: Sequence[Actor], end: float, rate: float, start: float = 0
    ) -> Iterator[tuple[float, Image]]:
        still: list[tuple[Actor, Pose]] = []
        backdrop = self._table
        for number in range(round(start * rate), round(end * rate)):
            time = number / rate
            posed = _posed(actors, time)
            moving = next(
                (
                    n
                    for n, (a, pose) in enumerate(posed)
                    if a.shoulder or a.pose(time + 0.1) != pose
                ),
                len(posed),
            )
            if posed[:moving] != still:
                still = posed[:moving]
                backdrop = self._draw(self._table, still)
            frame = self._draw(backdrop, posed[moving:])
            if self._rough and moving < len(posed):  # what moves is smeared
                earlier = [(a, a.pose(time - _EXPOSURE) or pose) for a, pose in posed[moving:]]
                frame = cv2.addWeighted(frame, 0.5, self._draw(backdrop, earlier), 0.5, 0)
            frame = cv2.multiply(frame, self._light, scale=1 / 200)
            if knocks := sum(bump <= time for bump in self.bumps):
                knock: Array = cv2.getRotationMatrix2D(
                    (self.size[0] / 2, self.size[1] / 2), 0.8 * knocks, 1
                )
                knock[:, 2] += (0.025 * self.size[0] * knocks, -0.01 * self.size[0] * knocks)
                frame = cv2.warpAffine(frame, knock, self.size, borderMode=cv2.BORDER_REFLECT)
            yield time, self._sensed(frame, time) if self._rough else frame

    def _sensed(self, frame: Image, time: float) -> Image:
        flicker = 1 + 0.025 * sin(time * 41) + 0.04 * sin(time * 0.7)
        row = self._rng.randrange(64)
        frame = cv2.addWeighted(frame, flicker, self._grain[row : row + self.size[1]], 0.05, -6.4)
        return optics.compressed(cv2.blur(frame, (2, 2)), self._quality)

    def _draw(self, backdrop: Image, posed: Sequence[tuple[Actor, Pose]]) -> Image:
        if not posed:
            return backdrop
        canvas = Canvas(backdrop)
        for actor, pose in posed:
            sprite = (
                self._sprites[actor.card]
                if actor.shoulder is None
                else self._arms[actor.seat % len(self._arms)]
            )
            lift = 6 if actor.shoulder else 1 + 30 * pose.height
            canvas.lay(sprite, projected(_quad(actor, pose), self._view), lift=(lift, lift))
        return canvas.picture


def _posed(actors: Sequence[Actor], time: float) -> list[tuple[Actor, Pose]]:
    """Those in the picture, from the bottom up."""
    posed = [(actor, pose) for actor in actors if (pose := actor.pose(time))]
    return sorted(posed, key=lambda pair: (pair[0].shoulder is not None, pair[1].height > 0))


def _quad(actor: Actor, pose: Pose) -> Quad:
    if actor.shoulder is None:
        return placed((pose.at.real, pose.at.imag), 1 + pose.height, pose.angle)
    back = cmath.exp(1j * cmath.phase(actor.shoulder - pose.at))
    length = props.ARM_LENGTH + _SLEEVE
    centre = pose.at + back * (length / 2 - 0.1)
    width = props.ARM_LENGTH * props.ARM_SIZE[0] / props.ARM_SIZE[1]
    return placed((centre.real, centre.imag), length, cmath.phase(back) - pi / 2, width / length)


def write_video(
    path: Path, frames: Iterator[tuple[float, Image]], size: tuple[int, int], rate: float
) -> None:
    codec = "MJPG" if path.suffix == ".avi" else "mp4v"
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*codec), rate, size)
    for _, frame in frames:
        writer.write(frame)
    writer.release()
