import pytest

from referee import Card, explain
from referee.cards import DECK
from tests.referee.hands import breaches, game_of

DEAL = "deal C 7O; in A B C"


def test_the_deck_has_forty_cards_in_four_suits():
    assert len(set(DECK)) == 40
    assert {str(card)[-1] for card in DECK} == set("OCEB")


@pytest.mark.parametrize(
    ("higher", "lower"),
    list(zip([1, 3, 12, 11, 10, 7, 6, 5, 4], [3, 12, 11, 10, 7, 6, 5, 4, 2], strict=True)),
)
def test_ranks_from_high_to_low(higher, lower):
    assert game_of(f"deal C 7O; in A B; A {lower}C, B {higher}C").hand.winners == ("B",)


def test_the_highest_trump_wins_else_the_highest_of_the_suit_led():
    assert game_of(f"{DEAL}; A 1C, B 2O, C 4O").hand.winners == ("C",)
    assert game_of(f"{DEAL}; A 2C, B 4C, C 1E").hand.winners == ("B",)


def test_the_first_in_the_hand_on_the_dealers_right_leads_then_each_winner():
    assert game_of("deal C 7O; in C B").hand.turn == "B"
    assert game_of(f"{DEAL}; A 2C, B 4C, C 1C").hand.turn == "C"


def test_a_revoke_is_raised_at_the_first_card_that_proves_it_and_only_once():
    revoke = f"{DEAL}; A 1C, B 2E, C 4C; A 3C"
    assert breaches(revoke) == []
    assert breaches(f"{revoke}, B 5C") == ["B follow_suit 1 2E 5C"]
    assert breaches(f"{revoke}, B 5C, C 6C; A 12C, B 7C") == ["B follow_suit 1 2E 5C"]


def test_a_violation_is_explained_with_both_cards():
    found = game_of(f"{DEAL}; A 1C, B 2E, C 4C; A 3C, B 10C").hand.violations[0]
    assert explain(found) == (
        "B had to follow suit in trick 1, but played the dos de espadas while holding the "
        "sota de copas."
    )


def test_a_discard_followed_by_a_trump_is_a_breach_whatever_else_was_held():
    assert breaches(f"{DEAL}; A 1C, B 2E, C 4C; A 1B, B 2O, C 2B; B 5C") == ["B must_trump 1 2E 2O"]


def test_trumping_while_holding_the_suit_led():
    assert breaches(f"{DEAL}; A 1C, B 2O, C 4C; B 5C") == ["B follow_suit 1 2O 5C"]


def test_the_ace_of_trumps_must_lead_the_first_trick():
    late = f"{DEAL}; A 1C, B 2C, C 4C; A 1O"
    assert breaches(late) == ["A ace_lead 1 1C 1O"]
    assert breaches(late, "julepe ace_lead=off") == []
    advised = game_of(late, "julepe ace_lead=advised").hand
    assert (advised.violations, len(advised.remarks)) == ((), 1)
    assert breaches(f"{DEAL}; A 2C, B 1C, C 4C; B 1E, C 2E, A 4E; B 1O") == []


def test_must_beat_is_an_option_and_lapses_once_the_trick_is_trumped():
    ducked = f"{DEAL}; A 12C, B 2C, C 4C; A 5C, B 1C"
    assert breaches(ducked) == []
    assert breaches(ducked, "julepe must_beat=yes") == ["B must_beat 1 2C 1C"]
    assert breaches(f"{DEAL}; A 12C, B 2O, C 4C; B 1E, C 1C", "club") == []


@pytest.mark.parametrize(
    ("held", "expected"),
    [
        ("4C", [None, "follow_suit", "follow_suit", "follow_suit"]),
        ("3O", [None, None, "must_overtrump", "must_overtrump"]),
        ("2O", [None, None, None, "must_trump"]),
    ],
)
def test_after_a_ruff(held, expected):
    for option, rule in zip(("free", "follow", "overtrump", "undertrump"), expected, strict=True):
        found = breaches(f"{DEAL}; A 1C, B 5O, C 2E; B 1B, C {held}", f"julepe after_ruff={option}")
        assert found == ([f"C {rule} 1 2E {held}"] if rule else [])


def test_no_duty_applies_to_cards_played_unseen():
    hand = "blind C 7O; A 1C, B 2E, C 4C; A 3C, B 5C"
    assert breaches(hand) == []
    assert breaches(hand, "julepe blind=seen") == ["B follow_suit 1 2E 5C"]


def test_with_a_hand_shown_a_breach_is_caught_at_once():
    shown = f"{DEAL}; hand B 2E 5C 6C 4B 5B; A 1C, B 2E"
    assert breaches(shown) == ["B follow_suit 1 2E 5C"]
    assert breaches(f"{shown}, C 4C; A 3C, B 6C") == ["B follow_suit 1 2E 6C"]


def test_legal_cards():
    held = [Card.parse(code) for code in ("2C", "1C", "4O", "5E")]
    assert game_of(f"{DEAL}; A 12C").hand.legal_cards(held) == held[:2]
    assert game_of(f"{DEAL}; A 12C", "club").hand.legal_cards(held) == [held[1]]
    assert game_of(f"{DEAL}; A 12B").hand.legal_cards(held) == [held[2]]


@pytest.mark.parametrize(
    ("play", "mishap"),
    [
        ("C 2C", "out_of_turn"),
        ("B 1C", "seen_twice"),
        ("B 7O", "seen_twice"),
        ("B 8C", "foreign"),
        ("B 9E", "foreign"),
        ("B J", "foreign"),
    ],
)
def test_mishaps_are_announced_and_cost_nothing(play, mishap):
    game = game_of(f"{DEAL}; A 1C, {play}")
    assert [notice.mishap for notice in game.hand.notices] == [mishap]
    assert (game.hand.turn, game.hand.violations, game.chips) == (
        "B",
        (),
        {"A": 47, "B": 47, "C": 47},
    )
