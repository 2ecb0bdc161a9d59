"""Lists the locator's outlines in photographs with no Spanish card, to train the reader on."""

import argparse
import json
from pathlib import Path

from vision import weights
from vision.capture.pictures import open_picture
from vision.cards.recogniser import Recogniser

ZOOMS = (0.75, 1, 1.3)
TEMPTING = 0.03  # an outline with this chance of being a face is listed several times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--weights", type=Path, default=weights.FOLDER)
    options = parser.parse_args()
    recogniser, decoys = Recogniser(options.weights), []
    for path in sorted((options.data / "photos" / "french-train").glob("*.jpg")):
        picture = open_picture(path)
        scales = recogniser.scales(picture)
        quads = [
            quad
            for zoom in ZOOMS
            for quad in recogniser.outlines(picture, [zoom * scale for scale in scales])
        ]
        for quad, seen in zip(quads, recogniser.read(picture, quads), strict=True):
            # The reader moves an outline until it looks most like a card.
            listed = [quad, seen.corners] * 6 if seen.face_up > TEMPTING else [quad]
            decoys += [[path.name, one.round().tolist()] for one in listed]
    print(json.dumps(decoys))


if __name__ == "__main__":
    main()
