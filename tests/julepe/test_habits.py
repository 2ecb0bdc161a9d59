"""Cards that are no plays, and hands that end otherwise than with their last trick."""

import numpy as np
import pytest

from models.render.canvas import placed
from referee import Refusal
from referee.cards import DECK
from tests.julepe.scene import Scene
from vision.area import Area, learned
from vision.happenings import Dealt, Gathered, Lifted

FAR, NEAR_A, NEAR_B = (0, 400), (150, 0), (0, -150)
TRICKS = "A 1C, B 2C", "A 3C, B 4C", "A 1E, B 2E", "A 3E, B 4E", "A 1B, B 2B"


def played(scene, tricks):
    for trick in tricks:
        scene.lay(trick).sweep()
    return scene


@pytest.fixture
def dealt():
    return Scene().lay("D 7O", stock=True)


@pytest.mark.parametrize("signs", [{"bunched": True}, {}], ids=["in a bunch", "seen as one card"])
def test_a_pass_that_is_thrown_down_face_up_is_no_lead(signs, dealt):
    dealt.put_aside("A 5B", FAR, **signs).lay("B 1C, C 2C").sweep().lay("B 3C, C 4C").wait()
    assert dealt.written == "deal D 7O, in B C, B 1C, C 2C, B 3C, C 4C"


def test_a_fan_shows_one_card_after_another_and_none_is_played(dealt):
    dealt.put_aside("B 6C", FAR, raised=True, bunched=True).wait().lay("A 1C")
    dealt.put_aside("B 5E", FAR).lay("B 2C").sweep().lay("A 3C").wait()
    assert dealt.written == "deal D 7O, in A B, A 1C, B 2C, A 3C"


@pytest.mark.parametrize("signs", [{"raised": True}, {"bunched": True}])
def test_a_card_that_was_shown_and_withdrawn_is_played_later_without_a_doubt(signs, dealt):
    dealt.lay("A 1C").lay("B 5E", **signs).lift(dealt.lying).lay("B 2C").sweep().wait()
    dealt.lay("A 1E, B 5E").sweep().lay("A 3C").wait()
    assert dealt.written == "deal D 7O, in A B, A 1C, B 2C, A 1E, B 5E, A 3C"


def test_cards_that_all_look_raised_are_a_trick_if_they_are_gathered_as_one(dealt):
    played(dealt, TRICKS[:4]).lay("A 1B, B 2B", at=FAR, raised=True).sweep().wait()
    assert dealt.written.endswith("A 3E, B 4E, A 1B, B 2B")


def test_a_pile_is_no_fan_though_one_card_seems_bunched_and_is_not_seen_to_go():
    scene = Scene("deal D 7O; in A B C").put_aside("A 1C", (0, 0), bunched=True)
    played(scene, ["B 2C, C 4C", "A 3C, B 5C, C 6C", "A 1E, B 2E, C 4E"]).wait()
    assert scene.written.endswith("B 2C, C 4C, A 3C, B 5C, C 6C, A 1E, B 2E, C 4E")


def test_no_card_outside_a_placed_area_is_a_play_but_the_turn_up_may_lie_there():
    scene = Scene()
    corners = np.array([[-200, -200], [200, -200], [200, 200], [-200, 200]])
    scene.follower.placed_area = Area(corners, placed=True)
    scene.lay("D 7O", stock=True).lay("A 5B", at=FAR).lay("B 1C, C 2C, D 4C").wait()
    assert scene.written == "deal D 7O, in B C D, B 1C, C 2C, D 4C"


def test_the_area_is_learned_from_the_tricks(dealt):
    assert played(dealt, TRICKS[:1]).follower.area is None
    area = played(dealt, TRICKS[1:4]).follower.area
    assert (area.holds(50 + 50j), area.holds(complex(*FAR)), area.placed) == (True, False, False)


def test_the_learned_area_is_squashed_as_the_cards_are_and_leaves_out_its_corners():
    ring = [200 * np.exp(2j * np.pi * n / 8) for n in range(8)]
    cards = [placed((at.real, at.imag), 100, n) * (1, 0.5) for n, at in enumerate(ring)]
    area = learned(cards, "ABCDEFGH")
    spots = 280, 140j, 300, 155j, 240 + 120j
    assert [area.holds(spot) for spot in spots] == [True, True, False, False, False]


@pytest.mark.parametrize(("player", "within"), [("A", False), ("C", True)])
def test_a_card_far_from_all_others_widens_the_area_only_if_it_is_its_players_first(player, within):
    cards = [placed((10 * n, 0), 100, n) for n in range(8)] + [placed(FAR, 100, 0)]
    assert learned(cards, "AB" * 4 + player).holds(complex(*FAR)) is within


def test_a_lead_outside_the_area_widens_it_only_by_going_with_its_trick(dealt):
    scene = played(dealt, TRICKS).lift(dealt.stock).lay("A 6C", after=20, stock=True)
    scene.report(after=10).lay("B 1E").lay("C 2E", at=FAR).lay("D 3E")
    assert not scene.follower.area.holds(complex(*FAR))
    assert "C 2E, D 3E" in scene.lay("A 4E").sweep().written
    assert scene.report().lay("A 1B").follower.area.holds(complex(*FAR))


DECK_CHECKED = "1C 2B 3C 4E 5B 6C 7E 10B"


@pytest.mark.parametrize("beat", [0.7, 0.1], ids=["counted", "spread"])
@pytest.mark.parametrize(
    "before", [[], TRICKS], ids=["after the deal was entered", "between hands"]
)
def test_a_deck_that_is_checked_face_up_is_no_hand(before, beat):
    scene = played(Scene("deal D 7O"), before).report(after=10)
    written = scene.written
    for n, card in enumerate(DECK_CHECKED.split()):
        scene.lay(f"A {card}", after=beat, at=(160 * n * (beat < 0.5), 0))
        assert not scene.accused
    assert scene.wait().sweep().wait().written == written


def test_one_who_wins_a_trick_may_lead_to_the_next_at_once_on_the_same_pile(dealt):
    dealt.lay("A 2C, B 1C, B 3C, A 4C, B 2E, A 1E, A 3E, B 4E").wait()
    assert dealt.written == "deal D 7O, in A B, A 2C, B 1C, B 3C, A 4C, B 2E, A 1E, A 3E, B 4E"


def show(scene, spread):
    for player, cards in spread.items():
        first, second = cards.split()
        at = NEAR_A if player == "A" else NEAR_B
        scene.lay(f"{player} {first}", at=at).lay(f"{player} {second}", after=0.1, at=at)


@pytest.mark.parametrize(
    ("spread", "result"),
    [({"A": "5E 6E", "B": "1O 3O"}, "A 3 B 2"), ({"A": "3O 12O"}, "A 5 B 0")],
    ids=["by everybody", "by one"],
)
def test_spread_cards_are_shown_only_with_their_one_question(spread, result, dealt):
    played(dealt, TRICKS[:3])
    show(dealt, spread)
    assert dealt.report(after=5).written.endswith("B 2E")
    lines = [f"spread {player} {card}" for player in spread for card in spread[player].split()]
    assert dealt.wait().wait().written.endswith(", ".join([*lines, f"tricks {result} ?unfinished"]))
    assert (dealt.written.count("?"), dealt.standing.pot) == (1, 12)
    assert "?" not in dealt.answer(f"tricks {result}").wait().written


def test_a_spread_card_accuses_only_once_the_table_has_said_whose_it_is(dealt):
    played(dealt, TRICKS[:3])
    show(dealt, {"A": "1O 3O"})  # who did not lead the as of trumps
    dealt.wait().wait().wait().end(1, "tricks A 5 B 0").wait()
    assert ("spread A 1O ?seat" in dealt.written, dealt.accused) == (True, [])
    assert dealt.answer("spread A 1O").wait().accused == ["1C"]


@pytest.mark.parametrize("tricks", [2, 4])
def test_a_hand_that_is_gathered_early_is_asked_about_without_another_deal(tricks, dealt):
    played(dealt, TRICKS[:tricks]).lift(dealt.stock).wait()
    assert not dealt.evening.asking
    assert dealt.report(after=15).wait().written.endswith(f"tricks A {tricks} B 0 ?unfinished")


def test_a_hand_that_is_gathered_early_is_asked_about_though_its_turn_up_was_taken():
    scene = Scene().lay("D 1O", stock=True)
    played(scene.lift(scene.stock), ["A 1C, D 1O", "D 3E, A 4E"]).report(after=50)
    assert not scene.evening.asking
    assert scene.report(after=15).wait().written.endswith("tricks A 0 D 2 ?unfinished")


def test_a_card_by_a_back_is_no_deal_when_there_was_no_time_to_shuffle():
    scene = Scene().lay("D 1O", stock=True)
    played(scene.lift(scene.stock), ["B 1C, D 2C"]).lay("A 5B", stock=True, dealt=False, at=FAR)
    assert scene.lay("B 3C, D 4C").wait().written.count("deal") == 1


def test_a_face_on_the_discard_pile_is_no_new_turn_up(dealt):
    dealt.lay("D 5B", after=8, stock=True, dealt=False, at=FAR).lay(
        "A 1C, B 2C, C 4C, D 5C", after=5
    )
    assert dealt.written == "deal D 7O, in A B C D, A 1C, B 2C, C 4C, D 5C"


def test_passes_that_are_thrown_down_face_up_make_no_trick(dealt):
    for player, cards, at in (("A", "1B 2B 3B", (250, 0)), ("B", "1C 2C 3C", (0, -250))):
        for n, card in enumerate(cards.split()):
            dealt.lay(f"{player} {card}", after=0.02 if n else 2, at=at, bunched=True)
    dealt.sweep().lift(dealt.stock).report(after=61).wait()
    assert dealt.written == "deal D 7O, in ?unplayed"


def test_cards_that_leave_each_by_itself_were_no_trick():
    scene = Scene("deal D 7O").put_aside("A 5B", FAR).put_aside("B 6B", (400, 0))
    scene.put_aside("C 7B", (-400, 0))
    for play in ("A 1C", "B 2C", "C 4C"):
        scene.lift(scene.stock).wait().lay(play)
    scene.wait().sweep().wait().lay("A 3C").wait()
    assert scene.written == "deal D 7O, in A B C, A 1C, B 2C, C 4C, A 3C"


def test_a_redeal_is_noticed_though_its_turn_up_was_played_in_the_last_hand(dealt):
    played(dealt, TRICKS).lift(dealt.stock).report(Dealt(), after=15).lay("A 3E", at=FAR, after=5)
    dealt.report(after=10).sweep().lay("A 6C", after=20, stock=True).wait()
    assert dealt.written.endswith("deal A 3E, in, deal A 6C")


def test_a_redeal_is_noticed_though_its_turn_up_was_played_in_a_hand_that_was_thrown_in(dealt):
    played(dealt, TRICKS[:3]).lift(dealt.stock).lay("A 3C", after=20, stock=True)
    dealt.lay("B 1E", after=5, at=FAR).report(after=5).sweep().lift(dealt.stock)
    dealt.lay("A 6C", after=20, stock=True).wait()
    assert dealt.written.endswith("?unfinished, deal A 3C, in, deal A 6C")


def test_a_redeal_is_noticed_though_the_last_hand_had_the_same_turn_up(dealt):
    played(dealt, TRICKS[:3]).lift(dealt.stock).lay("A 7O", after=20, stock=True, at=FAR)
    dealt.report(after=10).lift(dealt.stock).lay("A 6C", after=20, stock=True).wait()
    assert dealt.written.endswith("?unfinished, deal A 7O, in, deal A 6C")


def test_a_redeal_with_no_stock_in_view_is_noticed_after_a_hand_that_was_thrown_in(dealt):
    played(dealt, TRICKS[:3]).lift(dealt.stock).report(Dealt(), after=15).lay(
        "A 5B", after=5, at=FAR
    )
    dealt.report(after=10).sweep().lay("A 6C", after=20, stock=True).wait()
    assert dealt.written.endswith("?unfinished, deal A 5B, in, deal A 6C")


def test_two_passes_that_seem_to_be_a_trick_prove_no_breach(dealt):
    dealt.put_aside("A 3B", FAR).put_aside("B 3E", (0, -400), after=9)
    dealt.lay("A 1B, B 2B")
    assert not dealt.accused


def test_a_redeal_is_noticed_though_the_same_card_is_turned_up(dealt):
    dealt.report(after=10).lift(dealt.stock).lay("D 7O", after=20, stock=True).wait()
    assert dealt.written == "deal D 7O, in, deal D 7O"


def test_the_next_turn_up_proves_no_breach_in_a_hand_that_was_thrown_in(dealt):
    played(dealt, ["A 1C, B 2C", "A 3E, B 1E", "B 1B, A 5C"]).lift(dealt.stock)
    dealt.report(Dealt(), after=20).lay("A 6B", after=5, at=FAR).wait()
    assert ("A 5C, tricks A 1 B 2 ?unfinished" in dealt.written, dealt.accused) == (True, [])


@pytest.mark.parametrize(("dealer", "guess"), [("D", "in"), ("A", "in D")])
def test_the_next_dealer_shows_whether_all_passed_or_one_was_alone(dealer, guess, dealt):
    dealt.lift(dealt.stock).lay(f"{dealer} 4E", after=20, stock=True)
    played(dealt, ["B 1C, C 2C", "B 3C, C 4C"]).wait()
    assert dealt.written.replace(" ?unplayed", "").startswith(
        f"deal D 7O, {guess}, deal {dealer} 4E"
    )
    assert dealt.standing.chips["D"] == 47


def test_the_answer_that_the_dealer_was_alone_pays_the_pot_and_passes_the_deal_on(dealt):
    dealt.lift(dealt.stock).lay("- 4E", after=20, stock=True).wait().fix("in", "in D").wait()
    assert dealt.written == "deal D 7O, in D, deal A 4E"
    assert dealt.standing.chips["D"] == 50 - 3 + 12 - 3


BLIND_TRICKS = "A 1C, B 2B, C 4C, D 5C", "A 3C, B 6C, C 7C, D 10C", "A 1B, B 4B, C 5B, D 6B"


def test_a_fourth_trick_shows_that_it_was_not_blind(dealt):
    played(dealt.report(after=15), TRICKS).lift(dealt.stock).lay("A 7E", after=20, stock=True)
    dealt.blind = True
    tricks = "B 1C, C 2C, D 4C, A 5C", "B 3C, C 6C, D 7C, A 10C", "B 1B, C 4B, D 5B, A 6B"
    assert "blind" in played(dealt, tricks).written
    assert "blind" not in dealt.lay("B 1O, C 2O").written


def test_an_answer_that_moves_a_card_to_another_trick_ends_the_asking_card_by_card():
    scene = Scene("deal D 7O; in A B").lay("A 5C/6C, B 4E").sweep()
    played(scene, ["A 1C, B 2C", "A 3C, B 4C"]).wait()
    assert "A 5C ?card" in scene.written
    scene.fix("A 5C", "A 1C", confirmed=True)
    assert scene.written.startswith("deal D 7O ?unclear")
    assert scene.wait().written.count("?") == 1
    assert scene.end(1, "tricks A 5 B 0").written == "deal D 7O, in A B, tricks A 5 B 0"


def test_no_more_than_three_questions_are_open_for_a_hand():
    scene = Scene("deal D 7O; in A B; " + ", ".join(TRICKS)).fix("in A B", "in A B C")
    assert scene.written.count("?") == 3


def test_that_was_not_a_play_lets_the_player_pass(dealt):
    dealt.lay("A 5B/6B", at=FAR).lay("B 1C, C 2C, D 4C").wait()
    assert dealt.fix("A 5B").wait().written == "deal D 7O, in B C D, B 1C, C 2C, D 4C"


def test_a_tap_that_makes_a_shaky_card_final_lets_no_accusation_rest_on_it():
    scene = Scene("deal D 7O; in A B").lay("A 1C")
    scene.lay("B 2E", at=FAR, bunched=True, raised=True).sweep().wait()
    scene.say("A 1B").wait().lay("B 4C").wait()
    assert "B 2E ?card" in scene.written
    assert not scene.accused


def test_not_even_for_a_moment_is_a_shaky_card_accused_by_a_tap():
    scene = Scene("deal D 7O; in A B").lay("A 1C")
    scene.lay("B 2E", at=FAR, bunched=True, raised=True).sweep().wait().say("A 1B; B 4C")
    assert "B 2E ?card" in scene.written
    assert scene.answer("B 2E").wait().accused


def test_a_hand_that_never_was_is_removed_with_its_cards_once_that_is_confirmed(dealt):
    played(dealt, TRICKS[:2]).lift(dealt.stock).lay("A 5B", after=20, stock=True)
    played(dealt.report(after=10), ["B 1E, A 2E"]).wait()
    with pytest.raises(Refusal):
        dealt.fix("deal A 5B")
    dealt.fix("deal A 5B", confirmed=True).wait()
    assert dealt.written.endswith("A 3C, B 4C, tricks A 2 B 0 ?unfinished")
    assert dealt.evening.game.number == 1


@pytest.mark.parametrize("beat", [1, 3, 8])
@pytest.mark.parametrize("before", [[], TRICKS], ids=["before the first deal", "between hands"])
def test_a_deck_that_is_laid_out_card_by_card_is_no_hand(before, beat):
    scene = Scene(placed=False)
    if before:
        played(scene.say("deal D 7O").lay("D 7O", stock=True), before).lift(scene.stock).wait()
    written = scene.written
    for n, card in enumerate(DECK):
        scene.lay(f"A {card}", after=beat, at=(170 * (n % 10), 120 * (n // 10)))
    # Its first card may pass for the next turn-up, since that dealer lays it.
    assert scene.wait().written in (written, f"{written}, deal A 1O")
    assert scene.sweep().report(after=100).wait().written.count("C") == written.count("C")


def test_passes_that_are_gathered_with_the_turn_up_are_no_trick():
    scene = Scene("deal D 7O").lay("D 7O", stock=True)
    for play, at in (("A 2B", NEAR_A), ("B 7B", NEAR_B), ("C 12C", FAR)):
        scene.lay(play, at=at, bunched=True)
    scene.lying.append(scene.stock.pop())
    assert scene.sweep().report(after=61).wait().written == "deal D 7O, in ?unplayed"


def test_a_turn_up_that_the_table_named_shows_the_dealers_seat_though_its_rank_is_misread():
    scene = Scene("deal D 6C", placed=False).lay("D 4C", stock=True).report(after=10)
    played(scene, ["B 1E, C 2E", "B 3E, C 4E"]).wait()
    assert scene.written.replace(" ?players", "").startswith("deal D 6C, in B C, B 1E")


def test_a_lead_that_is_not_seen_to_go_makes_no_breach_of_the_next_players_card(dealt):
    dealt.report(after=10).put_aside("A 4O", NEAR_A).lay("B 7E, C 6C, D 6E").sweep()
    assert not dealt.lay("B 7B, C 1E").accused


def test_a_blind_hands_last_cards_seen_again_are_no_claim(dealt):
    dealt.blind = True
    scene = played(dealt, BLIND_TRICKS).lay("D 10E, D 11E", after=0.1, bunched=True)
    assert scene.wait().wait().written.startswith("blind D 7O")


def test_a_blind_hand_accuses_nobody_while_a_swept_trick_seems_to_be_a_claim(dealt):
    dealt.blind = True
    scene = played(dealt, BLIND_TRICKS[:2]).lay("D 10E, D 11E", after=0.1, bunched=True)
    assert not scene.accused


@pytest.mark.parametrize("first", ["7O", "3O"])
def test_a_redeals_turn_up_that_is_hard_to_read_is_neither_the_last_nor_a_lead(first):
    scene = Scene().lay(f"D {first}", stock=True).report(after=15)
    scene.lift(scene.stock).report(Dealt(), after=10).put_aside("D 2E/4E", (250, 0), after=5).wait()
    assert scene.written.startswith(f"deal D {first}, in, deal D 2E")


def test_a_lead_that_went_with_its_trick_stands_though_the_next_there_seems_to_stay(dealt):
    dealt.report(after=10).lay("A 3C", at=(0, 300)).lay("B 3O, C 11C, D 4C").sweep()
    dealt.put_aside("A 11O", (0, 305)).lay("B 6O, C 12B, D 4O").sweep().lay("C 6B")
    assert "in A B C D" in dealt.written


@pytest.mark.parametrize(("wait", "deal"), [(1, "blind D 7O,"), (15, "blind D 7O ?blind,")])
def test_a_hand_whose_cards_nobody_picks_up_is_blind_and_unasked_if_it_begins_at_once(
    wait, deal, dealt
):
    dealt.report(after=wait).blind = True
    dealt.lay(BLIND_TRICKS[0]).sweep()
    assert played(dealt, BLIND_TRICKS[1:]).wait().written.startswith(deal)


def test_a_play_is_believed_against_a_turn_up_that_reads_the_same_under_the_stock(dealt):
    played(dealt, ["A 7O, B 2O", "A 3C, B 4C", "A 1E, B 2E"]).wait()
    assert "A 7O, B 2O" in dealt.written
    assert not dealt.evening.asking


def test_a_figure_that_the_dealer_picks_up_forces_a_hand_that_all_then_play(dealt):
    scene = played(dealt, TRICKS).lift(dealt.stock).lay("A 12C", after=20, stock=True)
    scene.lift(scene.stock).report(after=10)
    played(scene, ["B 1E, C 3E, D 4E, A 5E", "B 6E, C 7E, D 10E, A 11C"]).wait()
    assert "A 12C, force" in scene.written


def test_a_card_that_is_glimpsed_as_a_ribbon_is_gathered_is_no_turn_up(dealt):
    scene = played(dealt, TRICKS).lift(dealt.stock).report(after=15)
    for n, card in enumerate(DECK_CHECKED.split()):
        scene.lay(f"A {card}", after=0.1, at=(160 * n, 0))
    scene.lay("A 2B", after=4).sweep().lay("A 5E", after=15, stock=True)
    assert scene.wait().written.endswith("A 1B, B 2B, deal A 5E")


def test_the_first_card_of_a_counted_pile_is_no_lead_though_its_arm_misleads():
    scene = Scene("deal D 7O").report(after=20)
    for n, card in enumerate(DECK[10:22]):
        scene.lay(f"{'A' if n else 'C'} {card}", after=0.7)
    assert scene.wait().sweep().wait().written == "deal D 7O"


def test_a_card_that_is_drawn_out_of_a_trick_to_argue_was_still_played(dealt):
    dealt.report(after=10).lay("A 1C").lay("B 2C, C 4C").report(after=2)
    drawn = dealt.lying.pop(0)
    dealt.report(Gathered(dealt.there), Lifted(drawn), after=0.1)
    dealt.lay("A 1C", after=0.2, at=(0, 150)).report(after=2).sweep()
    assert dealt.lay("A 3C").wait().written == "deal D 7O, in A B C, A 1C, B 2C, C 4C, A 3C"


def test_a_card_is_taken_back_though_the_one_that_replaces_it_hides_its_going(dealt):
    scene = played(dealt, TRICKS[:2]).lay("A 1E, B 6B").lay("B 2E", after=3).sweep()
    assert played(scene, TRICKS[3:]).wait().written == f"deal D 7O, in A B, {', '.join(TRICKS)}"


def test_a_card_is_known_to_be_taken_back_though_its_fan_changed_as_it_came(dealt):
    scene = played(dealt, TRICKS[:2]).put_aside("B 6B", FAR, bunched=True, raised=True)
    scene.lay("A 1E", after=3).lay("B 6B", at=NEAR_B)
    fan = scene.stock.pop()
    scene.report(Gathered(scene.there), Lifted(fan), after=0.1).report(after=1).lift(scene.lying)
    assert scene.wait().written == f"deal D 7O, in A B, {', '.join(TRICKS[:2])}, A 1E"


@pytest.mark.parametrize("stops", [1, 2])
def test_a_card_that_is_slid_in_slowly_was_played_where_it_stopped(stops, dealt):
    dealt.report(after=10).lay("A 1C, B 2E")
    for stop in range(stops, 0, -1):
        dealt.lay("C 4C", after=1 if stop == stops else 0.3, at=(-200 * stop, 0))
    dealt.lay("C 4C", after=0.3)
    for _ in range(stops):
        dealt.lying.insert(2, dealt.lying.pop())
        dealt.lift(dealt.lying)
    dealt.sweep().lay("A 1B, B 2B, C 4B").sweep().lay("A 3C, B 2C, C 5C").sweep().wait()
    assert "?" not in dealt.written
    assert dealt.accused == ["2E"]
