from math import radians

import numpy as np
import pytest

from models.render.canvas import placed
from simulator.stage import Actor, Pose
from tests.vision.films import FELT, played, reported
from vision.happenings import Laid
from vision.scene.bearings import Compass, likeliest, towards


@pytest.mark.slow
@pytest.mark.parametrize("flare", [-0.4, 0.4], ids=["one hand", "the other"])
def test_a_card_is_tied_to_its_own_arm_and_not_to_one_that_fidgets_beside_it(flare, recogniser):
    neighbour = Actor(shoulder=-6j, seat=1, resting=True).key(0, Pose(-0.9j))
    for n in range(6):
        neighbour.move(0.4 * n + 0.1, 0.4 * n + 0.4, Pose(-0.9j + 0.12 * (n % 2)))
    actors = [neighbour, *played("1O", 1.2, 0j, flare=flare)]
    (laid,) = reported(recogniser, actors, 3, Laid, cloth=FELT)
    assert laid.bearings == pytest.approx([0], abs=radians(15))


def test_sights_of_one_arm_are_pooled_across_the_half_turn():
    assert np.cos(likeliest([(3.1, 1), (-3.1, 1), (0.5, 0.9)])) == pytest.approx([-1])


def test_a_rival_arm_is_reported_after_the_likeliest_and_a_faint_one_is_not():
    assert likeliest([(2, 0.8), (0.5, 1), (-1, 0.2)]) == pytest.approx([0.5, 2])
    assert likeliest([(2, 0.01)]) == likeliest([]) == ()


def test_a_flight_corrects_its_arm_but_cannot_overrule_it():
    assert towards(0.4, 0, lengths=3) == pytest.approx(0.2)
    assert towards(0.4, 0, lengths=1) == towards(0.4, 2, lengths=3) == pytest.approx(0.4)


def test_one_tipped_card_does_not_tilt_the_table():
    compass, squash = Compass(np.zeros(2)), np.array([1, 0.5], np.float32)
    compass.level(placed((0, 0), 100, 0) * (0.5, 1))
    for angle in range(4):
        compass.level(placed((0, 0), 100, angle) * squash)
    assert compass.of_point(np.array([100, -100]) * squash) == pytest.approx(radians(45), abs=0.01)
