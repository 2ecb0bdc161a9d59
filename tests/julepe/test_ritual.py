"""Stored evenings of each kind of hand, with only the first dealer named.

They are among the scorer's fitting films, so they guard the grammar and are no measure of it.
"""

import pytest

from benchmarks.marking import followed
from referee.notation import write_event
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
        assert (mark["questions"] <= 2, mark["breaches caught"]) == (True, mark["breaches"])
