"""Training samples cut from a data set of real evenings, as `julepe dataset` writes one."""

import re
from math import pi
from pathlib import Path
from random import Random

import cv2
import numpy as np

from models.render.art import load_picture
from models.render.canvas import homography, projected
from models.render.crops import ZOOMED_SIZE, Crop, developed, misframed
from models.render.scenes import CARD_LENGTHS, Scene
from referee.cards import JOKER, Card
from vision.arrays import Array, Image, Quad
from vision.weights import CROP_SIZE, Kind

_CLASS = re.compile(r"""^\s+(\d+):\s*["']?(\w+)""", re.MULTILINE)
_GREY = (110,) * 3


class Filmed:
    """Its `val` pictures are left alone."""

    def __init__(self, folder: Path, rng: Random) -> None:
        names = dict(_CLASS.findall((folder / "data.yaml").read_text()))
        self._rng, self._cards = rng, {n: Card.parse(name) for n, name in names.items()}
        self._labelled = [
            (path, lines)
            for path in sorted((folder / "images" / "train").glob("*.jpg"))
            if (file := folder / "labels" / "train" / f"{path.stem}.txt").exists()
            and (lines := [line.split() for line in file.read_text().splitlines() if line.strip()])
        ]
        if not self._labelled:
            raise ValueError(f"{folder} has no labelled pictures in images/train")

    def scene(self, side: int) -> Scene:
        rng, (picture, _, quads) = self._rng, self._any()
        quad = rng.choice(quads)
        scale = rng.uniform(*CARD_LENGTHS) / float(np.linalg.norm(quad[3] - quad[0]))
        view = np.eye(3)
        centre = quad.mean(axis=0).tolist()
        view[:2] = cv2.getRotationMatrix2D(centre, np.degrees(rng.uniform(0, 2 * pi)), scale)
        view[:2, 2] += np.array([rng.uniform(0.2, 0.8) * side for _ in range(2)]) - centre
        seen, quads, owners = _warped(picture, quads, view, (side, side))
        return Scene(seen, quads, owners, np.zeros_like(owners))

    def crop(self) -> Crop:
        rng, (picture, cards, quads) = self._rng, self._any()
        place, framed = rng.randrange(len(quads)), misframed(rng)
        view = homography(np.roll(quads[place], rng.choice((0, 2)), axis=0), framed)
        seen, _, owners = _warped(picture, quads, view, ZOOMED_SIZE)
        kind, card = (Kind.JOKER, None) if cards[place] == JOKER else (Kind.FACE, cards[place])
        quad, showing = framed * CROP_SIZE[0] / ZOOMED_SIZE[0], owners == place + 1
        return Crop(developed(seen, rng), kind, card, quad, showing.astype(np.uint8))

    def _any(self) -> tuple[Image, list[Card], list[Quad]]:
        path, lines = self._rng.choice(self._labelled)
        picture = load_picture(path)
        corners = np.array([line[1:9] for line in lines], np.float32).reshape(-1, 4, 2)
        quads = [_upright(quad) for quad in corners * picture.shape[1::-1] - 0.5]
        return picture, [self._cards[line[0]] for line in lines], quads


def _upright(quad: Quad) -> Quad:
    """Clockwise from a short side, however an editor has saved it."""
    quad = quad.astype(np.float32)
    quad = quad if cv2.contourArea(quad, oriented=True) > 0 else quad[::-1]
    wide = np.linalg.norm(quad[1] - quad[0]) > np.linalg.norm(quad[3] - quad[0])
    return np.roll(quad, int(wide), axis=0)


def _warped(
    picture: Image, quads: list[Quad], view: Array, size: tuple[int, int]
) -> tuple[Image, list[Quad], Array]:
    """And which card shows at each pixel: a later label lies on an earlier one."""
    quads, owners = [projected(quad, view) for quad in quads], np.zeros(size[::-1], np.uint8)
    for owner, quad in enumerate(quads, 1):
        cv2.fillConvexPoly(owners, quad.round().astype(np.int32), owner)
    return cv2.warpPerspective(picture, view, size, borderValue=_GREY), quads, owners
