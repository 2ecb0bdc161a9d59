"""Marks what the camera reports of a filmed hand against what truly moved, before any inference."""

from collections import Counter
from collections.abc import Sequence
from math import cos

import numpy as np

from referee.cards import Card
from simulator.shoots import Take
from vision.arrays import Array
from vision.happenings import Dealt, Happening, Laid, Reread
from vision.pipeline import Pipeline
from vision.steady.grid import mapped

NEAR_S = 1.3  # between a card's rest and the camera's time for it
LONGEST_DEAL_S = 25.0


class HappeningsMarker:
    def __init__(self, take: Take, pipeline: Pipeline) -> None:
        assert take.truth is not None
        self._take, self._truth, self._pipeline = take, take.truth, pipeline
        self._laid: dict[int, tuple[float, Card, str | None]] = {}  # by track
        self._deals, self._held = list[float](), set[Card]()

    def note(self, happenings: Sequence[Happening], time: float) -> None:
        for one in happenings:
            if isinstance(one, Dealt):
                self._deals.append(time)
            elif isinstance(one, Laid):
                self._laid[one.track] = one.time, one.sighting.card, self._owner(one, time)
                self._held |= self._held_there(one, time)
            elif isinstance(one, Reread) and one.track in self._laid:
                landed, _, owner = self._laid[one.track]
                self._laid[one.track] = landed, one.sighting.card, owner

    def tally(self) -> Counter[str]:
        tally, turned_up = Counter[str](), self._truth.turned_up_at
        for rest, play in self._take.rests:
            sights = self._laid.values()
            owners = [
                who for at, card, who in sights if card == play.card and abs(at - rest) < NEAR_S
            ]
            tally["camera: plays"] += 1
            tally["camera: plays seen and read"] += bool(owners)
            tally["camera: plays tied to the right arm"] += owners[-1:] == [play.player]
        noticed = any(-1 < turned_up - time < LONGEST_DEAL_S for time in self._deals)
        faces = (actor for actor in self._truth.actors if isinstance(actor.card, Card))
        return tally + Counter(
            {
                "camera: deals noticed": int(noticed),
                "camera: false deals": len(self._deals) - noticed,
                "camera: cards held": len({a.card for a in faces if a.poses[1].height > 0}),
                "camera: held cards reported as laid": len(self._held),
            }
        )

    def _on_table(self, spot: complex, time: float) -> Array:
        assert self._pipeline.view is not None
        return mapped(self._truth.camera.pixel(spot, time), self._pipeline.view.to_table)

    def _owner(self, laid: Laid, time: float) -> str | None:
        """Whose shoulder is nearest to the likeliest bearing."""
        bearings = {
            self._pipeline.compass.of_point(self._on_table(shoulder, time)): player
            for player, shoulders in self._truth.shoulders.items()
            for shoulder in shoulders
        }
        nearest = (max(bearings, key=lambda b: cos(b - seen)) for seen in laid.bearings)
        return next((bearings[bearing] for bearing in nearest), None)

    def _held_there(self, laid: Laid, time: float) -> set[Card]:
        """The card that it truly is, if that is in the air and is not about to land."""

        def distance(spot: complex) -> float:
            return float(np.linalg.norm(self._on_table(spot, time) - laid.sighting.centre))

        near = [
            (actor.card != laid.sighting.card, distance(pose.at), actor.card, actor.poses[1].height)
            for actor in self._truth.actors
            if isinstance(actor.card, Card)
            and (pose := actor.pose(time))
            and distance(pose.at) < laid.sighting.length
        ]
        *_, card, height = min(near, key=lambda one: one[:2], default=(None, 0))
        return {card} if card and height > 0 else set()
