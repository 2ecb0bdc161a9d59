"""What each sign says of where somebody sits, as a likelihood for each bearing round the table.

The spreads and the trusts were measured on rendered films, and widened for real people.
"""

from cmath import phase
from functools import lru_cache
from math import pi, radians

import numpy as np

from vision.arrays import Array
from vision.happenings import Laid

RING = np.arange(48) * 2 * pi / 48
ARM, OTHER_ARM = radians(9), radians(22)  # a player's usual arm, and their other
PLACED, DEALING, IN_FRONT, TURN_UP = map(radians, (15, 15, 22, 55))
STRAY_ARM = 0.02  # the chance that even a sure arm is somebody else's


def bump(bearing: float, spread: float, trust: float = 1) -> Array:
    """Its mean is 1. Without any trust it is flat."""
    bell = np.exp((np.cos(RING - bearing) - 1) / spread**2)
    return np.asarray(1 - trust + trust * bell / bell.mean())


@lru_cache(maxsize=64)
def of_the_player(laid: Laid) -> Array:
    """By the arm; or, if none was seen, by where the card lies."""
    if not laid.arms:
        return of_the_place(laid.place * (not laid.covers))
    trust = max(laid.arms.values()) * (1 - STRAY_ARM)
    arms = (0.8 * bump(arm, ARM, trust) + 0.2 * bump(arm, OTHER_ARM, trust) for arm in laid.arms)
    return np.asarray(np.mean(list(arms), axis=0))


@lru_cache(maxsize=256)
def of_the_place(place: complex) -> Array:
    """Of whoever a card or a heap lies in front of. The table's middle is nobody's."""
    return bump(phase(place), IN_FRONT, min(0.85, max(0, abs(place) - 0.6)))


def of_the_dealing(laid: Laid) -> Array:
    """By the hand that dealt the backs."""
    return bump(phase(laid.deal.hand), DEALING, min(0.9, 2 * abs(laid.deal.hand)))


def of_the_turn_up(laid: Laid) -> Array:
    """Of its dealer."""
    beside = bump(phase(laid.place), TURN_UP, min(0.7, abs(laid.place) / 2))
    return of_the_player(laid) * beside if laid.arms else beside
