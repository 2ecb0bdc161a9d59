"""Times the inference on each card of the fifth trick, in filmed hands that seven play."""

import time
from collections.abc import Iterator
from functools import partial
from itertools import count, islice
from multiprocessing import Pool
from pathlib import Path

import cv2
import numpy as np

from benchmarks.filmed import options_of, shoot_for
from benchmarks.marking import Marker
from benchmarks.tracks import Tracks, kept
from julepe.following.follower import Follower
from simulator.shoots import Shoot
from vision.cards.recogniser import Recogniser
from vision.happenings import Laid


def timed(tracks: Tracks) -> Iterator[tuple[bool, float]]:
    """For each card: whether it came in such a trick, and the seconds until it was written."""
    marker = Marker(tracks.start)
    follower = Follower(marker.writer)
    for hand in tracks.hands:
        marker.begin_hand(hand)
        true = hand.game.hand
        full = true is not None and len(true.plays) == 35 and len(hand.rests) > 7
        for then, happenings, lapse in hand.reports:
            began = time.perf_counter()
            follower.follow(happenings, then, lapse)
            if any(isinstance(one, Laid) for one in happenings):
                fifth = full and hand.rests[-8][0] + 1 < then < hand.rests[-1][0] + 1
                yield fifth, time.perf_counter() - began
        for _ in marker.end_hand():
            follower.follow([], then)


def _tracks(shoot: Shoot, store: Path | None, folder: Path) -> Tracks:
    return kept(shoot, Recogniser(threads=1), store, folder)


def main() -> None:
    cv2.setNumThreads(1)
    parser = options_of(__doc__)
    parser.add_argument("--tracks", type=Path, required=True, help="keeps the camera's reports")
    parser.add_argument("--tables", type=int, default=8, help="each plays two hands")
    options = parser.parse_args()
    shoots = (
        shoot_for(options, seed, everyday=True, everybody=True, hands=2)
        for seed in count(options.first_seed)
    )
    of_seven = islice((shoot for shoot in shoots if len(shoot.start.seats) == 7), options.tables)
    with Pool(options.workers) as pool:
        evenings = pool.map(partial(_tracks, store=options.store, folder=options.tracks), of_seven)
    times = [card for tracks in evenings for card in timed(tracks)]
    for name, some in (
        ("the fifth trick", [seconds for fifth, seconds in times if fifth]),
        ("any card", [seconds for _, seconds in times]),
    ):
        median, most = 1000 * np.percentile(some or [np.nan], (50, 95))
        print(f"{name}: {len(some)} cards, half within {median:.0f} ms and 95% within {most:.0f}")


if __name__ == "__main__":
    main()
