"""Photographs of one given deck, for measuring and for trying out deck learning."""

from collections.abc import Mapping, Sequence
from math import ceil, pi, radians
from random import Random

from models.render import optics
from models.render.canvas import Canvas, placed, projected, tilted_view
from referee.cards import SHOP_DECK, Card, Suit
from vision.arrays import Array, Image, Quad


def spread(
    sprites: Mapping[Card, Image],
    table: Image,
    rng: Random,
    columns: int,
    length: float,
    most_tilt: float,
    spacing: float = 1.2,
) -> tuple[Image, dict[Card, Quad]]:
    """The cards in rows, each at any angle, in a photograph the size of `table`."""
    height, width = table.shape[:2]
    view, rows = _view(table, rng, most_tilt), ceil(len(sprites) / columns)
    canvas, quads = Canvas(table), {}
    for place, (card, sprite) in enumerate(sprites.items()):
        x, y = place % columns - (columns - 1) / 2, place // columns - (rows - 1) / 2
        centre = (width / 2 + spacing * length * x, height / 2 + spacing * length * y)
        quads[card] = projected(placed(centre, length, rng.uniform(0, 2 * pi)), view)
        canvas.lay(sprite, quads[card], shadow=rng.uniform(0.1, 0.5))
    return _photographed(canvas, rng, length), quads


def rows_of(sprites: Mapping[Card, Image]) -> list[list[Image | None]]:
    """The forty, by suit and from the 1 to the 12."""
    forty = [card for card in SHOP_DECK if not card.foreign]
    return [[sprites.get(card) for card in forty if card.suit is suit] for suit in Suit]


def laid_out(
    rows: Sequence[Sequence[Image | None]], table: Image, rng: Random, most_tilt: float = 25
) -> Image:
    """Side by side and either way up, as neatly as a person would. None leaves a gap."""
    height, width = table.shape[:2]
    view, canvas, columns = _view(table, rng, most_tilt), Canvas(table), max(map(len, rows))
    across, down = rng.uniform(0.74, 0.86), rng.uniform(1.1, 1.25)
    length = rng.uniform(0.7, 0.8) * width / columns / across
    for y, row in enumerate(rows):
        for x, sprite in enumerate(row):
            spot = complex(across * (x - (columns - 1) / 2), down * (y - (len(rows) - 1) / 2))
            spot = length * (spot + complex(rng.gauss(0, 0.02), rng.gauss(0, 0.04)))
            angle = rng.gauss(0, 0.05) + pi * (rng.random() < 0.2)
            quad = placed((width / 2 + spot.real, height / 2 + spot.imag), length, angle)
            if sprite is not None:
                canvas.lay(sprite, projected(quad, view), shadow=rng.uniform(0.1, 0.5))
    return _photographed(canvas, rng, length)


def _view(table: Image, rng: Random, most_tilt: float) -> Array:
    height, width = table.shape[:2]
    tilt = radians(rng.uniform(0, most_tilt))
    return tilted_view((width, height), tilt, rng.uniform(0, 2 * pi), 2.0 * width)


def _photographed(canvas: Canvas, rng: Random, length: float) -> Image:
    return optics.photographed(optics.lit(canvas.picture, rng), rng, min(1, length / 200))
