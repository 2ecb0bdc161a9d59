"""Times the inference on each card of the fifth trick, in filmed hands of seven players."""

import argparse
import pickle
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from benchmarks.marking import Marker
from benchmarks.tracks import Tracks
from julepe.following.follower import Follower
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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tracks", type=Path, help="a folder that benchmarks.filmed --tracks made")
    evenings = (pickle.loads(p.read_bytes()) for p in parser.parse_args().tracks.glob("*.pickle"))
    times = [card for tracks in evenings if len(tracks.start.seats) == 7 for card in timed(tracks)]
    for name, some in (
        ("the fifth trick of seven players", [seconds for fifth, seconds in times if fifth]),
        ("any card at a table of seven", [seconds for _, seconds in times]),
    ):
        median, most = 1000 * np.percentile(some or [np.nan], (50, 95))
        print(f"{name}: {len(some)} cards, half within {median:.0f} ms and 95% within {most:.0f}")


if __name__ == "__main__":
    main()
