"""Photographs of one given deck, for measuring and for trying out deck learning."""

from collections.abc import Mapping
from math import ceil, pi, radians
from random import Random

from models.render import optics
from models.render.canvas import Canvas, placed, projected, tilted_view
from referee.cards import Card
from vision.arrays import Image, Quad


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
    canvas, rows = Canvas(table), ceil(len(sprites) / columns)
    view = tilted_view(
        (width, height), radians(rng.uniform(0, most_tilt)), rng.uniform(0, 2 * pi), 2.0 * width
    )
    quads = {}
    for place, (card, sprite) in enumerate(sprites.items()):
        x, y = place % columns - (columns - 1) / 2, place // columns - (rows - 1) / 2
        centre = (width / 2 + spacing * length * x, height / 2 + spacing * length * y)
        quads[card] = projected(placed(centre, length, rng.uniform(0, 2 * pi)), view)
        canvas.lay(sprite, quads[card], shadow=rng.uniform(0.1, 0.5))
    return optics.photographed(optics.lit(canvas.picture, rng), rng, min(1, length / 200)), quads
