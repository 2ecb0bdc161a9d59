"""Where frames come from: a webcam or a stream."""

import os
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import chain
from urllib.parse import urlsplit

import cv2

from vision.arrays import Image
from vision.locator import shrunk
from vision.passwords import may_hold_one
from vision.pictures import Unreadable

MAX_FRAME_PIXELS = 9_000_000  # of one that is sent or saved as a picture
MAX_FRAME_SIDE = 1920  # pixels; larger frames are shrunk
RETRY = 1.0  # seconds between attempts to reconnect
SEARCHED = range(6)  # webcams
_OPENING = threading.Lock()

Frames = Iterator[tuple[float, Image]]
Wanted = Callable[[float], bool]  # whether the frame of that time is worth making a picture of


class WrongPassword(Unreadable):
    pass


def public_name(source: str) -> str:
    """A camera's name with nothing of its URL but the host: passwords hide in every other part."""
    if "://" not in source:
        return f"camera {source}" if source.isdecimal() else "…" if may_hold_one(source) else source
    scheme, _, rest = source.partition("://")
    if not scheme.isalnum():
        return "…"
    if "@" in rest and any(mark in rest.rpartition("@")[0] for mark in "/?#"):
        return f"{scheme}://…"
    try:
        address = urlsplit(source)
        _ = address.port  # without its `@host`, a login would pass for a host and a port
        return f"{scheme}://{address.hostname}"
    except ValueError:
        return f"{scheme}://…"


def fitted(frame: Image) -> Image:
    scale = MAX_FRAME_SIDE / max(frame.shape[:2])
    height, width = (max(1, round(side * scale)) for side in frame.shape[:2])
    return frame if scale >= 1 else shrunk(frame, (width, height))


def open_camera(source: str, wanted: Wanted = lambda _: True) -> Frames:
    """The frames of a webcam or a stream, until it fails."""
    if source.isdecimal():
        pictures = _webcam(int(source[:6]), wanted)
    else:
        from vision.video import stream_frames  # a second FFmpeg, which a webcam can do without

        pictures = stream_frames(source, wanted)
    if (first := next(pictures, None)) is None:
        if source.isdecimal():
            raise Unreadable(
                "cannot get a picture from camera {number}: check that it is plugged in, allowed "
                "and not in use",
                number=source,
            )
        raise Unreadable(
            "cannot get a picture from {name}: check that it is on, and its address and password",
            name=public_name(source),
        )
    return ((time.monotonic(), picture) for picture in chain([first], pictures))


def working_webcams(but: str = "") -> Iterator[tuple[int, Image]]:
    """Each one's number and a frame of it. A webcam serves one reader at a time."""
    for number in (number for number in SEARCHED if str(number) != but):
        with suppress(Unreadable):
            yield number, next(open_camera(str(number)))[1]


def ask_for_webcams() -> None:
    """macOS shows its question only for the main thread, and refuses meanwhile."""
    if sys.platform == "darwin":
        _capture(0).release()


def _capture(number: int) -> cv2.VideoCapture:
    # On Windows OpenCV keeps an environment of its own, and misses OPENCV_LOG_LEVEL.
    getattr(cv2.utils, "logging", cv2).setLogLevel(0)
    if sys.platform != "darwin":
        return cv2.VideoCapture(number)
    with _OPENING, open(os.devnull, "wb") as nowhere:  # each refusal would print three lines
        errors = os.dup(2)
        os.dup2(nowhere.fileno(), 2)
        try:
            return cv2.VideoCapture(number)
        finally:
            os.dup2(errors, 2)
            os.close(errors)


def _webcam(number: int, wanted: Wanted) -> Iterator[Image]:
    capture = _capture(number)
    try:
        # Raw 720p crawls over USB 2.
        capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
        capture.set(cv2.CAP_PROP_FRAME_WIDTH, 1280)
        capture.set(cv2.CAP_PROP_FRAME_HEIGHT, 720)
        while capture.grab():
            if wanted(time.monotonic()):
                decoded, picture = capture.retrieve()
                if not decoded:
                    return
                yield fitted(picture)
    finally:
        capture.release()


def in_real_time(frames: Frames) -> Frames:
    start = time.monotonic()
    for moment, frame in frames:
        yield wait_until(start + moment), frame


def wait_until(moment: float) -> float:
    time.sleep(max(0, moment - time.monotonic()))
    return moment


def reconnecting(first: Frames, reopen: Callable[[], Frames], stop: threading.Event) -> Frames:
    yield from first
    while not stop.wait(RETRY):
        try:
            yield from reopen()
        except Unreadable:
            continue
