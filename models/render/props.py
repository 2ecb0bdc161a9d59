"""What shares a table with the cards: hands, phones, paper, chips and glasses."""

from random import Random

import cv2
import numpy as np

from models.render.canvas import as_sprite, card_sprite, clouds, placed
from models.render.tables import any_colour
from vision.arrays import Array, Image, Quad

ARM_SIZE = (200, 520)
ARM_LENGTH = 4.2  # in card lengths


def arm(rng: Random, thumb_first: bool = False) -> Image:
    """A hand and sleeve pointing up. With `thumb_first`, as it looks holding cards."""
    width, height = ARM_SIZE
    if thumb_first:
        limbs = [
            ((100, 26), (92, 90), 30),
            ((92, 90), (108, 170), 42),
            ((108, 170), (100, 230), 92),
        ]
        limbs.append(
            ((rng.randint(70, 130), rng.randint(105, 150)), (100, 190), rng.randint(50, 80))
        )
    else:
        limbs = [((100, 150), (100, 185), 100), ((60, 185), (rng.randint(14, 40), 110), 27)]
        for n in range(4):
            tip = (70 + n * 24 + rng.randint(-7, 7), 16 + abs(n - 1) * 12 + rng.randint(0, 25))
            limbs.append(((66 + n * 23, 130), tip, 21))
    limbs.append(((100, 220), (100, height), 72))
    mask = np.zeros((height, width), np.uint8)
    for start, end, thickness in limbs:
        cv2.line(mask, start, end, 255, thickness, cv2.LINE_AA)
    cuff = rng.randint(250, 480)
    cv2.rectangle(mask, (52, cuff), (148, height), 255, cv2.FILLED)
    red = rng.triangular(90, 250, 215)
    green = red * rng.uniform(0.62, 0.8)
    colours = np.full((height, width, 3), (green * rng.uniform(0.72, 0.98), green, red), np.float32)
    if thumb_first:
        nail = (green * 1.05, green * 1.08, red * 1.03)
        cv2.ellipse(colours, (100, 28), (9, 13), 0, 0, 360, nail, cv2.FILLED)
    colours[cuff:] = any_colour(rng)
    depth = np.minimum(cv2.distanceTransform(mask, cv2.DIST_L2, 3) / 14, 1) ** 0.5
    light = 1 - rng.uniform(0.15, 0.5) * (1 - depth) + clouds(ARM_SIZE, (8, 24), rng) * 0.04
    light += clouds(ARM_SIZE, (30, 200), rng) * 0.02
    return as_sprite(cv2.convertScaleAbs(colours * light[..., None]), mask)


def arm_quad(tip: Array, card_length: float, angle: float) -> Quad:
    """Where an arm lies whose fingers end at `tip`, pointing `angle` radians clockwise of up."""
    length = card_length * ARM_LENGTH
    centre = tip + 0.48 * length * np.array([-np.sin(angle), np.cos(angle)])
    return placed(centre, length, angle, ARM_SIZE[0] / ARM_SIZE[1])


def any_prop(rng: Random) -> Image:
    return rng.choice((_phone, _paper, _paper, disc, disc, _napkin, _block))(rng)


def _phone(rng: Random) -> Image:
    body = np.full((160, 80, 3), rng.randint(5, 60), np.uint8)
    if rng.random() < 0.6:
        body[8:-8, 4:-4] = any_colour(rng)
        for _ in range(rng.randint(0, 20)):
            x, y = 8 + 17 * rng.randint(0, 3), 14 + 19 * rng.randint(0, 6)
            body[y : y + 13, x : x + rng.choice((13, 13, 40))] = any_colour(rng)
    return card_sprite(body, 0.12)


def _paper(rng: Random) -> Image:
    ground = rng.choice(((rng.randint(215, 255),) * 3, any_colour(rng)))
    sheet = np.full((160, rng.randint(80, 160), 3), ground, np.uint8)
    for y in range(16, rng.randint(0, 160), rng.randint(10, 30)):
        words = "".join(rng.choices("abcdeghilmnorstu  0123456789", k=rng.randint(3, 18)))
        cv2.putText(sheet, words, (6, y), rng.randint(0, 7), rng.uniform(0.3, 0.7), any_colour(rng))
    return card_sprite(sheet, 0)


def _napkin(rng: Random) -> Image:
    folds = 1 - 0.07 * np.abs(clouds((96, 96), (3, 3), rng))
    colour = rng.choice(((rng.randint(215, 255),) * 3, any_colour(rng)))
    return card_sprite(np.asarray(folds[..., None] * colour, np.uint8), 0.02)


def _block(rng: Random) -> Image:
    """A die, a domino's half or a coaster."""
    ground, ink = rng.sample((any_colour(rng), (rng.randint(200, 250),) * 3), 2)
    block = np.full((96, 96, 3), ground, np.uint8)
    cv2.rectangle(block, (4, 4), (91, 91), ink, rng.randint(1, 12))
    cv2.putText(block, chr(rng.randint(48, 90)), (22, 74), rng.randrange(5), 2.4, ink, 9)
    return card_sprite(block, 0.1)


def disc(rng: Random) -> Image:
    """A chip, coin, plate or glass from above."""
    top = np.full((96, 96, 3), rng.choice((any_colour(rng), (50, 170, 210), (230,) * 3)), np.uint8)
    for _ in range(rng.randint(1, 3)):
        cv2.circle(top, (48, 48), rng.randint(15, 46), any_colour(rng), rng.randint(1, 6))
    if rng.random() < 0.4:
        for start in range(0, 360, 60):
            cv2.ellipse(top, (48, 48), (42, 42), 0, start, start + 20, (235,) * 3, 12)
    return card_sprite(top, 0.5)
