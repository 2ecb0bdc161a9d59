"""Acts out what else people do with cards: hold them in view, throw them down, spread them."""

import cmath
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from math import pi
from random import Random

from referee.cards import DECK, Card
from referee.events import Deal, Force, Play, Widow
from referee.game import Game
from referee.order import right_of
from simulator.director import Director
from simulator.gestures import Manners
from simulator.scripts import Script
from simulator.stage import Actor, Chip, Pose

HOLDING = (0, 0.35, 0.7)  # the part of the players whose cards are in view, at different tables
CARELESS = (0, 0.15, 0.4)  # the chance of each other habit, likewise
SWAY = 0.7  # seconds between a hand's turning points


class Habitual(Director):
    _script: Script

    def __init__(self, game: Game, manners: Manners, rng: Random) -> None:
        super().__init__(game, manners, rng)
        holding, self._careless = rng.choice(HOLDING), rng.choice(CARELESS)
        self._holders = [player for player in game.seats if rng.random() < holding]
        self._chip, self._pot = rng.choice(list(Chip)), list[Actor]()
        # For each player, the times from which they hold other cards.
        self._hands: dict[str, list[tuple[float, list[Card]]]] = {}
        self._blind: dict[str, list[Actor]] = {}
        self.dealt_at = 0.0  # when the last deal's backs all lay on the table

    def perform(self, script: Script) -> None:
        """One whole hand."""
        self._script, self._blind = script, {}
        self._hands = {player: [] for player in self.game.seats}
        self.act(script.events)
        for player in self._holders:
            self._hold_in_view(player)

    def _lapse(self, rarity: float = 1) -> bool:
        return self._rng.random() < self._careless * rarity

    def _holds(self, player: str, cards: Sequence[Card]) -> None:
        self._hands[player].append((self.time, list(cards)))

    def _check_the_deck(self, player: str) -> None:
        """Counted face up onto a pile, or spread in a ribbon, until a missing card turns up."""
        rng, facing = self._rng, self._facing(player)
        cards, spot = rng.sample(DECK, rng.randint(12, 40)), self.seat(player, 1.2, 0.7)
        counted, laid = rng.random() < 0.5, list[Actor]()
        step, beat = (0, rng.uniform(0.35, 0.8)) if counted else (4.5 / len(cards), 0.03)
        stops, landed = list[tuple[float, complex]](), self._gesture()
        for n, card in enumerate(cards):
            at = spot + step * (n - len(cards) / 2) + self._near(0.08 if counted else 0.02)
            pose = Pose(at, facing + rng.gauss(0, 0.15) if counted else 0)
            laid.append(self._bring(player, card, pose))
            stops.append((landed + n * beat, at))
            if counted:  # back to the pack for the next
                stops.append((landed + (n + 0.5) * beat, (at + self.seat(player)) / 2))
            self.time += beat
        self._reach(player, stops)
        self._pause(rng.uniform(2, 6))
        self._carry_off(player, laid)
        self._pause(1)

    def _shuffle(self, dealer: str) -> None:
        if self._lapse(0.3):
            self._check_the_deck(dealer)
        pot = self.seat(dealer, 2.9, 1.9, pi / len(self.game.seats))
        for player in self.game.seats:
            self._gesture()
            self._pot.append(self._bring(player, self._chip, Pose(pot + self._near(0.14))))
            self.time += 0.15
        self.time += self._manners.travel[1]
        super()._shuffle(dealer)
        if self._lapse(0.6):  # the pack is squared up, its bottom card showing
            pose = Pose(self.seat(dealer, 3.3, 2.1), self._facing(dealer), 0.12, 0.4)
            start, stay = self._gesture(), self._rng.uniform(0.5, 2)
            self._bring(dealer, self._script.bottom, pose).leaves = self.time = start + stay
            self._reach(dealer, [(start, pose.at), (self.time, pose.at)])

    def _hand_out(self, dealer: str) -> None:
        order, dealt = right_of(self.game.seats, dealer), self._script.dealt
        beat = self._rng.uniform(0.22, 0.4)
        for player in order * len(dealt[dealer]):
            back = self._toss(dealer, self.seat(player, 3.2, 2))
            self._blind.setdefault(player, []).append(back)
            self.time += beat
        self.time = self.dealt_at = self.time + self._manners.travel[1]

    def _deal(self, deal: Deal) -> None:
        super()._deal(deal)
        self._turn_up.poses[0] = self._turn_up.poses[0]._replace(lean=pi)  # flipped as it comes
        if deal.blind:
            return
        start, heaps, self._blind = self.time - 1, self._blind, {}
        for player, backs in heaps.items():
            self.time = start + self._rng.uniform(0, 0.6)
            self._carry_off(player, backs)
            self._holds(player, self._script.dealt[player])
        self.time = start + 1.5 + 2 * self._manners.travel[1]
        if Force() in self._script.events:  # nobody may pass
            self._draw(deal.dealer)

    def _discard(self, dealer: str, players: Sequence[str]) -> None:
        script = self._script
        taker = next((event.player for event in script.events if isinstance(event, Widow)), None)
        for player in right_of(self.game.seats, dealer):
            if player not in script.changed:
                self._throw_in(player, script.dealt[player], face_up=self._lapse(1.5))
            elif player == taker:
                self._throw_in(player, script.dealt[player])
            self._pause(0.6)
        if taker:
            self._give_the_widow(dealer, taker)
        if len(script.changed) > 1:
            self._draw(dealer)

    def _give_the_widow(self, dealer: str, taker: str) -> None:
        """The script has one hand for the taker, since the first is thrown in unseen."""
        cards, backs, beat = self._script.dealt[taker], [], self._rng.uniform(0, 0.4)
        self._pause(self._rng.uniform(0.5, 3))
        for _ in cards:
            backs.append(self._toss(dealer, self.seat(taker, 3.2, 2)))
            self.time += beat
        self.time += self._manners.travel[1]
        self._carry_off(taker, backs)
        self._holds(taker, cards)
        self._pause(self._rng.uniform(0.5, 2))

    def _draw(self, dealer: str) -> None:
        heap = self.seat(dealer, 3.7, 2.3, pi - pi / len(self.game.seats))
        plays = [*self._to_come, *self._script.unplayed]
        for player, cards in self._script.changed.items():
            self._throw(player, cards, heap, face_up=self._lapse(0.3))
            if drawn := [self._toss(dealer, self.seat(player, 3.2, 2)) for _ in cards]:
                self.time += self._manners.travel[1]
                self._carry_off(player, drawn)
            own = [play.card for play in plays if play.player == player]
            self._holds(player, self._rng.sample(own, len(own)))
        self._pause(0.8)

    def _throw_in(self, player: str, cards: Sequence[Card], face_up: bool = False) -> None:
        self._holds(player, [])
        far = self._rng.uniform(2.5, 3.3)
        self._throw(player, cards, self.seat(player, far, 0.62 * far), face_up)

    def _throw(self, player: str, cards: Sequence[Card], spot: complex, face_up: bool) -> None:
        if not cards:
            return
        landed, facing = self._gesture(), self._facing(player)
        for card in cards:
            pose = Pose(spot + self._near(0.12), facing + self._rng.gauss(0, 0.25))
            self._lying.append(self._bring(player, card if face_up else None, pose))
        near = spot + (self.seat(player) - spot) * self._rng.uniform(0, 0.3)
        self._reach(player, [(landed, near), (landed + 0.1, near)])
        self.time = landed + 0.2

    def _play(self, play: Play) -> None:
        if backs := self._blind.get(play.player):
            backs.pop().leaves = self.time
        elif hands := self._hands[play.player]:
            self._holds(play.player, [card for card in hands[-1][1] if card != play.card])
        super()._play(play)

    def _clear(self) -> None:
        script, hand = self._script, self.game.hand
        assert hand is not None
        for player in dict.fromkeys(play.player for play in script.unplayed):
            cards = [play.card for play in script.unplayed if play.player == player]
            if player in script.showing:
                self._spread(player, cards)
            else:
                self._throw_in(player, cards)
            self._pause(0.5)
        for player in self.game.seats:
            self._holds(player, [])
        self._pause(2.5 if script.unplayed else 0.5)
        if hand.winners and self._lapse():
            self._argue(hand.winners[-1], [p.card for p in hand.plays][-len(hand.players) :])
        self._carry_off(self._rng.choice(self.game.seats), self._pot)
        self._pot = []
        super()._clear()

    def _spread(self, player: str, cards: Sequence[Card]) -> None:
        self._holds(player, [])
        spot, facing, landed = self.seat(player, 2.1, 1.25), self._facing(player), self._gesture()
        step = self._rng.uniform(0.3, 0.75) * cmath.exp(1j * facing)
        for n, card in enumerate(cards):
            pose = Pose(spot + step * (n - (len(cards) - 1) / 2), facing + self._rng.gauss(0, 0.1))
            self._lying.append(self._bring(player, card, pose))
            self.time += self._rng.uniform(0, 0.12)
        self._reach(player, [(landed, spot), (landed + 0.3, spot)], 0.5)
        self.time = landed + 0.3

    def _argue(self, player: str, cards: Sequence[Card]) -> None:
        """The last trick is turned over and laid out again."""
        for card in cards:
            landed, spot = self._gesture(), self.seat(player, 1.8, 1.1) + self._near(0.45)
            self._lying.append(self._bring(player, card, Pose(spot, self._facing(player))))
            self._reach(player, [(landed, spot), (landed + 0.1, spot)])
            self.time = landed + 0.2
        self._pause(2)

    def _hold_in_view(self, player: str) -> None:
        """A fan that sways all the while, at a height and a slant of its own."""
        rng, hands = self._rng, self._hands[player]
        far, facing = rng.uniform(3.9, 4.7), self._facing(player)
        wrist = self.seat(player, far, 0.66 * far, rng.gauss(0.05, 0.06))
        height, lean, sway = rng.uniform(0.08, 0.3), rng.uniform(0, 0.8), rng.uniform(0.005, 0.04)
        opening = rng.uniform(0.15, 0.35)
        for (start, cards), (end, _) in pairwise(hands):
            if not cards or end <= start:
                continue
            times = [start + SWAY * n for n in range(int((end - start) / SWAY) + 2)]
            places = [wrist + self._near(sway) for _ in times]
            for n, card in enumerate(cards):
                angle = facing + opening * (n - (len(cards) - 1) / 2)
                poses = [
                    Pose(at - 0.4j * cmath.exp(1j * angle), angle, height, lean) for at in places
                ]
                self.actors.append(Actor(card, times=times, poses=poses, leaves=end))
            arm = self._arm_of(player, holding=True)
            shoulder = arm.shoulder or 0j
            tips = [Pose(at + 0.15 * (at - shoulder) / abs(at - shoulder)) for at in places]
            self.actors.append(replace(arm, times=times, poses=tips, leaves=end))
