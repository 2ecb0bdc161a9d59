import numpy as np
import pytest

from models.render.canvas import placed
from vision import tucked
from vision.sighting import Sighting, overlap
from vision.steady.grid import Grid

GRID = Grid((160, 90), np.diag([8.0, 8.0, 1.0]))
WHOLE = placed((400, 300), 110, 0)
SHOWING = placed((400, 275), 60, 0, 1.15)  # its upper part
OTHERS = [placed((x, 500), 110, x) for x in (200, 600, 900)]


def seen(quad, showing=1.0, confidence=0.95):
    return Sighting(quad, confidence * np.eye(51)[0], showing, np.zeros(1))


@pytest.mark.parametrize(("quad", "small"), [(SHOWING, True), (WHOLE, False)])
def test_only_a_card_that_is_smaller_than_the_others_may_be_tucked(quad, small):
    assert tucked.too_small(seen(quad), OTHERS) == small


def test_a_plain_reading_is_left_alone():
    assert not tucked.too_small(seen(SHOWING, confidence=0.99), OTHERS)


def test_it_is_guessed_to_go_on_under_the_stock():
    stock = GRID.cells(placed((400, 340), 110, np.pi / 2), 1)
    assert overlap(tucked.guess(seen(SHOWING), stock, GRID).whole, WHOLE) > 0.9
    assert tucked.guess(seen(SHOWING), np.zeros_like(stock), GRID) is None


def test_the_reader_must_bear_the_guess_out():
    assert tucked.borne_out(seen(SHOWING), seen(WHOLE, 0.55))
    assert not tucked.borne_out(seen(SHOWING), seen(SHOWING))
