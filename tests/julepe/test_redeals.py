"""A deal that nobody plays leaves little to see, and must not be lost in silence."""

import pytest

from tests.julepe.scene import Scene
from tests.julepe.test_habits import TRICKS, played

BY_A = 0, 900


@pytest.fixture
def dealt():
    return Scene().lay("D 7O", stock=True)


def test_a_turn_up_that_is_hard_to_read_and_has_no_stock_is_no_smudge(dealt):
    scene = played(dealt, TRICKS).lift(dealt.stock).put_aside("A 6C/5C", BY_A, after=20)
    scene.report(after=15).lift(scene.stock).lay("A 5E", after=15, stock=True, at=BY_A).wait()
    assert scene.written.endswith("deal A 6C, in ?unplayed, deal A 5E")


def test_a_redeal_is_noticed_though_a_counted_card_was_not_seen_to_go(dealt):
    dealt.report(after=15).lift(dealt.stock).put_aside("D 2E", (0, 0), after=3, bunched=True)
    dealt.lay("D 3O", after=20, stock=True)
    assert "in ?unplayed, deal D 3O" in played(dealt, TRICKS[:2]).wait().written


def test_a_redeal_is_noticed_though_its_card_is_the_same_and_its_arm_misleads(dealt):
    scene = played(dealt, TRICKS).lift(dealt.stock).lay("A 6C", after=20, stock=True)
    scene.report(after=15).lift(scene.stock).lay("C 6C", after=20, stock=True)
    assert "deal A 6C, in ?unplayed, deal A 6C" in played(scene, ["B 1E, C 2E"]).wait().written


@pytest.mark.parametrize(("wait", "accused"), [(2, 1), (15, 0)])
def test_a_turn_up_that_went_long_before_the_lead_and_was_not_taken_accuses_nobody(
    wait, accused, dealt
):
    scene = played(dealt, TRICKS).lift(dealt.stock).lay("A 11C", after=20, stock=True)
    scene.report(after=wait).lift(scene.stock).report(after=10)
    played(scene, ["B 1E, C 2B, D 4E, A 5E", "B 3E, C 6E, D 7E, A 10E"]).wait()
    scene.fix("force").wait()
    assert len(scene.accused) == accused
    assert ("deal A 11C ?card" in scene.written) is not bool(accused)


def test_a_redeal_is_noticed_though_its_card_was_played_in_a_hand_that_ended_early(dealt):
    scene = played(dealt, TRICKS[:3]).lift(dealt.stock).put_aside("A 1C", BY_A, after=25)
    scene.report(after=15).lift(scene.stock).lay("A 5E", after=20, stock=True, at=BY_A)
    assert "deal A 1C, in ?unplayed, deal A 5E" in played(scene, ["B 1E, C 2E"]).wait().written
