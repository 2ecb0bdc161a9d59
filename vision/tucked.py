"""A turn-up that is tucked under the stock can pass for a whole, small card: a 6 for a 4."""

from collections.abc import Iterable
from statistics import median
from typing import NamedTuple

import cv2
import numpy as np

from vision.arrays import Array, Quad
from vision.imprint import WHOLE
from vision.scene.track import PLAIN
from vision.sighting import SURE, Sighting
from vision.steady.grid import Grid, share

# Set on rendered rooms of the calibration deck.
NEAREST = 3  # cards that give the size of one there
SMALL = 0.8  # of that area
FURTHER = 0.8  # of the part that shows, by which it is guessed to go on
UNDER_A_BACK = 0.4  # of the guessed part, which has a back's colour


class Guess(NamedTuple):
    whole: Quad
    hidden: Quad


def too_small(seen: Sighting, others: Iterable[Quad]) -> bool:
    """For the whole card that it seems to be. A plain reading outweighs its size."""
    if seen.confidence > PLAIN:
        return False
    near = sorted(others, key=lambda quad: float(np.linalg.norm(quad.mean(axis=0) - seen.centre)))
    usual = median([cv2.contourArea(quad) for quad in near[:NEAREST]] or [0])
    return seen.showing > WHOLE and cv2.contourArea(seen.corners) < SMALL * usual


def guess(seen: Sighting, backs: Array, grid: Grid) -> Guess | None:
    """Its outline, if one of its sides meets the cells of `backs`."""
    guesses = []
    for turn in range(4):
        a, b, c, d = np.roll(seen.corners, turn, axis=0)
        far = c + FURTHER * (c - b), d + FURTHER * (d - a)
        guesses.append(Guess(np.array([a, b, *far]), np.array([d, c, *far])))
    best = max(guesses, key=lambda guess: share(backs, grid.cells(guess.hidden)))
    return best if share(backs, grid.cells(best.hidden)) > UNDER_A_BACK else None


def borne_out(seen: Sighting, whole: Sighting) -> bool:
    """`whole` is what the reader made of the guess."""
    larger = cv2.contourArea(seen.corners) < SMALL * cv2.contourArea(whole.corners)
    return larger and whole.face_up > SURE and whole.showing < WHOLE
