"""A hand's ending, and its kind, put right afterwards."""

import pytest

from referee import Refusal
from referee.corrections import Unconfirmed
from referee.endings import as_played
from tests.julepe.scene import Scene
from tests.referee.hands import FIRST_FOUR, HAND
from tests.referee.tapping import Tapping

THREE_TRICKS = "A 1C, B 2E, C 4C; A 3C, B 5C, C 6C; A 12C, B 7C, C 10C"


@pytest.mark.parametrize(
    ("ending", "fallen"), [("tricks A 0 B 2 C 3", ("A",)), ("concede B", ("B",)), ("void", ())]
)
@pytest.mark.parametrize("hand", [HAND, "deal C; in A B C; tricks A 5 B 0 C 0"])
def test_an_earlier_hand_is_overruled_and_the_ledger_follows(hand, ending, fallen):
    table = Tapping(f"{hand}; deal A; in A B; tricks A 3 B 2")
    before = table.evening.games
    first = table.end(1, ending).standing.hands[1]
    assert (first.settlement.fallen, table.evening.asking) == (fallen, [])
    assert table.standing.hands[2].carried == first.pot
    assert table.undo().evening.games == before


def test_the_same_ending_again_changes_nothing():
    table = Tapping("deal C; in A B; tricks A 3 B 2")
    before = table.evening
    assert table.end(1, "in B A; tricks A 3 B 2").evening is before


def test_a_redeal_that_was_really_played_gets_its_players_and_result():
    table = Tapping("deal C 7O; in; deal A 2O").end(1, "in A B; tricks A 4 B 1")
    assert table.written == "deal C 7O, in A B, tricks A 4 B 1, deal A 2O"
    assert table.hand.notices == ()


@pytest.mark.parametrize("lines", ["", "A 1O", "void; void", "tricks A 6 B 0 C 0"])
def test_what_is_no_ending_is_refused(lines):
    with pytest.raises(Refusal, match=r"a hand ends with|not 6"):
        Tapping(HAND).end(1, lines)


def test_a_result_by_hand_strikes_out_the_cards_from_the_first_in_doubt():
    table = Tapping(f"deal C 7O; in A B C; {THREE_TRICKS}").fix("A 3C")
    assert table.end(1, "tricks A 0 B 5 C 0").written == (
        "deal C 7O, in A B C, A 1C, B 2E, C 4C, tricks A 0 B 5 C 0"
    )
    assert table.standing.chips["B"] == 56


def test_the_question_about_an_unfinished_hand_is_answered_with_its_result():
    scene = Scene().lay("D 7O", stock=True).lay("A 1C, B 2C").sweep().lay("A 3C, B 4C")
    scene.sweep().lift(scene.stock).lay("A 4E", after=20, stock=True).wait()
    assert "?unfinished" in scene.written
    scene.end(1, "tricks A 5 B 0").wait()
    assert scene.written == "deal D 7O, in A B, A 1C, B 2C, A 3C, B 4C, tricks A 5 B 0, deal A 4E"
    assert scene.standing.chips == {"A": 59, "B": 35, "C": 47, "D": 47}


def test_a_last_trick_that_was_only_guessed_is_still_to_be_given():
    scene = Scene(f"deal D 7O; in A B C; {FIRST_FOUR}").lay("B 5B, C 6B").sweep()
    scene.report(after=16).wait()
    assert "?missed" in scene.written
    assert as_played(scene.evening, scene.evening.span_of(1)).tricks == {"A": 3, "B": 1, "C": 0}
    assert "?" not in scene.end(1, "tricks A 3 B 2 C 0").wait().written


def test_the_camera_leaves_a_hand_without_a_turn_up_to_the_table():
    scene = Scene("deal D; in A B").lay("A 1C, B 2C").sweep().say("tricks A 5 B 0")
    assert (
        scene.lay("A 4E", after=9, stock=True).written
        == "deal D, in A B, tricks A 5 B 0, deal A 4E"
    )


def test_a_forgotten_blind_hand_loses_its_false_renuncio():
    table = Tapping(f"deal C 7O; in A B C; {THREE_TRICKS}")
    assert table.hand.violations
    assert (table.fix(0, "blind C 7O").hand.violations, table.hand.over) == ((), True)
    assert table.fix(0, "deal C 7O").hand.turn == "A"


def test_a_blind_hand_that_the_camera_took_for_unfinished_needs_no_result():
    scene = Scene().lay("D 7O", stock=True).report(after=9)  # too slow to seem blind
    for trick, last in zip(THREE_TRICKS.split(";"), ("2B", "4B", "5B"), strict=True):
        scene.lay(f"{trick}, D {last}").sweep()
    scene.lift(scene.stock).lay("A 4E", after=9, stock=True).wait()
    assert "?unfinished" in scene.written
    assert "?" not in scene.fix(0, "blind D 7O").wait().written
    assert scene.standing.hands[1].settlement.fallen == ("B", "C", "D")


def test_a_hand_that_was_not_blind_after_all_is_asked_about():
    table = Tapping(f"blind C 7O; {THREE_TRICKS}; deal A 2O").fix(0, "deal C 7O")
    assert table.written.endswith("tricks A 3 B 0 C 0 ?unfinished, deal A 2O")


def test_five_tricks_are_no_blind_hand():
    with pytest.raises(Refusal, match="a blind hand has 3 tricks"):
        Tapping(HAND).fix(0, "blind C 7O")


def test_a_postre_is_added_afterwards_and_taken_off_again():
    table = Tapping("deal C 7O; in A C; tricks A 3 C 2").fix(0, "deal C 1O; postre")
    assert table.evening.game.settlement.fallen == ("C",)
    assert table.fix("postre").evening.game.settlement.fallen == ()


@pytest.mark.parametrize(
    ("old", "new", "kept"),
    [(0, "deal C; force", "A 3 B 2"), ("in A B", "in A B C", "A 3 B 2"), (0, "blind C", "A 0 B 0")],
)
def test_a_result_that_no_longer_fits_is_asked_for_again(old, new, kept):
    table = Tapping("deal C; in A B; tricks A 3 B 2").fix(old, new)
    assert table.written.endswith(f"tricks {kept} C 0 ?unfinished")
    assert table.standing.pot == 9


def test_a_ruling_is_not_dropped_without_saying_so():
    table = Tapping("deal C; in A B C; breach C; tricks A 3 B 2 C 0")
    with pytest.raises(Unconfirmed, match="'breach C' would be removed"):
        table.fix("in A B C", "in A B")


@pytest.mark.parametrize(
    "line", ["fine A {}", "refund A {}", "give A B {}", "paid A B {}", "stake {}"]
)
def test_a_line_of_the_ledger_is_corrected_and_removed(line):
    def game(middle):
        return Tapping(f"{HAND}; {middle}; deal A; in A B; tricks A 3 B 2; deal B")

    table = game(line.format(5)).fix(line.format(5), line.format(2))
    assert table.evening.game == game(line.format(2)).evening.game
    assert table.fix(line.format(2)).evening.game == game("").evening.game


def test_a_ruling_stays_with_its_hand():
    with pytest.raises(Refusal, match="comes before the lines that follow"):
        Tapping(f"{HAND}; fine A 1; fine B 1").fix("fine B 1", "breach B")


def test_a_turn_up_corrected_to_an_as_that_the_dealer_played_offers_the_postre():
    table = Tapping("deal C 7O; in A C; A 2O, C 1O").fix(0, "deal C 1O")
    assert table.written == "deal C 1O, postre ?turn_up_taken, in A C, A 2O, C 1O"


def test_a_result_does_not_go_unsaid_with_its_players():
    with pytest.raises(Unconfirmed, match="'tricks A 3 B 2' would be removed"):
        Tapping("deal C; in A B; tricks A 3 B 2").fix("in A B")


def test_a_declared_breach_outlasts_a_change_of_the_other_players():
    table = Tapping("deal C; in A B; breach A; tricks A 3 B 2").end(1, "in A C; tricks A 3 C 2")
    assert table.evening.game.settlement.fallen == ("A",)


def test_an_upheld_renuncio_outlasts_typed_tricks_that_add_a_player():
    table = Tapping("deal C 7O; in A B; play A 1C; play B 2E; play A 3C; play B 4C; uphold B")
    table.end(1, "in A B C; tricks A 2 B 2 C 1")
    assert table.written == "deal C 7O, in A B C, breach B, tricks A 2 B 2 C 1"
    assert table.evening.game.settlement.fallen == ("B",)
