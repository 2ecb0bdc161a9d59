"""Short films of a few cards, for the stages of vision."""

from random import Random

import numpy as np

from models.render.tables import wood
from referee import Card
from simulator.camera import Camera
from simulator.room import Room
from simulator.stage import Actor, Pose
from vision.pipeline import Pipeline

SIZE = (960, 540)
FELT = np.full((540, 960, 3), (70, 112, 44))
WHITE = np.full((540, 960, 3), (246, 253, 255))


def slid(code, time, at, start=6 + 0j, angle=0.3):
    return Actor(Card.parse(code)).key(time, Pose(start)).key(time + 0.4, Pose(at, angle))


def played(code, time, at, shoulder=6 + 0j, stay=0.15, height=0, flare=0.0):
    """A card and the arm that brings it, which leaves after it has stayed so long."""
    home, grip = 0.9 * shoulder, at + 0.3 * (shoulder - at) / abs(shoulder - at)
    card = Actor(Card.parse(code)).key(time, Pose(0.95 * home, 0, 0.2))
    arm = Actor(shoulder=shoulder, flare=flare).key(time, Pose(home)).key(time + 0.5, Pose(grip))
    arm.move(time + 0.5 + stay, time + 1 + stay, Pose(home))
    arm.leaves = time + 1 + stay
    return [card.key(time + 0.5, Pose(at, 0.3, height)), arm]


def reported(recogniser, actors, seconds, kind, **more):
    pipeline = Pipeline(recogniser)
    seen = (pipeline.see(frame, time).happenings for time, frame in filmed(actors, seconds, **more))
    return [one for happenings in seen for one in happenings if isinstance(one, kind)]


def filmed(actors, seconds, cloth=None, seed=1, rough=False, spell=None, tilt=0, **faults):
    """With `spell`, the faults of the lens last from one time until another."""
    top = wood(SIZE, Random(seed)) if cloth is None else cloth
    top, room = top.clip(0, 255).astype(np.uint8), Room(**faults)
    camera = Camera(top, Random(seed), SIZE, rough=rough, room=room, tilt=tilt, rarity=0.05)
    camera.lens.spells = [spell] if spell else []
    return camera.film(actors, seconds, 12)


def still(codes="1O 12B 5E", **more):
    """One frame, with the cards in a row."""
    cards = [
        Actor(Card.parse(code)).key(0, Pose(complex(2.2 * n - 2.5, n % 2 * 1.6 - 1), n))
        for n, code in enumerate(codes.split())
    ]
    return next(filmed(cards, 1, **more))[1]
