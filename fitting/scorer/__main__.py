"""Makes tracks from rendered films, fits the scorer on them in rounds, and calibrates it."""

import argparse
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import partial
from itertools import chain, islice
from multiprocessing.pool import Pool
from pathlib import Path
from random import Random

import cv2
import numpy as np

from benchmarks.tracks import Tracks, kept
from fitting.films import played_by_two, shoot_of
from fitting.scorer.descent import fitted, joined, loss
from fitting.scorer.laid_out import with_a_deck_laid_out
from fitting.scorer.lessons import Lessons, TracingScorer, lessons_of
from fitting.scorer.mishaps import at_another_pace, with_mishaps
from fitting.scorer.saved import tracks_of_saved
from fitting.scorer.unplayed import with_unplayed_deals
from vision.arrays import Array
from vision.cards.recogniser import Recogniser
from vision.network import stored_arrays

DEPTHS = (1, 3, 100, 100, 100)  # of each round, in cards: at first, along the true path
WITH_MISHAPS = 0.6
TEMPERATURES = np.arange(0.7, 2, 0.05)


def _tracks(seed: int, options: argparse.Namespace) -> Tracks:
    shoot = shoot_of(seed, options.data)
    return kept(shoot, Recogniser(threads=1), options.store, options.out / "tracks")


def _lessons(
    tracks: Tracks, seed: str, weights: Mapping[str, Array], depth: int, varied: bool = True
) -> Lessons:
    rng = Random(seed)
    if varied:
        for vary in (with_unplayed_deals, with_a_deck_laid_out, at_another_pace):
            tracks = vary(tracks, rng)
        tracks = with_mishaps(tracks, rng) if rng.random() < WITH_MISHAPS else tracks
    return lessons_of(tracks, TracingScorer(weights), depth, rng)


def _options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m fitting.scorer", description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="with decks/, hands/ and photos/")
    parser.add_argument("--out", type=Path, default=Path("runs"), help="it also keeps the tracks")
    parser.add_argument("--store", type=Path, help="a folder that keeps the films for another run")
    parser.add_argument("--films", type=int, default=240)
    parser.add_argument("--pairs", type=int, default=80, help="more films, of hands that two play")
    parser.add_argument("--first-seed", type=int, default=1000)
    parser.add_argument(
        "--saved", type=Path, nargs="+", default=[], help="hands that a table has corrected"
    )
    parser.add_argument("--prior", type=Path, help="a scorer to go on from, with fewer films")
    parser.add_argument("--workers", type=int, default=2)
    return parser.parse_args()


def _temperature(
    evenings: Mapping[str, Sequence[Tracks]],
    lessons: Mapping[str, Sequence[Lessons]],
    prior: Mapping[str, Array],
    pool: Pool,
) -> float:
    """Each deck's evenings are judged by a fit without them.

    Rare failures decide it, so one deck's share would be too few: it can have none.
    """
    losses = np.zeros(len(TEMPERATURES))
    for deck, some in evenings.items():
        others = [one for name in lessons if name != deck for one in lessons[name]]
        weights = fitted(others or lessons[deck], prior=prior)
        jobs = [(one, str(n), weights, DEPTHS[-1], False) for n, one in enumerate(some)]
        check = joined(pool.starmap(_lessons, jobs, 1))
        losses += [len(set(check.choice)) * loss(weights, check, one) for one in TEMPERATURES]
    return float(TEMPERATURES[losses.argmin()])


def main() -> None:
    cv2.setNumThreads(1)  # a worker that is forked while other threads run may hang
    options, reading = _options(), Recogniser(threads=1)
    weights = prior = stored_arrays(options.prior) if options.prior else {}
    seeds = list(range(options.first_seed, last := options.first_seed + options.films))
    seeds += islice(played_by_two(last, options.data), options.pairs)
    evenings, lessons = defaultdict[str, list[Tracks]](list), defaultdict[str, list[Lessons]](list)
    for path in options.saved:
        evenings["the table's own"] += tracks_of_saved(path, reading)
    with Pool(options.workers) as pool:
        filmed = pool.imap(partial(_tracks, options=options), seeds)
        for seed, tracks in zip(seeds, filmed, strict=True):
            evenings[shoot_of(seed, options.data).deck.name].append(tracks)
        for number, depth in enumerate(DEPTHS[-3:] if prior else DEPTHS, 1):
            for deck, some in evenings.items():
                jobs = [(one, f"{number} {deck} {n}", weights, depth) for n, one in enumerate(some)]
                lessons[deck] += (new for new in pool.starmap(_lessons, jobs, 1) if len(new.choice))
            weights = fitted(so_far := list(chain(*lessons.values())), prior=prior)
            print(f"round {number}: a loss of {loss(weights, joined(so_far)):.3f}", flush=True)
        temperature = _temperature(evenings, lessons, prior, pool)
    print(f"a temperature of {temperature:.2f}")
    weights["temperature"] = np.array(temperature)
    np.savez(options.out / "scorer.npz", allow_pickle=False, **weights)


if __name__ == "__main__":
    main()
