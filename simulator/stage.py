"""Things that move over the table. Lengths are in cards; the origin is the table's middle."""

from bisect import bisect_right
from dataclasses import dataclass, field
from enum import Enum
from math import inf
from typing import NamedTuple

from referee.cards import Card


class Chip(Enum):
    RED = (40, 40, 170)
    BLUE = (150, 70, 30)
    WHITE = (215, 220, 220)


@dataclass(frozen=True)
class Thing:
    """A glass, a phone or a napkin."""

    number: int


class Pose(NamedTuple):
    at: complex
    angle: float = 0
    height: float = 0  # how much larger it looks for being nearer the camera
    lean: float = 0  # radians by which a card is tipped up: at π it lies face down


@dataclass(eq=False)
class Actor:
    """A card, chip or thing, a back (`card` None) or, with `shoulder`, an arm posed by its tip."""

    card: Card | Chip | Thing | None = None
    shoulder: complex | None = None
    seat: int = 0
    times: list[float] = field(default_factory=list)
    poses: list[Pose] = field(default_factory=list)
    leaves: float = inf
    abrupt: bool = False  # unseen while it moves
    flare: float = 0  # radians by which an elbow swings out; its sign tells left from right
    resting: bool = False  # a hand that lies on the table
    movers: list[tuple[float, str]] = field(default_factory=list)  # who brings or takes it, when
    beneath: bool = False  # a hand that is under the cards that it holds

    def key(self, time: float, pose: Pose) -> "Actor":
        self.times.append(time)
        self.poses.append(pose)
        return self

    def move(self, start: float, end: float, pose: Pose) -> None:
        self.key(start, self.poses[-1]).key(end, pose)

    def pose(self, time: float) -> Pose | None:
        if not self.times[0] <= time < self.leaves:
            return None
        place = bisect_right(self.times, time)
        if place == len(self.times) or self.poses[place - 1] == self.poses[place]:
            return self.poses[place - 1]
        if self.abrupt:
            return None
        before, after = self.poses[place - 1], self.poses[place]
        part = (time - self.times[place - 1]) / (self.times[place] - self.times[place - 1])
        part = part * part * (3 - 2 * part)
        return Pose(*(a + (b - a) * part for a, b in zip(before, after, strict=True)))  # type: ignore[arg-type]
