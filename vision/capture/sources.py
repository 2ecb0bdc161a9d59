"""Where frames come from: a webcam or a stream."""

import os
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import chain

import cv2

from vision.arrays import Image
from vision.capture.frames import Frames, Wanted, fitted
from vision.capture.passwords import public_name
from vision.capture.pictures import Unreadable

RETRY = 1.0  # seconds between attempts to reconnect
BETWEEN_GRABS_S = 0.005  # DirectShow's `grab` does not wait for a frame
MAX_SPOILED_FRAMES = 10  # in a row, before the webcam is opened again
SEARCHED = range(6)  # webcams
_OPENING = threading.Lock()


def open_camera(source: str, wanted: Wanted = lambda _: True) -> Frames:
    """The frames of a webcam or a stream, until it fails."""
    if source.isdecimal():
        pictures = _webcam(int(source[:6]), wanted)
    else:
        # It loads a second FFmpeg, which a webcam can do without.
        from vision.capture.video import stream_frames

        pictures = stream_frames(source, wanted)
    if (first := next(pictures, None)) is None:
        if source.isdecimal():
            raise Unreadable(
                "cannot get a picture from camera {number}: check that it is plugged in, allowed "
                "and not in use",
                code="no_webcam",
                number=source,
            )
        raise Unreadable(
            "cannot get a picture from {name}: check that it is on, and its address and password",
            code="no_stream",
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
        # Raw 720p crawls over USB 2. DirectShow forgets the format whenever the size is set.
        capture.set(cv2.CAP_PROP_FRAME_WIDTH, 1280)
        capture.set(cv2.CAP_PROP_FRAME_HEIGHT, 720)
        capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
        spoiled = 0
        while spoiled < MAX_SPOILED_FRAMES and capture.grab():
            if not wanted(time.monotonic()):
                time.sleep(BETWEEN_GRABS_S)
            elif (picture := _retrieved(capture)) is None:
                spoiled += 1
            else:
                spoiled = 0
                yield fitted(picture)
    finally:
        capture.release()


def _retrieved(capture: cv2.VideoCapture) -> Image | None:
    try:
        decoded, picture = capture.retrieve()
    except cv2.error:  # as for an empty MJPG buffer, which webcams send now and then
        return None
    return picture if decoded else None


def reconnecting(first: Frames, reopen: Callable[[], Frames], stop: threading.Event) -> Frames:
    yield from first
    while not stop.wait(RETRY):
        try:
            yield from reopen()
        except Unreadable:
            continue
