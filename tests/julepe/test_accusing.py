"""What holds an accusation back, and what does not; doubts that settle themselves are not put."""

import pytest

from tests.julepe.scene import SEATS, Scene
from tests.julepe.test_habits import TRICKS, played

FAR, MIDDLE = (0, 400), (0, 0)


def four_tricks(scene):
    return played(scene, TRICKS[:4])


@pytest.fixture
def dealt():
    return Scene().lay("D 7O", stock=True).wait()


def test_a_card_that_was_taken_back_for_another_holds_no_accusation_back(dealt):
    dealt.lay("A 1C, B 2E").sweep().lay("A 6B").lift(dealt.lying).lay("A 1E, B 4C").wait()
    assert dealt.accused == ["2E"]


def test_a_card_that_the_table_has_corrected_is_not_left_out(dealt):
    dealt.lay("A 1C, B 2E").sweep().lay("A 1E, B 4C").sweep().lay("A 3B, B 4B").wait()
    assert dealt.fix("A 3B", "A 1B").wait().accused == ["2E"]


def test_a_last_card_that_looks_bunched_is_not_asked_about_if_it_soon_goes_with_its_trick(dealt):
    four_tricks(dealt).lay("A 1B").lay("B 2B", bunched=True).report(after=1.5)
    assert not dealt.evening.asking
    assert dealt.sweep().wait().written.endswith("A 1B, B 2B")


def test_three_neighbours_who_play_to_a_pile_lay_no_run(dealt, monkeypatch):
    for place, player in enumerate("ABC"):
        monkeypatch.setitem(SEATS, player, 0.45 * place)
    dealt.report(after=10).lay("A 1C, B 2C, C 4C")
    assert dealt.written.endswith("A 1C, B 2C, C 4C")


def test_a_table_that_puts_its_turn_ups_away_may_take_long_over_the_lead(dealt):
    four_tricks(dealt.wait().lift(dealt.stock).report(after=30)).lay("A 1B, B 2B").sweep()
    dealt.lay("A 6C", after=20, stock=True).wait().lift(dealt.stock).report(after=30)
    written = dealt.lay("C 1E, D 2E").sweep().lay("C 3E, D 4E").wait().written
    assert written.endswith("deal A 6C, in C D, C 1E, D 2E, C 3E, D 4E")


def test_a_blind_hand_accuses_nobody_though_its_leader_hesitates(dealt):
    dealt.blind = True
    dealt.lay("A 1C, B 2E, C 4C, D 5C").sweep().lay("A 1E, B 6C")
    assert (dealt.written, dealt.accused) == ("blind D 7O, A 1C, B 2E, C 4C, D 5C, A 1E, B 6C", [])
    assert dealt.fix("blind D 7O", "deal D 7O").accused == ["2E"]


@pytest.mark.parametrize(("missed", "accused"), [(0, ["2E"]), (1, []), (2, [])])
def test_a_breach_is_asked_about_first_where_a_card_was_missed(missed, accused):
    scene = Scene("deal D 7O; in A B C").lay("A 1C, B 2E, C 4C").sweep()
    for trick in ["A 1B, C 4B", "A 3B, C 5B"][:missed]:
        scene.lay(trick).sweep()
    scene.lay("A 3C, B 5C, C 6C").sweep().wait().wait()
    assert (scene.accused, bool(scene.evening.asking)) == (accused, not accused)


@pytest.mark.parametrize("trick", ["A 1B, C 4B", "A 1B, B 2B/3B, C 4B"], ids=["missed", "unclear"])
def test_the_wrong_card_and_its_proof_are_each_asked_about_in_such_a_hand(trick):
    scene = Scene("deal D 7O; in A B C").lay("A 1C, B 2E, C 4C").sweep().lay(trick).sweep()
    scene.lay("A 3C, B 5C, C 6C").sweep().wait().wait()
    for play in "B 2E", "B 5C":
        (asked,) = (scene.evening.entries[place].event for place in scene.evening.asking)
        assert (f"{asked.player} {asked.card}", scene.accused) == (play, [])
        scene.answer(play).wait().wait()
    assert (scene.accused, scene.evening.asking) == (["2E"], [])
