"""A tap's time to twenty screens with the camera running, early and late in an evening."""

import json
import tempfile
import threading
import time
from contextlib import closing
from pathlib import Path
from random import Random

import numpy as np
import psutil

from benchmarks.server import Server
from julepe.demo import SEATS
from julepe.storage.writer import Writer
from referee import PRESETS, Game, taps
from referee.journal import Journal
from simulator import demo
from simulator.camera import write_video
from simulator.players import play_evening

SCREENS, TAPS = 20, 200


def store_evening(data: Path, hands: int) -> None:
    start = Game.start(list(SEATS), 3, 50, PRESETS["julepe"].with_options({"fall_cap": "30"}))
    with closing(Journal(data / "journal.sqlite")) as journal:
        writer = Writer(journal)
        writer.begin(start)
        for event in play_evening(start, Random(1), hands):
            writer.tap(lambda table: taps.say(table.playing, [event]))  # noqa: B023


def tap_times(server: Server) -> list[float]:
    arrivals: dict[int, list[float]] = {}

    def watch() -> None:
        for state in server.screen():
            arrivals.setdefault(json.loads(state)["table"]["revision"], []).append(
                time.perf_counter()
            )

    for _ in range(SCREENS):
        threading.Thread(target=watch, daemon=True).start()
    time.sleep(1)
    sent: dict[int, float] = {}
    while len(sent) < TAPS:
        state, began = server.ask("/api/state")[1], time.perf_counter()
        first = next(iter(state["table"]["hand"]["players"]), None)
        deal, ruling = state["table"]["hand"]["deal"], ("waive", "uphold")[len(sent) % 2]
        status, _ = server.tap(state, do="insert", entry=deal, lines=[[ruling, first]])
        if status == 200:
            sent[state["table"]["revision"] + 1] = began
        time.sleep(0.1)
    time.sleep(0.5)
    times = []
    for revision, began in sent.items():  # a screen may skip straight to a later state
        reached = sorted(
            t for later in range(revision, revision + 3) for t in arrivals.get(later, ())
        )
        times.append(reached[SCREENS - 1] - began)
    return times


def threads_after_churn(server: Server) -> tuple[int, int]:
    process = psutil.Process(server.process.pid)
    before = process.num_threads()
    for _ in range(200):
        screen = server.screen()
        next(screen)
        del screen
        for paused in (True, False):  # news is what shows that a screen has gone
            server.ask("/api/camera", {"paused": paused})
    return before, process.num_threads()


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        film = Path(folder) / "hand.mp4"
        write_video(film, demo.film(rate=30, pace=1), demo.SIZE, 30)
        for hands in (10, 1000):
            data = Path(folder) / str(hands)
            store_evening(data, hands)
            began = time.perf_counter()
            with Server("serve", "--data", data, "--camera", film) as server:
                server.ask("/api/state")
                print(
                    f"hand {hands}: from launch to the resumed state in "
                    f"{time.perf_counter() - began:.2f} s"
                )
                middle, slow = np.percentile(tap_times(server), (50, 95)) * 1000
                print(f"  a tap reaches {SCREENS} screens in {middle:.0f} ms; 95% in {slow:.0f} ms")
                print(
                    "  threads before and after 200 screens came and went: {} and {}".format(
                        *threads_after_churn(server)
                    )
                )


if __name__ == "__main__":
    main()
