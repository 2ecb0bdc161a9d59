"""What the referee makes of the camera's reports, without the camera."""

import pytest

from referee import Card
from tests.julepe.scene import Scene
from vision.happenings import Gathered
from webui.table_view import table_json


@pytest.fixture
def hand():
    return Scene("deal D 7O; in A B C")


def test_who_is_in_comes_from_the_first_trick():
    scene = Scene().lay("D 7O", stock=True).lay("A 2C, C 1C").sweep().lay("C 4E")
    assert scene.written == "deal D 7O, in A C, A 2C, C 1C, C 4E"


def test_the_winner_may_lead_before_the_first_trick_is_gathered():
    assert (
        Scene("deal D 7O").lay("A 1C, C 2C, A 4E").written == "deal D 7O, in A C, A 1C, C 2C, A 4E"
    )


def test_with_no_seats_known_who_is_in_is_asked_before_the_pot_is_paid():
    scene = Scene("deal D 7O", placed=False)
    for rank in (1, 3, 12, 11, 10):
        assert not scene.evening.asking
        scene.lay(f"A {rank}C, C {rank}E").sweep()
    assert "?players" in scene.wait().written


def test_with_no_sign_of_who_played_the_turn_decides(hand):
    assert (
        hand.lay("- 2C, - 1C, - 4C").sweep().lay("- 5E").written.endswith("A 2C, B 1C, C 4C, B 5E")
    )


def test_two_cards_in_quick_succession_may_land_in_either_order(hand):
    assert hand.lay("A 1C, C 4C").lay("B 2C", after=0.1).written.endswith("A 1C, B 2C, C 4C")


def test_a_card_out_of_turn_is_announced_and_counts_when_its_turn_comes(hand):
    hand.lay("A 1C, C 4C").report(after=3)
    assert table_json(hand.evening)["hand"]["notice"]["mishap"] == "out_of_turn"
    assert hand.lay("B 2C").sweep().evening.game.hand.winners == ("A",)


def test_a_card_taken_back(hand):
    hand.lay("A 1C, B 2E").lift(hand.lying)
    assert hand.lay("B 2C, C 4E").lift(hand.lying).lay("C 4C").written.endswith("A 1C, B 2C, C 4C")


def test_a_won_trick_left_face_up_is_not_played_again(hand):
    assert hand.lay("A 1C, B 2C, C 4C").sweep().lay("A 4C").written.endswith("B 2C, C 4C")


def test_a_smudge_gives_way_to_the_real_card(hand):
    hand.lay("A 1C").lay("A 5E/6E", found_there=True)
    assert hand.lay("B 2C, C 4C").sweep().written.endswith("in A B C, A 1C, B 2C, C 4C")


def test_a_missed_card_is_marked_and_play_goes_on(hand):
    hand.lay("A 1C, C 4C").sweep().lay("A 3C").wait()
    assert hand.written.endswith("B -, C 4C, A 3C")


def test_a_card_that_is_gone_breaks_a_tie_but_legality_does_not(hand):
    assert hand.lay("A 1C, B 2E/2C").wait().written.endswith("B 2E")
    assert hand.evening.entries[-1].question.cards[:2] == tuple(map(Card.parse, ["2E", "2C"]))
    assert hand.lay("C 4C/1C").wait().written.endswith("C 4C")


def test_no_accusation_and_no_payment_until_a_doubt_is_answered(hand):
    hand.lay("A 1C, B 2E/2C, C 4C").sweep()
    for trick in ("A 3C, B 5C, C 6C", "A 1E, B 4E, C 5E", "A 1B, B 2B, C 4B", "A 3B, B 5B, C 6B"):
        hand.lay(trick).sweep()
    waiting = table_json(hand.evening)
    assert (waiting["violations"], waiting["pot"], waiting["seats"][0]["chips"]) == ([], 12, 47)
    answered = table_json(hand.answer("B 2E").evening)
    assert answered["violations"][0]["player"] == "B"
    assert answered["seats"][0]["chips"] == 59


def test_a_correction_in_mid_trick_is_kept(hand):
    hand.lay("A 1C, B 2E/2C")
    hand.fix(3, "B 2C")
    assert hand.lay("C 4C").written.endswith("A 1C, B 2C, C 4C")


def test_a_tapped_card_and_an_undone_one_are_respected(hand):
    hand.lay("A 1C").say("B 2C")
    hand.lay("C 4C").undo()
    hand.report()
    assert hand.written.endswith("A 1C, B 2C")


def test_a_foreign_card_is_announced(hand):
    assert hand.lay("A 8C").evening.game.hand.notices[0].mishap == "foreign"


@pytest.fixture
def taken():
    scene = Scene().lay("D 1O", stock=True)
    return scene.lift(scene.stock).lay("A 2C, D 4C").sweep()


def test_a_dealer_who_takes_the_turn_up_and_plays_it_is_never_asked(taken):
    assert taken.wait().written == "deal D 1O, postre, in A D, A 2C, D 4C"
    taken.lay("D 1O, A 2O").sweep().follower.finish()
    assert taken.written.startswith("deal D 1O, postre, in A D")


def test_a_taking_is_asked_about_when_the_hand_ends_without_the_card(taken):
    taken.say("concede A")
    assert taken.wait().written.startswith("deal D 1O, postre ?turn_up_taken")


def test_a_second_turn_up_is_a_redeal():
    scene = Scene().lay("D 7O", stock=True)
    assert (
        scene.lift(scene.stock).lay("D 4E", after=9, stock=True).written
        == "deal D 7O, in, deal D 4E"
    )


def test_the_next_turn_up_may_be_a_card_of_the_last_hand():
    scene = Scene("deal D 7O; in A B; A 1C; concede B")
    assert scene.lay("A 1C", stock=True).written.endswith("deal A 1C")


def test_the_first_oros_finds_the_dealer():
    scene = Scene()
    scene.follower.cutting = True
    assert scene.lay("A 1C, A 5E, A 4O").evening.game.next_dealer == "C"


@pytest.mark.parametrize("found", ["deal D 7O", "cut A 1O"])
def test_the_search_for_a_dealer_ends_with_a_tap_and_is_not_the_next_evenings(found):
    scene = Scene()
    scene.follower.cutting = True
    assert not scene.say(found).follower.cutting
    scene.begin(scene.evening.games[0])
    assert scene.lay("D 5E", stock=True).wait().lay("A 1C").written.startswith("deal D 5E, in A")


def test_those_who_said_that_they_pass_or_play_are_believed():
    scene = Scene("deal D 7O; stay A; pass B").lay("- 1C, - 4C, - 5C").sweep().wait()
    assert scene.written.endswith("stay A, pass B, in A C D, A 1C, C 4C, D 5C")


def test_a_forgotten_player_stays_in_while_the_camera_goes_on():
    scene = Scene("deal D 7O").lay("A 1C, C 2C").sweep().lay("A 1E, C 2E").sweep()
    scene.fix("in A C", "in A B C")
    assert scene.written.count("B ?missed") == 2
    assert scene.report(after=0.1).written.endswith("in A B C, A 1C, B -, C 2C, A 1E, B -, C 2E")


def test_the_camera_leaves_alone_a_gap_among_cards_that_were_tapped():
    scene = Scene("deal D 7O; in A B; A 1C, B 2C").report().fix("in A B", "in A B C")
    assert scene.wait().written.endswith("B 2C, C ?missed")


def test_when_a_guessed_dealer_is_corrected_the_seats_move_round_too():
    scene = Scene(placed=False).lay("A 7O/7C", stock=True).lay("B 1C, C 2C, D 4C, A 5C")
    scene.fix(0, "deal D 7O")
    assert scene.written.startswith("deal D 7O ?dealer, in A B C D, A 1C")
    scene.fix(0, "deal A 7O")
    assert (
        scene.sweep().lay("B 4E").written == "deal A 7O, in B C D A, B 1C, C 2C, D 4C, A 5C, B 4E"
    )


def test_a_guess_that_makes_way_for_a_correction_stays_a_guess(hand):
    guess = hand.lay("A 1C, C 4C").sweep().wait().evening.entries[3].event.card
    assert hand.fix(2, f"A {guess}").written.endswith(f"A {guess}, B -, C 4C")


def test_a_hand_left_unfinished_is_asked_about_and_the_next_one_starts():
    scene = Scene().lay("D 7O", stock=True).lay("A 1C, B 2C").sweep()
    scene.lift(scene.stock)
    assert (
        scene.lay("A 4E", after=10, stock=True)
        .wait()
        .written.endswith("tricks A 1 B 0 ?unfinished, deal A 4E")
    )


def test_after_a_restart_the_cards_on_the_table_are_not_played_again():
    scene = Scene("deal D 1O; in A B D; A 1C, B 2C")
    scene.lay("- 1O", stock=True, dealt=False, found_there=True)
    scene.lay("- 1C, - 2C", after=0.01, found_there=True)
    assert scene.lay("D 4C").written == "deal D 1O, in A B D, A 1C, B 2C, D 4C"


def test_a_turn_up_is_asked_about_only_when_the_doubt_matters():
    assert Scene().lay("D 7O/7C", stock=True).wait().written == "deal D 7O ?card"
    scene = Scene().lay("D 7O/6O", stock=True).wait()
    assert scene.written == "deal D 7O"
    assert scene.lay("A 1C, B 7O").written == "deal D 6O, in A B C D, A 1C, B 7O"


def test_a_foreign_turn_up_is_put_to_the_table():
    assert Scene().lay("D 8O", stock=True).wait().written.endswith("?card")


def test_a_card_left_on_the_table_does_not_hide_the_next_deal():
    scene = Scene("deal D 7O; in A B; concede B")
    scene.lying.append(1)
    assert scene.lay("A 4E/5E", stock=True).written.endswith("deal A 4E")


def test_a_card_that_only_seemed_to_be_lifted_is_not_taken_back(hand):
    track = hand.lay("A 1C, B 2C").lying[-1]
    hand.lift(hand.lying).lay("C 4C").lying.append(track)
    hand.report(Gathered(hand.there))
    assert hand.wait().written.endswith("A 1C, B 2C, C 4C")


def test_a_doubtful_turn_up_is_not_taken_in_silence():
    scene = Scene().lay("D 1O/3O", stock=True)
    scene.lift(scene.stock).lay("A 2C, B 4C, C 5C, D 3O")
    assert scene.evening.entries[1].question.about == "turn_up_taken"


def test_a_joker_seen_before_the_deal_is_not_announced_in_the_hand():
    scene = Scene("deal D 7O; in A B; concede B").lay("A J").sweep()
    assert "J" not in scene.lay("A 4E", after=9, stock=True).lay("B 1C, C 2C").written


def test_an_arm_that_passes_over_the_turn_up_does_not_move_the_dealers_seat():
    scene = Scene("deal D 7O", placed=False).lay("D 7O", stock=True)
    scene.lift(scene.stock).lay("B 7O", stock=True).lay("A 1C, B 2C, D 4C").sweep().lay("A 1E")
    assert scene.written.endswith("A 1C, B 2C, D 4C, A 1E")
