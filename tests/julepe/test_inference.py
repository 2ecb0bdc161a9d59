"""Later cards settle earlier ones, and the table's taps outrank the camera."""

from random import Random

import pytest

from referee.cards import Suit
from referee.corrections import Unconfirmed
from referee.events import Deal, Force, Play, Postre
from simulator.players import play_hand
from tests.julepe.scene import SEATS, Scene
from vision.happenings import Gathered, Reread


def test_who_leads_next_settles_a_doubtful_card_before_it_is_asked_about():
    scene = Scene("deal D 7O; in A B C").lay("A 3C, B 1E/1C").lay("C 4C", after=0.5)
    scene.sweep().lay("B 5B, C 6B, A 7B", after=0.4)
    assert scene.wait().written.endswith("A 3C, B 1C, C 4C, B 5B, C 6B, A 7B")


def test_a_card_missed_in_the_first_trick_is_not_taken_for_a_pass_for_good():
    scene = Scene("deal D 7O").lay("A 1C, C 2C").sweep()
    assert "in A C," in scene.written
    scene.lay("A 1E, B 2E, C 4E").sweep().lay("A 1B, B 2B").wait()
    assert "in A B C," in scene.written
    assert scene.written.endswith("B -, C 2C, A 1E, B 2E, C 4E, A 1B, B 2B")


def test_the_guess_for_a_missed_card_wins_if_its_player_leads_next():
    scene = Scene("deal D 7O; in A B C").lay("A 3C, C 4C").sweep().lay("B 1E, C 2E, A 4E").wait()
    assert scene.evening.game.hand.winners == ("B", "B")
    assert "A 3C, B -, C 4C" in scene.written


def test_tricks_that_are_never_gathered_are_told_apart():
    scene = Scene("deal D 7O").lay("A 2C, C 1C, C 4E, A 5E, A 1B, C 2B").wait()
    assert scene.written == "deal D 7O, in A C, A 2C, C 1C, C 4E, A 5E, A 1B, C 2B"


def test_the_dealers_playing_the_turn_up_confirms_that_it_was_taken():
    scene = Scene().lay("D 1O", stock=True)
    scene.lift(scene.stock).lay("A 2C, D 1O").sweep().lay("D 4E")
    assert scene.written == "deal D 1O, postre, in A D, A 2C, D 1O, D 4E"


def test_a_taking_that_the_table_denied_is_not_asked_about_again():
    scene = Scene().lay("D 1O", stock=True)
    scene.lift(scene.stock).lay("A 2C").fix("postre")
    assert "postre" not in scene.lay("B 4C").written


def test_a_turn_up_played_after_the_players_were_tapped_was_taken():
    scene = Scene("deal D 1O; in A D").lay("A 2C, D 1O").sweep().lay("D 4E")
    assert scene.written == "deal D 1O, postre ?turn_up_taken, in A D, A 2C, D 1O, D 4E"


def test_a_second_look_answers_a_doubt_before_it_is_put():
    scene = Scene("deal D 7O; in A B C").lay("A 1C, B 2E/2C")
    scene.report(Reread(scene.lying[-1], scene.sighting("2C")))
    assert scene.wait().written.endswith("A 1C, B 2C")


def test_a_doubt_held_back_is_put_when_a_tap_makes_its_card_final():
    scene = Scene("deal D 7O; in A B C").lay("A 1C, B 2E/2C")
    assert scene.say("C 4C").report(after=0.1).written.endswith("B 2E ?card, C 4C")


def test_a_doubt_that_an_accusation_rests_on_comes_with_its_card():
    scene = Scene("deal D 7O; in A B").lay("A 1C, B 2E").sweep().lay("A 1B, B 4C/4B")
    assert scene.written.endswith("A 1B")
    assert scene.wait().written.endswith("B 4C ?card")


def test_a_card_that_waits_counts_once_the_missed_one_is_tapped():
    scene = Scene("deal D 7O; in A B C").lay("A 1C, C 4C")
    scene.say("B 2C")
    assert scene.wait().written.endswith("A 1C, B 2C, C 4C")


def test_a_correction_in_the_first_trick_leaves_open_who_is_in():
    scene = Scene("deal D 7O").lay("A 2E/2C").wait()
    scene.fix("A 2E", "A 2C")
    assert scene.lay("C 1C").sweep().lay("C 4E").written == "deal D 7O, in A C, A 2C, C 1C, C 4E"


def test_an_answer_that_is_undone_is_a_question_again():
    scene = Scene("deal D 7O; in A B").lay("A 1C, B 2E/2C").sweep().lay("A 1B, B 4C").wait()
    scene.answer("B 2C").wait().undo()
    assert "B 2E ?card" in scene.wait().wait().written


def test_a_heap_seen_after_a_hand_is_not_played_in_a_deal_that_is_tapped():
    scene = Scene("deal D 7O; in A B")
    for trick in ("A 1C, B 2C", "A 3C, B 4C", "A 1E, B 2E", "A 3E, B 4E", "A 1B, B 2B"):
        scene.lay(trick).sweep()
    scene.lay("B 2B").say("deal A 5O")
    assert scene.wait().written.endswith("B 2B, deal A 5O")


def acted(scene, game, events):
    for event in events:
        game = game.apply(event)
        if isinstance(event, Deal):
            scene.lay(f"{event.dealer} {event.turn_up}", after=9, stock=True)
        elif isinstance(event, Postre | Force):
            scene.lift(scene.stock)
        elif isinstance(event, Play):
            scene.lay(f"{event.player} {event.card}")
            if not game.hand.trick:
                scene.sweep()
    if scene.stock:
        scene.lift(scene.stock)
    return game


@pytest.mark.parametrize("seed", range(6))
def test_hands_that_are_seen_plainly_are_recorded_exactly(seed):
    rng, scene = Random(seed), Scene()
    for number in range(3):
        start = scene.evening.game
        game = acted(scene, start, play_hand(start, rng, number == 1))
        written = scene.evening.game
        assert (written.hand.plays, written.chips) == (game.hand.plays, game.chips)
        assert not scene.evening.asking


def test_a_trick_picked_up_slowly_card_by_card_is_not_taken_back():
    scene = Scene("deal D 7O; in A B C").lay("A 1C, B 2C, C 4C")
    for _ in range(3):
        scene.lift(scene.lying).report(after=1)
    assert scene.lay("A 4E").wait().written.endswith("in A B C, A 1C, B 2C, C 4C, A 4E")


def test_a_card_taken_back_after_some_thought():
    scene = Scene("deal D 7O; in A B C").lay("A 1C, B 2E").wait()
    assert scene.lift(scene.lying).lay("B 2C, C 4C").written.endswith("A 1C, B 2C, C 4C")


def test_a_missed_card_that_turns_out_to_be_a_neighbours_leaves_the_neighbour_asked():
    scene = Scene("deal D 7O; in A B C").lay("A 1C, C 4C").sweep().wait()
    with pytest.raises(Unconfirmed, match="C has played the cuatro de copas"):
        scene.fix(3, "B 4C")
    assert scene.fix(3, "B 4C", confirmed=True).wait().written.endswith("B 4C, C ?card")


def test_a_turn_up_played_while_it_seems_to_lie_there_was_taken():
    scene = Scene().lay("D 1O", stock=True).lay("A 2C, D 1O").sweep().lay("D 4E, A 5E")
    assert scene.written.startswith("deal D 1O, postre, in A D, A 2C, D 1O, D 4E")


def test_a_missed_lead_is_marked_once_its_trick_is_gathered():
    scene = Scene("deal D 7O; in A B C D; A 1C, B 2C, C 4C, D 5C").lay("B 2E, C 4E, D 5E")
    assert scene.sweep().written.endswith("A -, B 2E, C 4E, D 5E")


def test_a_trick_is_gathered_though_one_of_its_cards_was_not_seen_to_go():
    scene = Scene("deal D 7O; in A B C D").lay("A 1C, B 4C, D 5C")
    scene.stock.append(scene.lying.pop(0))
    assert scene.sweep().wait().written.endswith("C -, D 5C")


def test_a_last_card_first_seen_on_the_heap_is_no_turn_up_while_the_old_one_lies_there():
    scene = Scene().lay("D 7O", stock=True)
    for trick in ("A 1C, B 2C", "A 3C, B 4C", "A 1E, B 2E", "A 3E, B 4E", "A 1B"):
        scene.lay(trick).report(Gathered(frozenset(scene.stock)))
        scene.lying = []
    assert scene.lay("A 2B").wait().written.count("deal") == 1


def test_a_last_card_that_is_hidden_for_a_moment_is_not_asked_about():
    scene = Scene("deal D 7O; in A B")
    for trick in ("A 3C, B 5C", "A 1E, B 4E", "A 1B, B 2B", "A 3B, B 5B"):
        scene.lay(trick).sweep()
    scene.lay("A 12E").report(Gathered(frozenset()), after=0.5)
    assert not scene.evening.asking
    assert scene.report(Gathered(scene.there)).lay("B 2E").written.endswith("A 12E, B 2E")


def test_a_figure_that_went_to_the_dealer_and_was_read_as_another_was_the_turn_up():
    scene = Scene().lay("D 12E/11E", stock=True)
    scene.lift(scene.stock).lay("A 2C, B 4C, C 5C, D 11E").sweep()
    for trick in ("D 1B, A 2B, B 4B, C 5B", "D 3B, A 6B, B 7B, C 10B", "D 1O, A 2O, B 4O, C 5O"):
        scene.lay(trick).sweep()
    assert scene.lay("D 3O, A 6O, B 7O, C 10O").written.startswith("deal D 11E, force, A 2C")


def test_the_camera_follows_the_tables_customs():
    scene = Scene("rules clasico joker=yes").lay("D 4E", stock=True)
    scene.lift(scene.stock).lay("A J, D 4E").sweep().lay("A 1C").wait()
    assert scene.written.endswith("deal D 4E, take, in A D, A J, D 4E, A 1C")


def test_seats_are_learned_afresh_when_people_change_places():
    scene = Scene("deal D 7O", placed=False).lay("A 1C, B 2C, C 4C, D 5C").sweep()
    scene.say("concede B; seats A C B D").lay("A 4E", after=9, stock=True)
    # Each is named here by where they sat at first.
    scene.lay("B 1B, C 2B, D 4B, A 5B").wait()
    assert scene.written.endswith("C 1B, B 2B, D 4B, A 5B")


@pytest.mark.parametrize("moved", [{"A": -0.8, "B": 0, "C": 1.5}, {"B": 3.1, "C": 3.9}])
def test_people_who_move_their_chairs_between_hands_are_found_again(moved, monkeypatch):
    scene = Scene("dealer D", placed=False).lay("D 7O", stock=True)
    for suit in "CEB":
        scene.lay(f"A 1{suit}, B 2{suit}, C 4{suit}, D 5{suit}").sweep()
    for suit in "CE":
        scene.lay(f"A 3{suit}, B 6{suit}, C 7{suit}, D 10{suit}").sweep()
    for player, bearing in moved.items():
        monkeypatch.setitem(SEATS, player, bearing)
    scene.wait().lift(scene.stock).lay("A 6C", after=20, stock=True)
    first, second = "B 1O, C 2O, D 4O, A 5O", "B 1B, C 2B, D 4B, A 5B"
    scene.lay(first).sweep().lay(second).sweep().wait()
    assert scene.written.endswith(f"deal A 6C, in B C D A, {first}, {second}")


def test_a_proof_that_may_be_the_card_of_somebody_not_yet_in_accuses_nobody(monkeypatch):
    scene = Scene("deal D 10C").lay("A 1E, B 4C")
    scene.follower.placed = dict(SEATS)
    monkeypatch.setitem(SEATS, "B", SEATS["B"] + 0.45)  # that arm comes from rather nearer to C
    assert not scene.lay("B 7E").accused
    assert (scene.wait().accused, scene.written.count("?")) == ([], 1)


def test_a_hand_asks_whose_card_it_was_for_one_card_at_a_time():
    scene = Scene("deal D 7O; in A B C", placed=False)
    for lead, second, third in (("1C", "2E", "4C"), ("3C", "5C", "6C")):
        scene.lay(f"- {lead}").lay(f"- {second}").lay(f"- {third}", after=0.1).sweep()
    assert scene.wait().written.count("?seat") == 1
    assert not scene.standing.violations(scene.evening.game)


@pytest.mark.parametrize(("card", "trumps"), [("2E", Suit.ESPADAS), ("2O", Suit.OROS)])
def test_trumps_that_nobody_saw_are_one_reading_until_a_trick_tells_them_apart(card, trumps):
    scene = Scene("dealer D").lay("A 5C, B 6C, C 7C").sweep()
    hand = scene.follower.readings[0].hypothesis.hand
    assert set(hand.suits) == set(Suit)
    scene.lay(f"C 10C, A 3C, B {card}").sweep().lay("B 5B, C 6B, A 7B").sweep().wait()
    assert scene.evening.game.hand.trumps is trumps
