"""Acts out a game's events as people do: throwing, hovering, nudging, covering and sweeping."""

import cmath
from collections.abc import Sequence
from math import pi
from random import Random

from referee.cards import Card
from referee.events import Deal, Event, Force, In, Play, Postre
from referee.game import Game
from simulator.gestures import Gestures, Manners
from simulator.stage import Actor, Pose


class Director(Gestures):
    def __init__(self, game: Game, manners: Manners, rng: Random) -> None:
        super().__init__(game.seats, manners, rng)
        self.game = game
        self.rests: list[tuple[float, Play]] = []  # when each played card came to rest
        self.dealing_from = self.turned_up_at = 0.0
        self._trick: list[Actor] = []
        self._lying: list[Actor] = []
        self._turn_up = Actor()
        self._stock: list[Actor] = []  # with the turn-up
        self._to_come: list[Play] = []

    def act(self, events: Sequence[Event]) -> None:
        """One whole hand."""
        self._to_come = [event for event in events if isinstance(event, Play)]
        first = len(self.actors)
        for event in events:
            if isinstance(event, Deal):
                self._deal(event)
            elif isinstance(event, Postre | Force) and self.game.hand:
                self._carry_off(self.game.hand.dealer, [self._turn_up])
                self._pause(0.6)
            elif isinstance(event, In) and self._manners.ritual and self.game.hand:
                self._discard(self.game.hand.dealer, event.players)
            elif isinstance(event, Play):
                self._play(event)
            self.game = self.game.apply(event)
            if isinstance(event, Play) and self.game.hand and not self.game.hand.trick:
                self._gather(self.game.hand.winners[-1])
        self._clear()
        cast = self.actors[first:]
        self.actors[first:] = [a for a in cast if self._manners.arms or a.shoulder is None]
        for actor in cast:
            actor.abrupt = self._manners.abrupt

    def _clear(self) -> None:
        self._pause(0.5)
        self._carry_off(self.game.next_dealer or self.game.seats[0], self._lying)
        self._lying = []
        self._pause(1.4)

    def _shuffle(self, dealer: str) -> None:
        spot, facing, start = self.seat(dealer, 3.2, 2), self._facing(dealer), self._gesture()
        beats = [start + 0.3 * n for n in range(1, 7)]
        halves = [self._bring(dealer, None, Pose(spot, facing)) for _ in range(2)]
        for half in halves:
            for beat in beats:
                half.key(beat, Pose(spot + self._near(0.2), facing + self._rng.gauss(0, 0.2)))
            half.leaves = beats[-1]
        self._reach(dealer, [(beat, spot + self._near(0.1)) for beat in (start, *beats)])
        self.time = beats[-1]

    def _hand_out(self, dealer: str) -> None:
        """Each player is tossed some backs, and picks them up."""
        dealt: dict[str, list[Actor]] = {player: [] for player in self.game.seats}
        for player in self.game.seats * 3:
            dealt[player].append(self._toss(dealer, self.seat(player, 3.2, 2)))
            self.time += 0.2
        start = self.time + self._manners.travel[1]
        for player, backs in dealt.items():
            self.time = start + self._rng.uniform(0, 0.6)
            self._carry_off(player, backs)
        self.time = start + 1.2 + self._manners.travel[1]

    def _discard(self, dealer: str, players: Sequence[str]) -> None:
        """Those who pass throw their cards down, and the others what they change."""
        heap = self.seat(dealer, 3.7, 2.3, pi - pi / len(self.game.seats))
        for player in self.game.seats:
            for _ in range(self._rng.randint(0, 1) if player in players else 2):
                self._lying.append(self._toss(player, heap))
                landed, near = self.time + self._travel, (heap + self.seat(player)) / 2
                self._reach(player, [(landed, near), (landed + 0.1, near)])
                self.time += 0.1
            self._pause(0.6)
        self.time += self._manners.travel[1]

    def _idle(self, player: str) -> None:
        """A hand that rests at the edge of the picture while others play."""
        spot, stay = self.seat(player, 4.6, 2.9), self._rng.uniform(0.4, 1.5)
        self._reach(player, [(self.time + stay * n, spot + self._near(0.12)) for n in range(4)])

    def _deal(self, deal: Deal) -> None:
        if self._manners.ritual:
            self._shuffle(deal.dealer)
            self.dealing_from = self.time
            self._hand_out(deal.dealer)
        landed = self.turned_up_at = self._gesture()
        spot = self.seat(deal.dealer, 3.5, 2.05, -pi / len(self.game.seats))
        pose = Pose(spot, self._rng.uniform(0, 2 * pi))
        self._turn_up = self._bring(deal.dealer, deal.turn_up, pose)
        under = self._rng.choice((0.45, 0.55, 1.0)) * 1j * cmath.exp(1j * pose.angle)
        stock = [
            self._bring(deal.dealer, None, Pose(spot + under + 0.015j * n, pose.angle + pi / 2))
            for n in range(2 * self._manners.stock)
        ]
        self._reach(deal.dealer, [(landed, spot + under), (landed + 0.1, spot + under)])
        self._stock = [self._turn_up, *stock]
        self._lying += self._stock
        self.time = landed + 0.45
        self._pause(1.6)

    def _play(self, play: Play) -> None:
        rng, player = self._rng, play.player
        self._to_come.remove(play)
        if self._manners.restless and rng.random() < 0.25:
            self._idle(rng.choice([other for other in self.game.seats if other != player]))
        if self._mischief() and self._held(player):
            self._hesitate(player, rng.choice(self._held(player)))
        pose = self._spot(player)
        self._gesture()
        if self.rests:  # a quick card does not overtake a slow one
            self.time = max(self.time, self.rests[-1][0] + 0.3 - self._travel)
        actor, landed = self._lay(player, play.card, pose)
        self.rests.append((landed, play))
        self._trick.append(actor)
        if self._mischief():  # the next card follows at once
            self.time += rng.uniform(0.3, 0.5)
            return
        self.time = landed + 0.2
        self._pause(0.45)
        if self._mischief():
            nudged = Pose(pose.at + self._near(0.13), pose.angle + rng.gauss(0, 0.2))
            start = self._gesture()
            self._reach(player, [(start, pose.at), (start + 0.3, nudged.at)])
            actor.move(start, start + 0.3, nudged)
            self.time = start + 0.75
        if self._mischief():  # somebody leans over the cards
            start, stay = self._gesture(), rng.uniform(0.3, 1.5)
            stops = [(start, pose.at), (start + stay, pose.at)]
            self._reach(rng.choice(self.game.seats), stops, -1.2)
            self.time = start + stay + 0.55
        if self._mischief(0.5) and len(self._held(shower := rng.choice(self.game.seats))) >= 3:
            self._show_hand(shower)

    def _lay(self, player: str, card: Card, pose: Pose) -> tuple[Actor, float]:
        """With the time at which it comes to rest."""
        actor, landed = self._bring(player, card, pose), self.time + self._travel
        thrown = self._manners.pile and self._rng.random() < 0.5
        release = pose.at + (self.seat(player) - pose.at) * 0.28 * thrown
        self._reach(player, [(landed, release), (landed + self._rng.uniform(0.02, 0.25), release)])
        return actor, landed

    def _held(self, player: str) -> list[Card]:
        return [play.card for play in self._to_come if play.player == player]

    def _mischief(self, rarity: float = 1) -> bool:
        return self._rng.random() < self._manners.fidgeting * rarity

    def _spot(self, player: str) -> Pose:
        if not self._manners.pile:
            return Pose(self.seat(player, 2.1, 1.25) + self._near(0.1), self._facing(player))
        return Pose(self.seat(player, 0.25, 0.25) + self._near(0.22), self._rng.uniform(0, 2 * pi))

    def _hesitate(self, player: str, card: Card) -> None:
        """A card held in the air, or laid and taken back."""
        held = self._rng.random() < 0.6
        pose = self._spot(player)._replace(height=self._rng.uniform(0.15, 0.3) * held)
        arrives, stay = self._gesture(), self._rng.uniform(0.6, 1.4)
        actor = self._bring(player, card, pose)
        if held:
            shakes = [(arrives + stay * n / 4, pose.at + self._near(0.015)) for n in range(1, 5)]
            for time, at in shakes:
                actor.key(time, pose._replace(at=at))
            self._reach(player, [(arrives, pose.at), *shakes])
            actor.leaves = self.time = arrives + stay + 0.4
            actor.key(actor.leaves, pose._replace(at=self.seat(player) * 0.85))
        else:
            self._reach(player, [(arrives, pose.at), (arrives + 0.1, pose.at)])
            self.time = arrives + stay
            self._carry_off(player, [actor])
        self._pause(0.5)

    def _show_hand(self, player: str) -> None:
        wrist, facing = self.seat(player, 3.3, 2.1), self._facing(player)
        arrives, stay = self._gesture(), self._rng.uniform(0.6, 1.2)
        for n, card in enumerate(self._rng.sample(self._held(player), 3)):
            angle = facing + 0.4 * (n - 1)
            pose = Pose(wrist - 0.5j * cmath.exp(1j * angle), angle, 0.22)
            actor = self._bring(player, card, pose)
            actor.leaves = arrives + stay + 0.4
            actor.move(arrives + stay, actor.leaves, pose._replace(at=self.seat(player) * 0.85))
        self._reach(player, [(arrives, wrist), (arrives + stay, wrist)], -0.2)
        self.time = arrives + stay + 0.6

    def _gather(self, winner: str) -> None:
        self.time = max(self.time, self.rests[-1][0] + 0.3)
        self._pause(0.3)
        if not self._manners.gathering:
            self._lying, self._trick = self._lying + self._trick, []
            return
        start = self._gesture()
        end = start + 0.1 + self._travel
        heap = self.seat(winner, 4.1, 2.6, 0.12)
        self._reach(winner, [(start, 0), (end, heap)], -0.2)
        for actor in self._trick:
            actor.move(start, end, Pose(heap + self._near(0.09), self._facing(winner)))
            if not self._manners.face_up_tricks:
                actor.leaves = end
        if not self._manners.face_up_tricks:
            self.actors.append(Actor().key(end, self._trick[-1].poses[-1]))
            self._trick = self.actors[-1:]
        self._lying += self._trick
        self._trick = []
        self.time = end
        self._pause(0.5)
