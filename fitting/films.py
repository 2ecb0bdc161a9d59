"""The films that are fitted on. None has the deck or the tables kept for scoring."""

from dataclasses import replace
from pathlib import Path
from random import Random

from models.render.wardrobe import CALIBRATION_DECK
from simulator.shoots import Shoot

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
