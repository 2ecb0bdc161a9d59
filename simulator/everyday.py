"""Acts out a table of ordinary people, at which many everyday things come together."""

import cmath
from collections.abc import Sequence
from dataclasses import dataclass
from math import pi
from random import Random

from referee.cards import Card
from referee.events import Play
from referee.game import Game
from referee.order import right_of
from simulator.gestures import Manners
from simulator.habits import Habitual
from simulator.scripts import Script
from simulator.stage import Actor, Pose, Thing

# Round an oblong table, in radians: one at each end, and three along each side.
CHAIRS = [end + side for end in (0, pi) for side in (0, 0.8, pi / 2, pi - 0.8)]
HALF_SHOULDERS, BEHIND_THE_EDGE = 1.7, 2.4  # card lengths
LEFT_HANDED = 0.15
WITHDRAWING = 0.45  # seconds in which a resting hand leaves the table, or comes back to it


@dataclass(frozen=True)
class Customs:
    oblong: bool
    resting: float  # the chance that a hand lies on the table when it has nothing to do
    either_hand: float  # that a gesture is made with the weaker hand
    pushing: float  # that a card lands short, and is pushed home
    tossing: float  # that it is let go early, and spins to its place
    lingering: float  # that the fingers stay on it
    hovering: float  # that it is held over its place before it is laid
    stock_aside: bool  # the stock and the turn-up are pushed out of the way before the play
    square_pile: bool
    neighbour_gathers: bool
    packet: int  # cards that each player is dealt at a time
    sixth_card: bool
    pausing: float  # the chance of a long pause before a play
    things: int  # glasses, phones and napkins

    @staticmethod
    def drawn(rng: Random) -> "Customs":
        return Customs(
            oblong=rng.random() < 0.5,
            resting=rng.choice((0, 0.4, 0.8)),
            either_hand=rng.choice((0, 0.15, 0.4)),
            pushing=rng.choice((0, 0, 0.3)),
            tossing=rng.choice((0, 0, 0.3, 0.7)),
            lingering=rng.choice((0, 0.1, 0.3)),
            hovering=rng.choice((0, 0.05, 0.15)),
            stock_aside=rng.random() < 0.3,
            square_pile=rng.random() < 0.3,
            neighbour_gathers=rng.random() < 0.3,
            packet=rng.choice((1, 1, 1, 2, 3)),
            sixth_card=rng.random() < 0.15,
            pausing=rng.choice((0, 0, 0.06)),
            things=rng.choice((0, 2, 5)),
        )


class Everyday(Habitual):
    def __init__(
        self, game: Game, manners: Manners, rng: Random, customs: Customs | None = None
    ) -> None:
        super().__init__(game, manners, rng)
        self.customs = customs = customs or Customs.drawn(rng)
        if customs.oblong:
            chairs, first = sorted(rng.sample(CHAIRS, len(game.seats))), rng.randrange(7)
            self._angles = {p: chairs[(first + n) % len(chairs)] for n, p in enumerate(game.seats)}
        self._strong = {p: -1 if rng.random() < LEFT_HANDED else 1 for p in game.seats}
        self._flares = {p: rng.uniform(0.1, 0.45) for p in game.seats}
        self._palm_up = {p for p in game.seats if rng.random() < 0.5}
        self._rests = {
            (p, side): self.seat(p, far, 0.64 * far, -0.2 * side)
            for p in game.seats
            for side in (1, -1)
            if rng.random() < customs.resting and (far := rng.uniform(3.8, 4.8))
        }
        self._things = [
            Pose(self.seat(p, 4.3, 2.7, rng.uniform(0.25, 0.5)), rng.uniform(0, 2 * pi))
            for p in rng.choices(game.seats, k=customs.things)
        ]

    def perform(self, script: Script) -> None:
        start, first = self.time, len(self.actors)
        super().perform(script)
        self._fill_in(start, first)

    def _fill_in(self, start: float, first: int) -> None:
        """Adds idle hands and things to what has been acted from that time and that actor."""
        busy = [actor for actor in self.actors[first:] if actor.shoulder]
        for player, side in self._rests:
            self._rest(player, side, start, busy)
        things = [Actor(Thing(n)).key(0, pose) for n, pose in enumerate(self._things)]
        self.actors[first:first] = things

    def shoulders(self, player: str) -> list[complex]:
        return [self._shoulder(player, side) for side in (1, -1)]

    def _shoulder(self, player: str, side: int) -> complex:
        seat = self.seat(player)
        return seat + (BEHIND_THE_EDGE - 1j * side * HALF_SHOULDERS) * seat / abs(seat)

    def _arm_of(self, player: str, holding: bool = False) -> Actor:
        swapped = player not in self._holders and self._rng.random() < self.customs.either_hand
        arm = self._arm_on(player, self._strong[player] * (-1 if holding or swapped else 1))
        arm.beneath = holding and player in self._palm_up
        return arm

    def _arm_on(self, player: str, side: int) -> Actor:
        shoulder = self._shoulder(player, side) + self._near(0.15)
        return Actor(
            shoulder=shoulder, seat=self._seats.index(player), flare=-side * self._flares[player]
        )

    def _rest(self, player: str, side: int, start: float, busy: Sequence[Actor]) -> None:
        """The hand lies on the table, and fidgets, whenever it is long enough without a task."""
        like = self._arm_on(player, side)
        tasks = [
            (a.times[0], a.leaves) for a in busy if (a.seat, a.flare) == (like.seat, like.flare)
        ]
        for begins, ends in sorted([*tasks, (self.time, self.time)]):
            if begins - start > 5 * WITHDRAWING:
                self._fidget(self._arm_on(player, side), self._rests[player, side], start, begins)
            start = max(start, ends)

    def _fidget(self, arm: Actor, spot: complex, start: float, end: float) -> None:
        assert arm.shoulder is not None
        away, time = Pose(0.75 * arm.shoulder), start + WITHDRAWING
        arm.key(start, away).key(time, Pose(spot + self._near(0.12)))
        while (time := time + self._rng.uniform(0.6, 7)) < end - 3 * WITHDRAWING:
            arm.move(time, time + WITHDRAWING, Pose(spot + self._near(0.15)))
        arm.move(end - WITHDRAWING, end, away)
        arm.leaves, arm.resting = end, True
        self.actors.append(arm)

    def _hand_out(self, dealer: str) -> None:
        """The dealing hand flicks each packet from halfway to its heap."""
        order, customs = right_of(self.game.seats, dealer), self.customs
        left = len(self._script.dealt[dealer])
        left += customs.sixth_card and left == 5 and len(order) <= 6
        beat, pack = self._rng.uniform(0.3, 0.5) * customs.packet**0.5, self.seat(dealer, 4.4, 2.9)
        stops = list[tuple[float, complex]]()
        while left:
            packet = min(left, customs.packet)
            for player in order:
                heap, facing = self.seat(player, 3.2, 2), self._facing(player)
                stops += [(self.time, pack), (self.time + beat / 2, pack + 0.35 * (heap - pack))]
                for _ in range(packet):
                    back = Actor(movers=[(self.time, dealer)])
                    back.key(self.time, Pose(pack, facing + 0.5, 0.15))
                    back.key(self.time + 1.2 * beat, Pose(heap + self._near(0.13), facing))
                    self.actors.append(back)
                    self._blind.setdefault(player, []).append(back)
                self.time += beat
            left -= packet
        self._reach(dealer, stops)
        self.time = self.dealt_at = self.time + 0.6

    def _discard(self, dealer: str, players: Sequence[str]) -> None:
        super()._discard(dealer, players)
        if self.customs.stock_aside and self._turn_up.leaves > self.time:
            spot, start = self._turn_up.poses[-1].at, self._gesture()
            push = 0.25 * spot + self._near(0.3)
            self._reach(dealer, [(start, spot), (start + 0.5, spot + push)])
            for actor in self._stock:
                actor.move(
                    start, start + 0.5, actor.poses[-1]._replace(at=actor.poses[-1].at + push)
                )
            self.time = start + 1

    def _play(self, play: Play) -> None:
        if self._rng.random() < self.customs.pausing:
            self.time += self._rng.uniform(6, 20)
        super()._play(play)

    def _lay(self, player: str, card: Card, pose: Pose) -> tuple[Actor, float]:
        customs = self.customs
        for chance, way in (
            (customs.pushing, self._push_home),
            (customs.hovering, self._hover),
            (customs.lingering, self._linger),
            (customs.tossing, self._spin),
        ):
            if self._rng.random() < chance:
                return way(player, card, pose)
        return super()._lay(player, card, pose)

    def _hover(self, player: str, card: Card, pose: Pose) -> tuple[Actor, float]:
        rng, arrives = self._rng, self.time + self._travel
        short = pose.at + rng.uniform(0, 0.3) * (self.seat(player) - pose.at)
        above = Pose(short, pose.angle + rng.gauss(0, 0.2), rng.uniform(0.1, 0.3), rng.random() / 2)
        actor, stay = self._bring(player, card, above), rng.uniform(0.3, 1.5)
        shakes = [(arrives + stay * n / 3, short + self._near(0.02)) for n in (1, 2, 3)]
        for time, at in shakes:
            actor.key(time, above._replace(at=at))
        actor.key(landed := arrives + stay + 0.3, pose)
        self._reach(player, [(arrives, short), *shakes, (landed, pose.at), (landed + 0.1, pose.at)])
        self.time = landed - self._travel  # so that the next card does not overtake it
        return actor, landed

    def _linger(self, player: str, card: Card, pose: Pose) -> tuple[Actor, float]:
        actor, landed = self._bring(player, card, pose), self.time + self._travel
        stay, grip = self._rng.uniform(0.3, 1.5), self._rng.uniform(0, 0.4)
        self._reach(player, [(landed, pose.at), (landed + stay, pose.at)], grip)
        return actor, landed

    def _spin(self, player: str, card: Card, pose: Pose) -> tuple[Actor, float]:
        actor, landed = self._bring(player, card, pose), self.time + self._travel
        start, part = actor.poses[0], self._rng.uniform(0.25, 0.55)
        actor.poses[0] = start._replace(angle=start.angle + self._rng.gauss(0, 1.5))
        release, let_go = start.at + part * (pose.at - start.at), self.time + self._travel / 2
        self._reach(player, [(let_go, release), (let_go + 0.1, release)], 0)
        return actor, landed

    def _push_home(self, player: str, card: Card, pose: Pose) -> tuple[Actor, float]:
        short = pose._replace(at=pose.at + 0.5 * cmath.exp(1j * cmath.phase(self.seat(player))))
        actor, landed = self._bring(player, card, short), self.time + self._travel
        pushed = landed + self._rng.uniform(0.1, 0.3)
        actor.move(pushed, home := pushed + 0.35, pose)
        self._reach(player, [(landed, short.at), (pushed, short.at), (home, pose.at)])
        self.time = home - self._travel  # so that the next card does not overtake it
        return actor, home

    def _spot(self, player: str) -> Pose:
        if self._manners.pile and self.customs.square_pile:
            return Pose(self._near(0.06), 0.4 + self._rng.gauss(0, 0.08))
        return super()._spot(player)

    def _gather(self, winner: str) -> None:
        neighbour = right_of(self.game.seats, winner)[0]
        super()._gather(neighbour if self.customs.neighbour_gathers else winner)
