"""Lists the locator's outlines in photographs with no Spanish card, to train the reader on."""

import argparse
import json
from pathlib import Path

from vision import weights
from vision.capture.pictures import open_picture
from vision.cards.recogniser import Recogniser

TEMPTING = 0.05  # an outline with this chance of being a face is listed several times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--weights", type=Path, default=weights.FOLDER)
    options = parser.parse_args()
    recogniser, decoys = Recogniser(options.weights), []
    for path in sorted((options.data / "photos" / "french-train").glob("*.jpg")):
        picture = open_picture(path)
        quads = recogniser.outlines(picture, recogniser.scales(picture))
        for quad, seen in zip(quads, recogniser.read(picture, quads), strict=True):
            decoys += [[path.name, quad.round().tolist()]] * (5 if seen.face_up > TEMPTING else 1)
    print(json.dumps(decoys))


if __name__ == "__main__":
    main()
