"""The tracker, without pixels."""

from dataclasses import replace
from math import pi

import numpy as np
import pytest

from models.render.canvas import placed
from referee import Card
from vision.detection import Detection, Detections
from vision.happenings import Gathered, Laid, Lifted, Reread
from vision.imprint import Presence
from vision.scene.bearings import Arm, Compass
from vision.scene.tracker import Tracker
from vision.sighting import NAMES, Sighting


def detection(code, at=(0, 0), confidence=1.0, showing=1.0, length=100, in_a_hand=False):
    chances = np.full(len(NAMES) + 2, (1 - confidence) / (len(NAMES) + 1))
    chances[NAMES.index(Card.parse(code))] = confidence
    seen = Sighting(placed(at, length, 0), chances, showing, np.zeros(1))
    arm = Arm(np.array(at), np.add(at, (0, -100)))
    return Detection(seen, 0, (arm,), False, in_a_hand, False, True, None, None, None)


@pytest.fixture
def tracker():
    return Tracker(Compass(np.zeros(2)))


def update(tracker, time, *found, second_looks=None, **presence):
    presences = dict.fromkeys(tracker.tracks, Presence(**presence))
    return tracker.update(time, presences, Detections(list(found), [], second_looks or {}))


def dealt(tracker):
    """Backs round the table show the size of a card."""
    backs = [placed((250 * np.cos(n), 250 * np.sin(n)), 100, n) for n in range(6)]
    tracker.update(-5, {}, Detections([], backs))
    update(tracker, 0, detection("1O"))


def test_a_card_is_laid_once_from_the_side_of_its_arm(tracker):
    (laid,) = update(tracker, 0, detection("1O"))
    assert laid.bearings == pytest.approx([pi / 2])
    assert update(tracker, 1, detection("1O", (30, 10)), intact=0.2) == [Gathered({laid.track})]


def test_only_the_table_showing_through_lifts_a_card(tracker):
    (laid,) = update(tracker, 0, detection("1O"))
    update(tracker, 1)
    assert update(tracker, 9, intact=0, resting=0) == []
    assert update(tracker, 10, intact=0, bare=True) == [Gathered(frozenset())]
    assert update(tracker, 11, intact=0, bare=True) == [Lifted(laid.track)]


@pytest.mark.parametrize("again", [[], [detection("1O")]], ids=["in the thumbnail", "read"])
def test_a_lifted_card_that_proves_to_lie_there_never_left(again, tracker):
    (laid,) = update(tracker, 0, detection("1O"))
    update(tracker, 1, intact=0, bare=True)
    assert update(tracker, 2, intact=0, bare=True) == [Lifted(laid.track)]
    assert update(tracker, 3, *again, intact=0.5 if again else 1) == [Gathered({laid.track})]


def test_a_covered_card_whose_paper_has_gone_is_lifted_with_its_cover(tracker):
    (laid,) = update(tracker, 0, detection("1O"))
    later = [update(tracker, n / 2, intact=0, covered=0.6, paperless=True) for n in range(1, 12)]
    assert [Lifted(laid.track)] in later


def test_a_flower_on_the_cloth_with_a_back_beside_it_is_no_turn_up(tracker):
    doubtful = replace(detection("11C", confidence=0.15, showing=0.6), by_stock=True)
    update(tracker, 0, replace(doubtful, new=False))
    assert tracker.tracks == []
    update(tracker, 1, doubtful)
    assert len(tracker.tracks) == 1


def test_a_plain_reading_outweighs_the_thumbnail(tracker):
    update(tracker, 0, detection("2E"))
    again = update(tracker, 1, replace(detection("4E", (3, 0)), landed=1), intact=1)
    assert [str(h.sighting.card) for h in again if isinstance(h, Laid)] == ["4E"]


def test_another_reading_of_a_place_where_nothing_has_landed_is_the_same_card(tracker):
    update(tracker, 0, detection("12O", confidence=0.95))
    again = update(tracker, 1, detection("11O", (3, 0)), intact=0.5)
    assert len(tracker.tracks) == 1
    assert [h.sighting.confidence < 0.6 for h in again if isinstance(h, Reread)] == [True]


@pytest.mark.parametrize("stays", [False, True])
def test_a_doubtful_card_that_is_still_in_its_place_is_not_its_namesake_on_top(stays, tracker):
    update(tracker, 0, detection("1E", confidence=0.55))
    beneath = [detection("4B", confidence=0.1, showing=0.6)] * stays
    again = update(tracker, 1, *beneath, replace(detection("1E", (30, 30)), landed=1), intact=0.5)
    assert [str(h.sighting.card) for h in again if isinstance(h, Laid)] == ["1E"] * stays


def test_a_card_that_seems_to_go_as_another_lands_on_it_is_only_covered(tracker):
    (under,) = update(tracker, 0, detection("2C"))
    update(tracker, 2, intact=0, bare=True)
    *_, cover = update(tracker, 2.2, replace(detection("7E", (20, 0)), landed=2.2), intact=0)
    assert cover.lying == {under.track}


@pytest.mark.parametrize(("withdrawn", "laid"), [(True, 0), (False, 2)])
def test_two_cards_that_land_together_may_be_a_hand_being_shown(withdrawn, laid, tracker):
    seen = update(tracker, 0, detection("2O", showing=0.5), detection("4C", (30, 0)))
    for time in (1, 2, 3):
        seen += update(tracker, time, intact=1 - withdrawn, bare=withdrawn)
    assert sum(isinstance(happening, Laid) for happening in seen) == laid


def test_half_of_a_known_card_is_not_another(tracker):
    update(tracker, 0, detection("7O"))
    update(tracker, 1, detection("5O", showing=0.45), intact=0.5)
    assert len(tracker.tracks) == 1


def test_a_card_that_a_nudge_brings_to_light_came_before_its_cover(tracker):
    (cover,) = update(tracker, 0, detection("1O"))
    *_, under = update(tracker, 2, replace(detection("4C", (30, 0), showing=0.5), landed=2))
    assert (under.time < cover.time, under.bearings) == (True, ())


def test_a_doubtful_card_waits_for_the_fingers_to_go_and_is_read_again(tracker):
    assert update(tracker, 0, detection("1O", confidence=0.6, showing=0.85)) == []
    (laid,) = update(tracker, 0.5)
    again = update(tracker, 1, second_looks={laid.track: detection("1O").sighting})
    assert [h.sighting.confidence for h in again if isinstance(h, Reread)] == [1]


def test_a_card_held_nearer_the_camera_is_not_laid(tracker):
    dealt(tracker)
    held = update(tracker, 1, detection("2C", (200, 0), length=125, in_a_hand=True))
    assert not any(isinstance(happening, Laid) for happening in held)


def test_a_card_in_the_air_is_laid_only_when_it_is_put_down_however_long_that_takes(tracker):
    dealt(tracker)
    seen = update(tracker, 1, detection("2C", (200, 0), length=125, in_a_hand=True))
    seen += [h for time in range(2, 60) for h in update(tracker, time, in_a_hand=True)]
    assert not any(isinstance(happening, Laid) for happening in seen)
    down = update(tracker, 60, detection("2C", (150, 0)), intact=0.2)
    assert [str(h.sighting.card) for h in down if isinstance(h, Laid)] == ["2C"]


def test_a_card_that_is_tipped_up_is_raised_though_it_covers_no_more(tracker):
    dealt(tracker)
    tipped = detection("2C", (200, 0))
    corners = (tipped.sighting.corners - (200, 0)) * (1.2, 0.8) + (200, 0)
    tipped = replace(tipped, sighting=replace(tipped.sighting, corners=corners.astype(np.float32)))
    assert [h.raised for h in update(tracker, 1, tipped) if isinstance(h, Laid)] == [True]


def test_half_a_six_that_reads_as_a_nine_is_no_card(tracker):
    assert update(tracker, 0, detection("9E", showing=0.45)) + update(tracker, 1) == []


def test_the_heaps_that_were_dealt_give_the_seats_even_to_a_tilted_camera(tracker):
    seats, squash = [-2.5, -0.8, 0.4, 2.0], np.array([1, 0.65], np.float32)
    heaps = [placed((250 * np.cos(b), -250 * np.sin(b)), 100, b) * squash for b in seats]
    tracker.update(-5, {}, Detections([], heaps * 3))
    (laid,) = update(tracker, 0, detection("1O"))
    assert laid.heaps == pytest.approx(seats, abs=0.08)


def test_backs_whose_outlines_are_too_narrow_raise_no_card(tracker):
    places = [(250 * np.cos(n), 250 * np.sin(n)) for n in range(8)]
    backs = [(placed((0, 0), 100, 0) * (0.8, 1.25) + at).astype(np.float32) for at in places]
    tracker.update(-5, {}, Detections([], backs))
    update(tracker, 0, detection("1O"))
    seen = update(tracker, 1, detection("2C", (200, 0)))
    assert [h.raised for h in seen if isinstance(h, Laid)] == [False]
