"""Still scenes for the locator: loose cards, piles, rows and fans held in a hand."""

from dataclasses import dataclass
from math import cos, pi, radians, sin
from random import Random

import numpy as np

from models.render import optics, props
from models.render.canvas import Canvas, placed, projected, tilted_view
from models.render.wardrobe import Wardrobe
from vision.arrays import Array, Image, Quad

CARD_LENGTHS = (26, 135)  # pixels; recognition resizes pictures so that cards fall in this range


@dataclass(frozen=True)
class Scene:
    picture: Image
    quads: list[Quad]
    owners: Array  # 1 + the index of the card that shows at each pixel
    unlabelled: Array  # where the background has real cards of its own

    def half_turned(self) -> "Scene":
        far = np.array(self.owners.shape[::-1], np.float32) - 1
        picture, owners, unlabelled = (
            layer[::-1, ::-1] for layer in (self.picture, self.owners, self.unlabelled)
        )
        return Scene(picture, [far - quad for quad in self.quads], owners, unlabelled)

    def mirrored(self) -> "Scene":
        """About the diagonal. Its outlines still run clockwise."""
        picture, owners, unlabelled = (
            layer.swapaxes(0, 1).copy() for layer in (self.picture, self.owners, self.unlabelled)
        )
        return Scene(picture, [quad[[1, 0, 3, 2], ::-1] for quad in self.quads], owners, unlabelled)


def any_scene(wardrobe: Wardrobe, side: int) -> Scene:
    rng = wardrobe.rng
    background, real_cards = wardrobe.background((side, side))
    canvas = Canvas(background)
    length = CARD_LENGTHS[0] * (CARD_LENGTHS[1] / CARD_LENGTHS[0]) ** rng.betavariate(1.4, 1.3)
    if rng.random() < 0.13:  # too near: it must say so, not find small cards within a large one
        length = CARD_LENGTHS[1] * rng.uniform(1, 3)
    tilt = radians(rng.triangular(0, 72, 10))
    view = tilted_view((side, side), tilt, rng.uniform(0, 2 * pi), side * rng.uniform(2.2, 6))
    if rng.random() < 0.15:  # pictures and streams get squashed to fit
        view = np.diag([*rng.sample((1.12, rng.uniform(0.7, 1)), 2), 1]) @ view
    shadow, lift = rng.uniform(0.05, 0.55), (rng.gauss(0, length / 70), rng.gauss(0, length / 70))
    for _ in range(rng.randint(0, 5)):
        lay_thing(canvas, wardrobe.thing(), length * rng.uniform(0.4, 2), rng)
    quads: list[Quad] = []
    for _ in range(rng.randint(1, max(1, round(1.7 * side / length)))):
        centre = np.array([rng.uniform(0.1, 0.9) * side for _ in range(2)])
        arrange = rng.choice((_single, _pile, _pile, _square_pile, _row, _fan, _fan, _stock))
        group = [projected(quad, view) for quad in arrange(centre, length, rng)]
        held = arrange in (_fan, _single) and rng.random() < 0.6
        if held:
            lay_hand(
                canvas,
                rng.choice(wardrobe.arms),
                group[0].mean(axis=0),
                length,
                rng.uniform(0, 2 * pi),
            )
        for place, quad in enumerate(group):
            quads.append(quad)
            sprite = wardrobe.back() if arrange is _stock and place else wardrobe.piece(0.04).sprite
            canvas.lay(sprite, quad, len(quads), shadow, lift)
        if held:
            lay_thumb(canvas, rng.choice(wardrobe.thumbs), group[-1], rng)
    if rng.random() < 0.25:
        tip = np.array([rng.uniform(0, side) for _ in range(2)])
        lay_hand(canvas, rng.choice(wardrobe.arms), tip, length, rng.uniform(0, 2 * pi))
    if rng.random() < 0.2:
        lay_thing(canvas, wardrobe.thing(), length * rng.uniform(0.2, 0.7), rng)
    if rng.random() < 0.15:
        optics.scribble(canvas.picture, rng)
    picture = optics.photographed(optics.lit(canvas.picture, rng), rng, 0.6)
    scene = Scene(picture, quads, canvas.owners, real_cards > 0)
    return scene.mirrored() if rng.random() < 0.4 else scene


def lay_thing(canvas: Canvas, sprite: Image, length: float, rng: Random) -> None:
    height, width = canvas.owners.shape
    centre = (rng.uniform(0, width), rng.uniform(0, height))
    canvas.lay(
        sprite, placed(centre, length, rng.uniform(0, 2 * pi), sprite.shape[1] / sprite.shape[0])
    )


def lay_hand(canvas: Canvas, arm: Image, tip: Array, card_length: float, angle: float) -> None:
    canvas.lay(
        arm, props.arm_quad(tip, card_length, angle), lift=(card_length / 40, card_length / 30)
    )


def lay_thumb(canvas: Canvas, thumb: Image, quad: Quad, rng: Random) -> None:
    """A thumb that comes over the card's lower end."""
    down = quad[3] - quad[0]
    tip = quad[0] + (quad[1] - quad[0]) * rng.uniform(0.15, 0.85) + down * rng.uniform(0.38, 0.95)
    angle = float(np.arctan2(-down[0], down[1])) + rng.uniform(-1.8, 1.8)
    lay_hand(canvas, thumb, tip, float(np.linalg.norm(down)) * rng.uniform(0.9, 1.45), angle)


def _single(centre: Array, length: float, rng: Random) -> list[Quad]:
    return [placed(centre, length, rng.uniform(0, 2 * pi), rng.uniform(0.58, 0.72))]


def _pile(centre: Array, length: float, rng: Random) -> list[Quad]:
    spread = length * rng.uniform(0.08, 0.5)
    spots = [
        centre + (rng.gauss(0, spread), rng.gauss(0, spread)) for _ in range(rng.randint(2, 6))
    ]
    return [placed(spot, length, rng.uniform(0, 2 * pi)) for spot in spots]


def _square_pile(centre: Array, length: float, rng: Random) -> list[Quad]:
    angle, spread = rng.uniform(0, 2 * pi), length * rng.uniform(0.03, 0.15)
    spots = [
        centre + (rng.gauss(0, spread), rng.gauss(0, spread)) for _ in range(rng.randint(2, 5))
    ]
    return [placed(spot, length, rng.gauss(angle, 0.12)) for spot in spots]


def _stock(centre: Array, length: float, rng: Random) -> list[Quad]:
    """A turn-up, and the stock across one end of it."""
    angle = rng.uniform(0, 2 * pi)
    end = centre + length * rng.uniform(0.25, 0.65) * np.array([sin(angle), -cos(angle)])
    across = angle + rng.choice((0, pi / 2, pi / 2)) + rng.gauss(0, 0.25)
    stock = [placed(end + 0.025 * length * n, length, across) for n in range(rng.randint(1, 3))]
    return [placed(centre, length, angle), *stock]


def _row(centre: Array, length: float, rng: Random) -> list[Quad]:
    angle, endwise = rng.uniform(0, 2 * pi), rng.random() < 0.25
    along = angle + pi / 2 * endwise + rng.gauss(0, 0.15)
    step = (
        np.array([cos(along), sin(along)])
        * length
        * rng.uniform(0.25, 0.8)
        * (1.5 if endwise else 1)
    )
    return [
        placed(centre + step * (n - 1), length, angle + rng.gauss(0, 0.07))
        for n in range(rng.randint(2, 4))
    ]


def _fan(centre: Array, length: float, rng: Random) -> list[Quad]:
    first, step = rng.uniform(0, 2 * pi), rng.uniform(0.2, 0.65) * rng.choice((1, 1, -1))
    radius = length * rng.uniform(0.35, 0.8)
    pivot = centre - radius * np.array([sin(first), -cos(first)])
    angles = [first + step * n + rng.gauss(0, 0.05) for n in range(rng.choice((2, 2, 3, 3, 4)))]
    return [placed(pivot + radius * np.array([sin(a), -cos(a)]), length, a) for a in angles]
