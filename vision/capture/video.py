"""Decodes films and network streams.

With PyAV, because OpenCV squashes every frame into the shape of the first, and cannot tell a
damaged patch from the end.
"""

import os
import re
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
from vision.capture.frames import Frames, Wanted, fitted
from vision.capture.passwords import may_hold_one, public_name
from vision.capture.pictures import Unreadable, WrongPassword

STREAM_TIMEOUT = 5.0  # seconds
USUAL_RATE, MOST_RATE = 30.0, 240  # frames a second
MOST_ERRORS = 1000  # in a row, before the rest of a file is given up
MAX_FILM_PIXELS = 35_000_000  # 8K
# A recording may leave out the frames in which nothing moves. Gaps of these lengths are filled.
STILL_GAP_S, REPEAT_INTERVAL_S = (0.5, 600), 0.1
_BOUNDED = {"max_pixels": str(MAX_FILM_PIXELS)}
_UNTIMED = ("mjpeg", "mpjpeg", "jpeg_pipe")  # containers that say nothing of their rate
# Older Macs have an older PyAV, which knows of no more than one.
_ONE_THREAD: dict[str, Any] = {"threads": 1} if int(av.__version__.split(".")[0]) >= 17 else {}
_UPRIGHT = {90: cv2.ROTATE_90_COUNTERCLOCKWISE, 180: cv2.ROTATE_180, 270: cv2.ROTATE_90_CLOCKWISE}


class Video:
    def __init__(self, path: Path, rate: float | None = None) -> None:
        """`rate` is in frames a second, in place of the times that the film gives."""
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
            container = av.open(str(path.resolve()), options=_BOUNDED, metadata_errors="ignore")
            stream, decoded = container.streams.video[0], self._decoded(container)
            stream.codec_context.thread_count = 1  # more cost CPU, and most films have one slice
            stream.codec_context.options = dict(_BOUNDED)
            self._aspect, self._given_rate = float(stream.sample_aspect_ratio or 1), rate
            self._frames = chain([first := next(decoded)], decoded)
            if stream.codec_context.name == "ansi":  # FFmpeg would show a text file as a film
                raise ValueError
        except (av.FFmpegError, IndexError, StopIteration, ValueError):
            raise Unreadable(
                "{path} is not a video that can be read, of up to {most} megapixels a frame",
                code="not_a_video",
                path=path,
                most=MAX_FILM_PIXELS // 10**6,
            ) from None
        if container.format.name in _UNTIMED and not rate:
            raise Unreadable(
                "{path} does not say how many frames it has a second: give that with --rate",
                code="no_rate",
                path=path,
            )
        stated = float((first.time is not None and stream.average_rate) or stream.guessed_rate or 0)
        self.rate = rate or (stated if 0 < stated <= MOST_RATE else USUAL_RATE)
        self._start = first.time or 0
        self.seconds = stream.frames / rate if rate else _length(container, self._start, self.rate)

    def frames(self, wanted: Wanted = lambda _: True) -> Frames:
        """Frames at times that are not wanted are spared their conversion.

        Through a gap, the last frame is given again as the very same picture.
        """
        reformatter, now, last = VideoReformatter(), -1 / self.rate, None
        for frame in self._frames:
            stamp = 0 if self._given_rate else (frame.time or 0) - self._start
            if last and not self.damaged and STILL_GAP_S[0] < stamp - now < STILL_GAP_S[1]:
                still = _picture(last, reformatter, self._aspect)
                while now + 2 * REPEAT_INTERVAL_S < stamp:
                    if wanted(now := now + REPEAT_INTERVAL_S):
                        yield now, still
            now, last = stamp if stamp > now else now + 1 / self.rate, frame
            if wanted(now):
                yield now, _picture(frame, reformatter, self._aspect)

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


def _length(container: InputContainer, start: float, rate: float) -> float:
    """In seconds from the first frame, as the file states it. Each container has its own way."""
    stream = container.streams.video[0]
    if container.format.name == "avi":  # only its count of frames outlasts being cut short
        return stream.frames / rate - start
    if stream.duration and stream.time_base:
        return float(stream.duration * stream.time_base)
    if end := re.fullmatch(r"(\d+):(\d+):(\d+\.?\d*)", stream.metadata.get("DURATION", "")):
        return 3600 * float(end[1]) + 60 * float(end[2]) + float(end[3]) - start
    whole = (container.duration or 0) / av.time_base
    return whole - start if "matroska" in container.format.name else whole


def stream_frames(url: str, wanted: Wanted = lambda _: True) -> Iterator[Image]:
    """Until the stream fails."""
    reformatter = VideoReformatter()
    try:
        with av.open(
            url,
            options={"rtsp_flags": "prefer_tcp"} | _BOUNDED,
            timeout=STREAM_TIMEOUT,
            metadata_errors="ignore",
        ) as container:
            aspect = float(container.streams.video[0].sample_aspect_ratio or 1)
            for packet in container.demux(video=0):
                try:
                    frames = packet.decode()
                except av.InvalidDataError:
                    continue
                for frame in frames:
                    if isinstance(frame, av.VideoFrame) and wanted(time.monotonic()):
                        yield _picture(frame, reformatter, aspect)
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


def _picture(frame: av.VideoFrame, reformatter: VideoReformatter, aspect: float) -> Image:
    """`aspect` is a pixel's width over its height."""
    picture: Image = reformatter.reformat(frame, format="bgr24", **_ONE_THREAD).to_ndarray()
    if aspect != 1 and 1 / 4 <= aspect <= 4:
        picture = cv2.resize(picture, None, fx=aspect, fy=1)
    picture = fitted(picture)
    turn = _UPRIGHT.get(frame.rotation % 360)
    return picture if turn is None else cv2.rotate(picture, turn)
