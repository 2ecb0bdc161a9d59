"""Films rehearsals at good and poor set-ups, and counts the verdicts."""

from collections import Counter
from dataclasses import replace
from multiprocessing import Pool
from typing import Any

import cv2

from benchmarks.filmed import options_of, shoot_for
from benchmarks.marking import Marker
from benchmarks.tracks import FilmedHand
from julepe.following.layout import Layout
from julepe.following.loop import FrameLoop
from julepe.live.rehearsals import Rehearsals
from simulator.rehearsal import Film, Rehearsing, SetUp
from vision.cards.recogniser import Recogniser

SET_UPS: dict[str, dict[str, Any]] = {
    "good": {},
    "laptop": {"tilt": 58},
    "far": {"distance": 2.2},
    "near": {"distance": 0.5},
    "low": {"tilt": 73},
    "glare": {"glare": 0.9},
    "fan": {"fans": 1},
}


class Table:
    def __init__(self, set_up: SetUp) -> None:
        cv2.setNumThreads(1)
        self._cast, recogniser = Rehearsing(set_up), Recogniser(threads=1)
        self._marker = Marker(self._cast.game)
        self._loop = FrameLoop(writer := self._marker.writer, recogniser)
        self._layout = Layout(writer, self._loop)
        self._rehearsals = Rehearsals(writer, self._loop, self._layout, recogniser)
        self._show(self._cast.waits(1))

    def rehearse(self) -> Counter[str]:
        self._rehearsals.begin()
        self._show(self._cast.takes_cards())
        self._rehearsals.begin()
        began = self._cast.time
        called = None
        while (status := self._rehearsals.status()["rehearsal"])["advice"] is None:
            last, called = called, (status["turn"], status["again"])
            self._show(self._cast.waits(1) if called == last else self._cast.lays(status["turn"]))
        verdict = " and ".join(advice["about"] for advice in status["advice"]) or "good"
        tally = Counter(
            {f"called {verdict}": 1, "over a minute": int(self._cast.time - began > 60)}
        )
        self._show(self._cast.gathers())
        self._rehearsals.dismiss()
        return tally

    def play(self) -> Counter[str]:
        take = self._cast.plays()
        self._marker.begin_hand(
            FilmedHand(take.events, take.game, take.start, take.rests, 1, [], {})
        )
        self._show(take.frames, playing=True)
        for steps in self._marker.end_hand(), self._marker.end_evening(self._loop.follower):
            for _ in steps:
                self._loop.follower.follow([], self._cast.time)
        marks = sum(self._marker.marks(), Counter[str]())
        return Counter({name: marks[name] for name in ("plays", "plays right", "questions")})

    def _show(self, film: Film, playing: bool = False) -> None:
        for time, frame in film:
            self._layout.tell_the_follower()
            self._rehearsals.see(self._loop.see(frame, time), time)
            if playing:
                self._marker.look()


def _tried(set_up: SetUp, rehearsing: bool, playing: bool) -> Counter[str]:
    table = Table(set_up)
    tally = table.rehearse() if rehearsing else Counter[str]()
    return tally + table.play() if playing else tally


def main() -> None:
    parser = options_of(__doc__)
    parser.add_argument("--tables", type=int, default=20, help="of each set-up")
    parser.add_argument("--only", nargs="+", choices=SET_UPS, default=list(SET_UPS))
    parser.add_argument("--play", action="store_true", help="go on to the first hand")
    parser.add_argument("--skip", action="store_true", help="leave the rehearsal out")
    options = parser.parse_args()
    tables = [
        SetUp(seed, 3 + seed % 5, seed % 4 < 2, deck=shoot_for(options, 0).deck, data=options.data)
        for seed in range(options.first_seed, options.first_seed + options.tables)
    ]
    with Pool(options.workers) as pool:
        for name in options.only:
            jobs = [(replace(t, **SET_UPS[name]), not options.skip, options.play) for t in tables]
            tally = sum(pool.starmap(_tried, jobs, 1), Counter[str]())
            print(f"{name}: {dict(sorted(tally.items()))}", flush=True)


if __name__ == "__main__":
    main()
