"""What every source gives: timed pictures of a bounded size."""

from collections.abc import Callable, Iterator

from vision.arrays import Image
from vision.cards.locator import shrunk

MAX_FRAME_PIXELS = 9_000_000  # of one that is sent or saved as a picture
MAX_FRAME_SIDE = 1920  # pixels; larger frames are shrunk

Frames = Iterator[tuple[float, Image]]
Wanted = Callable[[float], bool]  # whether the frame of that time is worth making a picture of


def fitted(frame: Image) -> Image:
    scale = MAX_FRAME_SIDE / max(frame.shape[:2])
    height, width = (max(1, round(side * scale)) for side in frame.shape[:2])
    return frame if scale >= 1 else shrunk(frame, (width, height))
