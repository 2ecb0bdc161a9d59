"""Evenings acted out and filmed from a seed, with the truth of each hand."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from hashlib import sha1
from pathlib import Path
from random import Random
from typing import NamedTuple
from zipfile import ZipFile

import cv2
import numpy as np

from models.deck import FACES
from models.render.art import load_picture
from models.render.tables import any_table
from models.render.wardrobe import french_boxes
from referee.events import Event, Play
from referee.game import Game
from simulator.camera import Camera, Wanted, every_frame
from simulator.director import Director
from simulator.gestures import Manners
from simulator.habits import Habitual
from simulator.players import play_hand
from simulator.room import Room, mixed
from simulator.scripts import any_hand
from vision.arrays import Image

SPELL = 10.0  # seconds of each hand for which a fault of the lens lasts


@dataclass(frozen=True)
class Shoot:
    seed: int
    deck: Path = FACES
    photographs: Path | None = None  # of real tables
    unusual: bool = False
    room: Room | None = None  # by default, several faults at once
    hands: int = 10  # one in five has a breach
    tilt: float | None = None  # degrees off the vertical; by default, any
    rate: float = 12
    size: tuple[int, int] = (1280, 720)
    habits: bool = False  # if not, every hand is played out, and only played cards show a face

    @property
    def start(self) -> Game:
        return Game.start([f"P{n + 1}" for n in range(3 + self.seed % 5)], 3, 50)

    @property
    def name(self) -> str:
        """The same for all shoots whose hands look the same."""
        looks = self.faults, self.unusual, self.tilt, self.rate, self.size, bool(self.photographs)
        name = self.deck.name + "-habits" * self.habits
        return f"{name}-{self.seed}-{sha1(repr(looks).encode()).hexdigest()[:8]}"

    @property
    def faults(self) -> Room:
        return self.room or mixed(Random(f"room {self.seed}"))


class Take(NamedTuple):
    """One hand. Its frames must be used up before the next is asked for."""

    events: list[Event]
    game: Game  # after it
    start: float
    rests: list[tuple[float, Play]]
    frames: Iterator[tuple[float, Image]]
    taps: Sequence[tuple[float, list[Event]]] = ()  # what no camera could see, and when it is said


def takes(shoot: Shoot, store: Path | None = None, wanted: Wanted = every_frame) -> Iterator[Take]:
    """With a `store`, each hand is rendered once and kept there. Empty it when this changes."""
    rng = Random(shoot.seed)
    director = (Habitual if shoot.habits else Director)(shoot.start, manners_of(shoot, rng), rng)
    top, luck = _table_top(shoot, rng), Random(rng.random())
    rarity = 0.25 if shoot.room else 1  # a fault that was asked for must come in every hand
    camera = Camera(top, luck, shoot.size, shoot.deck, True, shoot.faults, shoot.tilt, rarity)
    breach, filmed = rng.randrange(5), 0.0
    for number in range(shoot.hands):
        director.actors, director.rests = [], []
        taps: Sequence[tuple[float, list[Event]]] = ()
        if isinstance(director, Habitual):
            script = any_hand(director.game, rng, number % 5 == breach)
            events, taps = script.events, director.perform(script)
        else:
            director.act(events := play_hand(director.game, rng, number % 5 == breach))
        spell = director.rests[2][0] - 0.5 if director.rests else filmed
        camera.lens.spells.append((spell, spell + SPELL))
        scene = director.actors, director.time, shoot.rate, filmed
        if store:
            path = store / f"{shoot.name}-{number}.zip"
            frames = _stored(path, camera.raw(*scene), camera.quality)
        else:
            frames = camera.film(*scene, wanted)
        yield Take(events, director.game, filmed, director.rests, frames, taps)
        filmed = director.time


def _stored(
    path: Path, frames: Iterator[tuple[float, Image]], quality: int
) -> Iterator[tuple[float, Image]]:
    """As JPEGs named by their times, since a video's frames cannot change size."""
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        with ZipFile(partial := path.with_suffix(f".{os.getpid()}"), "w") as archive:
            for time, frame in frames:
                jpeg = cv2.imencode(".jpg", frame, [cv2.IMWRITE_JPEG_QUALITY, quality])[1]
                archive.writestr(repr(time), jpeg.tobytes())
        partial.replace(path)
    with ZipFile(path) as archive:
        for name in archive.namelist():
            data = np.frombuffer(archive.read(name), np.uint8)
            yield float(name), np.asarray(cv2.imdecode(data, cv2.IMREAD_COLOR))


def manners_of(shoot: Shoot, rng: Random) -> Manners:
    usual = Manners(
        pile=bool(shoot.seed % 2),
        face_up_tricks=rng.random() < 0.4,
        pace=rng.uniform(0.8, 1.5),
        ritual=True,
        restless=rng.random() < 0.3,
    )
    if not shoot.unusual:
        return usual
    # Ways of playing or filming that take away one of the signs that the referee goes by.
    return (
        replace(usual, arms=False, abrupt=True, pile=False, fidgeting=0, stock=False),
        replace(usual, arms=False),
        replace(usual, gathering=False),
        replace(usual, stock=False, clockwise=True),
        replace(usual, pace=0.5),
        replace(usual, arms=False, abrupt=True, fidgeting=0),
        replace(usual, gathering=False, stock=False),
    )[shoot.seed % 7]


def _table_top(shoot: Shoot, rng: Random) -> Image:
    """Half the tables are real: a photograph's largest strip without cards, mirrored to fit."""
    if shoot.photographs is None or shoot.seed // 2 % 2:
        return any_table((640, 360), rng)
    name, boxes = rng.choice([pair for pair in french_boxes(shoot.photographs).items() if pair[1]])
    picture = load_picture(shoot.photographs / name)
    top, bottom = min(box[1] for box in boxes), max(box[3] for box in boxes)
    strip = max(picture[: max(top, 8)], picture[bottom:], key=len)[:360, :640]
    return cv2.copyMakeBorder(
        strip, 0, 360 - strip.shape[0], 0, 640 - strip.shape[1], cv2.BORDER_REFLECT
    )
