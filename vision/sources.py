"""Where frames come from: a video file, a webcam or a stream."""

import threading
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from urllib.parse import urlsplit

import cv2

from models.weights import Image
from vision.locator import shrunk
from vision.pictures import Unreadable

MAX_FRAME_SIDE = 1920  # pixels; larger frames are shrunk
STREAM_TIMEOUT = 5000  # milliseconds
RETRY = 1.0  # seconds between attempts to reconnect

Frames = Iterator[tuple[float, Image]]


def public_name(source: str) -> str:
    """A camera's name with nothing of its URL but the host: passwords hide in every other part."""
    if "://" not in source:
        return f"camera {source}" if source.isdecimal() else source
    scheme, _, rest = source.partition("://")
    if "@" in rest and any(mark in rest.rpartition("@")[0] for mark in "/?#"):
        return f"the {scheme} camera"
    try:
        return f"{scheme}://{urlsplit(source).hostname}"
    except ValueError:
        return f"the {scheme} camera"


def fitted(frame: Image) -> Image:
    scale = MAX_FRAME_SIDE / max(frame.shape[:2])
    return (
        frame
        if scale >= 1
        else shrunk(frame, (round(frame.shape[1] * scale), round(frame.shape[0] * scale)))
    )


class Video:
    def __init__(self, path: Path) -> None:
        if not path.is_file():
            raise Unreadable(f"cannot read {path}: there is no such file")
        self._capture = cv2.VideoCapture(str(path.resolve()), cv2.CAP_FFMPEG)
        works, self._first = self._capture.read()
        codec = int(self._capture.get(cv2.CAP_PROP_FOURCC)).to_bytes(8, "little", signed=True)
        if not works or codec.startswith(b"ansi"):  # FFmpeg would show a text file as a film
            raise Unreadable(f"{path} is not a video that can be read")
        rate = self._capture.get(cv2.CAP_PROP_FPS)
        self.rate = rate if 0 < rate <= 240 else 30.0
        self.seconds = max(0, self._capture.get(cv2.CAP_PROP_FRAME_COUNT)) / self.rate

    def frames(self) -> Frames:
        now, works, frame = 0.0, True, self._first
        while works:
            yield now, fitted(frame)
            works, frame = self._capture.read()
            stamp = self._capture.get(cv2.CAP_PROP_POS_MSEC) / 1000  # phones vary their frame rate
            now = stamp if stamp > now else now + 1 / self.rate
        self._capture.release()


def open_camera(source: str) -> Frames:
    """The frames of a webcam or a stream, until it fails."""
    if source.isdecimal():
        capture = cv2.VideoCapture(int(source[:6]))
        capture.set(
            cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG")
        )  # raw 720p crawls over USB 2
        capture.set(cv2.CAP_PROP_FRAME_WIDTH, 1280)
        capture.set(cv2.CAP_PROP_FRAME_HEIGHT, 720)
    else:
        limits = [
            cv2.CAP_PROP_OPEN_TIMEOUT_MSEC,
            STREAM_TIMEOUT,
            cv2.CAP_PROP_READ_TIMEOUT_MSEC,
            STREAM_TIMEOUT,
        ]
        capture = cv2.VideoCapture(source, cv2.CAP_FFMPEG, limits)
    if not capture.grab():
        capture.release()
        raise Unreadable(
            f"cannot get a picture from {public_name(source)}: check that it is on and not in use"
        )

    def frames() -> Frames:
        try:
            works, frame = capture.retrieve()
            while works:
                yield time.monotonic(), fitted(frame)
                works, frame = capture.read()
        finally:
            capture.release()

    return frames()


def in_real_time(frames: Frames) -> Frames:
    start = time.monotonic()
    for moment, frame in frames:
        time.sleep(max(0, start + moment - time.monotonic()))
        yield start + moment, frame


class Newest:
    """A slot for one frame: a slow reader skips frames and never works through a backlog."""

    def __init__(self) -> None:
        self._ready = threading.Condition()
        self._frame: tuple[float, Image] | None = None

    def put(self, moment: float, frame: Image) -> None:
        with self._ready:
            self._frame = moment, frame
            self._ready.notify()

    def take(self, patience: float) -> tuple[float, Image] | None:
        with self._ready:
            self._ready.wait_for(lambda: self._frame is not None, patience)
            frame, self._frame = self._frame, None
            return frame


def reconnecting(first: Frames, reopen: Callable[[], Frames], stop: threading.Event) -> Frames:
    yield from first
    while not stop.wait(RETRY):
        try:
            yield from reopen()
        except Unreadable:
            continue
