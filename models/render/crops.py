"""Crops for the reader: one card as the locator would frame it, or something that is no card."""

from dataclasses import dataclass, replace
from math import pi
from random import Random

import cv2
import numpy as np

from models.render import optics
from models.render.art import FACE_SIZE, resized
from models.render.canvas import Canvas, homography, outline, placed, projected
from models.render.scenes import lay_hand, lay_thing, lay_thumb
from models.render.wardrobe import Piece, Wardrobe
from referee.cards import Card
from vision.arrays import Array, Image, Quad
from vision.weights import CROP_QUAD, CROP_SIZE, Kind

_ZOOM = 1.5  # drawn larger and shrunk, as a camera would
ZOOMED_SIZE = (int(CROP_SIZE[0] * _ZOOM), int(CROP_SIZE[1] * _ZOOM))
_FRAMED = CROP_QUAD * _ZOOM
_LENGTH = float(_FRAMED[3, 1] - _FRAMED[0, 1])
_TARGET = 1
_LEAST_SHOWING = 0.22


@dataclass(frozen=True)
class Crop:
    picture: Image
    kind: Kind
    card: Card | None = None
    quad: Quad | None = None
    showing: Array | None = None  # where the card is not covered
    numerals: list[Array] | None = None  # the centres of those that show

    def half_turned(self) -> "Crop":
        far = np.array(CROP_SIZE, np.float32) - 1
        return replace(
            self,
            picture=self.picture[::-1, ::-1],
            quad=None if self.quad is None else np.roll(far - self.quad, 2, axis=0),
            showing=None if self.showing is None else self.showing[::-1, ::-1],
            numerals=self.numerals and [far - centre for centre in self.numerals],
        )


def any_crop(wardrobe: Wardrobe) -> Crop:
    luck = wardrobe.rng.random()
    if luck < 0.09 and wardrobe.decoys:
        return Crop(developed(_decoy(wardrobe), wardrobe.rng), Kind.OTHER)
    if luck < 0.25:
        return Crop(developed(_no_card(wardrobe), wardrobe.rng), Kind.OTHER)
    return card_crop(wardrobe, wardrobe.piece(fresh=0.5))


def card_crop(wardrobe: Wardrobe, piece: Piece) -> Crop:
    rng = wardrobe.rng
    quad = misframed(rng)
    upright = np.roll(quad, rng.choice((0, 2)), axis=0)
    beneath = Canvas(wardrobe.background(ZOOMED_SIZE)[0])
    shadow, lift = rng.uniform(0.05, 0.55), (rng.gauss(0, 2.5), rng.gauss(0, 2.5))
    if rng.random() < 0.2:
        lay_hand(
            beneath,
            rng.choice(wardrobe.arms),
            quad[rng.randrange(4)],
            _LENGTH,
            rng.uniform(0, 2 * pi),
        )
    for _ in range(rng.choice((0, 0, 1, 2))):
        beneath.lay(wardrobe.piece().sprite, _neighbour(quad, rng), shadow=shadow, lift=lift)
    for _ in range(rng.choices((0, 1, 2), (78, 14, 8))[0]):  # the top of a pile
        spot = quad.mean(axis=0) + (rng.gauss(0, 15), rng.gauss(0, 15))
        beneath.lay(wardrobe.piece().sprite, placed(spot, _LENGTH, rng.gauss(0, 0.7)), lift=lift)
    mirrored = rng.random() < 0.4  # as some webcams show things
    if mirrored:
        upright = upright[[1, 0, 3, 2]]
    while True:
        canvas = Canvas(beneath.picture)
        canvas.lay(piece.sprite, upright, _TARGET, shadow, lift)
        for _ in range(rng.choices((0, 1, 2), (58, 36, 6))[0]):
            cover = wardrobe.back() if rng.random() < 0.15 else wardrobe.piece().sprite
            canvas.lay(cover, _neighbour(quad, rng), shadow=shadow, lift=lift)
        if rng.random() < 0.07:
            canvas.lay(wardrobe.back(), _stock(quad, rng), shadow=shadow, lift=lift)
        if rng.random() < 0.4:
            lay_thumb(
                canvas, rng.choice(wardrobe.thumbs), np.roll(quad, rng.choice((0, 2)), axis=0), rng
            )
        if rng.random() < 0.06:
            lay_thing(canvas, wardrobe.thing(), rng.uniform(40, 110), rng)
        if cv2.countNonZero(canvas.owners) > _LEAST_SHOWING * cv2.contourArea(quad):
            break
    if rng.random() < 0.15:
        optics.scribble(canvas.picture, rng)
    numerals = None
    if piece.numeral:
        both = np.array([piece.numeral, np.subtract(FACE_SIZE, piece.numeral)])
        centres = projected(both, homography(outline(*FACE_SIZE), upright))
        numerals = [centre / _ZOOM for centre in centres if _shows(canvas, centre)]
    picture = developed(canvas.picture, rng)
    return Crop(picture, piece.kind, piece.card, quad / _ZOOM, canvas.owners, numerals)


def _shows(canvas: Canvas, point: Array) -> bool:
    x, y = point.astype(int)
    return bool(
        4 <= x < ZOOMED_SIZE[0] - 4
        and 4 <= y < ZOOMED_SIZE[1] - 4
        and canvas.owners[y - 4 : y + 4, x - 4 : x + 4].all()
    )


def misframed(rng: Random) -> Quad:
    """Mostly close, as after one correction; sometimes as far off as a first guess."""
    error = rng.choice((0.3, 0.5, 1, 1.6))
    centre = _FRAMED.mean(axis=0) + (rng.gauss(0, 5 * error), rng.gauss(0, 6 * error))
    length = _LENGTH * (1 + rng.gauss(0, 0.045 * error))
    quad = placed(
        centre, length, rng.gauss(0, 0.06 * error), 0.657 * (1 + rng.gauss(0, 0.05 * error))
    )
    return quad + np.array(
        [[rng.gauss(0, 3 * error) for _ in range(2)] for _ in range(4)], np.float32
    )


def _neighbour(quad: Quad, rng: Random) -> Quad:
    """Another card, fanned from either end of this one or thrown near it."""
    centre, luck = quad.mean(axis=0), rng.random()
    if luck < 0.12:  # squared up, as the stock lies across a turn-up or a row overlaps
        along = (rng.gauss(0, 8), _LENGTH * rng.uniform(0.25, 0.65) * rng.choice((1, -1)))
        return placed(centre + along, _LENGTH, rng.choice((0, pi / 2)) + rng.gauss(0, 0.1))
    if luck < 0.58:
        angle, radius = (
            rng.uniform(0.22, 0.8) * rng.choice((1, -1)),
            _LENGTH * rng.uniform(0.4, 0.9),
        )
        swing = radius * np.array([np.sin(angle), 1 - np.cos(angle)]) * rng.choice((1, -1))
        return placed(centre + swing, _LENGTH, angle + rng.choice((0, pi)))
    heading, distance = rng.uniform(0, 2 * pi), _LENGTH * rng.uniform(0.28, 0.8)
    angle = rng.choice((rng.gauss(0, 0.1), rng.uniform(0, pi), rng.uniform(0, pi))) + rng.choice(
        (0, pi)
    )
    return placed(centre + distance * np.array([np.cos(heading), np.sin(heading)]), _LENGTH, angle)


def _stock(quad: Quad, rng: Random) -> Quad:
    """Across one end of a turn-up."""
    along = _LENGTH * rng.uniform(0.25, 0.6) * rng.choice((1, -1))
    return placed(quad.mean(axis=0) + (rng.gauss(0, 12), along), _LENGTH, rng.gauss(pi / 2, 0.2))


def _decoy(wardrobe: Wardrobe) -> Image:
    picture, quad = wardrobe.rng.choice(wardrobe.decoys)
    corners = wardrobe.rng.choice(([0, 1, 2, 3], [2, 3, 0, 1], [1, 0, 3, 2], [3, 2, 1, 0]))
    view = homography(quad[corners], misframed(wardrobe.rng))
    return cv2.warpPerspective(picture, view, ZOOMED_SIZE, borderMode=cv2.BORDER_REFLECT)


def _no_card(wardrobe: Wardrobe) -> Image:
    """Clutter, or cards framed so badly that no one of them is meant."""
    rng = wardrobe.rng
    canvas = Canvas(wardrobe.background(ZOOMED_SIZE, rng.choice((1, 1, 0.5)))[0])
    centre, luck = _FRAMED.mean(axis=0), rng.random()

    def lay(sprite: Image, aside: tuple[float, float], scale: float, angle: float) -> None:
        canvas.lay(sprite, placed(centre + _LENGTH * np.array(aside), _LENGTH * scale, angle))

    if luck < 0.2:
        canvas.lay(rng.choice((wardrobe.thing, wardrobe.sign))(), misframed(rng))
    elif luck < 0.3:  # lettering
        angle = rng.choice((0, pi / 2, pi)) + rng.gauss(0, 0.2)
        lay(wardrobe.sign(), (rng.gauss(0, 0.2), rng.gauss(0, 0.2)), rng.uniform(1.3, 4), angle)
    elif luck < 0.48:  # one card or a fan, framed across its length
        for n in rng.choice(((0,), (-0.5, 0.5), (-1, 0, 1))):
            angle = rng.choice((pi, -pi)) / 2 + 0.25 * n + rng.gauss(0, 0.15)
            lay(wardrobe.piece().sprite, (rng.gauss(0, 0.1), 0.3 * n), rng.uniform(0.8, 1.3), angle)
    elif luck < 0.6:  # one end of a card, framed as if it were a whole one
        aside = rng.choice((-1, 1)) * rng.uniform(0.2, 0.5), 0.0
        lay(wardrobe.piece().sprite, aside, rng.uniform(1.35, 1.7), rng.choice((pi, -pi)) / 2)
    elif luck < 0.74:  # whatever is beside a card
        way = rng.uniform(0, 2 * pi)
        aside = 0.55 * np.cos(way), 0.7 * np.sin(way)
        lay(wardrobe.piece().sprite, aside, rng.uniform(0.6, 1.2), rng.uniform(0, 2 * pi))
    elif luck < 0.92:
        scale = rng.choice((rng.uniform(0.35, 0.6), rng.uniform(1.45, 2.4), rng.uniform(1.45, 2)))
        for _ in range(rng.randint(1, 3)):
            aside = rng.gauss(0, 0.2), rng.gauss(0, 0.26)
            lay(wardrobe.piece().sprite, aside, scale, rng.uniform(0, 2 * pi))
    if rng.random() < 0.3:
        lay_hand(
            canvas,
            rng.choice(wardrobe.arms),
            centre + (0, rng.gauss(0, 60)),
            _LENGTH,
            rng.uniform(0, 2 * pi),
        )
    return canvas.picture


def developed(picture: Image, rng: Random) -> Image:
    """Lit and photographed at some real size, then brought to the reader's."""
    scale = rng.choice((1, 1, rng.uniform(0.55, 1), rng.uniform(0.36, 0.7), rng.uniform(0.25, 0.6)))
    across, down = rng.sample((1, rng.triangular(0.35, 1, 1)), 2)  # a tilted camera foreshortens
    size = (round(ZOOMED_SIZE[0] * scale * across), round(ZOOMED_SIZE[1] * scale * down))
    seen = optics.photographed(optics.lit(resized(picture, size), rng), rng, min(1, 1.2 * scale))
    if size[0] < CROP_SIZE[0]:  # small cards are enlarged as `straightened` does it
        return cv2.resize(seen, CROP_SIZE)
    return resized(seen, CROP_SIZE)
