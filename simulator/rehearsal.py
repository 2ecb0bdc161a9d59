"""A table that rehearses, each player laying a card when called, and then plays its first hand."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path
from random import Random

from models.deck import FACES
from models.render.tables import ALL_TABLES, any_table
from referee.cards import DECK
from referee.events import Play
from referee.game import Game
from simulator.camera import Camera
from simulator.director import Director
from simulator.everyday import Customs, Everyday
from simulator.gestures import Manners
from simulator.looks import Looks
from simulator.room import Room
from simulator.scripts import any_hand
from simulator.shoots import Take
from simulator.stage import Actor
from vision.arrays import Image

Film = Iterator[tuple[float, Image]]

RATE = 7.5
LONGEST_S = 120.0  # for which the cards are held


@dataclass(frozen=True)
class SetUp:
    seed: int
    players: int = 4
    oblong: bool = False
    distance: float = 1  # at 1, the play just fills the picture
    tilt: float = 25  # degrees off the vertical
    glare: float = 0  # on the place of the second player's cards
    fans: int = 0  # players, from the first, whose cards face the camera
    deck: Path = FACES
    data: Path | None = None  # with photographed hands and other backs


class Rehearsing(Everyday):
    """Each film must be used up before the next is asked for."""

    def __init__(self, set_up: SetUp) -> None:
        rng, game = Random(set_up.seed), Game.start(list("ABCDEFG"[: set_up.players]), 3, 50)
        manners = Manners(pile=bool(set_up.seed % 2), ritual=True)
        super().__init__(game, manners, rng, replace(Customs.drawn(rng), oblong=set_up.oblong))
        self.camera = Camera(
            any_table((640, 360), rng, ALL_TABLES),
            rng,
            deck=set_up.deck,
            room=Room(glare=set_up.glare),
            tilt=set_up.tilt,
            looks=Looks.photographed(set_up.data, rng) if set_up.data else None,
            distance=set_up.distance,
        )
        self.camera.glare_on(self._spot(game.seats[1]).at)
        self._filmed, self._holders = 0.0, list(game.seats[: set_up.fans])
        self._pack, self._fans = rng.sample(DECK, len(DECK)), list[Actor]()

    def takes_cards(self) -> Film:
        """They are handed out as for a hand, but with no turn-up."""
        start, first = self.time, len(self.actors)
        Director._hand_out(self, self.game.seats[-1])
        handed_out = len(self.actors)
        for player in self._holders:
            cards = [self._pack.pop() for _ in range(4)]
            self._hands[player] = [(self.time, cards), (self.time + LONGEST_S, [])]
            self._hold_in_view(player)
        self._fans = self.actors[handed_out:]
        self.time += 2
        return self._film(start, first)

    def waits(self, seconds: float) -> Film:
        start, first = self.time, len(self.actors)
        self.time += seconds
        return self._film(start, first)

    def lays(self, player: str) -> Film:
        start, first = self.time, len(self.actors)
        self._pause(1)
        self._gesture()
        card, landed = self._lay(player, self._pack.pop(), self._spot(player))
        self._lying.append(card)
        self.time = landed + 2
        return self._film(start, first)

    def gathers(self) -> Film:
        start, first = self.time, len(self.actors)
        for actor in self._fans:
            actor.leaves = start
        Director._clear(self)
        return self._film(start, first)

    def plays(self) -> Take:
        """A hand that is played to its end. The last player deals."""
        scripts = (any_hand(self.game, self._rng) for _ in count())
        script = next(s for s in scripts if isinstance(s.events[-1], Play))
        start = self.time
        self.perform(script)
        return Take(script.events, self.game, start, self.rests, self._frames())

    def _film(self, start: float, first: int) -> Film:
        self._fill_in(start, first)
        return self._frames()

    def _frames(self) -> Film:
        start, self._filmed = self._filmed, self.time
        return self.camera.film(self.actors, self.time, RATE, start)
