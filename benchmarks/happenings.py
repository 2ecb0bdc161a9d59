"""Marks what the camera reports of a filmed hand against what truly moved, before any inference."""

from collections import Counter
from collections.abc import Sequence

from benchmarks.truth import TrueFrame
from referee.cards import Card
from simulator.shoots import Take
from vision.happenings import BacksMoved, Dealt, Happening, Laid, Reread
from vision.pipeline import Pipeline

NEAR_S = 1.3  # between a card's rest and the camera's time for it
LANDING_S = 0.3  # within which a card that is in the air is on the table


class HappeningsMarker:
    def __init__(self, take: Take, pipeline: Pipeline) -> None:
        assert take.truth is not None
        self._take, self._truth, self._pipeline = take, take.truth, pipeline
        self._laid: dict[int, tuple[float, Card, str | None]] = {}  # by track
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
            sights = self._laid.values()
            owners = [
                who for at, card, who in sights if card == play.card and abs(at - rest) < NEAR_S
            ]
            tally["plays"] += 1
            tally["plays seen and read"] += bool(owners)
            tally["plays tied to the right arm"] += owners[-1:] == [play.player]
        noticed = any(truth.dealing_from < time < truth.turned_up_at + 1 for time in self._deals)
        faces = (actor for actor in truth.actors if isinstance(actor.card, Card))
        tally["deals noticed"], tally["false deals"] = noticed, len(self._deals) - noticed
        tally["cards held"] = len({actor.card for actor in faces if actor.poses[1].height > 0})
        tally["held cards reported as laid"] = len(self._held)
        return Counter({f"camera: {name}": int(count) for name, count in tally.items()})

    def _note_card(self, laid: Laid, frame: TrueFrame) -> None:
        owner = frame.owner(laid.bearings[0]) if laid.bearings else None
        self._laid[laid.track] = laid.time, laid.sighting.card, owner
        true = frame.seen_in(laid.sighting)
        self._counts["cards reported where none is"] += true is None
        if true and true.actor.poses[1].height > 0:
            later = true.actor.pose(frame.view.time + LANDING_S)
            self._held |= {true.actor.card} if later is None or later.height > 0 else set()

    def _note_backs(self, moved: BacksMoved, frame: TrueFrame) -> None:
        way = "laid" if moved.area > 0 else "picked up"
        mover = frame.mover(moved.spot, self._pipeline.card_length, moved.time, moved.area > 0)
        owner = next(map(frame.owner, moved.arms), None)
        self._counts[f"backs reported as {way}"] += 1
        self._counts[f"backs truly {way}"] += mover is not None
        self._counts[f"backs {way} by the right arm"] += mover is not None and owner == mover
