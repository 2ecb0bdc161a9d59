"""The movements that everything at a table is made of: reaching, laying and carrying off."""

import cmath
from collections.abc import Sequence
from dataclasses import dataclass
from math import pi
from random import Random

from referee.cards import Card
from simulator.stage import Actor, Chip, Pose


@dataclass(frozen=True)
class Manners:
    pile: bool = False  # cards are thrown to the middle, not laid in front of each player
    face_up_tricks: bool = False
    fidgeting: float = 0.04  # the chance, at each play, of each kind of mischief
    pace: float = 1  # larger is slower
    travel: tuple[float, float] = (0.25, 1.0)  # seconds for a hand to reach its mark
    ritual: bool = False  # the pack is shuffled and dealt in view, and cards are discarded
    restless: bool = False  # idle hands lie about
    gathering: bool = True  # if not, the tricks are left where they fall
    stock: bool = True  # whether it lies by the turn-up
    arms: bool = True
    abrupt: bool = False  # cards come and go between two frames
    clockwise: bool = False  # the seats, as a camera under a mirror would show them


class Gestures:
    def __init__(self, seats: Sequence[str], manners: Manners, rng: Random) -> None:
        self._seats, self._manners, self._rng = seats, manners, rng
        self.actors: list[Actor] = []
        self.time = 0.5
        first, step = rng.uniform(0, 2 * pi), 2 * pi / len(seats)
        step *= -1 if manners.clockwise else 1
        self._angles = {
            p: first + step * (n + rng.uniform(-0.15, 0.15)) for n, p in enumerate(seats)
        }
        self._travel = 0.0  # of the gesture in hand

    def seat(
        self, player: str, across: float = 6.4, down: float = 4.6, aside: float = 0
    ) -> complex:
        """A point towards a player. Play goes anticlockwise, and y grows downwards."""
        way = cmath.exp(-1j * (self._angles[player] + aside))
        return complex(way.real * across, way.imag * down)

    def shoulders(self, player: str) -> list[complex]:
        return [self.seat(player)]

    def _arm_of(self, player: str, holding: bool = False) -> Actor:
        """The one that plays; or the other, which is `holding` the cards."""
        shoulder = self.seat(player, aside=0.15) if holding else self.seat(player) + self._near(0.2)
        return Actor(shoulder=shoulder, seat=self._seats.index(player))

    def _pause(self, seconds: float) -> None:
        self.time += seconds * self._manners.pace * self._rng.uniform(0.8, 1.3)

    def _gesture(self) -> float:
        """Begins one, at a speed of its own, and says when it will reach its mark."""
        least, most = self._manners.travel
        self._travel = self._rng.triangular(least, most, least + (most - least) / 4)
        return self.time + self._travel

    def _near(self, spread: float) -> complex:
        return complex(self._rng.gauss(0, spread), self._rng.gauss(0, spread))

    def _reach(
        self, player: str, stops: Sequence[tuple[float, complex]], grip: float = 0.3
    ) -> None:
        """An arm that comes from its seat, passes the stops `grip` short of each, and goes."""
        arm = self._arm_of(player)
        shoulder = arm.shoulder or 0j
        tips = [(time, at + grip * (shoulder - at) / abs(shoulder - at)) for time, at in stops]
        rest = Pose(self.seat(player) * 0.9)
        arm.key(tips[0][0] - self._travel, rest)
        for time, tip in tips:
            arm.key(time, Pose(tip))
        arm.leaves = tips[-1][0] + self._travel * self._rng.uniform(0.7, 1.1)
        self.actors.append(arm.key(arm.leaves, rest))

    def _bring(self, player: str, card: Card | Chip | None, pose: Pose) -> Actor:
        """A card that sets out now."""
        start = Pose(self.seat(player) * 0.85, pose.angle + self._rng.gauss(0, 0.5), 0.2)
        actor = (
            Actor(card, movers=[(self.time, player)])
            .key(self.time, start)
            .key(self.time + self._travel, pose)
        )
        self.actors.append(actor)
        return actor

    def _facing(self, player: str) -> float:
        return cmath.phase(self.seat(player)) - pi / 2 + self._rng.gauss(0, 0.25)

    def _toss(self, player: str, spot: complex) -> Actor:
        self._gesture()
        return self._bring(player, None, Pose(spot + self._near(0.15), self._facing(player)))

    def _carry_off(self, player: str, actors: Sequence[Actor]) -> None:
        start = self._gesture()
        end = start + self._travel
        self._reach(player, [(start, actors[-1].poses[-1].at)], 0.1)
        for actor in actors:
            if actor.leaves > end:
                actor.movers.append((start, player))
                actor.move(start, end, actor.poses[-1]._replace(at=self.seat(player) * 0.9))
                actor.leaves = end
        self.time = end
