import shutil
import tempfile
import time
from argparse import Namespace
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path

from julepe import demo
from referee.journal import Journal
from referee.refusal import Refusal
from vision.capture.sources import working_webcams
from vision.capture.video import Video
from vision.cards.recogniser import Recogniser
from vision.pipeline import Pipeline
from webui.server import check_port

TWO_CARDS = 20.2  # seconds into the demo
SLOW = 0.25  # seconds for one look at the table
LOW_DISK = 200 * 2**20


def run(options: Namespace) -> None:
    checks: dict[str, Callable[[], str]] = {
        "cameras": _cameras,
        "weights and speed": _recognition,
        "port": partial(_port, options.host, options.port),
        "data": partial(_data, options.data),
    }
    failed = []
    for name, check in checks.items():
        try:
            print(f"ok       {name}: {check()}", flush=True)
        except (Refusal, OSError) as error:
            print(f"PROBLEM  {name}: {error}", flush=True)
            failed.append(name)
    if failed:
        raise Refusal(f"something is wrong with: {', '.join(failed)}")


def _cameras() -> str:
    found = (f"--camera {n} ({frame.shape[1]}x{frame.shape[0]})" for n, frame in working_webcams())
    return ", ".join(found) or "no webcam; a phone can film instead"


def _recognition() -> str:
    recogniser = Recogniser()
    _, frame = next(Video(demo.FILM).frames(lambda time: time >= TWO_CARDS))
    Pipeline(recogniser).see(frame, 0)  # which loads the segmenter, and warms the others up
    start = time.perf_counter()
    seen = {str(sighting.card) for sighting in recogniser.look(frame, [0.5])}
    seconds = time.perf_counter() - start
    if not seen >= {"1C", "5C"}:
        raise Refusal("a test picture was misread: install Julepe again")
    verdict = "slow, so play unhurriedly" if seconds > SLOW else "quick enough"
    return f"a test picture was read in {seconds * 1000:.0f} ms, which is {verdict}"


def _port(host: str, port: int) -> str:
    check_port(host, port)
    return f"{port} is free"


def _data(folder: Path) -> str:
    with closing(Journal(folder / "journal.sqlite")) as journal, tempfile.TemporaryFile(dir=folder):
        evenings = len(journal.evenings())
    if (free := shutil.disk_usage(folder).free) < LOW_DISK:
        raise Refusal(f"only {free >> 20} MB are free on the disk that holds {folder}")
    return f"{folder} holds {evenings} evenings, with {free >> 30} GB free"
