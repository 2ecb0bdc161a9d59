"""Times recognition and a live table against a stock 40-class nano. Needs the `train` extra."""

import argparse
import contextlib
import json
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from pathlib import Path
from random import Random

import cv2
import numpy as np
import psutil

from benchmarks.server import Server
from models.render.tables import wood
from models.weights import Image
from referee import DECK, Card, Game
from simulator.camera import Camera, write_video
from simulator.director import Director, Manners
from simulator.players import play_hand
from simulator.stage import Actor, Pose
from vision import search
from vision.happenings import Laid
from vision.network import Network
from vision.recogniser import Recogniser
from vision.tracker import Tracker

SIZE, RATE = (1280, 720), 30
PLAYERS = ["A", "B", "C", "D"]
_EXPORT = """
import sys, torch
from ultralytics import settings
settings.update({"sync": False})
from ultralytics.nn.tasks import DetectionModel
model = DetectionModel("yolo11n.yaml", nc=40, verbose=False).fuse(verbose=False).eval()
model.model[-1].export, model.model[-1].format = True, "onnx"
torch.onnx.export(model, (torch.zeros(1, 3, 640, 640),), sys.argv[1], input_names=["pictures"],
                  output_names=["boxes"], opset_version=17, dynamo=False)
"""


def stock_nano(folder: Path) -> Callable[[Image], object]:
    subprocess.run(
        [sys.executable, "-W", "ignore", "-c", _EXPORT, folder / "nano.onnx"],
        check=True,
        stdout=subprocess.DEVNULL,
    )
    network = Network(folder / "nano.onnx")

    def detect(frame: Image) -> object:
        boxed = cv2.copyMakeBorder(
            cv2.resize(frame, (640, 360)), 140, 140, 0, 0, cv2.BORDER_CONSTANT
        )
        return network([boxed], ["boxes"])

    return detect


def timed(work: Callable[[], object]) -> tuple[float, float]:
    """Median seconds on the clock, and mean seconds of CPU."""
    work()
    clock, cpu = [], time.process_time()
    for _ in range(40):
        began = time.perf_counter()
        work()
        clock.append(time.perf_counter() - began)
    return float(np.median(clock)), (time.process_time() - cpu) / 40


def camera() -> Camera:
    rng = Random(3)
    return Camera(np.clip(wood(SIZE, rng), 0, 255).astype(np.uint8), rng, SIZE)


def stills(nano: Callable[[Image], object]) -> float:
    """Prints the times of one picture, and returns the nano's CPU time for it."""
    recogniser, frames = Recogniser(), {}
    for count in (1, 6):
        cards = [
            Actor(DECK[7 * n]).key(0, Pose(complex(n % 3 - 1, n // 3 - 0.5) * 1.6, n))
            for n in range(count)
        ]
        frames[count] = next(camera().film(cards, 1, 1))[1]
    clock, cpu = timed(lambda: nano(frames[6]))
    print(f"stock nano: {clock * 1000:.1f} ms a frame, {cpu * 1000:.1f} ms of CPU")
    for count, frame in frames.items():
        seen = recogniser.look(frame, [0.5])
        scale = [search.WORKING_LENGTH / float(np.median([one.length for one in seen]))]
        ours, _ = timed(lambda: recogniser.look(frame, scale))  # noqa: B023
        print(
            f"{len(seen)} of {count} cards in the whole frame: {ours * 1000:.1f} ms, "
            f"{ours / clock:.2f} of the nano's"
        )
    ours = float(np.median([newly_laid(recogniser, card) for card in DECK[::2]]))
    print(f"one card laid beside another: {ours * 1000:.1f} ms, {ours / clock:.2f} of the nano's")
    return cpu


def newly_laid(recogniser: Recogniser, card: Card) -> float:
    """All the tracker's time on the frame in which it finds and reads a second card."""
    first = Actor(DECK[1]).key(0, Pose(-1.5 + 0j))
    second = Actor(card).key(0.8, Pose(1 + 0.3j, card.rank))
    tracker = Tracker(recogniser)
    for moment, frame in camera().film([first, second], 2, 5):
        began = time.perf_counter()
        if any(isinstance(h, Laid) and h.time > 0.5 for h in tracker.see(frame, moment)):
            return time.perf_counter() - began
    return np.inf


def rehearsed() -> Director:
    rng = Random(5)
    director = Director(Game.start(PLAYERS, 3, 50), Manners(), rng)
    director.time += 3
    for _ in range(3):
        director.act(play_hand(director.game, rng, everybody=True))
    return director


def live(folder: Path, director: Director, nano_cpu: float) -> None:
    write_video(
        folder / "film.mp4", camera().film(director.actors, director.time, RATE), SIZE, RATE
    )
    shown: dict[tuple[int, str], float] = {}
    with Server("serve", "--data", folder / "data", "--camera", folder / "film.mp4") as server:
        began, process = time.perf_counter(), psutil.Process(server.process.pid)
        cpu = sum(process.cpu_times()[:2])
        server.begin(PLAYERS)

        def watch() -> None:
            for state in server.screen():
                hand = json.loads(state)["table"]["hand"]
                for entry in hand["trick"] if hand else ():
                    shown.setdefault(
                        (hand["number"], entry["words"][2]), time.perf_counter() - began
                    )

        threading.Thread(target=watch, daemon=True).start()
        time.sleep(director.time)
        cpu, memory = sum(process.cpu_times()[:2]) - cpu, process.memory_info().rss
    delays = [
        shown.get((n // 20 + 1, str(play.card)), np.inf) - rest
        for n, (rest, play) in enumerate(director.rests)
    ]
    print(
        f"live, decoding included: {cpu / (director.time * RATE * nano_cpu):.3f} of the "
        f"nano's CPU time; {memory >> 20} MB"
    )
    print(
        f"{sum(d < 0.4 for d in delays)} of {len(delays)} cards pushed within 400 ms of rest; "
        f"median {np.median(delays) * 1000:.0f} ms"
    )


def peak_memory(folder: Path, video: Path) -> int:
    (folder / "game.txt").write_text(f"players {' '.join(PLAYERS)}\nstake 3\n")
    command = [
        sys.executable,
        "-m",
        "julepe",
        "watch",
        str(video),
        "--game",
        str(folder / "game.txt"),
    ]
    watcher, peak = psutil.Popen(command, stdout=subprocess.DEVNULL), 0
    while watcher.poll() is None:
        with contextlib.suppress(psutil.Error):
            peak = max(peak, watcher.memory_info().rss)
        time.sleep(0.05)
    return peak >> 20


def memory(folder: Path, director: Director) -> None:
    """At a third of the frame rate, which changes the time taken and not what is kept."""
    frames = [
        cv2.imencode(".jpg", frame)[1]
        for _, frame in camera().film(director.actors, director.time / 3 + 2, 10)
    ]
    for repeats in (1, 10):
        looped = (
            (0.0, np.asarray(cv2.imdecode(frame, cv2.IMREAD_COLOR))) for frame in frames * repeats
        )
        write_video(folder / "long.mp4", looped, SIZE, 10)
        print(
            f"watching {len(frames) * repeats / 10:.0f} s: "
            f"{peak_memory(folder, folder / 'long.mp4')} MB at most"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=("stills", "live", "memory"))
    only = parser.parse_args().only
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        nano_cpu = 0 if only == "memory" else stills(stock_nano(folder))
        if only in (None, "live"):
            live(folder, rehearsed(), nano_cpu)
        if only in (None, "memory"):
            memory(folder, rehearsed())


if __name__ == "__main__":
    main()
