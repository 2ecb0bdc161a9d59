"""French-suited pip cards in many printings, so that the reader learns to turn them down."""

from functools import cache
from pathlib import Path
from random import Random

import numpy as np
from PIL import Image as Pillow
from PIL import ImageDraw, ImageFont

from models.render.art import FACE_SIZE
from models.render.layouts import pip_places
from referee.cards import Card, Suit
from vision.arrays import Image


@cache
def _typeface(path: Path, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(path, size)


def french_card(fonts: list[Path], rng: Random) -> Image:
    with_suits = [path for path in fonts if path.name.startswith(("DejaVu", "FreeSerif."))]
    font, rank, suit = rng.choice(with_suits), rng.randint(1, 9), rng.choice("♠♣♥♦")
    ink = (
        (rng.randint(0, 50),) * 3
        if suit in "♠♣"
        else (rng.randint(10, 60), rng.randint(10, 60), rng.randint(170, 240))
    )
    sheet = Pillow.new("RGB", FACE_SIZE, "white")
    size = rng.randint(22, 36)
    for _ in range(2):
        draw = ImageDraw.Draw(sheet)
        draw.text((16, 22), str(rank) if rank > 1 else "A", ink, _typeface(font, size), "mm")
        draw.text((16, 20 + size), suit, ink, _typeface(font, size - 4), "mm")
        sheet = sheet.rotate(180)
    places = (
        [place[:2] for place in pip_places(Card(rank, Suit.OROS), rng)]
        if rank > 1
        else [(0.5, 0.5)]
    )
    pip = _typeface(font, rng.randint(38, 60) if rank > 1 else rng.randint(50, 130))
    for x, y in places:
        ImageDraw.Draw(sheet).text((24 + 112 * x, 20 + 208 * y), suit, ink, pip, "mm")
    return np.array(sheet)
