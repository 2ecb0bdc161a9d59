"""Rendered cards of a deck left out of training, before and after learning it."""

import argparse
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from random import Random

import numpy as np

from models.render.art import load_faces
from models.render.optics import worn
from models.render.spreads import laid_out, rows_of, spread
from models.render.tables import any_table
from models.render.wardrobe import CALIBRATION_DECK, SCORING_DECK
from referee.cards import Card
from vision import weights
from vision.arrays import Image, Quad
from vision.cards.deck import Deck
from vision.cards.recogniser import Recogniser
from vision.cards.rows import in_order
from vision.cards.spread import suggest
from vision.sighting import SURE, overlap

LENGTHS = (60, 300)  # pixels, spread evenly in their logarithm
MOST_TILT = 50  # degrees
AT_A_TIME = 4


def worn_deck(folder: Path, rng: Random) -> dict[Card, Image]:
    return {card: worn(face, rng) for card, face in load_faces(folder, (308, 476)).items()}


def pictures(
    sprites: dict[Card, Image], rng: Random, cards: int, spacing: float = 1.2
) -> Iterator[tuple[Image, dict[Card, Quad], float]]:
    for _ in range(cards // AT_A_TIME):
        length = LENGTHS[0] * (LENGTHS[1] / LENGTHS[0]) ** rng.random()
        some = dict(rng.sample(list(sprites.items()), AT_A_TIME))
        table = any_table((round(3.2 * length),) * 2, rng)
        yield *spread(some, table, rng, 2, length, MOST_TILT, spacing), length


def learned(recogniser: Recogniser, sprites: dict[Card, Image], rng: Random) -> Deck:
    """From two photographs of half the deck each; doubts are answered as a person would."""
    order = rng.sample(list(sprites), len(sprites))
    shots = [
        spread(
            {card: sprites[card] for card in half}, any_table((1920, 1440), rng), rng, 6, 230, 15
        )
        for half in (order[::2], order[1::2])
    ]
    began, deck = time.perf_counter(), Deck("benchmark", recogniser.read)
    suggestions, mistaken = suggest(recogniser, [picture for picture, _ in shots]), 0
    for number, suggestion in enumerate(suggestions):
        quads = shots[suggestion.picture][1]
        truth = max(quads, key=lambda card: overlap(quads[card], suggestion.corners))  # noqa: B023
        mistaken += suggestion.sure and suggestion.likely[0] != truth
        deck.add(str(number), suggestion.likely[0] if suggestion.sure else truth, suggestion.photo)
    print(
        f"learned {len(deck.cards)} of {len(sprites)} cards in "
        f"{time.perf_counter() - began:.1f} s: "
        f"{sum(not suggestion.sure for suggestion in suggestions)} asked about, {mistaken} mistaken"
    )
    return deck


def learned_in_order(recogniser: Recogniser, sprites: dict[Card, Image], rng: Random) -> Deck:
    """From one photograph, with nothing asked."""
    deck = Deck("benchmark", recogniser.read)
    picture = laid_out(rows_of(sprites), any_table((1920, 1440), rng), rng)
    for suggestion in in_order(recogniser, picture):
        deck.learn(suggestion.likely[0], suggestion.photo)
    return deck


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--deck", default=SCORING_DECK, help=f"{CALIBRATION_DECK} is for tuning")
    parser.add_argument("--cards", type=int, default=2000)
    parser.add_argument("--weights", type=Path, default=weights.FOLDER)
    parser.add_argument("--in-order", action="store_true", help="learn it from its places")
    parser.add_argument("--other", help="learn this deck, though it is not the one on the table")
    parser.add_argument("--seed", default="")
    options = parser.parse_args()
    rng, recogniser = Random(options.deck + options.seed), Recogniser(options.weights)
    sprites = worn_deck(options.data / "decks" / options.deck, rng)
    learn = learned_in_order if options.in_order else learned
    taught = worn_deck(options.data / "decks" / options.other, rng) if options.other else sprites
    stages = {"before learning": None, "after learning": learn(recogniser, taught, rng)}
    tallies: dict[str, Counter[str]] = {stage: Counter() for stage in stages}
    for picture, quads, length in pictures(sprites, rng, options.cards):
        for stage, recogniser.read.familiar in stages.items():
            sightings = recogniser.scan(picture)
            for card, quad in quads.items():
                there = [seen for seen in sightings if overlap(seen.corners, quad) > 0.5]
                right, sure = (
                    bool(there) and there[0].card == card,
                    bool(there) and there[0].confidence >= SURE,
                )
                tallies[stage].update(
                    cards=1,
                    right=right,
                    unnamed=not there,
                    sure=sure,
                    sure_and_wrong=sure and not right,
                )
                tallies[stage].update(large=length >= 100, large_right=length >= 100 and right)
    for stage, n in tallies.items():
        print(
            f"{stage}: {n['right'] / n['cards']:.2%} of {n['cards']} right "
            f"({n['large_right'] / np.maximum(n['large'], 1):.2%} from 100 px up); "
            f"{n['unnamed']} unnamed; "
            f"sure of {n['sure']}, of which {n['sure_and_wrong']} wrong"
        )


if __name__ == "__main__":
    main()
