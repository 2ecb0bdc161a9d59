"""Films whole evenings, gives the referee the pixels, and compares what it made of them."""

import argparse
from collections import Counter
from functools import partial
from multiprocessing import Pool
from pathlib import Path
from random import Random
from typing import Any

import cv2

from benchmarks.decks import learned, learned_in_order, worn_deck
from benchmarks.marking import FAULTS, followed, tallied
from benchmarks.tracks import filmed, kept
from models.deck import FACES
from models.render.wardrobe import CALIBRATION_DECK, SCORING_DECK
from simulator.shoots import Shoot
from vision import weights
from vision.cards.recogniser import Recogniser


def evening_on_film(
    shoot: Shoot,
    folder: Path = weights.FOLDER,
    learn: bool = False,
    store: Path | None = None,
    quiet: bool = False,
    in_order: bool = False,
    keep: Path | None = None,
) -> Counter[str]:
    cv2.setNumThreads(1)
    recogniser = Recogniser(folder, threads=1)
    if learn or in_order:
        way = learned_in_order if in_order else learned
        recogniser.read.familiar = way(recogniser, worn_deck(shoot.deck, Random(0)), Random(0))
    tracks = kept(shoot, recogniser, store, keep) if keep else filmed(shoot, recogniser, store)
    marker = followed(tracks)
    tally = Counter({"evenings": 1, "evenings exact": int(marker.same_chips)})
    return tally + tracks.tally + marker.readings + tallied(shoot.seed, marker.marks(), quiet)


def options_of(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument(
        "--data", type=Path, help="without it, the project's own deck on drawn tables"
    )
    parser.add_argument("--tuning", action="store_true", help="the deck and tables kept for tuning")
    parser.add_argument("--deck", help="another of those in the data")
    parser.add_argument("--first-seed", type=int, default=7000)
    parser.add_argument("--store", type=Path, help="a folder that keeps the films for another run")
    parser.add_argument("--workers", type=int, default=2)
    return parser


def shoot_for(options: argparse.Namespace, seed: int, **more: Any) -> Shoot:
    name, tables = (
        (CALIBRATION_DECK, "french-train") if options.tuning else (SCORING_DECK, "french-test")
    )
    deck = options.data / "decks" / (options.deck or name) if options.data else FACES
    photographs = options.data / "photos" / tables if options.data else None
    return Shoot(seed, deck, photographs, data=options.data, **more)


def main() -> None:
    parser = options_of(__doc__)
    parser.add_argument("--learn", action="store_true", help="learn the deck first")
    parser.add_argument("--in-order", action="store_true", help="learn it from its places")
    parser.add_argument(
        "--unusual", action="store_true", help="no arms, no stock, no gathering, double speed…"
    )
    parser.add_argument(
        "--habits", action="store_true", help="held cards, open passes, early endings, redeals…"
    )
    parser.add_argument("--everyday", action="store_true", help="the full mixture")
    parser.add_argument("--tracks", type=Path, help="a folder that keeps the camera's reports")
    parser.add_argument("--hands", type=int, default=100)
    parser.add_argument("--each", type=int, default=Shoot.hands, help="hands in an evening")
    parser.add_argument("--weights", type=Path, default=weights.FOLDER)
    options = parser.parse_args()
    shoots = [
        shoot_for(
            options,
            options.first_seed + n,
            unusual=options.unusual,
            habits=options.habits,
            everyday=options.everyday,
            hands=options.each,
        )
        for n in range(options.hands // options.each)
    ]
    film = partial(
        evening_on_film,
        folder=options.weights,
        learn=options.learn,
        store=options.store,
        in_order=options.in_order,
        keep=options.tracks,
    )
    with Pool(options.workers) as pool:
        tally = sum(pool.imap_unordered(film, shoots), Counter[str]())
    for name in sorted({*tally, *FAULTS, "hands wrong unasked"}):
        print(f"{name}: {tally[name]}")


if __name__ == "__main__":
    main()
