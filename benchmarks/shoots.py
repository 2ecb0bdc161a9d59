"""Evenings acted out and filmed from a seed, with the truth of each hand."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random
from typing import NamedTuple

import cv2

from models.deck import FACES
from models.film.camera import Camera
from models.film.director import Director, Manners
from models.film.players import play_hand
from models.render.art import load_picture
from models.render.tables import any_table
from models.render.wardrobe import french_boxes
from models.weights import Image
from referee.events import Event
from referee.game import Game

HANDS_AN_EVENING = 5  # the first has everybody in it, and one has a breach


@dataclass(frozen=True)
class Shoot:
    seed: int
    deck: Path = FACES
    photographs: Path | None = None  # of real tables
    unusual: bool = False
    rate: float = 10
    size: tuple[int, int] = (1280, 720)

    @property
    def start(self) -> Game:
        return Game.start([f"P{n + 1}" for n in range(3 + self.seed % 5)], 3, 50)


class Take(NamedTuple):
    """One hand. Its frames must be used up before the next is asked for."""

    events: list[Event]
    game: Game  # after it
    frames: Iterator[tuple[float, Image]]


def takes(shoot: Shoot) -> Iterator[Take]:
    rng = Random(shoot.seed)
    director = Director(shoot.start, _manners(shoot, rng), rng)
    camera = Camera(_table_top(shoot, rng), Random(rng.random()), shoot.size, shoot.deck)
    breach, filmed = rng.randrange(HANDS_AN_EVENING), 0.0
    for number in range(HANDS_AN_EVENING):
        director.actors.clear()
        events = play_hand(director.game, rng, number == breach, everybody=number == 0)
        director.act(events)
        if rng.random() < 0.08:
            camera.bumps.append(rng.uniform(filmed, director.time))
        frames = camera.film(director.actors, director.time, shoot.rate, filmed)
        yield Take(events, director.game, frames)
        filmed = director.time


def _manners(shoot: Shoot, rng: Random) -> Manners:
    usual = Manners(
        pile=bool(shoot.seed % 2), face_up_tricks=rng.random() < 0.4, restless=rng.random() < 0.3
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
