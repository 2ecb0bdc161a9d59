"""The films that are fitted on. None has the deck or the tables kept for scoring."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from pathlib import Path
from random import Random

from models.render.wardrobe import CALIBRATION_DECK
from referee.events import Widow
from simulator.shoots import Shoot, takes

# Mostly decks that the reader was not trained on, or the judges would trust it too far.
DECKS = (*[CALIBRATION_DECK] * 5, "castilian-fournier", "catalan-argentine", "mexican")
SIZES = ((1280, 720), (960, 540), (960, 540), (800, 600))
RATES = (10, 12, 15)


def shoot_of(seed: int, data: Path) -> Shoot:
    """One hand or two: many tables teach more than many hands at one."""
    rng = Random(f"fitting {seed}")
    tidy = Shoot(
        seed,
        data / "decks" / rng.choice(DECKS),
        data / "photos" / "french-train",
        hands=2 - seed % 2,
        rate=rng.choice(RATES),
        size=rng.choice(SIZES),
        data=data,
    )
    kinds = (replace(tidy, everyday=True), replace(tidy, habits=True), replace(tidy, unusual=True))
    return rng.choices(kinds, (76, 8, 16))[0]


def played_by_two(first_seed: int, data: Path) -> Iterator[int]:
    """Seeds of single hands, in about half of which the widow is taken. Others show too few."""
    for seed in count(first_seed | 1, 2):
        if (shoot := shoot_of(seed, data)).everyday:
            take = next(takes(replace(shoot, data=None)))  # the same script, made sooner
            widow = any(isinstance(event, Widow) for event in take.events)
            two = take.game.hand and len(take.game.hand.players) == 2 and take.told == 1
            if two and (widow or seed % 5 == 0):
                yield seed
