"""A question is put only if its answer could change who wins, falls, pays or is accused."""

import json
import logging

import pytest

from julepe.inference import proposal, transcript
from referee import DECK, Card, Refusal
from referee.corrections import Unconfirmed, correct
from referee.events import Play
from referee.exports import as_record
from tests.julepe.scene import Scene
from tests.julepe.test_habits import played
from webui.view import entry_json

FOUR_TRICKS = "A 1C, B 2C, A 3C, B 4C, A 2E, B 1E, B 3E, A 4E"


def marks(scene):
    shown = (entry_json(scene.evening, place) for place in range(len(scene.evening.entries)))
    return {" ".join(entry["words"][1:]): entry["marked"] for entry in shown if "marked" in entry}


@pytest.fixture
def last_trick():
    """Each has two tricks, so neither can fall; under `per_trick` the last one still pays."""
    return lambda rules="": Scene(f"{rules}deal D 7O; in A B; {FOUR_TRICKS}")


def test_a_doubtful_card_that_pays_alike_is_marked_and_the_pot_is_paid(last_trick):
    scene = last_trick().lay("B 3B, A 4B/1B").sweep().wait()
    assert (scene.evening.asking, marks(scene)["A 4B"]) == ([], "card")
    assert scene.standing.chips["A"] == 53


def test_the_same_doubt_is_asked_about_where_it_changes_a_share(last_trick):
    scene = last_trick("rules julepe payout=per_trick; ").lay("B 3B, A 4B/1B").sweep().wait()
    assert scene.written.endswith("B 3B, A 4B ?card")
    assert scene.standing.chips["A"] == 47
    assert scene.answer("A 1B").wait().standing.chips["A"] == 54


def test_a_plain_card_is_not_marked_because_its_trick_might_begin_another_hand(last_trick):
    scene = last_trick().lay("B 3B, A 4B/1B").sweep().wait()
    afresh = sum(chance for chance, one in scene.follower.readings if len(one.hands) > 1)
    assert (afresh > 0, list(marks(scene))) == (True, ["A 4B"])


def test_a_marked_card_does_not_give_way_to_a_correction_unless_the_table_confirms(last_trick):
    scene = last_trick().lay("B 3B, A 4B/1B").sweep().wait()
    with pytest.raises(Unconfirmed):
        correct(scene.evening, len(scene.evening.entries) - 2, [Play("B", Card.parse("4B"))])


def test_a_marked_card_is_exported_as_a_guess_that_stops_no_money(last_trick, julepe, tmp_path):
    scene = last_trick().lay("B 3B, A 4B/1B").sweep().wait()
    (record := tmp_path / "evening.txt").write_text(
        text := as_record(scene.evening, scene.standing)
    )
    assert "play A 4B  # guess\n" in text
    assert json.loads(julepe("judge", record, "--json")[1])["chips"] == scene.standing.chips


def test_a_missed_card_is_not_asked_for_when_the_next_lead_shows_who_won():
    scene = played(Scene("deal D 7O; in A B C"), ["A 3E, C 2E", "A 3C, B 5C, C 6C"])
    played(scene, ["A 1E, B 4E, C 5E", "A 1B, B 5B, C 4B", "A 3B, B 7B, C 6B"]).wait()
    assert scene.written.startswith("deal D 7O, in A B C, A 3E, B -, C 2E, A 3C")
    assert (scene.evening.asking, scene.hand.violations) == ([], ())
    assert scene.standing.chips["A"] == 59


def test_a_missed_last_card_is_asked_for_if_it_could_save_its_player():
    scene = Scene("deal D 7O; in A B")
    for trick in ("A 1C, B 2C", "A 3C, B 4C", "A 2E, B 1E", "B 4E, A 3E", "A 4B"):
        scene.lay(trick).sweep()
    assert scene.report(after=16).wait().written.endswith("B ?missed")


def test_a_marked_card_is_asked_about_once_a_tap_makes_an_accusation_rest_on_it():
    scene = Scene("deal D 7O; in A B").lay("A 1C, B 2E/2C").sweep().wait()
    assert (scene.evening.asking, marks(scene)["B 2E"]) == ([], "card")
    assert "B 2E ?card" in scene.say("A 1B, B 4C").written
    assert not scene.accused
    assert scene.answer("B 2E").wait().accused == ["2E"]


def test_a_correction_beside_a_marked_card_puts_it_at_stake_again(last_trick):
    scene = last_trick("rules julepe payout=per_trick; ").lay("B 1B, A 4B/12B").sweep().wait()
    assert not scene.evening.asking
    assert scene.fix("B 1B", "B 11B").written.endswith("A 4B ?card")


def test_an_accusation_needs_far_better_odds_than_a_payment(last_trick, monkeypatch):
    monkeypatch.setattr("tests.julepe.scene.TOSS_UP", (0.975, 0.025))
    paying = last_trick("rules julepe payout=per_trick; ").lay("B 3B, A 4B/1B").sweep().wait()
    accusing = Scene("deal D 7O; in A B").lay("A 1C, B 2E/2C").sweep().lay("A 1B, B 4C").sweep()
    assert not paying.evening.asking
    assert ("B 2E ?card" in accusing.wait().written, accusing.accused) == (True, [])


def test_a_named_first_dealer_is_never_asked_for():
    scene = Scene("dealer B", placed=False).lay("B 7O", stock=True).wait()
    assert (
        played(scene, ["C 1C, D 2C, A 4C, B 5C"]).wait().written.startswith("dealer B, deal B 7O,")
    )
    assert not scene.evening.asking


def test_a_named_first_dealer_has_no_rivals_that_only_call_everybody_by_another_name():
    scene = played(Scene("dealer B", placed=False).lay("B 7O", stock=True), ["C 1C, D 2C"])
    assert {one.hand.dealer for _, one in scene.follower.readings} == {"B"}


def test_many_idle_cards_are_forgotten_and_the_hand_goes_on(monkeypatch):
    monkeypatch.setattr(proposal, "MOST_OPEN", 20)
    scene = Scene("deal D 7O; in A B").lay("A 1C, B 2C").sweep()
    for card in DECK[:9] * 3:
        scene.lay("A 1C", after=2, at=(300 + card.rank, 200), found_there=True).lift(scene.lying)
    assert scene.lay("A 3C, B 4C").sweep().wait().written.endswith("A 1C, B 2C, A 3C, B 4C")
    assert len(scene.follower._last.open) <= 21


def test_open_plays_are_never_dropped_without_a_question(monkeypatch):
    monkeypatch.setattr(proposal, "MOST_OPEN", 3)
    monkeypatch.setattr(proposal, "MOST_MEANT", 3)
    scene = played(Scene("deal D 7O; in A B"), ["A 1C, B 2C", "A 3C, B 4C"])
    assert scene.written.startswith("deal D 7O ?unclear")


def test_a_reading_that_the_record_refuses_is_logged_and_put_to_the_table(monkeypatch, caplog):
    def refuse(*_):
        raise Refusal("no")

    scene = Scene("deal D 7O; in A B").lay("A 1C")
    monkeypatch.setattr(transcript.Transcript, "write", refuse)
    assert scene.lay("B 2C").written == "deal D 7O ?unclear, in A B, A 1C"
    assert [record.levelno for record in caplog.records] == [logging.ERROR]
    monkeypatch.undo()
    assert scene.sweep().wait().written == "deal D 7O, in A B, A 1C, B 2C"
