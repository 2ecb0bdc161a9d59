"""A deal that nobody plays leaves little to see, and must not be lost in silence."""

import re
from cmath import rect

import pytest

from referee.corrections import correct
from tests.julepe.scene import SEATS, Scene
from tests.julepe.test_habits import TRICKS, played
from vision.happenings import BacksMoved, Dealt

BY_A = 250, 0


@pytest.fixture
def dealt():
    return Scene().lay("D 7O", stock=True)


def test_a_turn_up_that_is_hard_to_read_and_has_no_stock_is_no_smudge(dealt):
    scene = played(dealt, TRICKS).lift(dealt.stock).put_aside("A 6C/5C", BY_A, after=20)
    scene.report(after=15).lift(scene.stock).lay("A 5E", after=15, stock=True, at=BY_A).wait()
    assert scene.written.endswith("deal A 6C, in, deal A 5E")


def test_a_redeal_is_noticed_though_a_counted_card_was_not_seen_to_go(dealt):
    dealt.report(after=15).lift(dealt.stock).put_aside("D 2E", (0, 0), after=3, bunched=True)
    dealt.lay("D 3O", after=20, stock=True)
    assert "in, deal D 3O" in played(dealt, TRICKS[:2]).wait().written


def test_a_redeal_is_noticed_though_its_card_was_played_in_a_hand_that_ended_early(dealt):
    scene = played(dealt, TRICKS[:3]).lift(dealt.stock)
    deal(scene).put_aside("A 1C", BY_A, after=3)
    scene.report(after=15).lift(scene.stock).lay("A 5E", after=20, stock=True, at=BY_A)
    assert "deal A 1C, in, deal A 5E" in played(scene, ["B 1E, C 2E"]).wait().written


def deal(scene):
    return scene.report(Dealt(), after=12).report(after=2)


@pytest.mark.parametrize(("dealer", "stayed"), [("A", "in"), ("B", "in A")])
def test_a_deal_whose_turn_up_was_missed_is_noticed_by_its_backs(dealer, stayed, dealt):
    scene = deal(deal(played(dealt, TRICKS).lift(dealt.stock)))
    scene.lay(f"{dealer} 5E", stock=True, dealt=False)
    played(scene.report(after=10), ["C 1E, D 2E", "C 3E, D 4E"]).wait()
    assert scene.written.endswith(
        f"deal A, {stayed}, deal {dealer} 5E, in C D, C 1E, D 2E, C 3E, D 4E"
    )


@pytest.mark.parametrize("line", [0, 1], ids=["in History", "as its answer"])
def test_a_deal_of_backs_alone_stays_away_once_the_table_has_removed_it(line, dealt):
    scene = (
        deal(deal(played(dealt, TRICKS).lift(dealt.stock)))
        .lay("A 5E", stock=True, dealt=False)
        .wait()
    )
    scene.commit(correct(scene.evening, scene.evening.deals[1] + line, [], confirmed=True))
    assert scene.wait().lay("B 1E").wait().written.endswith("B 2B, deal A 5E, in B C D A, B 1E")


def test_a_hand_after_another_deal_is_not_paid_by_the_last_turn_up_unasked():
    scene = Scene().lay("D 11C", stock=True).wait()
    tricks = "A 2E, B 1E", "B 4E, A 3E", "A 1B, B 2B", "A 3B, B 4B", "A 1O, B 2C"
    played(deal(scene.lift(scene.stock)).wait(), tricks).wait()
    assert (bool(scene.evening.asking), set(scene.standing.chips.values())) == (True, {47})


def test_a_lead_after_another_deal_does_not_go_on_with_a_hand_that_ended_early():
    scene = Scene().lay("D 7O", stock=True)
    played(scene.lift(scene.stock), TRICKS[:3])
    played(deal(scene).wait(), ["B 3B, C 4B", "B 1B, C 5B"]).wait().wait()
    assert re.search(r"\?unfinished, deal A \w+ \?missed", scene.written)


def test_the_same_turn_up_after_another_deal_is_a_redeal_however_soon(dealt):
    dealt.wait().lift(dealt.stock).lay("D 7O", after=11, stock=True).wait()
    assert dealt.written == "deal D 7O, in, deal D 7O"


def test_a_draw_that_looks_like_a_deal_changes_nothing_while_the_turn_up_lies(dealt):
    assert played(deal(dealt), TRICKS[:1]).wait().written == "deal D 7O, in A B, A 1C, B 2C"


@pytest.fixture
def by_no_arm(dealt):
    """Either dealer may have dealt the second hand, whose turn-up lies between them."""
    dealt.lift(dealt.stock).lay("- 4E", after=20, stock=True, side=0.6 * SEATS["D"])
    return played(dealt, ["B 1C, C 2C", "B 3C, C 4C"]).wait()


def test_a_redeal_is_asked_about_if_its_dealer_may_have_been_alone(by_no_arm):
    assert re.match(r"deal D 7O, in( D)? \?unplayed", by_no_arm.written)
    assert by_no_arm.answer("in D").wait().written.startswith("deal D 7O, in D, deal A 4E")


def test_a_late_word_that_the_dealer_was_alone_puts_a_final_deal_in_question(dealt):
    dealt.lift(dealt.stock).lay("D 4E", after=20, stock=True)
    played(dealt, ["B 1C, C 2C", "B 3C, C 4C"]).wait().say("B 1B").wait()
    assert dealt.fix("in", "in D").wait().written.startswith("deal D 7O, in D, deal D 4E ?dealer")


def test_a_deal_of_which_nothing_was_seen_does_not_move_everybody_one_seat_along():
    scene = Scene("dealer D", placed=False).lay("D 7O", stock=True)
    ranks = (1, 2, 4, 5), (3, 6, 7, 10)
    tricks = [[f"{rank}{suit}" for rank in some] for suit in "CEB" for some in ranks][:5]

    def by(players):
        return [", ".join(map(" ".join, zip(players, cards, strict=True))) for cards in tricks]

    played(scene, by("ABCD")).lift(scene.stock).wait().lay("B 7O", after=40, stock=True)
    assert "deal B 7O ?dealer, in C D A B" in played(scene, by("CDAB")).wait().written


def test_backs_that_go_round_make_the_same_turn_up_a_redeal_though_no_deal_is_reported(dealt):
    dealt.wait().lift(dealt.stock).report(after=5)
    for seat in [*SEATS.values()] * 3:
        dealt.report(BacksMoved(dealt.time + 0.5, rect(3, seat), 0.6, {SEATS["D"]: 0.9}), after=0.5)
    dealt.lay("D 7O", stock=True, dealt=False)
    assert played(dealt, TRICKS[:2]).wait().written.startswith("deal D 7O, in, deal D 7O")
