"""Evenings acted out and filmed from a seed, with the truth of each hand."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from hashlib import sha1
from itertools import dropwhile
from pathlib import Path
from random import Random
from typing import NamedTuple
from zipfile import ZipFile

import cv2
import numpy as np

from models.deck import FACES
from models.render.art import load_picture
from models.render.tables import ALL_TABLES, PLAIN_TABLES, any_table
from models.render.wardrobe import french_boxes
from referee.events import Event, Play
from referee.game import Game
from simulator.camera import Camera, Wanted, every_frame
from simulator.director import Director
from simulator.everyday import Everyday
from simulator.gestures import Manners
from simulator.habits import Habitual
from simulator.looks import Looks
from simulator.players import play_hand
from simulator.room import Room, mixed
from simulator.scripts import any_hand
from simulator.stage import Actor
from vision.arrays import Image

SPELL = 10.0  # seconds of each hand for which a fault of the lens lasts
# Of everyday tables:
GLARING = 0.3
LAPTOP = 0.2  # the camera is at the table's edge, 50° to 65° off the vertical
UNGATHERED = 0.2
LATE = 0.15  # the camera starts in the middle of the first hand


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
    everyday: bool = False  # every habit, and people and tables as they come: the full mixture
    data: Path | None = None  # with photographed hands and other backs, for an everyday table
    everybody: bool = False  # nobody passes

    @property
    def start(self) -> Game:
        return Game.start([f"P{n + 1}" for n in range(3 + self.seed % 5)], 3, 50)

    @property
    def name(self) -> str:
        """The same for all shoots whose hands look the same."""
        looks = self.faults, self.unusual, self.tilt, self.rate, self.size, bool(self.photographs)
        name = self.deck.name + "-habits" * self.habits + "-everyday" * self.everyday
        name += "-everybody" * self.everybody
        return f"{name}-{self.seed}-{sha1(repr(looks).encode()).hexdigest()[:8]}"

    @property
    def faults(self) -> Room:
        room = self.room or mixed(rng := Random(f"room {self.seed}"))
        if self.everyday and not self.room and rng.random() < GLARING:
            return replace(room, glare=rng.uniform(0.3, 0.6))
        return room


class Truth(NamedTuple):
    """What really moved in a hand, and the camera that gives its masks and its pixels."""

    actors: Sequence[Actor]
    shoulders: dict[str, list[complex]]
    dealing_from: float
    turned_up_at: float
    camera: Camera


class Take(NamedTuple):
    """One hand. Its frames must be used up before the next is asked for."""

    events: list[Event]
    game: Game  # after it
    start: float
    rests: list[tuple[float, Play]]
    frames: Iterator[tuple[float, Image]]
    truth: Truth | None = None
    told: int = 1  # events that the table enters: the first deal, or all before the camera began


def takes(shoot: Shoot, store: Path | None = None, wanted: Wanted = every_frame) -> Iterator[Take]:
    """With a `store`, each hand is rendered once and kept there. Empty it when this changes."""
    rng = Random(shoot.seed)
    cast = Everyday if shoot.everyday else Habitual if shoot.habits else Director
    director = cast(shoot.start, manners_of(shoot, rng), rng)
    top, luck = _table_top(shoot, rng), Random(rng.random())
    rarity = 0.25 if shoot.room else 1  # a fault that was asked for must come in every hand
    looks, tilt = None, shoot.tilt
    if shoot.everyday:
        looks = Looks.photographed(shoot.data, luck) if shoot.data else None
        tilt = luck.uniform(50, 65) if tilt is None and luck.random() < LAPTOP else tilt
    camera = Camera(top, luck, shoot.size, shoot.deck, True, shoot.faults, tilt, rarity, looks)
    shoulders = {player: director.shoulders(player) for player in shoot.start.seats}
    breach, filmed, late = rng.randrange(5), 0.0, Random(f"late {shoot.seed}")
    for number in range(shoot.hands):
        director.actors, director.rests = [], []
        if isinstance(director, Habitual):
            script = any_hand(director.game, rng, number % 5 == breach, shoot.everybody)
            director.perform(script)
            events = script.events
        else:
            events = play_hand(director.game, rng, number % 5 == breach, shoot.everybody)
            director.act(events)
        spell = director.rests[2][0] - 0.5 if director.rests else filmed
        camera.lens.spells.append((spell, spell + SPELL))
        scene = director.actors, director.time, shoot.rate, filmed
        told, begins, rests = 1, 0.0, director.rests
        if not number and len(rests) > 1 and shoot.everyday and late.random() < LATE:
            unseen = late.randrange(1, len(rests))
            (begins, play), rests = rests[unseen - 1], rests[unseen:]
            told = events.index(play) + 1
        if store:
            path = store / f"{shoot.name}-{number}.zip"
            frames = _stored(path, camera.raw(*scene), camera.quality, wanted)
        else:
            frames = camera.film(*scene, wanted)
        truth = Truth(
            director.actors, shoulders, director.dealing_from, director.turned_up_at, camera
        )
        frames = dropwhile(partial(_is_before, begins), frames)
        yield Take(events, director.game, filmed, rests, frames, truth, told)
        filmed = director.time


def _is_before(time: float, frame: tuple[float, Image]) -> bool:
    return frame[0] < time


def _stored(
    path: Path, frames: Iterator[tuple[float, Image]], quality: int, wanted: Wanted
) -> Iterator[tuple[float, Image]]:
    """As JPEGs named by their times, since a video's frames cannot change size."""
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        with ZipFile(draft := path.with_suffix(f".{os.getpid()}"), "w") as archive:
            for time, frame in frames:
                jpeg = cv2.imencode(".jpg", frame, [cv2.IMWRITE_JPEG_QUALITY, quality])[1]
                archive.writestr(repr(time), jpeg.tobytes())
        draft.replace(path)
    with ZipFile(path) as archive:
        for name in (name for name in archive.namelist() if wanted(float(name))):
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
    if shoot.everyday:
        return replace(usual, gathering=rng.random() > UNGATHERED)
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
        return any_table((640, 360), rng, ALL_TABLES if shoot.everyday else PLAIN_TABLES)
    name, boxes = rng.choice([pair for pair in french_boxes(shoot.photographs).items() if pair[1]])
    picture = load_picture(shoot.photographs / name)
    top, bottom = min(box[1] for box in boxes), max(box[3] for box in boxes)
    strip = max(picture[: max(top, 8)], picture[bottom:], key=len)[:360, :640]
    return cv2.copyMakeBorder(
        strip, 0, 360 - strip.shape[0], 0, 640 - strip.shape[1], cv2.BORDER_REFLECT
    )
