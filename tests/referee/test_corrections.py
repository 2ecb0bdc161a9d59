import pytest

from referee import Refusal, replay
from referee.corrections import correct
from referee.evening import Entry, Evening
from referee.notation import read_event, write_event
from tests.referee.hands import HAND, record_of


def evening_of(lines):
    first, *steps = replay(record_of(lines))
    evening = Evening(first.game)
    evening.commit(evening.adding(*(Entry(step.event) for step in steps)))
    return evening


def fix(evening, old, *new):
    place = [write_event(entry.event) for entry in evening.entries].index(old)
    evening.commit(correct(evening, place, [read_event(line.split()) for line in new]))
    return evening.game


def test_a_card_changed_after_settling_moves_the_trick_and_the_chips():
    game = fix(evening_of(f"{HAND}; deal A 2O"), "play C 2B", "play C 3B")
    assert game.chips == {"A": 51, "B": 51, "C": 38}
    game = fix(evening_of(f"{HAND}; deal A 2O"), "play A 4B", "play A 2O")
    assert (game.chips, game.pot) == ({"A": 56, "B": 38, "C": 38}, 18)


def test_a_misread_card_takes_its_violation_with_it():
    evening = evening_of("deal C 7O; in A B; A 1C, B 2E; A 3C, B 5C")
    assert evening.game.hand.violations
    assert not fix(evening, "play B 2E", "play B 2C").hand.violations


def test_a_lead_that_seemed_out_of_turn_counts_once_the_winner_is_right():
    evening = evening_of("deal C 7O; in A B; A 12C, B 2C; B 4E")
    hand = fix(evening, "play B 2C", "play B 3C").hand
    assert (hand.notices, hand.turn) == ((), "A")


def test_two_cards_mistaken_for_each_other_are_exchanged():
    hand = fix(evening_of("deal C 7O; in A B; A 6C, B 7C"), "play A 6C", "play A 7C").hand
    assert [str(laid.card) for laid in hand.plays] == ["7C", "6C"]


def test_a_card_given_to_another_player_swaps_with_theirs():
    hand = fix(evening_of("deal C 7O; in A B C; A 6C, B 7C, C 1C"), "play B 7C", "play C 7C").hand
    assert hand.winners == ("B",)


def test_the_players_can_be_changed_under_their_cards():
    hand = fix(evening_of("deal C 7O; in A B; A 6C, B 7C; B 1E"), "in A B", "in A C").hand
    assert (hand.tricks, hand.turn) == ({"A": 0, "C": 1}, "A")


def test_a_forgotten_widow_is_charged():
    game = fix(evening_of("deal C 7O; in A B; A 6C, B 7C"), "in A B", "in A", "widow B")
    assert (game.chips["B"], game.hand.winners) == (44, ("B",))


def test_a_corrected_turn_up_drops_a_right_that_it_does_not_give():
    hand = fix(evening_of("deal C 10O; force; A 6C"), "deal C 10O", "deal C 7O").hand
    assert (hand.forced, hand.players) == (False, ("A", "B", "C"))


def test_a_change_that_the_rest_cannot_follow_is_refused_whole():
    evening = evening_of(f"{HAND}; deal A 2O")
    before = list(evening.games)
    with pytest.raises(Refusal, match="not finished"):
        fix(evening, "play A 4B")
    assert evening.games == before
