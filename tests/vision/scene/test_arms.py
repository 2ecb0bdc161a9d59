from math import radians

import numpy as np
import pytest

from models.render.canvas import placed
from referee import Card
from simulator.stage import Actor, Pose
from tests.vision.films import FELT, played, reported
from vision.happenings import Laid
from vision.scene.bearings import Compass, Vote, likeliest


@pytest.mark.slow
@pytest.mark.parametrize("flare", [-0.4, 0.4], ids=["one hand", "the other"])
def test_a_card_is_tied_to_its_own_arm_and_not_to_one_that_fidgets_beside_it(flare, recogniser):
    neighbour = Actor(shoulder=-6j, seat=1, resting=True).key(0, Pose(-0.9j))
    for n in range(6):
        neighbour.move(0.4 * n + 0.1, 0.4 * n + 0.4, Pose(-0.9j + 0.12 * (n % 2)))
    actors = [neighbour, *played("1O", 1.2, 0j, flare=flare)]
    (laid,) = reported(recogniser, actors, 3, Laid, cloth=FELT)
    assert list(laid.arms) == pytest.approx([0], abs=radians(15))


@pytest.mark.slow
def test_a_card_that_passes_between_hands_is_tied_to_the_one_that_lets_it_go(recogniser):
    card = Actor(Card.parse("7O")).key(0.5, Pose(4 - 3j, 0, 0.2)).key(0.9, Pose(1.5 - 1.5j, 0, 0.2))
    giver = Actor(shoulder=5 - 5j).key(0.5, Pose(4.2 - 3.2j)).key(0.9, Pose(1.8 - 1.7j))
    layer = Actor(shoulder=-3 - 6j).key(0.4, Pose(-2 - 4j)).key(0.9, Pose(1.2 - 1.7j))
    card.key(1.3, Pose(0j))
    giver.key(1.3, Pose(4.2 - 3.2j))
    layer.key(1.3, Pose(-0.15 - 0.25j)).move(1.5, 2, Pose(-2 - 4j))
    (laid,) = reported(recogniser, [card, giver, layer], 3, Laid, cloth=FELT)
    assert next(iter(laid.arms)) > radians(90)


def test_sights_of_one_arm_are_pooled_across_the_half_turn():
    votes = [Vote(3.1, 1, 1), Vote(-3.1, 1, 1), Vote(0.5, 0.9, 0.7)]
    assert np.cos(list(likeliest(votes))) == pytest.approx([-1])


def test_a_rival_arm_is_reported_after_the_likeliest_and_a_faint_one_is_not():
    arms = likeliest([Vote(2.5, 0.95, 0.8), Vote(0.5, 1, 1), Vote(-1.5, 0.6, 0.1)])
    assert np.ravel(list(arms.items())) == pytest.approx([0.5, 1, 2.5, 0.95], abs=0.01)
    assert likeliest([Vote(2, 0.3, 1)]) == likeliest([]) == {}


def test_one_tipped_card_does_not_tilt_the_table():
    compass, squash = Compass(np.zeros(2)), np.array([1, 0.5], np.float32)
    compass.level(placed((0, 0), 100, 0) * (0.5, 1))
    for angle in range(4):
        compass.level(placed((0, 0), 100, angle) * squash)
    assert compass.of_point(np.array([100, -100]) * squash) == pytest.approx(radians(45), abs=0.01)
