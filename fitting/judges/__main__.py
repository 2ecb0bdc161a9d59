"""Fits the judges in rounds. Each follows new films with the judges of the round before."""

import argparse
from functools import partial
from multiprocessing import Pool
from pathlib import Path

import numpy as np

from fitting.judges.lessons import follow
from fitting.judges.perceptron import fitted
from fitting.judges.teacher import ANSWERS
from vision.arrays import Array
from vision.scene.judges import chances_of

CHECKED = 7  # every so many films are left out of the fit, and check it


def judge(name: str, kinds: int, files: list[Path]) -> dict[str, Array]:
    taught, checks = list[Array](), list[Array]()
    for path in files:
        with np.load(path) as lessons:
            (taught if int(path.stem) % CHECKED else checks).extend(
                [lessons[name]] if name in lessons else []
            )
    lessons, check = np.vstack(taught), np.vstack(checks or taught)
    layers = fitted(lessons[:, :-1], lessons[:, -1].astype(int), kinds)
    right = chances_of(layers, check[:, :-1])[np.arange(len(check)), check[:, -1].astype(int)]
    print(
        f"{name}: {len(lessons)} lessons; of {len(check)} others, {np.mean(right > 0.5):.2%} right "
        f"and {np.mean(right < 0.05):.2%} surely wrong",
        flush=True,
    )
    return {f"{name}.{number}": layer for number, layer in enumerate(layers)}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m fitting.judges", description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="with decks/, hands/ and photos/")
    parser.add_argument(
        "--out", type=Path, default=Path("runs"), help="a stopped run goes on from it"
    )
    parser.add_argument("--store", type=Path, help="a folder that keeps the films for another run")
    parser.add_argument(
        "--rounds", type=int, nargs="+", default=[40, 80, 120], help="films in each"
    )
    parser.add_argument("--first-seed", type=int, default=1000)
    parser.add_argument("--workers", type=int, default=2)
    options = parser.parse_args()
    folder, judges, seed = options.out / "lessons", options.out / "judges.npz", options.first_seed
    folder.mkdir(parents=True, exist_ok=True)
    with Pool(options.workers) as pool:
        for films in options.rounds:
            pupil = judges if judges.exists() else None
            new = [n for n in range(seed, seed + films) if not (folder / f"{n}.npz").exists()]
            film = partial(follow, data=options.data, store=options.store, pupil=pupil, out=folder)
            pool.map(film, new, chunksize=1)
            files, seed = sorted(folder.glob("*.npz")), seed + films
            parts = pool.starmap(judge, [(kind.__name__, n, files) for kind, n in ANSWERS.items()])
            layers = {name: layer for part in parts for name, layer in part.items()}
            np.savez(judges, allow_pickle=False, **layers)


if __name__ == "__main__":
    main()
