"""Where frames come from: a webcam or a stream."""

import threading
import time
from collections.abc import Callable, Iterator
from itertools import chain
from urllib.parse import urlsplit

import cv2

from vision.arrays import Image
from vision.locator import shrunk
from vision.pictures import Unreadable

MAX_FRAME_SIDE = 1920  # pixels; larger frames are shrunk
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


def open_camera(source: str) -> Frames:
    """The frames of a webcam or a stream, until it fails."""
    if source.isdecimal():
        pictures = _webcam(int(source[:6]))
    else:
        from vision.video import stream_frames  # a second FFmpeg, which a webcam can do without

        pictures = stream_frames(source)
    if (first := next(pictures, None)) is None:
        raise Unreadable(
            f"cannot get a picture from {public_name(source)}: check that it is on and not in use"
        )
    return ((time.monotonic(), picture) for picture in chain([first], pictures))


def _webcam(number: int) -> Iterator[Image]:
    capture = cv2.VideoCapture(number)
    try:
        # Raw 720p crawls over USB 2.
        capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
        capture.set(cv2.CAP_PROP_FRAME_WIDTH, 1280)
        capture.set(cv2.CAP_PROP_FRAME_HEIGHT, 720)
        while (read := capture.read())[0]:
            yield fitted(read[1])
    finally:
        capture.release()


def in_real_time(frames: Frames) -> Frames:
    start = time.monotonic()
    for moment, frame in frames:
        time.sleep(max(0, start + moment - time.monotonic()))
        yield start + moment, frame


def reconnecting(first: Frames, reopen: Callable[[], Frames], stop: threading.Event) -> Frames:
    yield from first
    while not stop.wait(RETRY):
        try:
            yield from reopen()
        except Unreadable:
            continue
