from random import Random

import numpy as np
import pytest

from simulator.stage import Actor, Pose
from tests.vision.films import reported, slid
from vision.happenings import Dealt, Laid

PLACES = [3 * np.cos(way) + 1.8j * np.sin(way) for way in (0.3, 1.9, 3.3, 4.9)]


def backs(places, beat, each=1, start=0.5):
    rng = Random(1)
    return [
        Actor()
        .key(start + n * beat, Pose(5.5 + 3j))
        .key(start + 0.3 + n * beat, Pose(at + rng.gauss(0, 0.15), rng.gauss(0, 0.5)))
        for n, at in enumerate(places)
        for _ in range(each)
    ]


@pytest.mark.slow
@pytest.mark.parametrize(
    "actors", [backs(PLACES * 5, 0.3), backs(PLACES * 2, 0.6, each=3)], ids=["singly", "in packets"]
)
def test_backs_that_go_round_and_round_are_one_deal(actors, recogniser):
    assert reported(recogniser, actors, 7.5, Dealt) == [Dealt()]


@pytest.mark.slow
@pytest.mark.parametrize("taken", [False, True], ids=["it lies", "it was taken"])
@pytest.mark.parametrize(
    "actors",
    [
        backs(PLACES, 1.2, each=5, start=3),
        backs([at for place in PLACES[1:] for at in (PLACES[0], place)] + PLACES[:1], 0.8, start=3),
    ],
    ids=["all pass", "a draw"],
)
def test_passes_and_draws_after_a_turn_up_are_no_deal(actors, taken, recogniser):
    turn_up = slid("7O", 0.3, 0j)
    if taken:
        turn_up.move(2, 2.4, Pose(8 + 0j))
    assert reported(recogniser, [turn_up, *actors], 10, Dealt) == []


@pytest.mark.slow
@pytest.mark.parametrize("picked_up", [False, True])
def test_a_lead_says_whether_the_dealt_cards_still_lie_there(picked_up, recogniser):
    dealt = backs(PLACES * 4, 0.3)
    for back in dealt if picked_up else ():
        back.leaves = 7.5
    cards = [slid("7O", 6.2, -1 + 0j), slid("1C", 8.6, 0.8 + 0j)]
    laid = reported(recogniser, dealt + cards, 9.8, Laid)
    assert [one.deal.lying > 0.5 for one in laid] == [True, not picked_up]
    assert len(laid[-1].backs) == len(PLACES) * (not picked_up)


@pytest.mark.slow
def test_the_dealt_heaps_give_the_seats(recogniser):
    (turn_up,) = reported(recogniser, [*backs(PLACES * 4, 0.3), slid("7O", 6.2, 0j)], 7.5, Laid)
    seen = np.exp(1j * np.array(turn_up.deal.heaps))
    assert len(seen) == len(PLACES)
    assert all(np.abs(seen - np.conj(place) / abs(place)).min() < 0.25 for place in PLACES)


@pytest.mark.slow
def test_heaps_under_a_changing_light_are_no_deal(recogniser):
    lying = [Actor().key(0, Pose(at, n)) for n, at in enumerate(PLACES)]
    assert reported(recogniser, lying, 8, Dealt, rough=True, shadows=0.55, lamp=0.6) == []
