"""Prints cards of decks that never existed, from the parts of those that do."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from random import Random

import cv2
import numpy as np
from PIL import Image as Pillow
from PIL import ImageDraw, ImageFont

from models.render.art import FACE_SIZE, DeckArt, resized
from models.render.layouts import is_long, pip_places
from referee.cards import FIGURES, Card, Suit
from vision.arrays import Array, Image

WIDTH, HEIGHT = FACE_SIZE
PINTA_GAPS = {Suit.OROS: 0, Suit.COPAS: 1, Suit.ESPADAS: 2, Suit.BASTOS: 3}


@dataclass(frozen=True)
class Print:
    picture: Image
    numeral: tuple[float, float] | None = None  # the upper numeral's centre, where it is known


@dataclass(frozen=True)
class Press:
    decks: list[DeckArt]
    weights: list[float]
    fonts: list[Path]

    def print(self, card: Card, rng: Random) -> Print:
        deck = rng.choices(self.decks, self.weights)[0]
        if card in deck.faces and rng.random() < 0.14:
            return Print(recoloured(deck.faces[card], rng, 0.5))
        side, top = rng.randint(5, 17), rng.randint(5, 20)
        drawing = self._drawing(card, deck, rng)
        sheet = _fitted(drawing, side + rng.randint(0, 9), top + rng.randint(1, 14), rng)
        ink = np.full((HEIGHT * 2, WIDTH * 2), 255, np.uint8)
        _frame(ink, card.suit, side * 2, top * 2, rng)
        numeral = self._numerals(ink, sheet, card.rank, side * 2, top * 2, rng)
        sheet = _overprint(sheet, cv2.cvtColor(resized(ink, FACE_SIZE), cv2.COLOR_GRAY2BGR))
        if rng.random() < 0.15:
            sheet = _tinted(sheet, side, top, rng)
        if rng.random() < 0.12:
            self._imprint(sheet, side, top, rng)
        return Print(sheet, numeral)

    @staticmethod
    def _imprint(sheet: Image, side: int, top: int, rng: Random) -> None:
        """A maker's name or a tax stamp, which says nothing of the card."""
        x, y = rng.randint(side + 20, WIDTH // 2), rng.randint(top + 25, HEIGHT - top - 20)
        colour = [rng.randint(0, 140) for _ in range(3)]
        for line in range(rng.randint(1, 3)):
            words = "".join(rng.choices("ACDEFINORSTUV ", k=rng.randint(4, 11)))
            cv2.putText(sheet, words, (x, y + 8 * line), 0, 0.22, colour, 1, cv2.LINE_AA)

    def _drawing(self, card: Card, deck: DeckArt, rng: Random) -> Image:
        laid_out = 2 <= card.rank <= 9 and (card not in deck.drawings or rng.random() < 0.5)
        if laid_out and not (card == (3, Suit.BASTOS) and rng.random() < 0.8):
            drawing = self._pip_card(card, deck, rng)
        else:
            drawing = self._with(card, deck, rng).drawings[card]
        if card.rank in FIGURES:
            drawing = self._figure(card, drawing, deck, rng)
        if rng.random() < 0.35:
            drawing = cv2.flip(drawing, 1)
        boldly = card.rank in FIGURES or card.rank == 1
        return recoloured(_restyled(drawing, rng), rng, 2.2 if boldly and rng.random() < 0.5 else 1)

    def _with(self, card: Card, deck: DeckArt, rng: Random) -> DeckArt:
        while card not in deck.drawings:
            deck = rng.choice(self.decks)
        return deck

    def _pip(self, suit: Suit, deck: DeckArt, rng: Random) -> Image:
        while not deck.pips[suit]:
            deck = rng.choices(self.decks, self.weights)[0]
        return rng.choice(deck.pips[suit])

    def _pip_card(self, card: Card, deck: DeckArt, rng: Random) -> Image:
        sheet = np.full((HEIGHT, WIDTH, 3), 255, np.uint8)
        pip, mirrored = self._pip(card.suit, deck, rng), rng.random() < 0.7
        if is_long(card.suit) and rng.random() < 0.5:
            pip = cv2.flip(pip, 0)
        tall = rng.uniform(0.95, 1.05) if card.suit is Suit.OROS else rng.uniform(0.95, 1.45)
        for place in pip_places(card, rng):
            width, height, shown = place.width * WIDTH, place.height * HEIGHT, pip
            if not is_long(card.suit):
                width = min(width, height / tall)
                height = width * tall
            elif place.lying:
                shown = cv2.rotate(pip, cv2.ROTATE_90_CLOCKWISE)
            else:
                width = min(width, 1.5 * height * pip.shape[1] / pip.shape[0])
                shown = cv2.flip(pip, 0) if mirrored and place.y > 0.55 else pip
            if card.suit is Suit.BASTOS and rng.random() < 0.4:
                shown = (
                    recoloured(self._pip(card.suit, deck, rng), rng, 1.5)
                    if not place.lying
                    else shown
                )
            _stamp(sheet, shown, place.x * WIDTH, place.y * HEIGHT, width, height)
        if card.rank == 4 and not is_long(card.suit) and rng.random() < 0.5:
            # Makers put an emblem in the middle of these fours; it is not a fifth pip.
            other = Card(rng.choice((10, 11, 12, 1)), rng.choice((Suit.ESPADAS, Suit.BASTOS)))
            emblem = recoloured(self._with(other, deck, rng).drawings[other], rng, 3)
            _stamp(sheet, emblem, WIDTH / 2, HEIGHT / 2, rng.uniform(60, 130), rng.uniform(50, 90))
        return sheet

    def _figure(self, card: Card, drawing: Image, deck: DeckArt, rng: Random) -> Image:
        """Swaps legs and emblems, so that the suit is read from what the figure holds."""
        drawing = drawing.copy()
        other = Card(card.rank, rng.choice(list(Suit)))
        donor = self._with(other, rng.choice((deck, rng.choice(self.decks))), rng).drawings[other]
        if rng.random() < 0.35:
            waist = int(HEIGHT * rng.uniform(0.45, 0.65))
            drawing[waist:] = donor[waist:]
        elif rng.random() < 0.35:
            drawing = donor.copy()
            drawing[: HEIGHT * 2 // 5, : WIDTH * 2 // 5] = drawing[: HEIGHT // 3, -WIDTH // 3 :] = (
                255
            )
            size = rng.uniform(24, 46)
            width, height = (size * 0.6, size * 2.6) if is_long(card.suit) else (size, size * 1.05)
            pip = self._pip(card.suit, deck, rng)
            _stamp(
                drawing, pip, rng.uniform(36, 46), height / 2 + rng.uniform(14, 30), width, height
            )
        return drawing

    def _numerals(
        self, ink: Array, sheet: Image, rank: int, side: int, top: int, rng: Random
    ) -> tuple[float, float]:
        glyph = _glyph(rng.choice(self.fonts), rank, rng.choice((0, 0, 1)))
        height = round(rng.triangular(19, 44, 27))
        narrowing = rng.uniform(0.6, 1.0) if rank > 9 else rng.uniform(0.75, 1.15)
        glyph = resized(
            glyph, (max(4, round(glyph.shape[1] * height / glyph.shape[0] * narrowing)), height)
        )
        x, y = side + rng.randint(3, 11), top + rng.randint(4, 11)
        rows, columns = glyph.shape
        for half_turn in (1, -1):
            patch = ink[::half_turn, ::half_turn][y : y + rows, x : x + columns]
            patch[:] = np.minimum(patch, glyph)
            beneath = sheet[::half_turn, ::half_turn]
            beneath[y // 2 : (y + rows) // 2 + 1, x // 2 : (x + columns) // 2 + 1] = 255
        return (x + columns / 2) / 2, (y + rows / 2) / 2


@cache
def _glyph(font: Path, rank: int, stroke: int) -> Array:
    page = Pillow.new("L", (160, 140))
    typeface = ImageFont.truetype(font, 64)
    ImageDraw.Draw(page).text((20, 20), str(rank), 255, typeface, stroke_width=stroke)
    return 255 - np.asarray(page.crop(page.getbbox()))


def _frame(ink: Array, suit: Suit, side: int, top: int, rng: Random) -> None:
    style = rng.choices(("pinta", "corners", "none"), (82, 12, 6))[0]
    if style == "none":
        return
    height, width = ink.shape
    thickness = rng.choice((1, 2, 2, 3))
    lines = np.full_like(ink, 255)
    cv2.rectangle(lines, (side, top), (width - side, height - top), rng.randint(0, 110), thickness)
    inner, gaps = width - 2 * side, PINTA_GAPS[suit]
    gap = inner * rng.uniform(0.07, 0.3 if gaps == 1 else 0.15)
    pitch = inner * rng.uniform(0.8, 1.15) / (gaps + 1)
    for n in range(gaps):
        middle = width / 2 + (n - (gaps - 1) / 2) * pitch
        lines[:, int(middle - gap / 2) : int(middle + gap / 2)] = 255
    if style == "corners":
        arm = rng.randint(25, 80)
        lines[top + arm : -top - arm] = 255
        if rng.random() < 0.5:
            lines[:, side + arm : -side - arm] = 255
    np.minimum(ink, lines, out=ink)


def _overprint(sheet: Image, ink: Image) -> Image:
    return cv2.multiply(sheet, ink, scale=1 / 255)


def _stamp(sheet: Image, pip: Image, x: float, y: float, width: float, height: float) -> None:
    columns, rows = min(WIDTH, max(3, round(width))), min(HEIGHT, max(3, round(height)))
    left = min(max(0, round(x - columns / 2)), WIDTH - columns)
    top = min(max(0, round(y - rows / 2)), HEIGHT - rows)
    patch = sheet[top : top + rows, left : left + columns]
    patch[:] = _overprint(patch, resized(pip, (columns, rows)))


def _fitted(drawing: Image, side: int, top: int, rng: Random) -> Image:
    """The drawing, gently bent, inside the given margins."""
    blue, green, red = cv2.split(drawing)
    x, y, w, h = cv2.boundingRect((cv2.min(cv2.min(blue, green), red) < 200).astype(np.uint8))
    # A margin keeps narrow drawings narrow.
    spare = max(0, (round(h * 0.62 * rng.uniform(0.85, 1)) - w) // 2)
    xs = (np.linspace(0, WIDTH, 5) - side) / (WIDTH - 2 * side) * (w + 2 * spare) + x - spare
    short = max(0, (round(w * 1.45) - h) // 2) if h < 0.8 * HEIGHT else 0
    ys = (np.linspace(0, HEIGHT, 7) - top) / (HEIGHT - 2 * top) * (h + 2 * short) + y - short
    bend = np.random.default_rng(rng.getrandbits(32)).normal(0, rng.uniform(0, 3), (7, 5, 2))
    spots: Array = cv2.resize(bend.astype(np.float32), FACE_SIZE, interpolation=cv2.INTER_CUBIC)
    spots[..., 0] += np.linspace(xs[0], xs[-1], WIDTH, dtype=np.float32)
    spots[..., 1] += np.linspace(ys[0], ys[-1], HEIGHT, dtype=np.float32)[:, None]
    return cv2.remap(
        drawing, spots[..., 0], spots[..., 1], cv2.INTER_LINEAR, borderValue=(255, 255, 255)
    )


def _restyled(drawing: Image, rng: Random) -> Image:
    """Another engraver's hand: sharper, or with heavier black outlines."""
    if rng.random() < 0.4:
        drawing = cv2.addWeighted(drawing, 2, cv2.GaussianBlur(drawing, (0, 0), 1.5), -1, 0)
    if rng.random() < 0.4:
        edges = cv2.GaussianBlur(cv2.Canny(drawing, 150, rng.randint(200, 600)), (3, 3), 0.6)
        lines = cv2.cvtColor(255 - edges, cv2.COLOR_GRAY2BGR)
        drawing = cv2.addWeighted(drawing, 0.2, _overprint(drawing, lines), 0.8, 0)
    return drawing


def recoloured(picture: Image, rng: Random, boldness: float) -> Image:
    """Shifts each ink separately. Yellow moves least: it is what makes a coin gold."""
    hue, saturation, value = cv2.split(cv2.cvtColor(picture, cv2.COLOR_BGR2HSV))
    inks, levels = [0, 27, 60, 105, 150], np.arange(256)
    shifts = [rng.gauss(0, spread * boldness**2) for spread in (3.5, 2, 9, 6, 6)]
    hues = (levels + np.interp(levels, inks, shifts, period=180)) % 180
    shades = [rng.uniform(0.5, 1.1) if ink != 27 else rng.uniform(0.85, 1.05) for ink in inks]
    shade = cv2.LUT(hue, np.interp(levels, inks, shades, period=180).astype(np.float32) - 1)
    value = cv2.convertScaleAbs(
        value * (1 + shade * saturation * np.float32(min(1, boldness) / 255))
    )
    saturation = cv2.convertScaleAbs(saturation, alpha=rng.uniform(0.7, 1.35))
    shifted = cv2.merge([cv2.LUT(hue, hues.astype(np.uint8)), saturation, value])
    return cv2.cvtColor(shifted, cv2.COLOR_HSV2BGR)


def _tinted(sheet: Image, side: int, top: int, rng: Random) -> Image:
    tint = np.full_like(sheet, 255)
    tint[top:-top, side:-side] = [rng.randint(195, 240) + rng.randint(0, 15) for _ in range(3)]
    return _overprint(sheet, tint)
