"""Marks what the camera reports of a filmed hand against what truly moved, before any inference."""

from cmath import phase
from collections import Counter
from collections.abc import Sequence
from math import cos

from benchmarks.truth import NEAR_S, TrueFrame
from referee.cards import Card
from simulator.shoots import Take
from vision.happenings import BacksMoved, Dealt, Happening, Laid, Reread
from vision.pipeline import Pipeline
from vision.scene.bearings import SAME_ARM_RADIANS


class HappeningsMarker:
    def __init__(self, take: Take, pipeline: Pipeline) -> None:
        assert take.truth is not None
        self._take, self._truth, self._pipeline = take, take.truth, pipeline
        self._laid: dict[int, tuple[float, Card, str | None]] = {}  # by track
        self._arms: dict[int, str | None] = {}
        self._deals, self._held = list[float](), set[object]()
        self._counts = Counter[str]()

    def note(self, happenings: Sequence[Happening], time: float) -> None:
        if not (happenings and self._pipeline.view):
            return
        frame = TrueFrame(self._truth, self._pipeline.view, self._pipeline.compass)
        for one in happenings:
            if isinstance(one, Dealt):
                self._deals.append(time)
            elif isinstance(one, Laid):
                self._note_card(one, frame)
            elif isinstance(one, BacksMoved):
                self._note_backs(one, frame)
            elif isinstance(one, Reread) and one.track in self._laid:
                landed, _, owner = self._laid[one.track]
                self._laid[one.track] = landed, one.sighting.card, owner

    def tally(self) -> Counter[str]:
        tally, truth = self._counts.copy(), self._truth
        for rest, play in self._take.rests:
            tracks = [
                track
                for track, (time, card, _) in self._laid.items()
                if card == play.card and abs(time - rest) < NEAR_S
            ]
            tally["plays"] += 1
            for track in tracks[-1:]:
                tally["plays seen and read"] += 1
                tally["plays tied to the right arm"] += self._arms[track] == play.player
                tally["plays nearest the right shoulder"] += self._laid[track][2] == play.player
        noticed = any(truth.dealing_from < time < truth.turned_up_at + 1 for time in self._deals)
        tally["deals"] = self._take.told == 1
        faces = (actor for actor in truth.actors if isinstance(actor.card, Card))
        tally["deals noticed"], tally["false deals"] = noticed, len(self._deals) - noticed
        tally["cards held"] = len({actor.card for actor in faces if actor.poses[1].height > 0})
        tally["held cards reported as laid"] = len(self._held)
        return Counter({f"camera: {name}": int(count) for name, count in tally.items()})

    def _note_card(self, laid: Laid, frame: TrueFrame) -> None:
        owner = next(map(frame.owner, laid.arms), None)
        self._laid[laid.track] = laid.time, laid.sighting.card, owner
        self._arms[laid.track] = self._arm_of(laid, frame) or owner
        true = frame.seen_in(laid.sighting)
        self._counts["cards reported where none is"] += true is None
        self._held |= {true.card} if true and true.held and true.actor.poses[1].height else set()

    def _arm_of(self, laid: Laid, frame: TrueFrame) -> str | None:
        """Whose is the hand that counts most for its first bearing."""
        track = next(track for track in self._pipeline.lying if track.number == laid.track)
        compass, first = self._pipeline.compass, list(laid.arms)[:1]
        hands = [
            one
            for one in track.approaches
            if one.evidence.of_a_hand
            and any(
                cos(compass.of_line(one.line, track.corners) - b) > cos(SAME_ARM_RADIANS)
                for b in first
            )
        ]
        best = max(hands, key=lambda one: one.weight, default=None)
        return best and frame.arm_at(best.hand, laid.time + best.evidence.time)

    def _note_backs(self, moved: BacksMoved, frame: TrueFrame) -> None:
        way = "laid" if moved.area > 0 else "picked up"
        length = self._pipeline.card_length or 1  # no card has been measured yet
        spot = self._pipeline.compass.point(phase(moved.place), abs(moved.place) * length)
        mover = frame.mover(complex(*spot), length, moved.time, moved.area > 0)
        owner = next(map(frame.owner, moved.arms), None)
        self._counts[f"backs reported as {way}"] += 1
        self._counts[f"backs truly {way}"] += mover is not None
        self._counts[f"backs {way} by the right arm"] += mover is not None and owner == mover
