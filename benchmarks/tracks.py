"""What the camera reports of a rendered evening, beside the truth. It can be kept, and replayed."""

import pickle
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from benchmarks.happenings import HappeningsMarker
from benchmarks.truth import TrueFrame
from julepe.following.loop import FrameLoop
from julepe.storage.writer import Writer
from referee.cards import Card
from referee.events import Event, Play
from referee.game import Game
from simulator.shoots import Shoot, Take, takes
from vision.cards.recogniser import Recogniser
from vision.happenings import Happening, Laid
from vision.health.lapses import Lapse
from vision.scene.track import NUDGE_LENGTHS

TICK_S = 0.3  # at least, between two reports of nothing


class Report(NamedTuple):
    time: float
    happenings: list[Happening]
    lapse: Lapse | None = None


class Label(NamedTuple):
    """What a card that was reported truly is."""

    card: Card | None = None
    played: bool = False  # and lies where it was played
    turned_up: bool = False
    lies: bool = True


class FilmedHand(NamedTuple):
    events: list[Event]
    game: Game  # after it
    start: float
    rests: Sequence[tuple[float, Play]]
    told: int  # of its events, as the table enters them when it is the first hand
    reports: list[Report]
    labels: dict[int, Label]  # by track

    @property
    def laid(self) -> list[Laid]:
        return [one for r in self.reports for one in r.happenings if isinstance(one, Laid)]


class Tracks(NamedTuple):
    start: Game
    hands: list[FilmedHand]
    tally: Counter[str]  # of the camera's own faults


def filmed(shoot: Shoot, recogniser: Recogniser, store: Path | None = None) -> Tracks:
    loop, tracks = FrameLoop(Writer(), recogniser), Tracks(shoot.start, [], Counter())
    for take in takes(shoot, store, loop.wants):
        hand = FilmedHand(take.events, take.game, take.start, take.rests, take.told, [], {})
        marker = HappeningsMarker(take, loop.pipeline)
        for time, frame in take.frames:
            marker.note(happenings := loop.see(frame, time), time)
            for laid in (one for one in happenings if isinstance(one, Laid)):
                hand.labels[laid.track] = _label(laid, take, loop)
            note(hand.reports, Report(time, happenings, loop.lapse))
        tracks.hands.append(hand)
        tracks.tally.update(marker.tally())
    tracks.tally.update(f"warned: {lapse.trouble}" for lapse in loop.lapses)
    return tracks


def kept(shoot: Shoot, recogniser: Recogniser, store: Path | None, folder: Path) -> Tracks:
    """An evening is followed only once. Empty the folder when the camera changes."""
    if not (path := folder / f"{shoot.name}-{shoot.hands}.pickle").exists():
        folder.mkdir(parents=True, exist_ok=True)
        (draft := path.with_suffix(".draft")).write_bytes(
            pickle.dumps(filmed(shoot, recogniser, store))
        )
        draft.replace(path)
    tracks: Tracks = pickle.loads(path.read_bytes())
    return tracks


def note(reports: list[Report], report: Report) -> None:
    """Without photographs, and without most of the frames in which nothing happened."""
    last = reports[-1] if reports else None
    quiet = last and not report.happenings and bool(report.lapse) == bool(last.lapse)
    if not (last and quiet and report.time - last.time < TICK_S):
        light = [h.without_photo() if isinstance(h, Laid) else h for h in report.happenings]
        reports.append(report._replace(happenings=light))


def _label(laid: Laid, take: Take, loop: FrameLoop) -> Label:
    view = loop.pipeline.view
    assert view is not None
    assert take.truth is not None
    true = TrueFrame(take.truth, view, loop.pipeline.compass).seen_in(laid.sighting)
    if true is None:
        return Label()
    actor = true.actor
    rests = (time for time, play in take.rests if play.card == true.card and time in actor.times)
    now, places = actor.pose(view.time), [actor.pose(time) for time in rests]
    played = any(now and place and abs(now.at - place.at) < NUDGE_LENGTHS for place in places)
    return Label(true.card, played, actor.times[1] == take.truth.turned_up_at, not true.held)
