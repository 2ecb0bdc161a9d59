from math import radians
from types import SimpleNamespace

import numpy as np
import pytest

from julepe.rehearsal import verdict
from julepe.rehearsal.round import PATIENCE_S, Round
from julepe.rehearsal.signs import CardSigns
from simulator.rehearsal import Rehearsing, SetUp
from tests.julepe.served import served
from vision.happenings import Landing

GOOD = CardSigns(pixels=110, size=0.086, tilt=30, contrast=0.7, inset=2)


def laid(degrees, time, **landing):
    arms = {} if degrees is None else {radians(degrees): 0.9}
    return SimpleNamespace(time=time, arms=arms, landing=Landing(**landing))


def played(*bearings):
    """Gives the round, and who was called for each card."""
    (one := Round("ABCD")).wait(0)
    called = ""
    for time, degrees in enumerate(bearings, 1):
        called += one.turn
        assert one.take(laid(degrees, time), time + 0.2)
    assert one.turn is None
    return one, called


@pytest.mark.parametrize(
    ("bearings", "called", "advice"),
    [
        ((0, 90, 180, 270), "ABCD", []),
        ((170, -150, -20, 30), "ABCD", []),
        ((0, 90, 88, 270, 90, 180), "ABCDBC", []),
        ((0, None, 180, 270, 90), "ABCDB", []),
        ((0, None, 180, 270, None), "ABCDB", [("arm", ["B"])]),
        ((270, 180, 90, 0), "ABCD", [("clockwise", ())]),
        ((0, 180, 90, 270) * 2, "ABCDABCD", [("order", ["A", "B", "C", "D"])]),
    ],
)
def test_an_arm_that_does_not_fit_is_called_once_more(bearings, called, advice):
    one, calls = played(*bearings)
    assert (calls, verdict.of_the_seats(one)) == (called, advice)


def test_neither_a_held_card_nor_an_earlier_one_is_the_next_players():
    (one := Round("AB")).wait(0)
    assert one.take(laid(0, 1), 3)
    assert not one.take(laid(0, 2), 3.5)
    assert not one.take(laid(180, 4, company=1), 4.5)
    assert one.turn == "B"


def test_a_card_that_never_comes_is_called_again_and_then_ends_the_round():
    one, seen = Round("AB"), []
    for time in 100, 101 + PATIENCE_S, 101 + 2 * PATIENCE_S:
        one.wait(time)
        seen.append((one.turn, one.again))
    assert seen == [("A", False), ("A", True), (None, True)]
    assert verdict.of_the_seats(one) == [("unseen", ["A"])]


@pytest.mark.parametrize(
    ("usual", "of_b", "advice"),
    [
        ({}, {}, []),
        ({"tilt": 60}, {"tilt": 70}, []),
        ({"pixels": 50}, {}, [("far", ())]),
        ({"size": 0.2, "inset": 0.5}, {}, [("near", ())]),
        ({}, {"inset": 0.5}, [("edge", ["B"])]),
        ({"tilt": 72}, {"contrast": 0.2}, [("low", ()), ("glare", ["B"])]),
    ],
)
def test_the_camera_goes_by_most_cards_and_a_place_by_its_own(usual, of_b, advice):
    cards = {"A": GOOD._replace(**usual), "C": GOOD._replace(**usual)}
    assert verdict.of_the_camera(cards | {"B": cards["A"]._replace(**of_b)}, []) == advice


def rehearse(table):
    """Opens one, and says that all are ready."""
    return [table.player.post("/api/camera", json={"rehearsal": True}) for _ in range(2)][-1]


def test_in_the_dark_the_verdict_is_the_darkness(recogniser, tmp_path):
    with served(recogniser, tmp_path) as table:
        assert rehearse(table).json["code"] == "no_picture"
        for time in range(20):
            table.see(time, np.full((360, 640, 3), time % 2, np.uint8))
            assert time or rehearse(table).status_code == 200
        assert table.live.status()["rehearsal"]["advice"] == [{"about": "dark", "players": ()}]


def test_a_deal_by_taps_ends_it_and_none_begins_in_a_hand(recogniser, tmp_path):
    frames = Rehearsing(SetUp(1)).waits(1)
    with served(recogniser, tmp_path) as table:
        table.see(*next(frames))
        rehearse(table)
        table.tap(do="say", lines=[["deal", "D", "7O"]])
        for frame in frames:
            table.see(*frame)
        assert (table.live.status()["rehearsal"], table.live.status()["learning"]) == (None, False)
        assert rehearse(table).json["code"] == "cannot_rehearse"


@pytest.mark.slow
def test_after_a_poor_verdict_a_deal_is_followed_without_a_tap(recogniser, tmp_path):
    people = Rehearsing(SetUp(2))
    with served(recogniser, tmp_path) as table:

        def film(frames):
            for frame in frames:
                table.see(*frame)

        film(people.waits(1))
        rehearse(table)
        film(people.waits(2 * PATIENCE_S + 1))
        assert table.live.status()["rehearsal"]["advice"][0]["about"] == "unseen"
        film((hand := people.plays()).frames)
        assert table.live.status()["rehearsal"] is None
        assert table.writer.table.evening.game.hand.turn_up == hand.game.hand.turn_up
