"""Times recognition and a live table against a stock 40-class nano. Needs the `train` extra."""

import argparse
import contextlib
import json
import os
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
from referee import DECK, Card, Game
from simulator.camera import Camera, write_video
from simulator.director import Director
from simulator.gestures import Manners
from simulator.players import play_hand
from simulator.stage import Actor, Pose
from vision import weights
from vision.arrays import Image
from vision.cards.recogniser import Recogniser
from vision.happenings import Laid
from vision.network import Network
from vision.pipeline import Pipeline
from vision.scene.search import WORKING_LENGTHS_PX

SIZE, RATE = (1280, 720), 30
PLAYERS = ["A", "B", "C", "D"]
_DECODE = """
import sys, cv2
film = cv2.VideoCapture(sys.argv[1], cv2.CAP_FFMPEG, [cv2.CAP_PROP_N_THREADS, int(sys.argv[2])])
while film.read()[0]:
    pass
"""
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
    return Camera(np.clip(wood(SIZE, rng), 0, 255).astype(np.uint8), rng, SIZE, tilt=20)


def stills(nano: Callable[[Image], object], networks: Path = weights.FOLDER) -> float:
    """Prints the times of one picture, and returns the nano's CPU time for it."""
    recogniser, frames = Recogniser(networks), {}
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
        scale = [WORKING_LENGTHS_PX[0] / float(np.median([one.length for one in seen]))]
        ours, _ = timed(lambda: recogniser.look(frame, scale))  # noqa: B023
        print(
            f"{len(seen)} of {count} cards in the whole frame: {ours * 1000:.1f} ms, "
            f"{ours / clock:.2f} of the nano's"
        )
    ours = float(np.median([newly_laid(recogniser, card) for card in DECK[::2]]))
    print(f"one card laid beside another: {ours * 1000:.1f} ms, {ours / clock:.2f} of the nano's")
    return cpu


def newly_laid(recogniser: Recogniser, card: Card) -> float:
    """All the stages' time on the frame in which it finds and reads a second card."""
    first = Actor(DECK[1]).key(0, Pose(-1.5 + 0j))
    second = Actor(card).key(0.8, Pose(1 + 0.3j, card.rank))
    pipeline = Pipeline(recogniser)
    for moment, frame in camera().film([first, second], 2, 5):
        began = time.perf_counter()
        if any(
            isinstance(h, Laid) and h.time > 0.5 for h in pipeline.see(frame, moment).happenings
        ):
            return time.perf_counter() - began
    return np.inf


def rehearsed() -> Director:
    """Three hands, with shuffling, dealing and discards."""
    rng = Random(5)
    director = Director(Game.start(PLAYERS, 3, 50), Manners(pile=True, ritual=True, pace=1.3), rng)
    director.time += 3
    for _ in range(3):
        director.act(play_hand(director.game, rng, everybody=True))
    return director


def live(folder: Path, director: Director, nano_cpu: float) -> None:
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
        end, sizes = time.perf_counter() + director.time, []
        while time.perf_counter() < end:
            sizes.append(process.memory_info().rss >> 20)
            time.sleep(0.1)
        cpu = sum(process.cpu_times()[:2]) - cpu
    delays = [
        shown.get((n // 20 + 1, str(play.card)), np.inf) - rest
        for n, (rest, play) in enumerate(director.rests)
    ]
    print(
        f"live, decoding included: {cpu / (director.time * RATE * nano_cpu):.3f} of the "
        f"nano's CPU time; {np.median(sizes):.0f} MB as a rule, and {max(sizes)} at most"
    )
    print(
        f"of {len(delays)} cards, {sum(d < 0.2 for d in delays)} were pushed within 200 ms of rest "
        f"and {sum(d < 0.4 for d in delays)} within 400; "
        f"median {np.median(delays) * 1000:.0f} ms"
    )


def watch_command(folder: Path, video: Path) -> list[str]:
    game = video.with_suffix(".txt")
    if not game.exists():
        (game := folder / "game.txt").write_text(f"players {' '.join(PLAYERS)}\nstake 3\n")
    return [sys.executable, "-m", "julepe", "watch", str(video), "--game", str(game)]


def cpu_of(command: list[str]) -> float:
    before = os.times()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return sum(os.times()[2:4]) - sum(before[2:4])


def watching(folder: Path, video: Path) -> None:
    """Each is run three times in turn, since a machine's speed wanders."""
    decode = [sys.executable, "-c", _DECODE, str(video)]
    commands = watch_command(folder, video), [*decode, "0"], [*decode, "1"]
    ours, usual, single = np.median([list(map(cpu_of, commands)) for _ in range(3)], axis=0)
    print(
        f"watching {video.name}: {ours:.1f} s of CPU, {ours / usual:.2f} times OpenCV's decoding "
        f"({ours / single:.2f} times that on one thread)"
    )


def peak_memory(folder: Path, video: Path) -> int:
    command = watch_command(folder, video)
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
    parser.add_argument("--only", choices=("stills", "live", "watch", "memory"))
    parser.add_argument("--film", type=Path, help="another to watch, with its .txt beside it")
    parser.add_argument("--weights", type=Path, default=weights.FOLDER, help="for the stills")
    options = parser.parse_args()
    only, director = options.only, rehearsed()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        if only in (None, "live") or (only == "watch" and not options.film):
            frames = camera().raw(director.actors, director.time, RATE)
            write_video(folder / "film.mp4", frames, SIZE, RATE)
        nano_cpu = 0 if only in ("watch", "memory") else stills(stock_nano(folder), options.weights)
        if only in (None, "live"):
            live(folder, director, nano_cpu)
        if only in (None, "watch"):
            for film in filter(Path.exists, filter(None, (folder / "film.mp4", options.film))):
                watching(folder, film)
        if only in (None, "memory"):
            memory(folder, director)


if __name__ == "__main__":
    main()
