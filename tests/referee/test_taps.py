"""Answers that go round the table, and rulings."""

import pytest

from referee import Refusal, Waive, replay, taps
from referee.exports import as_record
from tests.referee.hands import game_of
from tests.referee.tapping import Tapping, events_of

REVOKE = "deal C 7O; in A B; A 1C, B 2E; A 3C, B 5C"


def rulings(table):
    return [table.hand.ruling(violation) for violation in table.hand.violations]


def test_answers_are_kept_one_by_one_and_become_one_line():
    table = Tapping("deal C 7O; stay A; pass B")
    assert (table.hand.to_answer, table.hand.staying) == (("C",), ("A",))
    assert table.say("stay C").written == "deal C 7O, in A C"
    assert table.undo().written == "deal C 7O, stay A, pass B"
    assert table.undo().hand.to_answer == ("B", "C")


def test_a_dealer_with_a_postre_is_not_asked():
    assert Tapping("deal C 1O; postre; pass A; stay B").hand.players == ("B", "C")


def test_a_record_may_give_the_answers_alone():
    assert game_of("deal C 7O; stay A; pass B; stay C").hand.players == ("A", "C")
    with pytest.raises(Refusal, match="A has no answer to give"):
        game_of("deal C 7O; stay A; pass A")


def test_the_pot_is_not_won_while_the_widow_is_on_offer():
    table = Tapping("deal C 7O; in C; pass A")
    assert (table.evening.game.widow_order, table.standing.pot) == (["B"], 9)
    assert table.standing.chips == {"A": 47, "B": 47, "C": 47}
    assert list(replay(as_record(table.evening, table.standing)))[-1].game.hand.doubts == ("widow",)
    assert table.evening.standing(going_on=False).pot == 0
    assert table.say("pass B").standing.chips["C"] == 56


def test_a_waiver_goes_with_the_breach_that_was_a_slip():
    table = Tapping(REVOKE).say("waive B").fix("B 2E", "B 2C")
    assert rulings(table.say("A 1B, B 4E; A 3B, B 2B")) == [None]


def test_a_waiver_does_not_wait_for_the_real_proof_of_a_mis_tapped_one():
    table = Tapping(REVOKE)
    table.commit(taps.insert(table.evening, 0, [Waive("B")])).fix("B 5C", "B 5E")
    assert rulings(table.say("A 1B, B 5C")) == [None, None]


def test_a_second_breach_gets_its_own_ruling_and_the_last_one_holds():
    table = Tapping(REVOKE).say("waive B; A 1B, B 4E; A 3B, B 2B")
    assert rulings(table) == ["waived", None]
    table.say("A 1E, B 5E")
    assert table.evening.game.settlement.falls[0].reason == "breach"
    assert table.say("waive B 4E").evening.game.settlement.falls[0].reason == "fall"
    assert rulings(table.say("uphold B 2E")) == ["upheld", "waived"]


def test_a_typed_waiver_is_for_the_whole_hand():
    hand = game_of(f"{REVOKE}; waive B; A 1B, B 4E; A 3B, B 2B").hand
    assert [hand.ruling(violation) for violation in hand.violations] == ["waived", "waived"]


def test_a_renuncio_is_declared_once():
    with pytest.raises(Refusal, match="declared already"):
        Tapping("deal C; in A B; breach A").say("breach A")


@pytest.mark.parametrize("line", ["fine A 3", "sitout B", "stake 5"])
def test_nothing_pays_a_lone_dealer_while_the_widow_is_on_offer(line):
    table = Tapping("deal C 7O; in C")
    with pytest.raises(Refusal, match="widow is on offer to A"):
        table.say(line)
    assert table.say("pass A; pass B").say(line).standing.chips["C"] == 56


def test_undo_does_not_name_a_guess():
    table = Tapping("deal C 7O; in A B; play A 1C; play B 2C").fix("play A 1C")
    assert table.evening.undo[1:] == ((), tuple(events_of("play A 1C")))
