"""Fits the reader's temperature and a learned deck's say, on the deck that is kept for it."""

import argparse
from itertools import pairwise, product
from pathlib import Path
from random import Random

import numpy as np

from benchmarks.decks import learned, pictures, worn_deck
from models.render.wardrobe import CALIBRATION_DECK
from referee.cards import SHOP_DECK
from vision import weights
from vision.arrays import Array
from vision.cards.deck import Deck
from vision.cards.reader import temperature
from vision.cards.recogniser import Recogniser
from vision.sighting import SURE, Sighting, overlap


def summary(scores: Array, truth: Array) -> tuple[float, str]:
    """The log loss, and the same in words."""
    chances = np.exp(scores - scores.max(axis=1, keepdims=True))
    chances /= chances.sum(axis=1, keepdims=True)
    loss = float(-np.log(chances[np.arange(len(truth)), truth] + 1e-9).mean())
    right, sure = chances.argmax(axis=1) == truth, chances.max(axis=1) >= SURE
    wrong = (sure & ~right).sum()
    return (
        loss,
        f"loss {loss:.4f}, right {right.mean():.2%}, sure {sure.mean():.1%} ({wrong} wrong)",
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--cards", type=int, default=800)
    parser.add_argument("--weights", type=Path, default=weights.FOLDER)
    options = parser.parse_args()
    rng, recogniser = Random(0), Recogniser(options.weights)
    sprites = worn_deck(options.data / "decks" / CALIBRATION_DECK, rng)
    deck = learned(recogniser, sprites, rng)
    found = [
        (seen, SHOP_DECK.index(card))
        for spacing in (0.5, 0.62, 1.2)  # card lengths: from a heap to cards apart
        for picture, quads, _ in pictures(sprites, rng, options.cards, spacing)
        for seen in recogniser.survey(picture)
        for card, quad in quads.items()
        if overlap(seen.corners, quad) > 0.6
    ]
    for least, most in pairwise((0, 0.75, 0.92, 1)):
        band = [(seen, truth) for seen, truth in found if least < seen.showing <= most]
        print(f"{len(band)} cards that show from {least} to {most}")
        fit(band, deck)


def fit(found: list[tuple[Sighting, int]], deck: Deck) -> None:
    logits = np.array(
        [np.log(s.chances[: len(SHOP_DECK)] + 1e-30) * temperature(s.showing) for s, _ in found]
    )
    nearest, truth = (
        np.array([deck.nearest(s.likeness) for s, _ in found]),
        np.array([n for _, n in found]),
    )
    (_, words), best = min((summary(logits / t, truth), t) for t in np.arange(0.3, 2, 0.05))
    print(f"  temperature {best:.2f}: {words}")
    (_, words), trust, least = min(
        (summary(logits / best + trust * np.maximum(0, nearest - least), truth), trust, least)
        for trust, least in product(range(0, 85, 5), (0.4, 0.5, 0.6, 0.7))
    )
    print(f"  trust {trust}, unfamiliar {least}: {words}")


if __name__ == "__main__":
    main()
