"""Films the actors: a tilted view from a mount, under lamps, with sensor noise and compression."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from math import cos, pi, radians
from pathlib import Path
from random import Random
from typing import NamedTuple

import av
import cv2
import numpy as np

from models.deck import FACES
from models.render import optics
from models.render.arms import reaching
from models.render.art import load_faces, resized
from models.render.canvas import Canvas, card_sprite, placed, projected, tilted_view
from referee.cards import Card
from simulator.lamps import Lamps
from simulator.lens import Lens
from simulator.looks import Looks
from simulator.mount import Mount
from simulator.room import Room
from simulator.stage import Actor, Chip, Pose, Thing
from vision.arrays import CARD_ASPECT, Array, Image, Quad
from vision.weights import Surface

MOST_TILT = 50  # degrees off the vertical
_EDGE_ON = 0.05  # of its length, the least that a card shows
_EXPOSURE = 1 / 80  # seconds
_MARGIN = 0.08  # of the picture's width: the table goes on that far, for when the camera moves
_PLAY = (4.1, 2.65)  # card lengths across and down from the middle, which must be in view
_PERFECT = Room()
_faces_of = lru_cache(maxsize=1)(load_faces)  # which is most of the time that a short film takes

Posed = tuple[Actor, Pose]
Wanted = Callable[[float], bool]  # whether the frame at a time is worth rendering


class Outline(NamedTuple):
    actor: Actor
    pose: Pose
    corners: Quad  # in a frame's pixels
    surface: Surface


def every_frame(_: float) -> bool:
    return True


class Camera:
    def __init__(
        self,
        table: Image,
        rng: Random,
        size: tuple[int, int] = (1280, 720),
        deck: Path = FACES,
        rough: bool = True,
        room: Room = _PERFECT,
        tilt: float | None = None,
        rarity: float = 1,
        looks: Looks | None = None,
        distance: float = 1,
    ) -> None:
        """Without `rough`, the deck is new, the sensor silent and the view from straight above.

        Knocks, turns and the like come about once a hand, and oftener with a lower `rarity`. At a
        `distance` of 1, the play just fills the picture.
        """
        self.size, self._rough = size, rough
        looks = looks or Looks.drawn(Random(rng.random()))
        faces: dict[Card | None, Image] = {None: looks.back}
        faces.update(_faces_of(deck).items())
        self._sprites: dict[Card | Chip | Thing | None, Image] = {
            card: optics.worn(face, rng) if rough else card_sprite(face)
            for card, face in faces.items()
        }
        self._sprites |= {chip: _chip(chip) for chip in Chip}
        self._sprites |= {Thing(n): sprite for n, sprite in enumerate(looks.things)}
        self._people = looks.people
        degrees = rng.uniform(0, MOST_TILT) * rough if tilt is None else tilt
        lean = tilted_view(size, radians(degrees), pi + rng.gauss(0, 0.4), 1.6 * size[0])
        margin = round(_MARGIN * size[0])
        self._inset = np.array([[1, 0, margin], [0, 1, margin], [0, 0, 1.0]])
        shrunk = np.diag([1 / distance, 1 / distance, 1])
        self._view = self._inset @ _framing(lean, size, rng, rough) @ shrunk
        whole = (size[0] + 2 * margin, size[1] + 2 * margin)
        self._table = cv2.warpPerspective(
            resized(table, size), self._inset @ lean, whole, borderMode=cv2.BORDER_REFLECT
        )
        self._mount, self._lamps = Mount(room, size, rng, rarity), Lamps(room, rng, rough, rarity)
        self.lens = Lens(room)
        self._noise = np.random.default_rng(rng.getrandbits(32))
        self._grain = self._noise.integers(0, 256, (size[1] + 64, size[0], 3), np.uint8)
        self.quality = rng.randint(50, 85)

    def film(
        self,
        actors: Sequence[Actor],
        end: float,
        rate: float,
        start: float = 0,
        wanted: Wanted = every_frame,
    ) -> Iterator[tuple[float, Image]]:
        for time, frame in self.raw(actors, end, rate, start, wanted):
            yield time, optics.compressed(frame, self.quality) if self._rough else frame

    def raw(
        self,
        actors: Sequence[Actor],
        end: float,
        rate: float,
        start: float = 0,
        wanted: Wanted = every_frame,
    ) -> Iterator[tuple[float, Image]]:
        """Before compression. The frames that are `wanted` look the same whichever others are."""
        still: list[Posed] = []
        backdrop = self._table
        for number in range(round(start * rate), round(end * rate)):
            time, grain = number / rate, int(self._noise.integers(64))
            if not (wanted(time) or self.lens.freezes):
                continue
            lying, moving = _parted(_posed(actors, time), time)
            if lying != still:
                still, backdrop = lying, self._draw(self._table, lying).picture
            frame = self._draw(backdrop, moving).picture
            if self._rough and moving:  # what moves is smeared
                earlier = [(actor, actor.pose(time - _EXPOSURE) or pose) for actor, pose in moving]
                frame = cv2.addWeighted(frame, 0.5, self._draw(backdrop, earlier).picture, 0.5, 0)
            frame = self._lamps.lit(self.lens.blocked(self._aimed(frame, time), time), time)
            frame = self._mount.delivered(
                self._sensed(frame, grain) if self._rough else frame, time
            )
            yield time, self.lens.stuck(frame, time)

    def surfaces(self, actors: Sequence[Actor], time: float) -> Array:
        """The `Surface` that each pixel of that frame truly shows."""
        lying, moving = _parted(_posed(actors, time), time)
        whole = self._draw(self._table, lying + moving).owners
        size = self._mount.delivery(time)[1]
        return cv2.warpPerspective(whole, self._onto(time), size, flags=cv2.INTER_NEAREST)

    def outlines(self, actors: Sequence[Actor], time: float) -> list[Outline]:
        """Of all that is in that frame but arms, from the bottom up."""
        onto = self._onto(time) @ self._view
        return [
            Outline(actor, pose, projected(quad, onto), surface)
            for actor, pose in _posed(actors, time)
            if actor.shoulder is None
            for _, quad, surface, _ in self._parts(actor, pose)
        ]

    def pixel(self, spot: complex, time: float) -> Array:
        """Where a point of the table is in that frame."""
        return projected(np.array([spot.real, spot.imag]), self._onto(time) @ self._view)[0]

    def glare_on(self, spot: complex) -> None:
        """Puts the lamp's reflection on that point of the table."""
        offset = self.pixel(spot, 0) - np.array(self.size) / 2
        self._lamps.glare_at(complex(*offset) / (self.size[0] / 2))

    def _onto(self, time: float) -> Array:
        """From the whole scene to that frame."""
        return self._mount.delivery(time)[0] @ self._mount.pose(time) @ np.linalg.inv(self._inset)

    def _aimed(self, scene: Image, time: float) -> Image:
        """The part of the scene that the camera points at, smeared by the camera's own motion."""
        pose, before = self._mount.pose(time), self._mount.pose(time - _EXPOSURE)
        onto = pose @ np.linalg.inv(self._inset)
        frame = cv2.warpPerspective(scene, onto, self.size, borderMode=cv2.BORDER_REPLICATE)
        middle = np.array(self.size) / 2
        smear = (projected(middle, pose) - projected(middle, before))[0]
        box = np.maximum(1, np.round(np.abs(smear))).astype(int).tolist()
        return cv2.blur(frame, box) if max(box) > 1 else frame

    def _sensed(self, frame: Image, row: int) -> Image:
        noisy = cv2.addWeighted(frame, 1, self._grain[row : row + self.size[1]], 0.05, -6.4)
        return cv2.blur(noisy, (2, 2))

    def _draw(self, backdrop: Image, posed: Sequence[Posed]) -> Canvas:
        canvas = Canvas(backdrop)
        for actor, pose in posed:
            for sprite, quad, surface, lift in self._parts(actor, pose):
                canvas.lay(sprite, projected(quad, self._view), surface, lift=(lift, lift))
        return canvas

    def _parts(self, actor: Actor, pose: Pose) -> Iterator[tuple[Image, Quad, Surface, float]]:
        """Each with the pixels by which its shadow falls aside."""
        if actor.shoulder is not None:
            arm = self._people[actor.seat % len(self._people)].arm(actor)
            joints = reaching(actor.shoulder, pose.at, actor.flare)
            for part in arm.parts(joints, closed=0 if actor.resting else 0.5):
                yield part.sprite, part.quad, part.surface, 2 if actor.resting else 6
            return
        shown = actor.card if cos(pose.lean) > 0 else None
        sprite, aspect = self._sprites[shown], CARD_ASPECT
        surface = Surface.FACE if isinstance(shown, Card) else Surface.BACK
        if isinstance(shown, Chip | Thing):
            surface, aspect = Surface.TABLE, sprite.shape[1] / sprite.shape[0]
        squash = max(_EDGE_ON, abs(cos(pose.lean)))
        length = (1 + pose.height) * squash
        quad = placed((pose.at.real, pose.at.imag), length, pose.angle, aspect / squash)
        yield sprite, quad, surface, 1 + 30 * pose.height


def _framing(lean: Array, size: tuple[int, int], rng: Random, rough: bool) -> Array:
    """From card lengths to pixels: aimed off the table's middle, but with the play in view."""
    unit = size[1] / (rng.uniform(5.2, 6.8) if rough else 5.8)
    aside = np.array([rng.uniform(-1.8, 1.8), rng.uniform(-0.7, 0.7)]) * rough
    round_it = np.linspace(0, 2 * pi, 24)
    play = np.column_stack([np.cos(round_it), np.sin(round_it)]) * _PLAY
    while True:
        x, y = np.array(size) / 2 + aside * unit
        view = lean @ np.array([[unit, 0, x], [0, unit, y], [0, 0, 1]])
        seen = projected(play, view)
        if (seen > 0).all() and (seen < size).all():
            return np.asarray(view)
        unit *= 0.98


def _chip(chip: Chip) -> Image:
    """On a clear sprite of a card's shape."""
    sprite, centre = np.zeros((120, round(120 * CARD_ASPECT), 4), np.uint8), (39, 60)
    cv2.circle(sprite, centre, 24, (*chip.value, 255), cv2.FILLED, cv2.LINE_AA)
    for start in range(0, 360, 60):
        cv2.ellipse(sprite, centre, (20, 20), 0, start, start + 20, (235, 235, 235, 255), 5)
    return sprite


def _posed(actors: Sequence[Actor], time: float) -> list[Posed]:
    """Those in the picture, from the bottom up."""
    posed = [(actor, pose) for actor in actors if (pose := actor.pose(time))]
    return sorted(posed, key=_layer)


def _layer(posed: Posed) -> int:
    actor, pose = posed
    if actor.shoulder is None:
        return 2 if pose.height > 0 else 0
    return 1 if actor.beneath else 3


def _parted(posed: list[Posed], time: float) -> tuple[list[Posed], list[Posed]]:
    """Those that can be drawn once for many frames, and those over them."""
    still = [actor.pose(time + 0.1) == pose for actor, pose in posed]
    first = next((n for n, (a, _) in enumerate(posed) if a.shoulder or not still[n]), len(posed))
    at_rest = [
        one for one, is_still in zip(posed, still, strict=True) if is_still and one[0].resting
    ]
    return posed[:first] + at_rest, [one for one in posed[first:] if one not in at_rest]


def write_video(
    path: Path, frames: Iterable[tuple[float, Image]], size: tuple[int, int], rate: int
) -> None:
    """In H.264, as phones do."""
    with av.open(str(path), "w") as container:
        stream = container.add_stream("h264", rate, {"preset": "veryfast", "g": str(4 * rate)})
        stream.width, stream.height = size
        for _, frame in frames:
            container.mux(stream.encode(av.VideoFrame.from_ndarray(frame, "bgr24")))
        container.mux(stream.encode())
