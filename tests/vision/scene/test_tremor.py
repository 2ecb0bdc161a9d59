import numpy as np
import pytest

from referee import Card
from simulator.stage import Actor, Pose
from tests.vision.films import FELT, filmed, played
from vision.scene.tremor import Tremor
from vision.steady.grid import Grid, View

GRID = Grid((160, 90), np.eye(3))


@pytest.fixture
def measured(recogniser):
    def stillnesses(actors, seconds=1.5, **more):
        film = list(filmed(actors, seconds, cloth=FELT, rough=True, **more))
        first, *views = (View(frame, time, np.eye(3), GRID, frame) for time, frame in film)
        (seen,) = recogniser.scan(first.frame)
        tremor = Tremor(seen.corners, first)
        return [tremor.measure(view) for view in views]

    return stillnesses


def lying():
    return Actor(Card.parse("5C")).key(0, Pose(0j, 0.3))


def test_a_sway_of_two_millimetres_shows(measured):
    held = lying()
    for n in range(1, 5):
        held.key(0.4 * n, Pose(0.02 * (n % 2), 0.3))
    assert np.median([one.lately for one in measured([held])]) < 0.4


@pytest.mark.parametrize("faults", [{}, {"shadows": 0.6}, {"flicker": 0.4}], ids=str)
def test_a_lying_card_is_still_in_any_light(faults, measured):
    assert min(one.lately for one in measured([lying()], **faults)) > 0.7


def test_so_is_one_on_which_fingers_come_and_go(measured):
    _, arm = played("5C", 0.1, 0j, stay=0.3)
    assert min(one.lately for one in measured([lying(), arm])) > 0.6


def test_its_stillness_is_remembered_while_another_lands_on_it(measured):
    other = Actor(Card.parse("11B")).key(1, Pose(4 + 0j)).key(1.3, Pose(0j, 0.3))
    last = measured([lying(), other])[-1]
    assert last.lately < 0.2 < 0.6 < last.stillest
