"""Picture in, face-up Spanish cards out."""

from pathlib import Path

import cv2
import numpy as np

from referee.refusal import Refusal
from vision import weights
from vision.arrays import Image, Quad
from vision.cards.boxes import BoxLocator
from vision.cards.locator import Locator, Outline
from vision.cards.reader import Reader
from vision.network import Network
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
        """`folder` has a locator and a reader; or it is the file of a locator alone."""
        both, self.folder = folder.is_dir(), folder
        self.locate = _locator(folder / "locator.onnx" if both else folder, threads)
        self.read = Reader(Network((folder if both else weights.FOLDER) / "reader.onnx", threads))
        if folder != weights.FOLDER:
            try:
                self.locate(blank := np.zeros((160, 160, 3), np.uint8), 1)
                self.read(blank, [weights.CROP_QUAD])
            except Exception as error:  # a strange network fails in ways of its own
                cause = " ".join(str(error).split())[:200]
                raise Refusal(f"the weights in {folder} are not Julepe's kind ({cause})") from None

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
        quads = self.outlines(picture, scales := self.scales(picture))
        if self.read.familiar and self.read.familiar.strangeness:
            # Such a print must be framed closely, and in a mirror the locator errs differently.
            quads += [_in_a_mirror(q, picture) for q in self.outlines(cv2.flip(picture, 1), scales)]
        return self._faces(picture, quads) or self._as_one_card(picture)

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
        return self._faces(picture, self.outlines(picture, scales))

    def _faces(self, picture: Image, quads: list[Quad]) -> list[Sighting]:
        return distinct([seen for seen in self.read(picture, quads) if seen.face_up > FACE_UP])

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


def _locator(path: Path, threads: int | None) -> Locator | BoxLocator:
    network = Network(path, threads)
    if "cells" in network.outputs:
        return Locator(network)
    if network.metadata.get("task") == "obb" and network.shape[1:2] == [3]:
        return BoxLocator(network)
    raise Refusal(f"{path} is no locator: give Julepe's own, or an Ultralytics 'obb' export")


def _in_a_mirror(quad: Quad, picture: Image) -> Quad:
    """Still clockwise."""
    far, flip = np.array([[picture.shape[1] - 1, 0], [-1, 1]], np.float32)
    return (far + flip * quad)[[1, 0, 3, 2]]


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
