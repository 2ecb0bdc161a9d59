"""Shows what the machine sees."""

from collections.abc import Iterable

import cv2
import numpy as np
from PIL import Image as Pillow
from PIL import ImageDraw, ImageFont

from vision.arrays import Array, Image, Quad
from vision.sighting import SURE, Sighting

_SURE, _DOUBTFUL = (120, 255, 120), (0, 190, 255)

_TINTS = np.array(
    [(0, 0, 0), (120, 255, 120), (255, 130, 40), (60, 60, 255), (0, 200, 230)], np.uint8
)


def tinted(frame: Image, surfaces: Array) -> Image:
    """With a `Surface` for each pixel: faces green, backs blue, hands red and sleeves yellow."""
    mixed = cv2.addWeighted(frame, 0.55, _TINTS[surfaces], 0.45, 0)
    return cv2.copyTo(mixed, surfaces, frame.copy())


def with_arm(frame: Image, path: Array, label: str) -> Image:
    """`path` begins at the fingers. OpenCV's typefaces have only ASCII, so Pillow writes names."""
    picture = Pillow.fromarray(frame)
    draw, size = ImageDraw.Draw(picture), max(8, round(max(frame.shape[:2]) / 50))
    draw.line([tuple(point) for point in path.tolist()], "white", size // 8)
    font = ImageFont.load_default(size)
    draw.text(path[0].tolist(), label, "white", font, stroke_width=2, stroke_fill="black")
    return np.array(picture)


def outlined(frame: Image, cards: Iterable[tuple[Quad, Sighting]]) -> Image:
    picture = frame.copy()
    size = max(frame.shape[:2]) / 1280
    for corners, seen in cards:
        sure = seen.confidence >= SURE
        colour = _SURE if sure else _DOUBTFUL
        cv2.polylines(
            picture, [corners.astype(np.int32)], True, colour, max(1, round(3 * size)), cv2.LINE_AA
        )
        x, y = corners[corners[:, 1].argmin()].astype(int).tolist()
        label = f"{seen.card}{'' if sure else '?'}"
        (width, height), _ = cv2.getTextSize(label, cv2.FONT_HERSHEY_SIMPLEX, 0.8 * size, 2)
        cv2.rectangle(picture, (x - 4, y - height - 10), (x + width + 4, y), colour, cv2.FILLED)
        cv2.putText(
            picture,
            label,
            (x, y - 5),
            cv2.FONT_HERSHEY_SIMPLEX,
            0.8 * size,
            (0, 0, 0),
            2,
            cv2.LINE_AA,
        )
    return picture


def boxed(picture: Image, size: tuple[int, int]) -> Image:
    """In a frame of this size, with black bars if it has another shape."""
    height, width = picture.shape[:2]
    if (width, height) == size:
        return picture
    scale = min(size[0] / width, size[1] / height)
    left, top = (size[0] - scale * width) / 2, (size[1] - scale * height) / 2
    return cv2.warpAffine(picture, np.array([[scale, 0, left], [0, scale, top]]), size)
