"""Table tops made from noise: wood, cloth, checks, stone, prints and tiles."""

import colorsys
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


def any_table(size: Size, rng: Random) -> Image:
    make = rng.choice((wood, wood, cloth, cloth, cloth, checks, stone, printed, tiles))
    return np.asarray(np.clip(make(size, rng), 0, 255), np.uint8)
