"""What a fallible camera would report of the actors, with no pixels."""

import cmath
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields
from itertools import count, pairwise
from math import pi
from random import Random
from statistics import median
from typing import NamedTuple

import numpy as np

from models.render.canvas import placed
from referee.cards import DECK, Card
from simulator.stage import Actor, Pose
from vision.happenings import Dealt, Gathered, Happening, Laid, Lifted
from vision.scene.deals import BETWEEN_DEALS_S
from vision.sighting import NAMES, Sighting

LENGTH = 110  # of a card, in pixels
BRIEFEST = 0.15  # seconds for which a card must rest to be seen
NUDGE = 0.8  # card lengths
DELAY, GONE = 0.15, 0.5  # seconds until a card is reported, and until its going is
# The chances that a card is seen, or flagged, as on rendered films of the calibration deck:
HELD_SEEN, UNDER_SEEN, FLAGGED, BY_STOCK = 0.3, 0.15, 0.7, 0.7
HEAPS_SEEN = 0.9  # that those which lie untouched are seen to
_PHOTO = np.zeros((3, 2, 3), np.uint8)


@dataclass(frozen=True)
class Slips:
    """Chances for each card. The defaults are those measured on rendered films."""

    missed: float = 0.0005
    doubtful: float = 0.002
    misread: float = 0.0005  # with the right card as its second choice
    no_arm: float = 0.005
    wrong_arm: float = 0.003
    stays: float = 0.002  # its going is not seen
    deal_missed: float = 0.04  # this and the next two are for each hand
    false_deal: float = 0.005
    heaps_mistaken: float = 0.005  # for lying there still, when they were picked up

    def times(self, factor: float) -> "Slips":
        return Slips(*(factor * getattr(self, field.name) for field in fields(self)))


class _Rest(NamedTuple):
    card: Card | None
    start: float
    end: float
    pose: Pose
    origin: complex


class Reporter:
    def __init__(self, slips: Slips, rng: Random) -> None:
        self._slips, self._rng, self._tracks = slips, rng, count()
        self._backs_rng = Random(repr(rng.getstate()))  # so that a seed's faces stay the same

    def report(
        self, actors: Sequence[Actor], dealt: float, end: float
    ) -> Iterator[tuple[float, list[Happening]]]:
        """Of one hand, in order of time. By its `end`, every card is known to have gone."""
        rests = [rest for actor in actors for rest in _rests(actor)]
        seen = [rest for rest in rests if rest.card and self._is_seen(rest, rests)]
        timeline = []
        for rest in sorted(seen, key=lambda rest: rest.start):
            track, stays = next(self._tracks), self._slip(self._slips.stays)
            gone = min(rest.end + 20 * stays, end - GONE)
            timeline += [(rest.start + DELAY, 0, track, rest), (gone + DELAY, 1, track, rest)]
            timeline.append((gone + DELAY + GONE, 2, track, rest))
        lying: frozenset[int] = frozenset()
        deals, picked_up = self._backs(rests, dealt, end)
        for time, step, track, rest in sorted(timeline, key=lambda moment: moment[:3]):
            while deals and deals[0] < time:
                yield deals.pop(0), [Dealt()]
            untouched = dealt + 2 < rest.start < picked_up
            laid = [] if step else [self._laid(track, rest, rests, lying, untouched)]
            lying = lying - {track} if step else lying | {track}
            yield time, [Lifted(track)] if step == 2 else [*laid, Gathered(lying)]
        for time in deals:
            yield time, [Dealt()]

    def _backs(self, rests: Sequence[_Rest], dealt: float, end: float) -> tuple[list[float], float]:
        """When a deal seems to be going on, and when its heaps seem to be picked up."""
        rng, slips = self._backs_rng, self._slips
        seen = rng.random() > slips.deal_missed
        false = [rng.uniform(dealt + BETWEEN_DEALS_S, end)] * (rng.random() < slips.false_deal)
        gone = median(r.end for r in rests if r.card is None and r.start <= dealt < r.end)
        if not seen or rng.random() > HEAPS_SEEN:
            gone = dealt
        elif rng.random() < slips.heaps_mistaken:
            gone = end
        return [dealt - 1] * seen + false, gone

    def _slip(self, chance: float) -> bool:
        return self._rng.random() < chance

    def _is_seen(self, rest: _Rest, rests: Sequence[_Rest]) -> bool:
        mates = _mates(rest, rests)
        covered = any(rests.index(m) > rests.index(rest) and _apart(m, rest) < 0.4 for m in mates)
        chance = (HELD_SEEN if rest.pose.height else 1) * (UNDER_SEEN if covered else 1)
        return self._slip(chance * (1 - self._slips.missed))

    def _laid(
        self,
        track: int,
        rest: _Rest,
        rests: Sequence[_Rest],
        lying: frozenset[int],
        untouched: bool,
    ) -> Laid:
        rng, slips, at = self._rng, self._slips, rest.pose.at
        bearing = -cmath.phase(rest.origin) + rng.gauss(0, 0.08)
        if rest.pose.height or self._slip(slips.wrong_arm):
            bearing = rng.uniform(-pi, pi)
        backs = (r for r in rests if r.card is None and r.start <= rest.start < r.end)
        by_stock = any(_apart(back, rest) < 1.1 for back in backs) and self._slip(BY_STOCK)
        return Laid(
            track,
            rest.start,
            self._sighting(rest),
            _PHOTO,
            () if self._slip(slips.no_arm) else (bearing,),
            by_stock and abs(at) > 1.9,
            lying,
            -cmath.phase(at) if abs(at) > 0.6 else None,
            bunched=bool(_mates(rest, rests)) and self._slip(FLAGGED),
            raised=rest.pose.height > 0.1 and self._slip(FLAGGED),
            heaps_lie=untouched,
        )

    def _sighting(self, rest: _Rest) -> Sighting:
        rng, card, pose = self._rng, rest.card, rest.pose
        assert card is not None
        alike = [c for c in DECK if c != card and (c.suit is card.suit or c.rank == card.rank)]
        right = 0.999
        if self._slip(self._slips.misread):
            right = rng.uniform(0.04, 0.5)
        elif self._slip(self._slips.doubtful):
            right = rng.uniform(0.5, 0.9)
        chances = np.zeros(len(NAMES) + 2)
        chances[[NAMES.index(card), NAMES.index(rng.choice(alike))]] = right, 1 - right
        at, length = LENGTH * pose.at, LENGTH * (1 + pose.height)
        return Sighting(placed((at.real, at.imag), length, pose.angle), chances, 1, np.zeros(1))


def _rests(actor: Actor) -> Iterator[_Rest]:
    """The places where a card lay or was held. A nudge or a sway makes no new one."""
    if actor.shoulder is not None or not (actor.card is None or isinstance(actor.card, Card)):
        return
    keys = [*zip(actor.times, actor.poses, strict=True), (actor.leaves, actor.poses[-1])]
    rest: _Rest | None = None
    origin = actor.poses[0].at
    for (start, pose), (end, then) in pairwise(keys):
        if abs(pose.at - then.at) < NUDGE:
            rest = rest._replace(end=end) if rest else _Rest(actor.card, start, end, pose, origin)
        elif rest:
            yield from [rest] * (rest.end - rest.start > BRIEFEST)
            rest, origin = None, then.at
    if rest and rest.end - rest.start > BRIEFEST:
        yield rest


def _apart(one: _Rest, other: _Rest) -> float:
    return abs(one.pose.at - other.pose.at)


def _mates(rest: _Rest, rests: Sequence[_Rest]) -> list[_Rest]:
    """The other faces that came with it."""
    together = (r for r in rests if r.card and r is not rest and abs(r.start - rest.start) < 0.15)
    return [other for other in together if _apart(other, rest) < 0.7]
