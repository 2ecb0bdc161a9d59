"""What age does to a card, and what lamps and cheap cameras do to a picture."""

from random import Random

import cv2
import numpy as np

from models.render.canvas import card_sprite, clouds
from models.render.tables import any_colour
from vision.arrays import Array, Image


def worn(face: Image, rng: Random) -> Image:
    """A sprite of the face, yellowed, faded, stained and creased."""
    height, width = face.shape[:2]
    age = rng.random() ** 2
    paper = np.array([1 - 0.25 * age * rng.random(), 1 - 0.08 * age, 1]) * rng.uniform(0.86, 1)
    fade = rng.uniform(0, 0.25) * age
    face = cv2.transform(face, np.column_stack([np.diag(paper * (1 - fade)), paper * 255 * fade]))
    if age > 0.2:
        stains = cv2.convertScaleAbs(
            np.maximum(clouds((width, height), (7, 10), rng), 0), alpha=18 * age
        )
        face = cv2.subtract(face, cv2.cvtColor(stains, cv2.COLOR_GRAY2BGR))
        for _ in range(rng.randint(0, 2)):
            ends = [(rng.randrange(width), rng.randrange(height)) for _ in range(2)]
            cv2.line(face, ends[0], ends[1], (rng.randint(170, 240),) * 3, 1, cv2.LINE_AA)
    cv2.rectangle(face, (0, 0), (width - 1, height - 1), (paper * rng.uniform(140, 250)).tolist())
    return card_sprite(face, rng.uniform(0.03, 0.09))


def scribble(picture: Image, rng: Random) -> None:
    """Cables, pens, stickers and a camera's own captions."""
    height, width = picture.shape[:2]
    colour = rng.choice((any_colour(rng), tuple(rng.choice((40, 220)) for _ in range(3))))
    for _ in range(rng.randint(1, 3)):
        start, end = ((rng.randint(-30, width), rng.randint(-30, height)) for _ in range(2))
        draw = rng.choice((cv2.line, cv2.rectangle))
        draw(picture, start, end, colour, rng.randint(1, max(1, height // 90)))
        if rng.random() < 0.4:
            tall = max(4, int(height * rng.uniform(0.03, 0.1)))
            cv2.rectangle(
                picture, start, (start[0] + 5 * tall, start[1] - tall), colour, cv2.FILLED
            )
            words = "".join(rng.choices("ABCDEGHNORTU 0123456789", k=6))
            cv2.putText(picture, words, start, 0, tall / 28, (250,) * 3)


def lamp(size: tuple[int, int], rng: Random) -> Array:
    """A gain for each pixel and colour: uneven, tinted light with the odd hard shadow."""
    small = (max(8, size[0] // 4), max(8, size[1] // 4))
    light = 1 + clouds(small, (2, 2), rng) * rng.uniform(0, 0.16)
    if rng.random() < 0.35:
        edge = np.clip(clouds(small, (3, 3), rng) * rng.uniform(2, 14), 0, 1)
        light *= 1 - edge * rng.uniform(0.15, 0.55)
    warmth = rng.triangular(-0.25, 0.55, 0.05)
    tint = np.array([1 - warmth, 1 - warmth * rng.uniform(0.05, 0.55), 1]) * [
        rng.gauss(1, 0.03) for _ in range(3)
    ]
    gain = np.maximum(light, 0.3)[..., None] * tint / tint.max() * rng.triangular(0.35, 1.3, 0.95)
    return cv2.resize(gain.astype(np.float32), size)


def lit(picture: Image, rng: Random) -> Image:
    height, width = picture.shape[:2]
    if rng.random() < 0.25:
        glare: Array = np.zeros((16, 16), np.float32)
        glare[rng.randrange(16), rng.randrange(16)] = 1
        glare = cv2.GaussianBlur(glare, (0, 0), rng.uniform(1, 4), sigmaY=rng.uniform(1, 4))
        glare = cv2.resize(glare * (rng.uniform(50, 190) / glare.max()), (width, height))
        veil = cv2.cvtColor(255 - cv2.convertScaleAbs(glare), cv2.COLOR_GRAY2BGR)
        picture = 255 - cv2.multiply(255 - picture, veil, scale=1 / 255)
    picture = cv2.multiply(picture, lamp((width, height), rng), dtype=cv2.CV_8U)
    colourful = 0 if rng.random() < 0.02 else rng.uniform(0.65, 1.3)
    picture = cv2.transform(picture, colourful * np.eye(3) + (1 - colourful) / 3)
    black = rng.triangular(-15, 35, 0)
    curve = black + (255 - black) * np.linspace(0, 1, 256) ** (2 ** rng.uniform(-0.45, 0.55))
    return cv2.LUT(picture, np.clip(curve, 0, 255).astype(np.uint8))


def photographed(picture: Image, rng: Random, harshness: float = 1) -> Image:
    """Blur or sharpening, sensor noise, then JPEG."""
    luck = rng.random()
    if luck < 0.3:
        picture = cv2.GaussianBlur(picture, (0, 0), 0.3 + rng.uniform(0.1, 0.9) * harshness)
    elif luck < 0.4:
        streak = np.zeros((5, 5), np.float32)
        x, y = rng.randint(0, 4), rng.randint(0, 1)
        cv2.line(streak, (x, y), (4 - x, 4 - y), harshness**2)
        streak[2, 2] = 1
        picture = cv2.filter2D(picture, -1, streak / streak.sum())
    elif luck < 0.6:
        picture = cv2.addWeighted(picture, 1.7, cv2.GaussianBlur(picture, (0, 0), 1.2), -0.7, 0)
    noise = np.random.default_rng(rng.getrandbits(32)).integers(0, 256, picture.shape, np.uint8)
    grain = 0.1 * harshness * rng.random() ** 2
    picture = cv2.addWeighted(picture, 1, noise, grain, -127.5 * grain)
    return compressed(picture, rng.randint(35, 95)) if rng.random() < 0.6 else picture


def compressed(picture: Image, quality: int) -> Image:
    jpeg = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, quality])[1]
    return np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR))
