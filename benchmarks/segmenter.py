"""Scores the segmenter on real pictures, which it was never trained on."""

import argparse
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np

from models.render.art import load_picture
from vision import weights
from vision.arrays import Array, Image
from vision.cards.locator import shrunk
from vision.network import Network
from vision.scene.segmenter import Segmenter
from vision.weights import Surface

# Pixels across. The first are close-ups, so they are shrunk until a hand is as large as at a table.
WIDTHS = {"clutter": 112, "ego": 320, "backs": 320}


def surfaces_of(segmenter: Segmenter, picture: Image, width: int) -> Array:
    """For each of the picture's own pixels."""
    height = 2 * round(picture.shape[0] * width / picture.shape[1] / 2)
    cells = segmenter(shrunk(picture, (width, height))).surfaces
    return cv2.resize(cells, picture.shape[1::-1], interpolation=cv2.INTER_NEAREST_EXACT)


def hands_found(segmenter: Segmenter, folder: Path, source: str) -> float:
    """The part of the labelled pixels. The labels leave arms out, so false ones cannot be told."""
    pixels = Counter[bool]()
    for path in sorted(folder.glob(f"{source}-*.jpg")):
        labelled = load_picture(path.with_suffix(".png"), cv2.IMREAD_GRAYSCALE) > 127
        found = surfaces_of(segmenter, load_picture(path), WIDTHS[source])[labelled] == Surface.HAND
        pixels.update({True: int(found.sum()), False: int((~found).sum())})
    return pixels[True] / pixels.total()


def tables_of_backs(segmenter: Segmenter, folder: Path) -> Iterator[tuple[Path, Array]]:
    for path in sorted(folder.glob("*.jpg")):
        yield path, surfaces_of(segmenter, load_picture(path), WIDTHS["backs"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--weights", type=Path, default=weights.FOLDER)
    options = parser.parse_args()
    segmenter = Segmenter(Network(options.weights / "segmenter.onnx", 1))
    for source in ("clutter", "ego"):
        found = hands_found(segmenter, options.data / "hands" / "test", source)
        print(f"{source}, {WIDTHS[source]} pixels across: {found:.1%} of the hands' pixels")
    tables = dict(tables_of_backs(segmenter, options.data / "photos" / "backs-test"))
    false = np.mean([np.mean(surfaces == Surface.HAND) for surfaces in tables.values()])
    print(f"backs-test: {false:.3%} of the pixels are called a hand")


if __name__ == "__main__":
    main()
