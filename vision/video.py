"""Decodes films and network streams.

With PyAV, because OpenCV squashes every frame into the shape of the first, and cannot tell a
damaged patch from the end.
"""

import os
import time
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import Any

import av
import cv2
from av.container import InputContainer
from av.video.reformatter import VideoReformatter

from vision.arrays import Image
from vision.frames import Frames, Wanted, fitted
from vision.passwords import may_hold_one, public_name
from vision.pictures import Unreadable, WrongPassword

STREAM_TIMEOUT = 5.0  # seconds
USUAL_RATE, MOST_RATE = 30.0, 240  # frames a second
MOST_ERRORS = 1000  # in a row, before the rest of a file is given up
# Older Macs have an older PyAV, which knows of no more than one.
_ONE_THREAD: dict[str, Any] = {"threads": 1} if int(av.__version__.split(".")[0]) >= 17 else {}
_UPRIGHT = {90: cv2.ROTATE_90_COUNTERCLOCKWISE, 180: cv2.ROTATE_180, 270: cv2.ROTATE_90_CLOCKWISE}


class Video:
    def __init__(self, path: Path) -> None:
        if not os.path.isfile(path):  # which never raises an error that quotes the path
            if may_hold_one(str(path)):
                raise Unreadable(
                    "there is no such file, and a camera's address begins with rtsp:// or http://",
                    code="camera_address",
                )
            raise Unreadable(
                "cannot read {path}: there is no such file", code="no_video", path=path
            )
        self.damaged = False  # from a frame that cannot be decoded until the next whole picture
        try:
            container = av.open(str(path.resolve()), metadata_errors="ignore")
            stream, decoded = container.streams.video[0], self._decoded(container)
            stream.codec_context.thread_count = 1  # more cost CPU, and most films have one slice
            self._frames = chain([first := next(decoded)], decoded)
            if stream.codec_context.name == "ansi":  # FFmpeg would show a text file as a film
                raise ValueError
        except (av.FFmpegError, IndexError, StopIteration, ValueError):
            raise Unreadable(
                "{path} is not a video that can be read", code="not_a_video", path=path
            ) from None
        rate = float(stream.average_rate or stream.guessed_rate or 0)
        self.rate = rate if 0 < rate <= MOST_RATE else USUAL_RATE
        self._start = first.time or 0
        stated = float((stream.duration or 0) * (stream.time_base or 0))
        self.seconds = max(stated, stream.frames / self.rate) or (
            (container.duration or 0) / av.time_base
        )

    def frames(self, wanted: Wanted = lambda _: True) -> Frames:
        """Frames at times that are not wanted are spared their conversion."""
        reformatter, now = VideoReformatter(), -1 / self.rate
        for frame in self._frames:
            stamp = (frame.time or 0) - self._start  # phones vary their frame rate
            now = stamp if stamp > now else now + 1 / self.rate
            if wanted(now):
                yield now, _picture(frame, reformatter)

    def live(self, wanted: Wanted) -> Frames:
        """As a camera gives them: by the clock, and each asked for only when its time has come."""
        start = time.monotonic()
        for moment, picture in self.frames(lambda moment: wanted(_wait_until(start + moment))):
            yield start + moment, picture

    def _decoded(self, container: InputContainer) -> Iterator[av.VideoFrame]:
        errors = 0
        with container:
            while errors < MOST_ERRORS:
                try:
                    for frame in container.decode(video=0):
                        self.damaged = frame.is_corrupt or (self.damaged and not frame.key_frame)
                        errors = 0
                        yield frame
                    return
                except av.FFmpegError:
                    self.damaged, errors = True, errors + 1


def stream_frames(url: str, wanted: Wanted = lambda _: True) -> Iterator[Image]:
    """Until the stream fails."""
    reformatter = VideoReformatter()
    try:
        with av.open(
            url,
            options={"rtsp_flags": "prefer_tcp"},
            timeout=STREAM_TIMEOUT,
            metadata_errors="ignore",
        ) as container:
            for packet in container.demux(video=0):
                try:
                    frames = packet.decode()
                except av.InvalidDataError:
                    continue
                for frame in frames:
                    if isinstance(frame, av.VideoFrame) and wanted(time.monotonic()):
                        yield _picture(frame, reformatter)
    except (av.HTTPUnauthorizedError, av.HTTPForbiddenError):  # RTSP's too
        raise WrongPassword(
            "{name} refuses the connection: its user name or password is probably wrong",
            code="camera_password",
            name=public_name(url),
        ) from None
    except (av.FFmpegError, IndexError, OSError, ValueError):
        return  # unnamed, since the error quotes the address and any password in it


def _wait_until(moment: float) -> float:
    time.sleep(max(0, moment - time.monotonic()))
    return moment


def _picture(frame: av.VideoFrame, reformatter: VideoReformatter) -> Image:
    picture = fitted(reformatter.reformat(frame, format="bgr24", **_ONE_THREAD).to_ndarray())
    turn = _UPRIGHT.get(frame.rotation % 360)
    return picture if turn is None else cv2.rotate(picture, turn)
