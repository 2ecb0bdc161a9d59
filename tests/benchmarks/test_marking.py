"""The figures are only as right as the marker."""

from functools import reduce

from benchmarks.marking import Marker
from benchmarks.tracks import FilmedHand
from referee import Game, replay
from referee.entry import Entry, Source
from referee.notation import read_event
from referee.splices import Cause

START = next(replay("rules julepe\nplayers A B C\nstake 3\nchips 50\n")).game
CLAIMED = "deal C 7O; in A B; play A 1O; play B 2O; tricks A 5 B 0"
UNPLAYED = "deal A 4E; in"


def marks_of(hands, recorded):
    """Each true hand lasts a minute. `recorded` are the camera's lines, with their times."""
    marker, game = Marker(START), START
    for number, lines in enumerate(hands):
        events = [read_event(line.split()) for line in lines.split("; ")]
        game = reduce(Game.apply, events, game)
        marker.begin_hand(FilmedHand(events, game, 60 * number, [], 1, [], {}))
    entries = [
        Entry(read_event(line.split()), None, time, None, Source.CAMERA, line)
        for line, time in recorded
    ]
    marker.writer.tap(lambda table: table.playing.replacing(1, 1, entries, Cause.CAMERA))
    return [(mark["hands"], mark["hands exact"]) for mark in marker.marks()]


def test_a_hand_is_not_taken_for_the_next_because_a_counted_deck_passed_for_its_spread():
    played = [("deal C 7O", 5), ("in A B", None), ("play A 1O", 20), ("play B 2O", 22)]
    counted = [(f"spread A {rank}C", 60 + rank) for rank in range(1, 8)]
    recorded = [*played, *counted, ("tricks A 5 B 0", None), ("deal A 4E", 80), ("in", None)]
    assert marks_of([CLAIMED, UNPLAYED], recorded) == [(1, 1), (1, 1)]


def test_a_deal_whose_turn_up_was_missed_is_marked_as_not_exact():
    assert marks_of(["deal C 4E; in"], [("deal C", None), ("in", None)]) == [(1, 0)]
    assert marks_of(["deal C 4E; in"], [("deal C 4E", 5), ("in", None)]) == [(1, 1)]
