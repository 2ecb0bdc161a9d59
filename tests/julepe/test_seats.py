"""Where people sit is worked out from their order, their arms and the ritual."""

from cmath import rect
from dataclasses import replace
from math import pi

import pytest

from julepe.inference.observations import Observations
from julepe.inference.opening import learned
from julepe.inference.seats import Seats
from referee import Rules
from tests.julepe.scene import PICTURE, Scene, landed
from vision.happenings import BacksMoved, Dealt, Laid, LastDeal, TableLost

UNEVEN = {"D": 0.0, "A": 0.7, "B": 1.5, "C": 3.6}


class Camera:
    def __init__(self):
        self.observations, self.seats = Observations(), Seats(tuple("ABCD"), {})

    def card(self, arm=None, **more):
        track = len(self.observations.all)
        arms = {} if arm is None else {arm: 0.99}
        laid = Laid(track, track, Scene.sighting("7O"), PICTURE, arms, frozenset())
        return self.observations.add(replace(laid, **more), Rules())

    def deals(self, arm, **deal):
        self.observations.note(Dealt(), Rules(), 0)
        turn_up = self.card(arm, deal=LastDeal(**deal), landing=landed(by_stock=True))
        self.seats = self.seats.with_dealer("D", turn_up)
        return self

    def whose(self, arm=None, **more):
        fits = self.seats.fits(self.card(arm, **more))
        return min(fits, key=lambda player: fits[player].arm)


def test_with_only_the_dealer_known_the_others_are_evenly_spaced_to_the_right():
    camera = Camera().deals(0)
    assert [camera.whose(n * pi / 2) for n in range(4)] == ["D", "A", "B", "C"]


def test_the_heaps_of_a_deal_place_everybody_at_an_uneven_table():
    camera = Camera().deals(0, heaps=tuple(UNEVEN.values()))
    assert [camera.whose(bearing) for bearing in UNEVEN.values()] == list(UNEVEN)
    assert Camera().deals(0).whose(UNEVEN["B"]) == "A"


def test_so_do_the_hands_that_pick_them_up():
    camera = Camera().deals(0)
    for bearing in [*UNEVEN.values()] * 2:
        move = BacksMoved(1, rect(2.5, bearing), -1, {bearing: 0.9})
        camera.observations.note(move, Rules(), 1)
    assert [camera.whose(bearing) for bearing in UNEVEN.values()] == list(UNEVEN)


def test_the_dealing_hand_shows_the_dealer_when_the_turn_up_has_no_arm():
    assert Camera().deals(None, hand=rect(0.8, 2)).whose(2) == "D"


def test_play_that_goes_clockwise_in_the_picture_is_learned():
    camera = Camera().deals(0)
    camera.seats = camera.seats.with_card("A", camera.card(-pi / 2))
    assert camera.whose(pi / 2) == "C"


@pytest.mark.parametrize(("covers", "telling"), [(frozenset(), True), (frozenset({0}), False)])
def test_where_a_card_lies_stands_in_for_its_arm_unless_it_is_on_a_pile(covers, telling):
    camera = Camera().deals(0)
    fits = camera.seats.fits(camera.card(place=rect(2, pi), covers=covers))
    assert (fits["B"].arm < fits["D"].arm - 1) is telling


def test_nothing_holds_from_before_the_table_was_lost():
    camera = Camera().deals(0)
    camera.observations.note(TableLost(), Rules(), 1)
    arms = [fit.arm for fit in camera.seats.fits(camera.card(1)).values()]
    assert arms == pytest.approx([arms[0]] * 4)


def test_an_arm_keeps_its_player_in_the_next_hand_while_the_last_one_is_in_question():
    scene = Scene("deal D 7O", placed=False)
    for rank in (1, 3, 12, 11, 10):
        scene.lay(f"A {rank}C, C {rank}E").sweep()
    assert "in A C ?players" in scene.wait().written
    known = {seen.id: seen for seen in scene.follower._observations.all}
    seats = learned(Seats(tuple("ABCD"), {}), scene.evening.entries, known)
    assert {player: len(spots) for player, spots in seats.spots.items()} == {"A": 5, "C": 5}
