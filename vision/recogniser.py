"""Picture in, face-up Spanish cards out."""

from pathlib import Path

import cv2
import numpy as np

from vision import weights
from vision.arrays import Image, Quad
from vision.locator import Locator, Outline
from vision.network import Network
from vision.reader import Reader
from vision.sighting import SURE, Sighting, length_of, overlap, shared_area

# The locator sees cards 26 to 135 pixels long, so a picture is searched at each of these sizes.
PHOTO_SIDES = (768, 448, 256, 144)
TRUSTED_LENGTHS = (24, 150)
BEST_LENGTH = 72  # pixels of the resized picture
FACE_UP = 0.5  # least chance of being a Spanish face
WORTH_NAMING = 0.4  # least confidence for `scan` to name a card
SAME_OUTLINE = 0.72  # overlap above which two outlines are one card
SAME_CARD = 0.25  # the same, when both read as one card


class Recogniser:
    def __init__(self, folder: Path = weights.FOLDER, threads: int | None = None) -> None:
        self.locate = Locator(Network(folder / "locator.onnx", threads))
        self.read = Reader(Network(folder / "reader.onnx", threads))

    def scan(self, picture: Image) -> list[Sighting]:
        """The cards that can be named, at any size, most certain first."""
        named: list[Sighting] = []
        for seen in self.survey(picture):
            again = any(seen.card == other.card for other in named)  # only a second deck could
            if seen.confidence >= (SURE if again else WORTH_NAMING):
                named.append(seen)
        return named

    def survey(self, picture: Image) -> list[Sighting]:
        """Every face-up card, named or not."""
        return self.look(picture, self.scales(picture)) or self._as_one_card(picture)

    def _as_one_card(self, picture: Image) -> list[Sighting]:
        """A picture cropped to a card has no edges for the locator to find."""
        height, width = picture.shape[:2]
        if not 0.58 < min(width, height) / max(width, height) < 0.72:
            return []
        quad = np.array([[0, 0], [width, 0], [width, height], [0, height]], np.float32)
        sightings = self.read(picture, [np.roll(quad, int(width > height), axis=0)])
        return [seen for seen in sightings if seen.confidence >= SURE]

    @staticmethod
    def scales(picture: Image) -> list[float]:
        longest = max(picture.shape[:2])
        return [side / longest for side in PHOTO_SIDES if side <= 1.6 * longest] or [1.0]

    def look(self, picture: Image, scales: list[float]) -> list[Sighting]:
        sightings = self.read(picture, self.outlines(picture, scales))
        return distinct([seen for seen in sightings if seen.face_up > FACE_UP])

    def outlines(self, picture: Image, scales: list[float]) -> list[Quad]:
        outlines = [
            Outline(quad, support * _fitness(length_of(quad) * scale))
            for scale in scales
            for quad, support in self.locate(picture, scale)
            if TRUSTED_LENGTHS[0] <= length_of(quad) * scale <= TRUSTED_LENGTHS[1]
        ]
        quads: list[Quad] = []
        for quad, _ in sorted(outlines, key=lambda outline: -outline.support):
            if all(overlap(quad, kept) < SAME_OUTLINE for kept in quads):
                quads.append(quad)
        return quads + [np.roll(quad, 1, axis=0) for quad in quads if _squarish(quad)]


def _fitness(length: float) -> float:
    return float(np.exp(-(np.log(length / BEST_LENGTH) ** 2)))


def _squarish(quad: Quad) -> bool:
    """Seen from low down, a card's length and width cannot be told apart by its outline."""
    return length_of(np.roll(quad, 1, axis=0)) > 0.82 * length_of(quad)


def distinct(sightings: list[Sighting]) -> list[Sighting]:
    kept: list[Sighting] = []
    for seen in sorted(sightings, key=lambda s: -s.confidence * (1 + s.showing)):
        if not any(_same(seen, other) for other in kept):
            kept.append(seen)
    return sorted(kept, key=lambda seen: -seen.confidence)


def _same(seen: Sighting, other: Sighting) -> bool:
    if overlap(seen.corners, other.corners) > (
        SAME_CARD if seen.card == other.card else SAME_OUTLINE
    ):
        return True
    # Two cards cannot both show in one place.
    areas = [cv2.contourArea(one.corners) for one in (seen, other)]
    claimed = seen.showing * areas[0] + other.showing * areas[1]
    return claimed - (sum(areas) - shared_area(seen.corners, other.corners)) > 0.35 * min(areas)
