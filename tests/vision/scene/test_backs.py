import numpy as np
import pytest

from simulator.stage import Actor, Pose
from tests.vision.films import FELT, played, reported
from vision.happenings import BacksMoved

pytestmark = pytest.mark.slow


def test_backs_are_tied_to_the_arm_that_throws_them_in_and_to_the_one_that_picks_them_up(
    recogniser,
):
    back, thrower = played("1O", 0.5, 0.5 + 0j)
    back.card = None
    taker = Actor(shoulder=-6j, seat=1).key(3, Pose(-5j)).key(3.5, Pose(0.5 - 0.1j))
    taker.key(4, Pose(-5j))
    back.move(3.5, 4, Pose(-5j))
    back.leaves = taker.leaves = 4
    thrown, taken = reported(recogniser, [back, thrower, taker], 5.5, BacksMoved, cloth=FELT)
    assert (thrown.area, taken.area) == pytest.approx((1, -1), abs=0.4)
    assert (thrown.time, taken.time) == pytest.approx((1, 3.5), abs=0.35)
    assert [next(iter(one.arms)) for one in (thrown, taken)] == pytest.approx(
        [0, np.pi / 2], abs=0.3
    )


def test_backs_that_lie_there_under_a_changing_light_have_not_moved(recogniser):
    lying = [Actor().key(0, Pose(at, 1)) for at in (-2 + 0j, 2 + 1j)]
    assert reported(recogniser, lying, 6, BacksMoved, rough=True, shadows=0.55, lamp=0.6) == []
