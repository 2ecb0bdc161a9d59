"""Plays evenings to the inference as a fallible camera's reports, without pixels."""

import argparse
from cmath import phase
from collections import Counter
from functools import partial
from multiprocessing import Pool
from random import Random
from typing import NamedTuple

from benchmarks.marking import Marker, tallied
from benchmarks.reports import Reporter, Slips
from julepe.following.follower import Follower
from referee.game import Game
from simulator.habits import Habitual
from simulator.scripts import any_hand
from simulator.shoots import Shoot, Take, manners_of
from vision.happenings import Happening

TICK = 0.5  # seconds


class Observed(NamedTuple):
    """An evening's truth, and what the camera reported of it."""

    start: Game
    seats: dict[str, float]  # their bearings
    hands: list[tuple[Take, list[tuple[float, list[Happening]]]]]


def observed(seed: int, slips: Slips, hands: int = Shoot.hands) -> Observed:
    shoot, rng = Shoot(seed), Random(seed)
    director = Habitual(shoot.start, manners_of(shoot, rng), rng)
    reporter = Reporter(slips, Random(f"camera {seed}"))
    evening = Observed(shoot.start, {p: -phase(director.seat(p)) for p in shoot.start.seats}, [])
    for number in range(hands):
        director.actors, director.rests, start = [], [], director.time
        script = any_hand(director.game, rng, breach=(number + seed) % 5 == 0)
        taps = director.perform(script)
        take = Take(script.events, director.game, start, director.rests, iter(()), taps)
        reports = reporter.report(director.actors, director.dealt_at, director.time)
        evening.hands.append((take, [*reports, (director.time, [])]))
    return evening


def marked(evening: Observed) -> list[Counter[str]]:
    """The marks of each hand."""
    marker, time = Marker(evening.start), 0.0
    follower = Follower(marker.writer)
    for take, reports in evening.hands:
        marker.begin_hand(take)
        for then, happenings in reports:
            while time < then:
                time = min(then, time + TICK)
                follower.follow([], time)
                marker.look(time)
            follower.follow(happenings, time)
            marker.look(time)
        if follower.seats and not follower.placed:  # the page shows them, to be put right
            follower.placed = evening.seats
            follower.follow([], time)
        for _ in marker.end_hand():
            follower.follow([], time)
    for _ in marker.end_evening(follower):
        follower.follow([], time)
    return marker.marks()


def evening_observed(seed: int, slips: Slips, hands: int = Shoot.hands) -> list[Counter[str]]:
    return marked(observed(seed, slips, hands))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=5000)
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--slips", type=float, default=4, help="times their measured rates")
    parser.add_argument("--workers", type=int, default=2)
    options = parser.parse_args()
    seeds = range(options.first_seed, options.first_seed + options.hands // Shoot.hands)
    observe = partial(evening_observed, slips=Slips().times(options.slips))
    with Pool(options.workers) as pool:
        marks = pool.imap(observe, seeds)
        tally = sum(map(tallied, seeds, marks), Counter[str]())
    for name in sorted({*tally, "false accusations", "hands paid wrong unasked"}):
        print(f"{name}: {tally[name]}")


if __name__ == "__main__":
    main()
