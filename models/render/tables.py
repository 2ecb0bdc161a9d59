"""Table tops made from noise: wood, cloth, checks, stone, prints, lettering and tiles."""

import colorsys
from collections.abc import Callable, Sequence
from random import Random

import cv2
import numpy as np

from models.render.canvas import clouds
from vision.arrays import Array, Image

Size = tuple[int, int]


def any_colour(rng: Random) -> tuple[float, ...]:
    shade = colorsys.hsv_to_rgb(rng.random(), rng.random() ** 1.5, rng.uniform(0.08, 1))
    return tuple(255 * part for part in shade)


def wood(size: Size, rng: Random) -> Array:
    grain = clouds(size, (4, rng.randint(20, 120)), rng) + clouds(size, (16, 300), rng) / 2
    rings = np.sin(clouds(size, (3, 8), rng) * rng.uniform(3, 14))
    red = rng.uniform(60, 220)
    colour = np.array([red * rng.uniform(0.3, 0.6), red * rng.uniform(0.58, 0.8), red])
    return np.asarray((1 + (grain + rings) * rng.uniform(0.03, 0.12))[..., None] * colour)


def cloth(size: Size, rng: Random) -> Array:
    white = (rng.uniform(200, 250),) * 3
    colour = np.array(rng.choice((white, white, (60, 110, 35), any_colour(rng))))
    folds = np.abs(clouds(size, (rng.randint(2, 9), rng.randint(2, 9)), rng)) ** 0.6
    weave = clouds(size, (size[0] // 2, size[1] // 2), rng) * rng.uniform(0, 0.04)
    return np.asarray((1 - folds * rng.uniform(0, 0.18) + weave)[..., None] * colour)


def checks(size: Size, rng: Random) -> Array:
    pitch, duty = 2 ** rng.uniform(2, 6.5), rng.uniform(0.1, 0.6)
    across, down = (np.arange(n) / pitch % 1 < duty for n in size)
    threads = (across * 0.5 + down[:, None] * rng.choice((0, 0.5, 0.5)))[..., None]
    ground = np.array(rng.choice(((235, 235, 235), any_colour(rng))))
    return np.asarray(ground * (1 - threads) + np.array(any_colour(rng)) * threads)


def stone(size: Size, rng: Random) -> Array:
    grains = sum(clouds(size, (n, n), rng) for n in rng.sample((8, 20, 50, 90, 150, 220), 3))
    mix = np.clip(0.5 + np.asarray(grains) * rng.uniform(0.1, 0.5), 0, 1)[..., None]
    return np.asarray(np.array(any_colour(rng)) * mix + rng.uniform(0, 255) * (1 - mix))


def printed(size: Size, rng: Random) -> Array:
    cells = rng.randint(4, 30)
    bands = (clouds(size, (cells, cells), rng) * rng.uniform(0.6, 3) + 50).astype(int)
    palette = np.array([any_colour(rng) for _ in range(rng.randint(2, 5))])
    return np.asarray(palette[bands % len(palette)])


def tiles(size: Size, rng: Random) -> Array:
    top = np.full((size[1], size[0], 3), any_colour(rng), np.uint8)
    width, height, joint = rng.randint(14, 90), rng.randint(14, 90), rng.randint(1, 5)
    colour, lettered = np.array(any_colour(rng)), rng.random() < 0.5
    for y in range(0, size[1], height):
        for x in range(-rng.choice((0, width // 2)), size[0], width):
            shade = (colour * rng.uniform(0.8, 1.1)).tolist()
            cv2.rectangle(top, (x, y), (x + width - joint, y + height - joint), shade, cv2.FILLED)
            if lettered:
                cv2.putText(top, chr(rng.randint(48, 90)), (x + 3, y + 12), 0, 0.4, (220,) * 3)
    return top


def boards(size: Size, rng: Random) -> Array:
    """Pale woods have the colour of skin, and narrow boards the shape of fingers."""
    top, (length, width) = wood(size, rng), (rng.randint(40, 400), rng.randint(5, 70))
    top += (255 - top) * rng.uniform(0, 0.5)
    spread = rng.uniform(0.02, 0.18)
    for y in range(0, size[1], width):
        for x in range(-rng.randrange(length), size[0], length):
            top[y : y + width, max(0, x) : x + length] *= rng.gauss(0.95, spread)
    return top


def oilcloth(size: Size, rng: Random) -> Array:
    """A motif of fruit or flowers, repeated: on a pale ground it is much like a card's pips."""
    pitch = rng.randint(28, 190)
    pale = tuple(rng.uniform(195, 250) - n * rng.uniform(0, 22) for n in (2, 1, 0))
    motif = np.full((pitch, pitch, 3), rng.choice((pale, pale, any_colour(rng))), np.uint8)
    inks = [colorsys.hsv_to_rgb(rng.random(), 0.85, rng.uniform(110, 240)) for _ in range(3)]
    for _ in range(rng.randint(2, 16)):
        centre = [round(pitch * rng.uniform(0.15, 0.85)) for _ in range(2)]
        axes, turn = [1 + round(pitch * rng.uniform(0.02, 0.14)) for _ in range(2)], rng.random()
        cv2.ellipse(motif, centre, axes, 180 * turn, 0, 360, rng.choice(inks), -1, cv2.LINE_AA)
        if rng.random() < 0.4:
            cv2.ellipse(motif, centre, axes, 180 * turn, 0, 360, (40, 50, 40), 1, cv2.LINE_AA)
    rows = np.vstack([motif, np.roll(motif, rng.choice((0, pitch // 2)), axis=1)])
    return np.tile(rows, (size[1] // pitch + 1, size[0] // pitch + 1, 1))[: size[1], : size[0]]


def lettered(size: Size, rng: Random) -> Array:
    """A bar's or a casino's mat."""
    top = np.clip(rng.choice((cloth, wood))(size, rng), 0, 255).astype(np.uint8)
    ink = rng.choice((any_colour(rng), (235,) * 3))
    for _ in range(rng.randint(2, 9)):
        words = "".join(rng.choices("ABCDEGHKLMNOPRSTUYacenorst0123456789", k=rng.randint(2, 9)))
        start, scale = (rng.randint(-40, size[0]), rng.randrange(size[1])), rng.uniform(0.4, 3)
        weight = max(1, round(scale * rng.uniform(1, 4)))
        cv2.putText(top, words, start, rng.randrange(5), scale, ink, weight, cv2.LINE_AA)
    return top


def sheet(size: Size, rng: Random) -> Array:
    """Whiter than any card."""
    return np.asarray(
        (rng.uniform(235, 255) + clouds(size, (4, 4), rng) * 3)[..., None] * [1, 1, 1]
    )


PLAIN_TABLES = (wood, wood, cloth, cloth, cloth, checks, stone, printed, tiles)
ALL_TABLES = (*PLAIN_TABLES, boards, boards, oilcloth, oilcloth, lettered, sheet)


def any_table(
    size: Size, rng: Random, kinds: Sequence[Callable[[Size, Random], Array]] = PLAIN_TABLES
) -> Image:
    make = rng.choice(kinds)
    return np.asarray(np.clip(make(size, rng), 0, 255), np.uint8)
