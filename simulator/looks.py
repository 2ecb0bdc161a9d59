"""What a table's people and things look like: arms, the deck's back, and what else lies about."""

from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from random import Random

import cv2

from models.deck import FACES
from models.render import hands, props
from models.render.arms import Arm, any_arm
from models.render.art import FACE_SIZE, load_picture, resized
from models.render.compose import recoloured
from simulator.stage import Actor
from vision.arrays import Image

MOST_PLAYERS = 7
_photographed_hands = lru_cache(maxsize=1)(hands.photographed_hands)


@dataclass(frozen=True)
class Person:
    reaching: Arm
    resting: Arm

    def arm(self, actor: Actor) -> Arm:
        arm = self.resting if actor.resting else self.reaching
        if actor.flare >= 0:
            return arm
        return replace(arm, hand=arm.hand._replace(sprite=cv2.flip(arm.hand.sprite, 1)))


@dataclass(frozen=True)
class Looks:
    people: list[Person]
    back: Image
    things: list[Image]

    @staticmethod
    def drawn(rng: Random) -> "Looks":
        """From the project's own art alone."""
        people = [_person([hands.drawn_hand(rng)] * 2, rng) for _ in range(MOST_PLAYERS)]
        return Looks(people, load_picture(FACES / "back.webp"), _things(rng))

    @staticmethod
    def photographed(data: Path, rng: Random) -> "Looks":
        """`data` has `hands/` and `decks/backs/`."""
        real = _photographed_hands(data / "hands")
        people = [_person(rng.sample(real, 2), rng) for _ in range(MOST_PLAYERS)]
        back = load_picture(rng.choice(sorted((data / "decks" / "backs").iterdir())))
        return Looks(people, recoloured(resized(back, FACE_SIZE), rng, 2), _things(rng))


def _person(pair: list[hands.Hand], rng: Random) -> Person:
    skin = hands.any_skin(rng)
    arm = any_arm(pair[0], skin, rng)
    other = pair[1]._replace(sprite=hands.in_skin(pair[1].sprite, skin, rng))
    return Person(arm, replace(arm, hand=other))


def _things(rng: Random) -> list[Image]:
    return [props.any_prop(rng) for _ in range(8)]
