"""Takes decks apart: each card's drawing without paper, frame and numerals, and single pips."""

from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from referee.cards import BY_CODE, Card, Suit
from vision.arrays import Array, Image

FACE_SIZE = (160, 248)
_WORK_SIZE = (240, 372)


@dataclass(frozen=True)
class DeckArt:
    """Drawings and pips are ink on white, to be multiplied onto any paper."""

    faces: dict[Card, Image]
    drawings: dict[Card, Image]
    pips: dict[Suit, list[Image]]


def load_picture(path: Path, flags: int = cv2.IMREAD_COLOR) -> Image:
    picture = cv2.imdecode(np.fromfile(path, np.uint8), flags)
    if picture is None:
        raise ValueError(f"{path} is not a picture")
    return picture


def resized(picture: Image, size: tuple[int, int]) -> Image:
    shrinking = size[0] < picture.shape[1]
    return cv2.resize(picture, size, interpolation=cv2.INTER_AREA if shrinking else cv2.INTER_CUBIC)


def load_faces(folder: Path, size: tuple[int, int] = FACE_SIZE) -> dict[Card, Image]:
    """The pictures in a folder that are named as cards."""
    paths = [path for path in sorted(folder.iterdir()) if path.stem in BY_CODE]
    return {BY_CODE[path.stem]: resized(load_picture(path), size) for path in paths}


def take_apart(folder: Path) -> DeckArt:
    faces, drawings = {}, {}
    pips: dict[Suit, list[Image]] = {suit: [] for suit in Suit}
    for card, face in load_faces(folder, _WORK_SIZE).items():
        if not card.rank:
            continue
        ink = _on_white(face)
        mask = _drawing_mask(ink)
        faces[card] = resized(face, FACE_SIZE)
        drawings[card] = resized(_cut(ink, mask), FACE_SIZE)
        if 2 <= card.rank <= 9:
            pips[card.suit] += _single_pips(ink, mask, card)
    return DeckArt(faces, drawings, pips)


def _on_white(face: Image) -> Image:
    pixels = face[20:-20:3, 20:-20:3].reshape(-1, 3)
    darkest = pixels.min(axis=1)
    paper = np.median(pixels[darkest >= np.percentile(darkest, 80)], axis=0)
    return np.asarray(np.clip(face * (266 / paper), 0, 255), np.uint8)


def _drawing_mask(ink: Image) -> Array:
    """Frames and numerals are thin and black; drawings are broad or coloured."""
    height, width = ink.shape[:2]
    coloured = (np.ptp(ink, axis=2) > 55).astype(np.uint8)
    inked = (ink.min(axis=2) < 232).astype(np.uint8)
    for corner in (np.s_[: height // 7, : width // 4], np.s_[-height // 7 :, -width // 4 :]):
        inked[corner] = coloured[corner]
    inner = np.s_[height // 7 : -height // 7, width // 6 : -width // 6]
    mask: Array = cv2.morphologyEx(inked, cv2.MORPH_OPEN, np.ones((7, 7), np.uint8))
    mask |= cv2.morphologyEx(coloured, cv2.MORPH_OPEN, np.ones((3, 3), np.uint8))
    mask[inner] |= inked[inner]
    mask[:9] = mask[-9:] = mask[:, :9] = mask[:, -9:] = 0
    kept = np.zeros_like(mask)
    for outline in cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        x, y, w, h = cv2.boundingRect(outline)
        on_edge = (w < 12 and abs(x + w / 2 - width / 2) > 0.38 * width) or (
            h < 12 and abs(y + h / 2 - height / 2) > 0.42 * height
        )
        if not on_edge and coloured[y : y + h, x : x + w].sum() > 12:
            cv2.drawContours(kept, [outline], -1, 1, cv2.FILLED)
    return kept


def _cut(ink: Image, mask: Array) -> Image:
    grown = cv2.dilate(mask, np.ones((5, 5), np.uint8))
    return np.where(grown[..., None] > 0, ink, 255).astype(np.uint8)


def _single_pips(ink: Image, mask: Array, card: Card) -> list[Image]:
    """A card's pips, if it falls into as many like pieces as its rank."""
    _, labels, stats, _ = cv2.connectedComponentsWithStats(mask)
    pieces = [n for n in range(1, len(stats)) if stats[n, cv2.CC_STAT_AREA] > 350]
    areas = stats[pieces, cv2.CC_STAT_AREA]
    if len(pieces) != card.rank or areas.max() > 1.5 * areas.min():
        return []
    pips = []
    for piece in pieces[:3]:
        x, y, w, h = stats[piece, :4]
        alone = _cut(ink, (labels == piece).astype(np.uint8))
        if h > 0.8 * w:
            pips.append(alone[y - 2 : y + h + 2, x - 2 : x + w + 2].copy())
    return pips
