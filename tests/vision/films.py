"""Short films of a few cards, for the stages of vision."""

from random import Random

import numpy as np

from models.render.tables import wood
from referee import Card
from simulator.camera import Camera
from simulator.room import Room
from simulator.stage import Actor, Pose

SIZE = (960, 540)
FELT = np.full((540, 960, 3), (70, 112, 44))
WHITE = np.full((540, 960, 3), (246, 253, 255))


def slid(code, time, at, start=6 + 0j, angle=0.3):
    return Actor(Card.parse(code)).key(time, Pose(start)).key(time + 0.4, Pose(at, angle))


def filmed(actors, seconds, cloth=None, seed=1, rough=False, spell=None, **faults):
    """With `spell`, the faults of the lens last from one time until another."""
    top = wood(SIZE, Random(seed)) if cloth is None else cloth
    top, room = top.clip(0, 255).astype(np.uint8), Room(**faults)
    camera = Camera(top, Random(seed), SIZE, rough=rough, room=room, tilt=0, rarity=0.05)
    camera.lens.spells = [spell] if spell else []
    return camera.film(actors, seconds, 12)


def still(codes="1O 12B 5E", **more):
    """One frame, with the cards in a row."""
    cards = [
        Actor(Card.parse(code)).key(0, Pose(complex(2.2 * n - 2.5, n % 2 * 1.6 - 1), n))
        for n, code in enumerate(codes.split())
    ]
    return next(filmed(cards, 1, **more))[1]
