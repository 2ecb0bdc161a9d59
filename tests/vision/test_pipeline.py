from functools import partial

import cv2
import numpy as np
import pytest

from referee import Card
from simulator.stage import Actor, Pose
from tests.vision.films import FELT, WHITE, filmed, slid
from vision.happenings import Bumped, Gathered, Laid, Lifted
from vision.health.quality import Quality
from vision.pipeline import Pipeline

pytestmark = pytest.mark.slow


@pytest.fixture
def watch(recogniser):
    def happenings(actors, seconds, bump=np.inf, lens=lambda frame: frame, **more):
        pipeline, found = Pipeline(recogniser), []
        for time, frame in filmed(actors, seconds, **more):
            frame = np.roll(frame, (-12, 36), axis=(0, 1)) if time >= bump else frame
            found += pipeline.see(lens(frame), time).happenings
        return found

    return happenings


def laid(happenings):
    return [str(h.sighting.card) for h in happenings if isinstance(h, Laid)]


def lifted(happenings):
    return sum(isinstance(happening, Lifted) for happening in happenings)


@pytest.mark.parametrize(
    "faults",
    [
        {},
        {"tremor": 4},
        {"swing": 16, "sag": 100},
        {"knock": 50},
        {"turn": 1},
        {"turn": 2, "resize": 0.25},
        {"shadows": 0.55, "bands": 0.2},
        {"flicker": 0.15, "exposure": 0.3, "colour": 0.15},
        {"lamp": 0.6, "black_start": 0.2},
    ],
    ids=str,
)
def test_each_card_on_a_pile_is_laid_once_with_the_side_that_it_came_from(faults, watch):
    found = watch(
        [
            slid("1O", 0.3, 0j),
            slid("4C", 1.6, 0.2 + 0.1j, -4j, 1.2),
            slid("3E", 2.9, -0.1j, -6, 2.2),
        ],
        4.5,
        **faults,
    )
    assert laid(found) == ["1O", "4C", "3E"]
    sides = [np.exp(1j * next(iter(h.arms))) for h in found if isinstance(h, Laid)]
    assert np.abs(np.array(sides) - [1, 1j, -1]).max() < 0.4


@pytest.mark.parametrize("cloth", [None, FELT, WHITE], ids=["wood", "felt", "white"])
def test_a_card_nudged_and_then_covered_by_an_arm_is_the_same_card(cloth, watch):
    card = slid("5B", 0.3, 0j)
    card.move(1.5, 1.8, Pose(0.3 + 0.2j, 0.7))
    arm = Actor(shoulder=6 + 0j).key(2.4, Pose(6 + 0j)).key(2.8, Pose(-1.5 + 0.2j))
    arm.move(4.5, 4.9, Pose(5.9 + 0j))
    found = watch([card, arm], 6, cloth=cloth)
    assert laid(found) == ["5B"]
    assert not any(isinstance(h, Lifted) for h in found)


def test_a_card_taken_back_is_lifted(watch):
    second = slid("6O", 1.4, 1.5 + 0j)
    second.move(2.8, 3.2, Pose(7 + 0j))
    found = watch([slid("2C", 0.3, -1 + 0j), second], 4.5)
    assert laid(found) == ["2C", "6O"]
    first, second = (h.track for h in found if isinstance(h, Laid))
    assert [h for h in found if isinstance(h, Lifted)] == [Lifted(second)]
    assert Gathered(frozenset({first})) in found[-3:]


def test_a_bump_is_noticed_and_plays_nothing_again(watch):
    found = watch([slid("2C", 0.3, -1 + 0j), slid("6O", 1.2, 1.5 + 0j)], 4.5, bump=2.6)
    assert laid(found) == ["2C", "6O"]
    assert Bumped() in found


@pytest.mark.parametrize(
    ("lens", "trouble"),
    [
        (lambda frame: frame, None),
        (lambda frame: cv2.GaussianBlur(frame, (0, 0), 2), "blurred"),
        (lambda frame: cv2.resize(frame, (480, 270), interpolation=cv2.INTER_AREA), "far"),
        (lambda frame: frame // 5, "dark"),
    ],
)
def test_a_poor_picture_is_named(lens, trouble, watch):
    quality = Quality()
    for happening in watch([slid("2C", 0.3, -1 + 0j), slid("1O", 1.2, 1.5 + 0j)], 3, lens=lens):
        if isinstance(happening, Laid):
            quality.note(happening.photo, happening.sighting.length)
    assert quality.advice == trouble


def test_cards_with_little_print_on_a_cloth_of_their_own_colour(watch):
    found = watch([slid("12C", 0.3, -1 + 0j), slid("4B", 1.4, 1.5 + 0j)], 3, cloth=WHITE)
    assert laid(found) == ["12C", "4B"]


@pytest.mark.parametrize("contrast", [0.7, 0.55])
def test_a_faint_card_is_found_once_a_slow_arm_has_left_it(contrast, watch):
    card = Actor(Card.parse("4E")).key(1.6, Pose(4.5 + 1j)).key(2.1, Pose(1.5 + 0j, 0.5))
    arm = Actor(shoulder=7 + 2j).key(1.6, Pose(5 + 1.2j)).key(2.1, Pose(2 + 0.2j))
    arm.key(2.3, Pose(2.9 + 0.9j)).key(3.3, Pose(6.5 + 1.8j))
    haze = partial(cv2.convertScaleAbs, alpha=contrast, beta=170 * (1 - contrast))
    actors = [slid("12C", 0.3, -2 + 0j), card, arm]
    found = watch(actors, 4.5, lens=haze, cloth=WHITE * 0.92, rough=True, bands=0.1)
    assert laid(found) == ["12C", "4E"]


@pytest.mark.parametrize("cloth", [WHITE, WHITE * 0.75], ids=["white", "grey"])
def test_a_card_that_slides_over_a_pale_cloth_is_laid_only_where_it_stops(cloth, watch):
    sliding = Actor(Card.parse("11E")).key(1.5, Pose(5 + 0j)).key(2.6, Pose(-1 + 0j))
    assert laid(watch([slid("12C", 0.3, -2 + 1.5j), sliding], 3.5, cloth=cloth)) == ["12C", "11E"]


def test_a_card_carried_across_the_table_is_laid_anew(watch):
    card = slid("5C", 0.3, 2 + 0j)
    card.move(1.6, 1.9, Pose(-2 + 0.5j))
    assert laid(watch([card], 3.5)) == ["5C", "5C"]


def test_a_card_that_lands_as_the_camera_is_knocked_is_seen(watch):
    found = watch([slid("2C", 0.3, -1 + 0j), slid("6O", 1.6, 1.5 + 0j)], 4.5, bump=1.9)
    assert Bumped() in found
    assert laid(found) == ["2C", "6O"]


def test_a_turn_up_drawn_from_under_the_stock_is_lifted(watch):
    turn_up = slid("1B", 0.3, 0j, angle=0)
    stock = Actor().key(0.3, Pose(6 + 0j)).key(0.7, Pose(0.45j, np.pi / 2))
    turn_up.move(2.5, 2.9, Pose(-5j))
    first, *rest = watch([turn_up, stock], 4.2)
    assert first.landing.by_stock
    assert Lifted(first.track) in rest


def test_a_turn_up_stays_when_the_stock_is_put_on_it(watch):
    stock = Actor().key(1.5, Pose(6 + 0j)).key(1.9, Pose(0.33j, np.pi / 2))
    found = watch([slid("12O", 0.3, 0j, angle=0), stock], 6.5)
    assert (laid(found), lifted(found)) == (["12O"], 0)


def bold_grain():
    noise = np.random.default_rng(0).normal(0, 1, (540, 960)).astype(np.float32)
    grain = np.sign(cv2.GaussianBlur(noise, (0, 0), 9, sigmaY=2.5))
    return (1 + 0.6 * grain[..., None]) * (40, 80, 130)


@pytest.mark.parametrize(
    ("cloth", "faults"),
    [(bold_grain(), {"swing": 8, "knock": 30}), (WHITE, {"bands": 0.2}), (FELT // 3, {})],
    ids=["bold grain", "white", "dark"],
)
def test_every_card_of_a_swept_pile_is_lifted_at_once(cloth, faults, watch):
    pile = [slid(f"{n}E", 0.6 * n - 0.9, 0.15j * n, angle=n) for n in (2, 4, 6)]
    for card in pile:
        card.move(4.2, 4.6, Pose(8 + 0j))
    found = watch(pile, 5.8, cloth=cloth, rough=True, **faults)
    assert (laid(found), lifted(found)) == (["2E", "4E", "6E"], 3)


def test_a_card_taken_back_from_one_that_had_only_just_landed_is_lifted(watch):
    last = slid("1O", 2, 0.1 + 0j, angle=0.4)
    last.move(3.5, 3.9, Pose(7 + 0j))
    found = watch([slid("5B", 0.3, -2 + 0j), slid("12C", 1.5, 0j), last], 5)
    assert (laid(found), lifted(found)) == (["5B", "12C", "1O"], 1)


def test_cards_that_lie_there_from_the_first_frame_are_seen(watch):
    cards = [Actor(Card.parse(code)).key(0, Pose(at)) for code, at in (("1O", -2), ("4C", 2))]
    assert sorted(laid(watch(cards, 1.5))) == ["1O", "4C"]


def test_a_live_clock_is_as_exact_as_a_films(recogniser):
    pipeline, epoch = Pipeline(recogniser), 1.8e9 + 100  # which a single-precision number rounds up
    frames = filmed([slid("1O", 0.3, 0j), slid("4C", 1.6, 2 + 0j, -4j)], 3)
    found = [h for time, frame in frames for h in pipeline.see(frame, epoch + time).happenings]
    cards = [h for h in found if isinstance(h, Laid)]
    assert [h.time - epoch for h in cards] == pytest.approx([0.7, 2], abs=0.15)
    assert all(h.arms for h in cards)
