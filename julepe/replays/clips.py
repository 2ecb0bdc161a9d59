"""A short video of some plays, in the form that every phone's chat programs take."""

import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from julepe.replays.reel import Still
from vision.arrays import Image
from vision.capture.pictures import open_picture

WIDTH, TITLE_HEIGHT, FILM_HEIGHT = 960, 208, 544  # H.264 codes squares of 16 pixels
RATE = 10
RESTING_S = 1.5  # on the last still of a scene
TITLE_ALONE_S = 3.0
MOST_TITLE_PIXELS = 4_000_000
_OUTLINES = ((9, (0, 0, 0)), (5, (63, 210, 255)))


class Scene(NamedTuple):
    card: str  # the id of the entry whose card is outlined
    stills: Sequence[Still]


def encoded(scenes: Sequence[Scene], titles: bytes) -> bytes:
    """The page draws the `titles`, since it has the words, and fonts for any name."""
    import av  # a second FFmpeg, which a table can do without until it shares a video

    size = WIDTH, TITLE_HEIGHT * len(scenes)
    strips = np.split(cv2.resize(open_picture(titles, MOST_TITLE_PIXELS), size), len(scenes))
    height = TITLE_HEIGHT + FILM_HEIGHT * any(scene.stills for scene in scenes)
    with tempfile.TemporaryDirectory() as folder:  # moving the index to the front takes a file
        path = Path(folder) / "clip.mp4"
        with av.open(str(path), "w", options={"movflags": "faststart"}) as video:
            stream = video.add_stream("h264", RATE, {"profile": "baseline", "preset": "veryfast"})
            stream.width, stream.height, stream.pix_fmt = WIDTH, height, "yuv420p"
            for scene, title in zip(scenes, strips, strict=True):
                for film in _frames(scene):
                    picture = np.vstack([title, film])[:height].astype(np.uint8)
                    video.mux(stream.encode(av.VideoFrame.from_ndarray(picture, "bgr24")))
            video.mux(stream.encode())
        return path.read_bytes()


def _frames(scene: Scene) -> Iterator[Image]:
    """At an even rate, which stills are not."""
    if not (stills := scene.stills):
        yield from [_blank()] * round(TITLE_ALONE_S * RATE)
        return
    ends = [*(still.time for still in stills[1:]), stills[-1].time + RESTING_S]
    for still, end in zip(stills, ends, strict=True):
        if count := round(end * RATE) - round(still.time * RATE):
            yield from [_outlined(still, scene.card)] * count


def _outlined(still: Still, card: str) -> Image:
    picture, frame = np.array(open_picture(still.picture)), _blank()
    for thickness, colour in _OUTLINES if card in still.cards else ():
        corners = np.array([still.cards[card].corners], np.int32)
        cv2.polylines(picture, list(corners), True, colour, thickness, cv2.LINE_AA)
    scale = min(WIDTH / picture.shape[1], FILM_HEIGHT / picture.shape[0])
    width, height = int(picture.shape[1] * scale), int(picture.shape[0] * scale)
    left, top = (WIDTH - width) // 2, (FILM_HEIGHT - height) // 2
    frame[top : top + height, left : left + width] = cv2.resize(picture, (width, height))
    return frame


def _blank() -> Image:
    return np.zeros((FILM_HEIGHT, WIDTH, 3), np.uint8)
