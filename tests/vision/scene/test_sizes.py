from math import log

import numpy as np
import pytest

from models.render.canvas import placed
from vision.arrays import span_of
from vision.scene.sizes import CardSizes


@pytest.mark.parametrize("angle", [0, 0.7, np.pi / 2])
def test_a_cards_span_is_the_same_however_it_lies_under_a_tilted_camera(angle):
    assert span_of(placed((0, 0), 100, angle) * (1, 0.5)) == pytest.approx(100, abs=0.01)


def test_a_near_card_is_not_taken_for_a_raised_one():
    def lying(y, zoom=1):
        return placed((640, y), 100 * zoom * np.exp((y - 360) / 1000), 0)

    sizes = CardSizes(np.array([640, 360]))
    assert sizes.excess(lying(600)) == (0, 0)
    for y in [200, 360, 520] * 10:
        sizes.note(lying(y))
    assert sizes.excess(lying(600))[0] == pytest.approx(0, abs=0.01)
    assert sizes.excess(lying(200, 1.15))[0] == pytest.approx(log(1.15), abs=0.01)
