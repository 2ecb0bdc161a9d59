"""Films whole evenings, gives the referee the pixels, and compares what it made of them."""

import argparse
from collections import Counter
from functools import partial
from multiprocessing import Pool
from pathlib import Path
from random import Random

import cv2

from benchmarks.decks import learned, worn_deck
from benchmarks.marking import Marker
from benchmarks.shoots import HANDS_AN_EVENING, Shoot, takes
from models import weights
from models.deck import FACES
from models.render.wardrobe import CALIBRATION_DECK, SCORING_DECK
from vision.recogniser import Recogniser
from vision.tracker import Tracker


def evening_on_film(
    shoot: Shoot, folder: Path = weights.FOLDER, learn: bool = False, hands: int = HANDS_AN_EVENING
) -> Counter[str]:
    cv2.setNumThreads(1)
    recogniser = Recogniser(folder, threads=1)
    if learn:
        recogniser.read.familiar = learned(recogniser, worn_deck(shoot.deck, Random(0)), Random(0))
    tracker, marker, tally = Tracker(recogniser), Marker(shoot.start), Counter[str]()
    for number, take in zip(range(hands), takes(shoot), strict=False):
        reports = ((time, tracker.see(frame, time)) for time, frame in take.frames)
        marks = marker.mark(take.events, take.game, reports)
        if not marks["hands flawless"]:
            print(f"seed {shoot.seed} hand {number + 1}: {dict(+marks)}", flush=True)
        tally += marks
    return tally


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--data", type=Path, help="without it, the project's own deck on drawn tables"
    )
    parser.add_argument("--tuning", action="store_true", help="the deck and tables kept for tuning")
    parser.add_argument("--learn", action="store_true", help="learn the deck first")
    parser.add_argument(
        "--unusual", action="store_true", help="no arms, no stock, no gathering, double speed…"
    )
    parser.add_argument("--hands", type=int, default=200)
    parser.add_argument("--first-seed", type=int, default=5000)
    parser.add_argument("--weights", type=Path, default=weights.FOLDER)
    parser.add_argument("--workers", type=int, default=2)
    options = parser.parse_args()
    name, tables = (
        (CALIBRATION_DECK, "french-train") if options.tuning else (SCORING_DECK, "french-test")
    )
    deck = options.data / "decks" / name if options.data else FACES
    photographs = options.data / "photos" / tables if options.data else None
    seeds = range(options.first_seed, options.first_seed + options.hands // HANDS_AN_EVENING)
    shoots = [Shoot(seed, deck, photographs, options.unusual) for seed in seeds]
    film = partial(evening_on_film, folder=options.weights, learn=options.learn)
    with Pool(options.workers) as pool:
        tally = sum(pool.imap_unordered(film, shoots), Counter[str]())
    for name in sorted({*tally, "false accusations", "questions"}):
        print(f"{name}: {tally[name]}")


if __name__ == "__main__":
    main()
