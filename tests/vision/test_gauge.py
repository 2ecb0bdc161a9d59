import numpy as np
import pytest

from models.render.canvas import placed
from vision.gauge import Gauge
from vision.sighting import BACK, Sighting


def seen(length, name):
    return Sighting(placed((0, 0), length, 0), np.eye(BACK + 2)[name], 1, np.zeros(1))


def test_one_face_outweighs_any_number_of_tiles_that_passed_for_backs():
    gauge = Gauge()
    gauge.note([], [seen(300, BACK)] * 9)
    assert gauge.length == pytest.approx(300)
    gauge.note([seen(100, 0)], [seen(300, BACK), seen(110, BACK), seen(110, BACK)])
    assert gauge.length == pytest.approx(110)
