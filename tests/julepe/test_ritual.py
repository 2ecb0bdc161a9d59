"""Stored evenings of each kind of hand, with only the first dealer named.

They are among the scorer's fitting films, so they guard the grammar and are no measure of it.
"""

import pytest

from benchmarks.marking import followed
from referee.notation import write_event
from tests.julepe.scene import Scene
from tests.julepe.tracks import load


@pytest.mark.parametrize(
    ("evening", "lines"),
    [
        ("alone-then-blind", ["in P6", "blind P1 4C"]),
        ("forced-then-blind", ["force", "blind P1 4B"]),
        ("claim-then-alone", ["tricks P2 0 P3 4 P4 1", "in P1"]),
        ("widow", ["in P4", "widow P5 1"]),
        ("postre", ["deal P1 3C", "postre"]),
    ],
)
def test_each_kind_of_hand_is_followed_to_its_chips(evening, lines):
    marker = followed(load(evening))
    written = [write_event(entry.event) for entry in marker.writer.table.playing.entries]
    assert (set(lines) - set(written), marker.same_chips) == (set(), True)
    for mark in marker.marks():
        assert (mark["plays right"], mark["false accusations"]) == (mark["plays"], 0)
        assert mark["breaches caught"] == mark["breaches"]
        assert mark["questions"] <= 2 + mark["breaches"]  # an accusation leaves less to chance


def test_a_hand_that_was_said_to_be_blind_is_so_from_its_turn_up():
    scene = Scene("dealer D")
    scene.follower.blind = scene.blind = True
    assert scene.lay("D 7O", stock=True).written == "dealer D, blind D 7O"
    assert not scene.follower.blind
    assert scene.lay("A 1C, B 2E, C 4C, D 2B").sweep().written.endswith("A 1C, B 2E, C 4C, D 2B")


def test_where_a_lone_player_wins_the_camera_asks_who_that_was():
    scene = Scene("rules alone=wins; dealer D").lay("D 7O", stock=True)
    scene.lift(scene.stock).report(after=61).wait()
    (place,) = scene.evening.asking
    assert scene.evening.entries[place].question.players == ("A", "B", "C", "D")
    assert scene.answer("in B").standing.chips["B"] == 59
