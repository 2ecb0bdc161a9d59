"""Printed things that are no card, but have a frame, a pale ground or large letters."""

from pathlib import Path
from random import Random
from string import ascii_lowercase, ascii_uppercase, digits

import numpy as np
from PIL import Image as Pillow
from PIL import ImageDraw, ImageFont

from models.render.canvas import card_sprite
from models.render.tables import any_colour
from vision.arrays import Image

_SIDE = 128


def any_sign(fonts: list[Path], rng: Random) -> Image:
    """A toy block, a coaster, a packet or a label."""
    width = rng.choice((_SIDE, _SIDE, rng.randint(70, _SIDE)))
    pale = tuple(rng.randint(200, 250) - n * rng.randint(0, 25) for n in (2, 1, 0))
    ground, ink = rng.choice((pale, pale, _ink(rng))), _ink(rng)
    sheet = Pillow.new("RGB", (width, _SIDE), ground)
    draw = ImageDraw.Draw(sheet)
    if rng.random() < 0.7:
        inset = rng.randint(0, 10)
        draw.rectangle((inset, inset, width - inset, _SIDE - inset), None, ink, rng.randint(2, 14))
    if rng.random() < 0.6:
        typeface = ImageFont.truetype(rng.choice(fonts), rng.randint(60, 120))
        letter, stroke = rng.choice(ascii_uppercase + digits), rng.randint(0, 4)
        draw.text((width / 2, _SIDE / 2), letter, ink, typeface, "mm", stroke_width=stroke)
    else:
        for y in range(rng.randint(10, 40), _SIDE, size := rng.randint(12, 44)):
            word = "".join(rng.choices(rng.choice((ascii_uppercase, ascii_lowercase)), k=7))
            typeface = ImageFont.truetype(rng.choice(fonts), size)
            draw.text((width / 2, y), word, rng.choice((ink, _ink(rng))), typeface, "mm")
    return card_sprite(np.array(sheet.rotate(rng.choice((0, 90)), expand=True)), rng.random() / 8)


def _ink(rng: Random) -> tuple[int, ...]:
    return tuple(round(part) for part in any_colour(rng))
