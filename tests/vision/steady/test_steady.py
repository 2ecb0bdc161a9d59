from itertools import product
from random import Random

import cv2
import numpy as np
import pytest

from models.render.tables import checks, stone
from simulator.stage import Pose
from tests.vision.films import FELT, SIZE, filmed, slid, still
from vision.steady.grid import mapped
from vision.steady.landmarks import Landmarks, flattened
from vision.steady.steadier import Steadier, reduced
from vision.weights import Surface

pytestmark = pytest.mark.slow

POINTS = np.array([[250, 150], [700, 170], [480, 400]], np.float32)
ASKEW = cv2.getRotationMatrix2D((700, 700), 6, 1) - [[0, 0, 200], [0, 0, 400]]
CHECKS = cv2.warpAffine(checks((1400, 1400), Random(3)), ASKEW, SIZE)
CLOTHS = {"wood": None, "felt": FELT, "checks": CHECKS}
HALF = np.array([[-1, 0, 959], [0, -1, 539], [0, 0, 1.0]])


def about_the_middle(degrees=0, scale=1.0, shift=(0, 0)):
    move = np.vstack([cv2.getRotationMatrix2D((480, 270), degrees, scale), (0, 0, 1)])
    move[:2, 2] += shift
    return move, SIZE


JUMPS = {
    "tremor": about_the_middle(0.1, 1, (2.5, -1.5)),
    "knock": about_the_middle(2, 1, (70, -30)),
    "half turn": (HALF, SIZE),
    "quarter turn": (np.array([[0, -1, 539], [1, 0, 0], [0, 0, 1.0]]), SIZE[::-1]),
    "three quarters": (np.array([[0, 1, 0], [-1, 0, 959], [0, 0, 1.0]]), SIZE[::-1]),
    "smaller": (np.diag([2 / 3, 2 / 3, 1]), (640, 360)),
    "twist and zoom": about_the_middle(25, 1.15),
}


def views(*stretches):
    """Each stretch is a frame and the seconds for which it is shown."""
    steadier, frames = Steadier(), [f for f, seconds in stretches for _ in range(seconds * 8)]
    return [steadier.steady(frame, reduced(frame), n / 8) for n, frame in enumerate(frames)]


TOO_HARD = ("twist and zoom", "checks")


@pytest.mark.parametrize(("jump", "cloth"), [p for p in product(JUMPS, CLOTHS) if p != TOO_HARD])
def test_a_point_keeps_its_place_on_the_table(jump, cloth):
    frame, (move, size) = still(cloth=CLOTHS[cloth]), JUMPS[jump]
    moved = cv2.warpPerspective(frame, move, size, borderMode=cv2.BORDER_REPLICATE)
    seen = views((frame, 1), (moved, 1))
    assert not any(view.lost for view in seen if view)
    assert np.abs(mapped(mapped(POINTS, move), seen[-1].to_table) - POINTS).max() < 3


@pytest.mark.parametrize("jump", ["half turn", "quarter turn", "three quarters"])
def test_on_a_bare_cloth_the_light_shows_a_turn(jump):
    frame, (move, size) = still("", cloth=FELT), JUMPS[jump]
    seen = views((frame, 2), (cv2.warpPerspective(frame, move, size), 1))
    assert np.abs(mapped(mapped(POINTS, move), seen[-1].to_table) - POINTS).max() < 3


@pytest.mark.parametrize("jump", ["half turn", "quarter turn", "three quarters"])
def test_a_card_on_the_move_does_not_hide_a_turn(jump):
    move, size = JUMPS[jump]
    dealt = cv2.warpPerspective(still("1O", cloth=FELT), move, size)
    seen = views((still("", cloth=FELT), 2), (dealt, 1))
    assert np.abs(mapped(mapped(POINTS, move), seen[-1].to_table) - POINTS).max() < 3


def test_a_jump_on_a_repeating_pattern_is_followed_or_loses_the_table():
    frame, (move, size) = still(cloth=CHECKS), JUMPS[TOO_HARD[0]]
    seen = views(
        (frame, 1), (cv2.warpPerspective(frame, move, size, borderMode=cv2.BORDER_REPLICATE), 4)
    )
    view = next(view for view in seen[8:] if view)
    assert view.lost or np.abs(mapped(mapped(POINTS, move), view.to_table) - POINTS).max() < 3


def test_another_table_is_not_taken_for_this_one():
    seen = views((still(), 1), (still("3C 7B", cloth=CLOTHS["checks"]), 4))
    assert seen[9] is None
    assert sum(view.lost for view in seen if view) == 1
    assert seen[-1] is not None


def test_cards_swept_off_a_plain_cloth_do_not_take_the_table_with_them():
    cards = [slid(code, 0, at) for code, at in (("1O", -3 - 1j), ("2C", 3 - 1j), ("3E", 1.5j))]
    for card in cards:
        card.move(2.5, 3.3, Pose(7 + 4j))
    steadier = Steadier()
    seen = [steadier.steady(frame, reduced(frame), t) for t, frame in filmed(cards, 7, FELT)]
    assert all(view and not view.lost for view in seen)
    assert np.abs(mapped(POINTS, seen[-1].to_table) - POINTS).max() < 60


def test_a_plain_cloth_is_not_bent_out_of_shape_by_a_long_swinging():
    cards = [slid(f"{n + 1}O", 3 * n, complex(n % 3 * 2 - 3, n % 2 * 2 - 1)) for n in range(7)]
    for n, card in enumerate(cards):
        card.move(3 * n + 8, 3 * n + 9, Pose(8 + 5j, 2))
    steadier = Steadier()
    for time, frame in filmed(cards, 25, FELT, seed=2, rough=True, swing=16, shadows=0.4):
        view = steadier.steady(frame, reduced(frame), time)
    corners = np.array([[100, 100], [860, 100], [860, 440], [100, 440]], np.float32)
    errors = mapped(corners, view.to_table) - corners
    assert np.abs(errors - errors.mean(axis=0)).max() < 6


def test_a_pattern_is_not_given_up_for_one_smeared_picture():
    steadier, clear = Steadier(), still()
    for n, frame in enumerate([clear] * 8 + [cv2.blur(clear, (25, 25))]):
        steadier.steady(frame, reduced(frame), n / 8 + (n == 8))
    move, size = JUMPS["twist and zoom"]
    moved = cv2.warpPerspective(clear, move, size, borderMode=cv2.BORDER_REPLICATE)
    seen = [steadier.steady(moved, reduced(moved), 2.1 + n / 8) for n in range(24)]
    assert not any(view.lost for view in seen if view)
    assert np.abs(mapped(mapped(POINTS, move), seen[-1].to_table) - POINTS).max() < 3


def test_a_grain_without_corners_is_held_on_to():
    stripes = np.repeat(120 + 50 * np.sin(np.arange(540) / 5), 960 * 3).reshape(540, 960, 3)
    steadier = Steadier()
    seen = [
        steadier.steady(f, reduced(f), t) for t, f in filmed([], 4, stripes, rough=True, tremor=3)
    ]
    assert all(view and not view.lost for view in seen)


def test_the_table_is_recognised_though_the_last_pictures_of_it_were_steamed():
    steadier, clear = Steadier(), still()
    steamed = [cv2.GaussianBlur(clear, (0, 0), sigma) for sigma in np.linspace(1, 9, 12)]
    for n, frame in enumerate([clear] * 24 + steamed):
        steadier.steady(frame, reduced(frame), n / 8)
    steadier.doubt()
    seen = [steadier.steady(clear, reduced(clear), 60 + n / 8) for n in range(24)]
    assert seen[-1] is not None
    assert not any(view.lost for view in seen if view)


def test_narrow_bands_do_not_carry_the_table_off():
    steadier, table, rows = (
        Steadier(),
        still("", cloth=stone(SIZE, Random(2)) / 3 + 90),
        np.arange(540),
    )
    for n in range(30):
        frame = (table * (0.8 + 0.2 * np.sin(rows / 10 + n))[:, None, None]).astype(np.uint8)
        view = steadier.steady(frame, reduced(frame), n / 8)
        assert np.abs(mapped(POINTS, view.to_table) - POINTS).max() < 3


@pytest.mark.parametrize("noise", [4, 6, 9])
def test_the_noise_of_a_dim_picture_is_no_pattern_to_lose(noise):
    rng, steadier = np.random.default_rng(0), Steadier()
    for n in range(32):
        frame = rng.normal(20, noise, (*SIZE[::-1], 1)).clip(0).astype(np.uint8).repeat(3, axis=2)
        view = steadier.steady(frame, reduced(frame), n / 8)
        assert view is not None
        assert not view.lost


@pytest.mark.parametrize("lifted_at", [2.0, 2.2, 2.4, 2.6, 2.8])
def test_a_card_that_lies_like_a_lifted_one_is_no_jump(lifted_at):
    cards, steadier = [slid("1O", 0.3, -2 + 0j), slid("12C", 1.2, 1.5 + 0.5j)], Steadier()
    cards[0].leaves = lifted_at
    for time, frame in filmed(cards, 3.5, FELT, rough=True):
        view = steadier.steady(frame, reduced(frame), time)
    assert np.abs(mapped(POINTS, view.to_table) - POINTS).max() < 3


def test_a_plain_cloth_has_no_pattern_however_many_cards_lie_on_it():
    grey, surfaces = np.full((180, 320), 90, np.uint8), np.zeros((180, 320), np.uint8)
    grey[:, :220], surfaces[:, :225] = CHECKS[:180, :220, 0], Surface.BACK
    flat = flattened(grey)
    assert Landmarks(flat, flat).textured
    assert not Landmarks(flat, flat, surfaces).textured
