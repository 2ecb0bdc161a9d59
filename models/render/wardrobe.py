"""Everything that training scenes are made of, loaded once and renewed as it is used."""

import colorsys
import json
from dataclasses import dataclass
from pathlib import Path
from random import Random

import cv2
import numpy as np

from models.deck import FACES
from models.render import hands, props
from models.render.arms import any_arm, outstretched
from models.render.art import FACE_SIZE, load_picture, resized, take_apart
from models.render.canvas import Canvas, as_sprite, card_sprite, placed
from models.render.compose import Press, recoloured
from models.render.french import french_card
from models.render.optics import worn
from models.render.signs import any_sign
from models.render.tables import (
    ALL_TABLES,
    any_table,
    checks,
    cloth,
    lettered,
    oilcloth,
    printed,
    sheet,
    wood,
)
from referee.cards import FIGURES, SHOP_DECK, Card
from vision.arrays import Array, Image
from vision.weights import Kind

# How often each deck lends its parts. The Catalan pattern is common on tables and scarce here.
TRAINING_DECKS = {
    "catalan-argentine": 6,
    "catalan-old": 2.5,
    "castilian-fournier": 2.5,
    "castilian-orange": 2,
    "castilian-drawn": 1.5,
    "castilian-small": 1,
    "mexican": 2,
    "novelty-pixel-a": 0.5,
    "novelty-pixel-b": 0.5,
}
CALIBRATION_DECK = "castilian-triunfo"  # never trained on; sets confidence and thresholds
SCORING_DECK = "castilian-trefl"  # never trained or tuned on
NEAR_A_FACE, ON_A_FACE = 1, 2  # within the box round a real card, and in the middle of it

_SHARE = Path("/usr/share")
_OF_HANDS = {"people", "asl"}  # folders of stamps
_FONTS = (
    "C059-*", "NimbusRoman-*", "NimbusSans*", "P052-*", "URWBookman-*", "URWGothic-*",
    "DejaVuSerif*", "DejaVuSans-Bold*", "DejaVuSansCondensed*", "OldStandard-*", "FreeSerif*",
)  # fmt: skip


@dataclass(frozen=True)
class Piece:
    """A card ready to lay."""

    sprite: Image
    kind: Kind
    card: Card | None = None
    numeral: tuple[float, float] | None = None


@dataclass(frozen=True)
class Backdrop:
    picture: Image
    boxes: list[list[int]]  # real French-suited cards in it
    name: str = ""


class Wardrobe:
    def __init__(self, data: Path, rng: Random, decoys: Path | None = None) -> None:
        """`decoys` is what `benchmarks.decoys` printed."""
        self.rng = rng
        decks = [take_apart(data / "decks" / name) for name in TRAINING_DECKS]
        self._press = Press([*decks, take_apart(FACES)], [*TRAINING_DECKS.values(), 1.5], _fonts())
        self._others = {
            kind: [
                resized(load_picture(p), FACE_SIZE)
                for p in sorted((data / "decks" / name).iterdir())
            ]
            for kind, name in ((Kind.BACK, "backs"), (Kind.JOKER, "jokers"), (Kind.OTHER, "french"))
        }
        for kind, name in ((Kind.BACK, "back"), (Kind.JOKER, "J")):
            self._others[kind].append(resized(load_picture(FACES / f"{name}.webp"), FACE_SIZE))
        self.photographs = french_photographs(data / "photos" / "french-train")
        pictures = {photograph.name: photograph.picture for photograph in self.photographs}
        listed = json.loads(decoys.read_text()) if decoys else []
        self.decoys = [(pictures[name], np.array(quad, np.float32)) for name, quad in listed]
        self._wallpapers = [
            Backdrop(resized(load_picture(path, cv2.IMREAD_REDUCED_COLOR_2), (800, 520)), [])
            for path in sorted(_SHARE.glob("backgrounds/**/*.jpg"))
            if not path.name.startswith("friends_")  # it has hands
        ]
        self._stamps = _stamps(rng)
        self._tables: list[Backdrop] = []
        for _ in range(100):
            self._tables.append(self._new_table())
        self.hands = hands.photographed_hands(data / "hands")
        self.forearms = hands.photographed_forearms(data / "hands")
        self.arms = [props.arm(rng) for _ in range(20)] + [
            outstretched(any_arm(hand, hands.any_skin(rng), rng))
            for hand in rng.sample(self.hands, 150)
        ]
        self.thumbs = [props.arm(rng, thumb_first=True) for _ in range(80)] + self.arms[-50:]
        self._backs = [self._new_piece(Kind.BACK).sprite for _ in range(120)]
        self._pieces = [self._new_piece() for _ in range(300)]

    def piece(self, fresh: float = 0) -> Piece:
        """Any card; with probability `fresh`, one printed just now."""
        slot = self.rng.randrange(len(self._pieces))
        if self.rng.random() < fresh:
            self._pieces[slot] = self._new_piece()
        return self._pieces[slot]

    def back(self) -> Image:
        slot = self.rng.randrange(len(self._backs))
        if self.rng.random() < 0.1:
            self._backs[slot] = self._new_piece(Kind.BACK).sprite
        return self._backs[slot]

    def coin(self) -> Image:
        return props.disc(self.rng)

    def thing(self) -> Image:
        luck = self.rng.random()
        if luck < 0.6 and self._stamps:
            return self.rng.choice(self._stamps)
        return self.sign() if luck > 0.9 else props.any_prop(self.rng)

    def sign(self) -> Image:
        return any_sign(self._press.fonts, self.rng)

    def background(self, size: tuple[int, int], zoom: float = 1) -> tuple[Image, Array]:
        """A turned and zoomed part of a backdrop, and where it has real cards of its own."""
        rng = self.rng
        if rng.random() < 0.05:
            self._tables[rng.randrange(len(self._tables))] = self._new_table()
        shelves = (self.photographs, self._tables, self._wallpapers or self._tables)
        backdrop = rng.choice(rng.choices(shelves, (32, 56, 12))[0])
        height, width = backdrop.picture.shape[:2]
        centre = (rng.uniform(0.1, 0.9) * width, rng.uniform(0.1, 0.9) * height)
        view = cv2.getRotationMatrix2D(
            centre, rng.uniform(0, 360), zoom * 2 ** rng.uniform(-1, 0.7)
        )
        view[:, 2] += np.array(size) / 2 - centre
        cards = np.zeros((height, width), np.uint8)
        for left, top, right, bottom in backdrop.boxes:
            cards[top:bottom, left:right] = NEAR_A_FACE
        for left, top, right, bottom in backdrop.boxes:
            # However a card is turned in its box, it covers this much.
            core = (0.56 * (right - left), 0.56 * (bottom - top))
            cv2.ellipse(
                cards, (((left + right) / 2, (top + bottom) / 2), core, 0), (ON_A_FACE,), -1
            )
        picture, mask = (
            cv2.warpAffine(layer, view, size, flags=flags, borderMode=cv2.BORDER_REFLECT)
            for layer, flags in ((backdrop.picture, cv2.INTER_LINEAR), (cards, cv2.INTER_NEAREST))
        )
        return (picture[..., ::-1].copy() if rng.random() < 0.15 else picture), mask

    def _new_table(self) -> Backdrop:
        kinds = (
            *ALL_TABLES,
            wood,
            wood,
            oilcloth,
            lettered,
            *[self._pictured_cloth] * 2 * bool(self._stamps),
            *[self._jumble] * 3 * bool(self._tables),
        )
        return Backdrop(any_table((384, 384), self.rng, kinds), [])

    def _pictured_cloth(self, size: tuple[int, int], rng: Random) -> Image:
        canvas = Canvas(any_table(size, rng, (cloth, sheet)))
        motifs, length = rng.sample(self._stamps, rng.randint(1, 3)), rng.uniform(20, 90)
        for _ in range(round(rng.uniform(0.2, 0.7) * size[0] * size[1] / length**2)):
            centre, motif = (rng.uniform(0, size[0]), rng.uniform(0, size[1])), rng.choice(motifs)
            quad = placed(centre, length, rng.uniform(0, 7), motif.shape[1] / motif.shape[0])
            canvas.lay(motif, quad, shadow=0)
        return canvas.picture

    def _jumble(self, size: tuple[int, int], rng: Random) -> Image:
        """Scraps of everything, at every size: what a room looks like beyond the table."""
        canvas = Canvas(any_table(size, rng))
        for length in sorted((2 ** rng.uniform(4, 8.5) for _ in range(40)), reverse=True):
            source = rng.choice(self._wallpapers + self._tables).picture
            y, x = (rng.randrange(side - 96) for side in source.shape[:2])
            scrap = card_sprite(source[y : y + 96, x : x + 96].copy(), rng.choice((0.35, 0.5)))
            centre, angle = (rng.uniform(0, size[0]), rng.uniform(0, size[1])), rng.uniform(0, 7)
            quad = placed(centre, length, angle, rng.choice((0.05, 0.2, 1)) * rng.uniform(0.85, 1))
            canvas.lay(scrap if rng.random() < 0.7 else self.thing(), quad, lift=(2, 3))
        return canvas.picture

    def _new_piece(self, kind: Kind | None = None) -> Piece:
        rng = self.rng
        kind = kind or rng.choices(list(Kind), (86.5, 3.5, 4, 6))[0]
        if kind is Kind.FACE:
            card = rng.choices(SHOP_DECK, [2.2 if c.rank in FIGURES else 1 for c in SHOP_DECK])[0]
            face = self._press.print(card, rng)
            return Piece(worn(_on_any_stock(face.picture, rng), rng), kind, card, face.numeral)
        picture = recoloured(rng.choice(self._others[kind]), rng, 4 if kind is Kind.BACK else 1)
        if kind is Kind.OTHER and rng.random() < 0.4:
            picture = french_card(self._press.fonts, rng)
        if kind is Kind.BACK and rng.random() < 0.4:
            edge = rng.choice((1, 8, 12))
            picture[edge:-edge, edge:-edge] = rng.choice((checks, printed))(FACE_SIZE, rng)[
                edge:-edge, edge:-edge
            ]
        if kind is Kind.BACK and rng.random() < 0.4:  # from afar, a fine pattern is one colour
            hue = rng.choice((rng.random(), rng.gauss(0.68, 0.03), rng.gauss(0.05, 0.03) % 1))
            ink = colorsys.hsv_to_rgb(hue, rng.uniform(0.3, 0.9), rng.uniform(70, 255))
            pattern = rng.choice((picture, any_table(FACE_SIZE, rng, (checks,))))
            picture = cv2.addWeighted(pattern, 0.18, np.full_like(picture, ink), 0.82, 0)
        return Piece(worn(picture, rng), kind)


def _on_any_stock(face: Image, rng: Random) -> Image:
    """Some decks are printed on cream or grey, and are darker than a white cloth."""
    if rng.random() < 0.8:
        return face
    cream = rng.choice((0, rng.uniform(0, 0.25)))
    return cv2.transform(face, np.diag([1 - cream, 1 - cream / 3, 1]) * rng.uniform(0.66, 0.95))


def french_boxes(folder: Path) -> dict[str, list[list[int]]]:
    return json.loads((folder / "boxes.json").read_text())


def french_photographs(folder: Path) -> list[Backdrop]:
    boxes = french_boxes(folder)
    return [Backdrop(load_picture(folder / name), found, name) for name, found in boxes.items()]


def _fonts() -> list[Path]:
    found = [path for name in _FONTS for path in sorted(_SHARE.glob(f"fonts/**/{name}.[ot]tf"))]
    upright = [path for path in found if "Italic" not in path.name and "Obli" not in path.name]
    if not upright:
        raise FileNotFoundError(
            "no typefaces for numerals: install those that the model card lists"
        )
    return upright


def _stamps(rng: Random) -> list[Image]:
    paths = [
        p for p in sorted(_SHARE.glob("tuxpaint/stamps/**/*.png")) if not _OF_HANDS & {*p.parts}
    ]
    sprites = []
    for path in rng.sample(paths, min(700, len(paths))):
        stamp = load_picture(path, cv2.IMREAD_UNCHANGED)
        if stamp.ndim == 3 and stamp.shape[2] == 4 and stamp.dtype == np.uint8:
            width = int(np.clip(128 * stamp.shape[1] / stamp.shape[0], 24, 300))
            stamp = resized(stamp, (width, 128))
            sprites.append(as_sprite(stamp[..., :3].copy(), stamp[..., 3].copy()))
    return [sprite for sprite in sprites if not _like_skin(sprite) or rng.random() < 0.2]


def _like_skin(sprite: Image) -> bool:
    """The stamps have many more brown beasts than a table has, and would outnumber its hands."""
    blue, green, red, _ = cv2.mean(sprite)
    return 1.08 * green < red < 1.7 * green and 0.55 * green < blue < 1.1 * green
