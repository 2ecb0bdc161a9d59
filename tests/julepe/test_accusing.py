"""An accusation needs a hand in good order; and doubts that settle themselves are not put."""

import pytest

from tests.julepe.scene import SEATS, Scene
from tests.julepe.test_habits import TRICKS, played
from vision.happenings import Gathered, Lifted

FAR, MIDDLE = (0, 400), (0, 0)


def four_tricks(scene):
    return played(scene, TRICKS[:4])


@pytest.fixture
def dealt():
    return Scene().lay("D 7O", stock=True).wait()


@pytest.mark.parametrize(("at", "firm"), [(MIDDLE, ["2E"]), ((0, 160), [])])
def test_a_proof_that_lies_away_from_its_players_cards_is_asked_about(at, firm, dealt):
    dealt.lay("A 1C, B 2E").sweep().lay("A 1E").lay("B 4C", at=at).wait()
    assert (dealt.accused, "B 4C ?card" in dealt.written) == (firm, not firm)


def test_a_card_that_looked_raised_proves_nothing_though_it_went_with_its_trick(dealt):
    dealt.lay("A 1C, B 2E, C 4C").sweep().lay("A 1E").lay("B 5C", raised=True).lay("C 4E")
    assert (dealt.sweep().wait().accused, "B 5C ?card" in dealt.written) == ([], True)


def test_nobody_is_accused_in_a_hand_that_leaves_a_plain_card_out(dealt):
    dealt.lay("A 1C, B 2E").sweep().lay("B 6B").lift(dealt.lying).lay("A 1E, B 4C").wait()
    assert (dealt.accused, dealt.written[:19]) == ([], "deal D 7O ?unclear,")
    assert dealt.answer("deal D 7O").wait().accused == ["2E"]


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


def test_a_card_is_known_to_be_taken_back_though_a_fan_changes_at_that_moment(dealt):
    four_tricks(dealt).put_aside("A 1B", FAR, raised=True, bunched=True)
    dealt.lay("A 1B", after=12).lay("B 6B")
    gone = [dealt.lying.pop(), dealt.stock.pop()]
    dealt.report(Gathered(dealt.there), *map(Lifted, gone))
    assert dealt.wait().written.endswith("B 4E, A 1B")


def test_a_lead_that_comes_long_after_the_turn_up_has_gone_follows_an_unseen_deal(dealt):
    four_tricks(dealt).lay("A 1B, B 2B").sweep().lift(dealt.stock)
    dealt.lay("A 6C", after=20, stock=True).wait().lift(dealt.stock)
    written = dealt.lay("C 1E, D 2E", after=1 + 30).sweep().lay("C 3E, D 4E").wait().written
    assert "deal A 6C, in" in written
    assert "?unplayed" in written


def test_a_trick_stands_though_one_of_its_two_cards_looks_held(dealt):
    four_tricks(dealt).lay("A 1B").lay("B 2B", at=(0, 100), bunched=True, raised=True)
    assert dealt.sweep().wait().written.endswith("A 1B, B 2B ?card")


def test_a_redeal_is_noticed_though_part_of_its_turn_up_passes_for_another_card(dealt):
    dealt.wait().lift(dealt.stock).lay("D 6E", after=25, stock=True)
    dealt.lay("D 2E/4E", after=-0.1, stock=True).report(after=15).lay("A 1C, B 2C").wait()
    assert dealt.written.startswith("deal D 7O, in ?unplayed, deal D ")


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


def test_one_arm_puts_the_dealer_in_question_if_the_turn_up_lies_on_its_side(dealt):
    four_tricks(dealt).lay("A 1B, B 2B").sweep().lift(dealt.stock)
    written = dealt.lay("C 5C", after=20, stock=True, side=SEATS["C"]).wait().written
    assert written.endswith("5C ?dealer")


def test_two_cards_that_land_together_prove_nothing_for_they_may_be_spread(dealt):
    dealt.lay("A 1C, B 2E").sweep().lay("A 1E").lay("B 4C", after=0.1).wait()
    assert (dealt.accused, "?card" in dealt.written) == ([], True)


def test_nobody_is_accused_of_a_card_whose_arm_was_not_seen(dealt):
    dealt.lay("A 1C, B 2C").sweep().lay("A 3C, - 2E").sweep().lay("A 1E, B 4C").wait()
    assert (dealt.accused, "B 2E ?seat" in dealt.written) == ([], True)
    assert dealt.answer("B 2E").wait().accused == ["2E"]


@pytest.mark.parametrize(("side", "firm"), [("D", ["2E"]), ("B", [])])
def test_seats_that_rest_on_one_arm_accuse_nobody_if_its_card_lies_across_the_table(side, firm):
    scene = Scene("deal D 7O", placed=False).lay("D 7O", stock=True, side=SEATS[side])
    scene.report(after=10).lay("A 1C, B 2E").sweep().lay("A 1E, B 4C").wait()
    assert (scene.accused, "?players" in scene.written) == (firm, not firm)


def test_an_accusation_waits_for_the_turn_of_one_who_may_have_led_unseen(dealt):
    dealt.report(after=10).lay("B 1E, C 2C, D 4E").sweep().lay("B 1B, C 3E")
    assert (dealt.accused, "in B C D ?players" in dealt.written) == ([], True)
    assert dealt.lay("D 4B").sweep().lay("B 1C, C 4C").accused == ["2C"]


def test_a_blind_hand_accuses_nobody_though_its_leader_hesitates(dealt):
    dealt.report(after=4).lay("A 1C, B 2E, C 4C, D 5C").sweep().lay("A 1E, B 6C")
    assert (dealt.written, dealt.accused) == ("blind D 7O, A 1C, B 2E, C 4C, D 5C, A 1E, B 6C", [])
    assert dealt.fix("blind D 7O", "deal D 7O").accused == ["2E"]
