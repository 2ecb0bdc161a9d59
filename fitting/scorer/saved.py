"""The tracks of a saved film, labelled by its record as the table corrected it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import reduce
from math import inf
from pathlib import Path

from benchmarks.tracks import FilmedHand, Label, Report, Tracks, note
from benchmarks.truth import NEAR_S
from julepe.following.loop import FrameLoop
from julepe.replays.saved import Line, Saved
from julepe.storage.writer import Writer
from referee import typed
from referee.events import Deal, Event, HandEvent, Play
from referee.game import Game, by_hand
from referee.notation import read_event
from referee.record import replay
from vision.cards.recogniser import Recogniser
from vision.happenings import Laid

DEALING_S = 15.0  # before a turn-up, from which the film belongs to its hand


def tracks_of_saved(path: Path, recogniser: Recogniser) -> Iterator[Tracks]:
    """Each hand by itself. One with a question open, or with no turn-up on film, is left out."""
    saved, loop, reports = Saved(path), FrameLoop(Writer(), recogniser), list[Report]()
    for time, frame in saved.frames(loop.wants):
        note(reports, Report(time, loop.see(frame, time)))
    hands = list[list[Line]]()
    for line in saved.lines():
        hands += [[]] * line.text.startswith(("deal ", "blind "))
        hands[-1].append(line)
    games = list(by_hand(step.game for step in replay(saved.record)))[saved.first_hand :]
    for lines, game in zip(hands, games, strict=False):
        times = [line.time for line in lines if line.time is not None]
        if game.hand and game.hand.turn_up and times and not any(n.in_question for n in lines):
            start, stop = min(times) - DEALING_S, max(times) + DEALING_S / 3
            yield _tracks(game, lines, [report for report in reports if start < report.time < stop])


def _tracks(after: Game, lines: Sequence[Line], reports: list[Report]) -> Tracks:
    assert after.hand is not None
    players = list(dict.fromkeys((*after.hand.dealt_to, after.hand.dealer)))
    start = Game.start(players, after.stake, 0, after.rules)
    timed = [(line.time, read_event(typed.words(line.text))) for line in lines]
    events: list[Event] = [event for _, event in timed if isinstance(event, Deal | HandEvent)]
    rests = [(time, e) for time, e in timed if isinstance(e, Play) and time is not None]
    game = reduce(Game.apply, events, start)
    hand = FilmedHand(events, game, reports[0].time, rests, 1, reports, {})
    labels = [(time, Label(play.card, played=True)) for time, play in rests]
    labels += [(timed[0][0] or -inf, Label(after.hand.turn_up, turned_up=True))]
    hand.labels.update({laid.track: _label(laid, labels) for laid in hand.laid})
    return Tracks(start, [hand], Counter())


def _label(laid: Laid, labels: Sequence[tuple[float, Label]]) -> Label:
    """The line of its name at about that time; or of any name, at just that time."""
    gaps = [(abs(time - laid.time), label) for time, label in labels]
    named = (label for gap, label in gaps if label.card == laid.sighting.card and gap < NEAR_S)
    return next(named, None) or next((label for gap, label in gaps if gap < NEAR_S / 5), Label())
