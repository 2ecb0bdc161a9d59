import json
from pathlib import Path

import cv2
import numpy as np
import pytest

from models.render.canvas import placed
from vision import weights
from vision.capture.pictures import open_picture
from vision.cards.scoring import score
from vision.sighting import SURE

PHOTOS = Path(__file__).parents[3] / "shared" / "data" / "photos"
RECORDED = json.loads((weights.FOLDER / "scores.json").read_text())


def test_the_weights_are_under_thirty_megabytes():
    assert 0 < sum(path.stat().st_size for path in weights.FOLDER.glob("*.onnx")) < 30e6


@pytest.mark.parametrize("angle", np.linspace(0, 6.2, 9))
def test_an_outline_survives_the_locators_encoding(angle):
    quad, points = placed((80, 50), 70, angle, 0.8), np.array([[70.0, 60.0]])
    (again,) = weights.decode_quads(weights.encode_quad(quad, points), points)
    assert min(np.abs(np.roll(again, turn, axis=0) - quad).max() for turn in (0, 2)) < 0.01


@pytest.mark.slow
@pytest.mark.skipif(not PHOTOS.is_dir(), reason="the real photographs are not distributed")
@pytest.mark.parametrize("folder", RECORDED)
def test_real_photographs_score_no_worse_than_recorded(folder, julepe):
    scores = json.loads(julepe("score", PHOTOS / folder, "--json")[1])
    for source, recorded in RECORDED[folder].items():
        for figure in ("pictures", "on_top_named", "named"):
            assert scores[source][figure] >= recorded[figure], (source, figure)
        for figure in ("wrong", "sure_and_wrong"):
            assert scores[source][figure] <= recorded[figure], (source, figure)


@pytest.mark.slow
@pytest.mark.skipif(not PHOTOS.is_dir(), reason="the real photographs are not distributed")
def test_mirrored_photographs_come_within_one_card(recogniser):
    def name_cards(path):
        sightings = recogniser.scan(cv2.flip(open_picture(path), 1))
        return [(str(seen.card), seen.confidence >= SURE) for seen in sightings]

    mirrored = score(PHOTOS / "test", name_cards).sources["all"]
    assert mirrored["named"] >= RECORDED["test"]["all"]["named"] - 1
    assert mirrored["sure_and_wrong"] == 0
