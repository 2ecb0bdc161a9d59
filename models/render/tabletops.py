"""Still scenes for the segmenter: a part of a table in play, as the small picture shows it."""

import cmath
from dataclasses import dataclass, replace
from math import log, nan, pi, radians
from typing import NamedTuple

import cv2
import numpy as np

from models.render import hands, optics
from models.render.arms import Arm, Joints, any_arm, reaching
from models.render.canvas import Canvas, clouds, placed, projected, tilted_view
from models.render.modelled import modelled_hand, relit
from models.render.scenes import lay_thing
from models.render.wardrobe import NEAR_A_FACE, ON_A_FACE, Wardrobe
from vision.arrays import CARD_ASPECT, Array, Image, Quad, axes_of
from vision.privacy import wiped
from vision.weights import SEGMENTER_CARD, Kind, Surface

CARD_LENGTHS = (12, 72)  # pixels
FACE_OR_TABLE = len(Surface)  # the label beside a real card, of which only a box is known
_ARMS_KEPT = 200


class Label(NamedTuple):
    """Of one thing in a scene. What is not known of it, or does not apply, is NaN."""

    surface: int
    way_x: float = nan  # the unit vector along an arm, towards the body
    way_y: float = nan
    held: float = nan
    size: float = nan  # the logarithm of a card's length, against `SEGMENTER_CARD`


@dataclass(frozen=True)
class Tabletop:
    picture: Image
    labels: Array  # a `Label` for each pixel

    def half_turned(self) -> "Tabletop":
        turned = self.labels[::-1, ::-1] * np.array([1, -1, -1, 1, 1], np.float32)
        return Tabletop(self.picture[::-1, ::-1], turned)


class Tabletops:
    def __init__(self, wardrobe: Wardrobe) -> None:
        self._wardrobe, self._rng = wardrobe, wardrobe.rng
        self._modelled = [modelled_hand(self._rng) for _ in range(_ARMS_KEPT)]
        self._arms = [self._new_arm() for _ in range(_ARMS_KEPT)]

    def any(self, side: int) -> Tabletop:
        rng = self._rng
        if rng.random() < 0.3:
            self._arms[rng.randrange(_ARMS_KEPT)] = self._new_arm()
        stage, arms = _Stage(self._wardrobe, side), self._arms
        if rng.random() < 0.15:  # on wood, a hand may differ from the table by its shape alone
            arms = [self._new_arm(stage.like_the_table())]
        stage.clutter()
        cards = rng.random() < 0.85
        for _ in range(rng.randint(1, 2 + round(stage.across)) * cards):
            stage.heap(rng.choice(arms) if rng.random() < 0.15 else None)
        for _ in range(rng.choice((0, 0, 1, 1, 2, 3)) if cards else rng.randint(0, 3)):
            stage.arm(rng.choice(arms), stage.anywhere())
        for _ in range(rng.choice((0, 0, 0, 1, 1, 2)) * cards):
            stage.held_cards(rng.choice(arms))
        if cards and rng.random() < 0.15:
            stage.flying_card()
        if rng.random() < 0.25:
            stage.forearm()
        if rng.random() < 0.1:  # what people hold, or what stands before them
            stage.clutter()
        if rng.random() < 0.3:
            stage.arm_near_the_lens(rng.choice(arms))
        return stage.photographed()

    def _new_arm(self, skin: hands.Colour | None = None) -> Arm:
        rng = self._rng
        hand = self._any_hand()
        if rng.random() < 0.2:  # on the move
            hand = hand._replace(
                sprite=cv2.blur(hand.sprite, (rng.randint(1, 9), rng.randint(3, 25)))
            )
        arm = any_arm(hand, skin or self._any_skin(), rng)
        if rng.random() < 0.5:
            return arm
        return replace(arm, forearm=relit(arm.forearm, rng), sleeve=relit(arm.sleeve, rng))

    def _any_hand(self) -> hands.Hand:
        rng, luck = self._rng, self._rng.random()
        if luck < 0.04:
            return hands.drawn_hand(rng)
        if luck < 0.45:
            if rng.random() < 0.15:
                self._modelled[rng.randrange(_ARMS_KEPT)] = modelled_hand(rng)
            hand = rng.choice(self._modelled)
        else:
            hand = rng.choice(self._wardrobe.hands)
            hand = hand._replace(sprite=relit(hand.sprite, rng)) if luck < 0.8 else hand
        hand = hands.contorted(hand, rng) if rng.random() < 0.4 else hand
        return hand._replace(sprite=cv2.flip(hand.sprite, 1)) if rng.random() < 0.5 else hand

    def _any_skin(self) -> hands.Colour:
        """In the shade, or in daylight beside a lamp, it loses its colour."""
        rng, skin = self._rng, np.array(hands.any_skin(self._rng))
        if rng.random() < 0.2:
            skin = (skin + (skin.mean() - skin) * rng.uniform(0.2, 0.7)) * rng.uniform(0.65, 1.15)
        return skin[0], skin[1], skin[2]


class _Stage:
    """Places are in card lengths from the middle of the picture."""

    def __init__(self, wardrobe: Wardrobe, side: int) -> None:
        rng = self._rng = wardrobe.rng
        self._wardrobe, self._size = wardrobe, (side, side)
        least, most = CARD_LENGTHS
        length = self._length = least * (most / least) ** rng.betavariate(1.8, 1.7)
        self.across = side / length
        tilt = radians(rng.triangular(0, 72, 0))
        lean = tilted_view(self._size, tilt, rng.uniform(0, 2 * pi), length * rng.uniform(14, 30))
        self._view = lean @ np.array([[length, 0, side / 2], [0, length, side / 2], [0, 0, 1]])
        background, real_cards = self._background()
        if rng.random() < 0.15:  # nearly as pale as a card, and in as good a light
            background = cv2.convertScaleAbs(
                background, alpha=(part := rng.uniform(0.1, 0.4)), beta=240 * (1 - part)
            )
            real_cards = np.minimum(real_cards, NEAR_A_FACE)
        self._canvas = Canvas(background)
        self._canvas.owners[:] = real_cards
        self._labels = [Label(Surface.TABLE)] * 3
        self._labels[NEAR_A_FACE], self._labels[ON_A_FACE] = (
            Label(FACE_OR_TABLE),
            Label(Surface.FACE),
        )
        # Brightened paper glows blue under lamps that leave the cloth as it is.
        self._paper = (
            (1, rng.uniform(0.8, 1), rng.uniform(0.55, 1), 1) if rng.random() < 0.12 else None
        )
        self._back = cv2.pyrDown(wardrobe.back())
        self._shadow = max(0, rng.uniform(-0.2, 0.6))
        self._sun = cmath.rect(length, rng.uniform(0, 2 * pi))

    def _background(self) -> tuple[Image, Array]:
        """Often with the table's edge, and a floor beyond it."""
        rng, zoom = self._rng, (self._length / 70) ** 0.6
        picture, real_cards = self._wardrobe.background(self._size, zoom)
        if rng.random() < 0.3:
            side = self._size[0]
            centre = (rng.uniform(-0.2, 1.2) * side, rng.uniform(-0.2, 1.2) * side)
            edge = placed(
                centre, side * rng.uniform(0.7, 2), rng.uniform(0, pi), rng.uniform(0.4, 1)
            )
            beyond = cv2.fillConvexPoly(np.zeros_like(real_cards), edge.astype(np.int32), 1)
            floor, on_the_floor = self._wardrobe.background(self._size, zoom)
            cv2.copyTo(floor, beyond, picture)
            cv2.copyTo(on_the_floor, beyond, real_cards)
        return picture, real_cards

    def like_the_table(self) -> hands.Colour | None:
        """A skin, if the table has the colour of one."""
        rng, light = self._rng, self._rng.uniform(0.65, 1.25)
        blue, green, red = (
            c * light * rng.gauss(1, 0.06) for c in cv2.mean(self._canvas.picture)[:3]
        )
        return (blue, green, red) if red > 1.1 * green > 1.1 * blue else None

    def anywhere(self) -> complex:
        return complex(self._rng.uniform(-0.5, 0.5), self._rng.uniform(-0.5, 0.5)) * self.across

    def clutter(self) -> None:
        rng = self._rng
        for _ in range(rng.choice((0, 1, 2, 4, 7))):
            size = self._length * rng.choice((rng.uniform(0.3, 1), rng.uniform(0.6, 3)))
            lay_thing(self._canvas, self._wardrobe.thing(), size, rng)
        if rng.random() < 0.25:  # the pot
            coin, spot, size = self._wardrobe.coin(), self.anywhere(), rng.uniform(0.22, 0.45)
            for _ in range(rng.randint(2, 12)):
                self._lay(coin, _quad(spot + self._near(0.25), size, 0, 1), Label(Surface.TABLE))
        if rng.random() < 0.08:
            optics.scribble(self._canvas.picture, rng)

    def heap(self, touched_by: Arm | None) -> None:
        """A card, a trick, a stock or a hand thrown in, lying on the table."""
        rng, spot, angle = self._rng, self.anywhere(), self._rng.uniform(0, 2 * pi)
        spread, twist = rng.choice((0.03, 0.12, 0.2, 0.35)), rng.choice((0.05, 0.3, 2))
        faces = rng.choice((0, 0, 1, 1, 1, 0.5))
        for _ in range(rng.choice((1, 1, 1, 2, 3, 5))):
            quad = _quad(spot + self._near(spread), 1, angle + rng.gauss(0, twist))
            self._card(quad, rng.random() < faces, 0)
        if touched_by:
            self.arm(touched_by, spot + self._near(0.3))

    def held_cards(self, arm: Arm) -> None:
        """Above the table, and often tipped up; the hand is under them, or over their foot."""
        rng, grip, facing = self._rng, self.anywhere(), self._rng.uniform(0, 2 * pi)
        count, face_up = rng.choice((1, 1, 2, 3, 4, 5, 6)), rng.random() < 0.7
        height, opening = rng.uniform(0.06, 0.35), rng.uniform(0.08, 0.38) * rng.choice((1, 1, -1))
        squash, up = rng.triangular(0.3, 1, 1), -1j * cmath.exp(1j * facing)
        joints = self._joints(
            grip + up * rng.uniform(0.1, 0.45), -up * cmath.rect(1, rng.gauss(0, 0.6))
        )
        if beneath := rng.random() < 0.5:
            self._limbs(arm, joints, 1)
        for n in range(count):
            turn = opening * (n - (count - 1) / 2)
            flat = _quad(-0.42j * cmath.exp(1j * turn), 1, turn) * (1, squash) * (1 + height)
            corners = grip + (flat[:, 0] + 1j * flat[:, 1]) * cmath.exp(1j * facing)
            self._card(np.column_stack([corners.real, corners.imag]), face_up, height)
        if not beneath:
            self._limbs(arm, joints, rng.random())
        elif rng.random() < 0.8:
            back = cmath.rect(0.3, cmath.phase(joints.elbow - grip) + rng.gauss(0, 0.5))
            thumb = _quad(grip + 0.15 * up + back, 0.8, cmath.phase(back) - pi / 2, 0.35)
            self._lay(arm.forearm[::-1], thumb, Label(Surface.HAND))

    def flying_card(self) -> None:
        rng = self._rng
        face_up, streak = rng.random() < 0.6, (rng.randint(1, 40), rng.randint(1, 60))
        sprite = cv2.blur(self._wardrobe.piece().sprite, streak) if face_up else self._back
        quad = _quad(self.anywhere(), rng.uniform(1, 1.25), rng.uniform(0, 2 * pi))
        self._lay(sprite, quad, Label(Surface.FACE if face_up else Surface.BACK), rng.random() / 5)

    def arm(self, arm: Arm, tip: complex) -> None:
        inwards = cmath.phase(tip) + self._rng.gauss(0, 1.3)
        self._limbs(arm, self._joints(tip, cmath.rect(1, inwards)), self._rng.random() ** 2)

    def arm_near_the_lens(self, arm: Arm) -> None:
        """Large, and often out of focus or against the light."""
        rng, tip = self._rng, self.anywhere()
        zoom = rng.uniform(35, 130) / self._length
        softness, light = 0.3 + 2.2 * rng.random() ** 3, (*[rng.uniform(0.35, 1.1)] * 3, 1)
        joints = self._joints(tip, cmath.rect(1, cmath.phase(tip) + rng.gauss(0, 1)))
        for sprite, quad, surface, _ in arm.parts(joints, rng.random()):
            soft = cv2.multiply(cv2.GaussianBlur(sprite, (0, 0), softness), light)
            self._lay(
                soft, (quad - (tip.real, tip.imag)) * zoom + (tip.real, tip.imag), Label(surface)
            )

    def forearm(self) -> None:
        rng = self._rng
        sprite = cv2.pyrDown(rng.choice(self._wardrobe.forearms))
        sprite = relit(sprite, rng) if rng.random() < 0.5 else sprite
        sprite = hands.in_skin(sprite, hands.any_skin(rng), rng)
        height, width = sprite.shape[:2]
        length = rng.uniform(2.2, 4.5) * rng.choice((1, 1, 2)) * height / max(height, width)
        quad = _quad(self.anywhere(), length, rng.uniform(0, 2 * pi), width / height)
        self._lay(sprite, quad, Label(Surface.HAND), 0.1)

    def photographed(self) -> Tabletop:
        rng, labels = self._rng, np.array(self._labels, np.float32)[self._canvas.owners]
        picture = self._canvas.picture
        if rng.random() < 0.6:
            picture = cv2.copyTo(
                self._mottled(), (labels[..., 0] == Surface.HAND).view(np.uint8), picture
            )
        if rng.random() < 0.25:  # the shadow of a head, or of an arm
            shade = (clouds(self._size, (5, 5), rng) * rng.uniform(3, 20) - 3).clip(0, 1)
            picture = (picture * (1 - rng.uniform(0.2, 0.6) * shade)[..., None]).astype(np.uint8)
        picture = optics.lit(picture, rng)
        if rng.random() < 0.5:  # a camera exposes for the table, and can wash the cards out
            brightest = float(np.percentile(picture[::4, ::4], 97))
            picture = cv2.convertScaleAbs(picture, alpha=rng.uniform(170, 290) / max(40, brightest))
        if rng.random() < 0.04:  # coloured lamps, and cameras that misjudge them
            picture = picture[..., rng.sample(range(3), 3)].copy()
        elif rng.random() < 0.25:
            picture = cv2.transform(
                picture, np.diag([rng.uniform(*g) for g in ((0.7, 1.6), (0.8, 1.25), (0.6, 1.2))])
            )
        picture = optics.photographed(picture, rng, 0.45)
        if rng.random() < 0.05:  # a saved hand, in which only the cards that were laid are sharp
            laid = (labels[..., 0] == Surface.FACE) & (labels[..., 3] == 0)
            picture = cv2.copyTo(picture, laid.view(np.uint8), wiped(picture, self._length))
        return Tabletop(picture, labels)

    def _mottled(self) -> Image:
        """With a photograph's grain and shading, which would else tell a real thing from a hand."""
        photograph = self._wardrobe.background(self._size)[0]
        level = np.log(cv2.cvtColor(photograph, cv2.COLOR_BGR2GRAY) + np.float32(20))
        broad = cv2.blur(level, (15, 15))
        fine = (level - broad) * self._rng.uniform(0, 0.06) / (np.std(level - broad) + 0.02)
        gain = np.exp(fine + (broad - broad.mean()) * self._rng.uniform(0, 0.6))
        return cv2.convertScaleAbs(self._canvas.picture * gain[..., None])

    def _joints(self, tip: complex, towards: complex) -> Joints:
        rng = self._rng
        return reaching(
            tip + towards * rng.uniform(4, 9), tip, rng.gauss(0, 0.5), rng.gauss(0, 0.25)
        )

    def _limbs(self, arm: Arm, joints: Joints, closed: float) -> None:
        height = self._rng.choice((0.02, self._rng.uniform(0, 0.4)))
        for sprite, quad, surface, towards in arm.parts(joints, closed):
            middle = quad.mean(axis=0)
            step = 0.1 * cmath.exp(1j * cmath.phase(towards - complex(*middle)))
            here, there = projected(np.array([middle, middle + (step.real, step.imag)]), self._view)
            way = (there - here) / np.linalg.norm(there - here)
            self._lay(sprite, quad, Label(surface, *way), height)

    def _card(self, quad: Quad, face_up: bool, height: float) -> None:
        sprite, surface = self._back, Surface.BACK
        if face_up:
            piece = self._wardrobe.piece(0.01)
            sprite, surface = (
                piece.sprite,
                Surface.BACK if piece.kind is Kind.BACK else Surface.FACE,
            )
        if self._paper is not None:
            sprite = cv2.multiply(sprite, self._paper)
        longest = np.linalg.norm(axes_of(projected(quad, self._view)), 2)
        label = Label(surface, held=height > 0, size=log(longest / SEGMENTER_CARD))
        self._lay(sprite, quad, label, height)

    def _lay(self, sprite: Image, quad: Quad, label: Label, height: float = 0) -> None:
        depths = np.column_stack([quad, np.ones(4)]) @ self._view[2]
        if depths.min() < 0.3 or len(self._labels) > 255:  # behind the camera, or one too many
            return
        lift = self._sun * (0.015 + 0.7 * height)
        self._labels.append(label)
        owner = len(self._labels) - 1
        self._canvas.lay(
            sprite, projected(quad, self._view), owner, self._shadow, (lift.real, lift.imag)
        )

    def _near(self, spread: float) -> complex:
        return complex(self._rng.gauss(0, spread), self._rng.gauss(0, spread))


def _quad(at: complex, length: float, angle: float, aspect: float = CARD_ASPECT) -> Quad:
    return placed((at.real, at.imag), length, angle, aspect)
