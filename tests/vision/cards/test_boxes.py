"""Ultralytics' exports as the locator. Real ones are tried where the train extra is installed."""

from math import pi

import numpy as np
import pytest

from models.render.canvas import placed
from vision import weights
from vision.cards.boxes import BoxLocator
from vision.sighting import length_of, overlap


class Export:
    """Says where a card is, twice over, in the pixels of a picture at half size."""

    def __init__(self, shape, classes, listed, wide):
        self.shape, self.metadata = shape, {"end2end": str(listed)}
        size, angle = ((60, 40), 0.3 - pi / 2) if wide else ((40, 60), 0.3)
        scores = [
            [best, 7] if listed else [0] * (classes - 1) + [best] for best in (0.9, 0.8, 0.01)
        ]
        boxes = [[x, 70, *size, *s, angle] for x, s in zip((100, 101, 200), scores, strict=True)]
        self._said = np.array(boxes, np.float32) if listed else np.array(boxes, np.float32).T

    def __call__(self, pictures, outputs):
        self.given = np.stack(pictures)
        return [self._said[None]]


@pytest.mark.parametrize(
    ("shape", "classes", "listed", "wide", "given"),
    [
        ([None, 3, None, None], 1, False, False, (1, 192, 320, 3)),
        ([1, 3, 640, 640], 49, False, True, (1, 640, 640, 3)),
        ([4, 3, 320, 320], 49, True, True, (4, 320, 320, 3)),
    ],
)
def test_each_kind_of_export_gives_the_card_upright(shape, classes, listed, wide, given):
    export, picture = Export(shape, classes, listed, wide), np.zeros((360, 640, 3), np.uint8)
    picture[..., 2] = 255
    ((quad, score),) = BoxLocator(export)(picture, 1 if listed else 0.5)
    assert (export.given.shape, export.given[0, 0, 0].tolist()) == (given, [1, 0, 0])
    assert (score, length_of(quad)) == pytest.approx((0.9, 120))
    card = placed((199.5, 139.5), 120, 0.3, 2 / 3)
    assert overlap(quad, card) > 0.99
    assert min(np.abs(np.roll(quad, turn, axis=0) - card).max() for turn in (0, 2)) < 0.1


def test_weights_that_are_no_locator_are_refused(julepe, tmp_path):
    (tmp_path / "best.pt").write_bytes(b"PK")
    for path, cause in (
        (weights.FOLDER / "reader.onnx", "is no locator"),
        (tmp_path / "best.pt", "format=onnx"),
        (tmp_path / "none.onnx", "none.onnx: No such file"),
    ):
        for command in (["scan", "a.jpg"], ["serve", "--camera=none", "--data", tmp_path]):
            status, _, error = julepe(*command, "--weights", path)
            assert (status, cause in error) == (2, True)
