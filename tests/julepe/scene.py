"""A table whose camera reports are written by the test."""

from math import pi

import numpy as np

from julepe.following.follower import Follower
from models.render.canvas import placed
from referee import Card, replay
from referee.evening import Entry
from referee.notation import write_event
from referee.table import Table
from tests.referee.hands import record_of
from vision.happenings import Gathered, Laid, Lifted
from vision.sighting import NAMES, Sighting

SEATS = {"A": 0, "B": pi / 2, "C": pi, "D": -pi / 2}


class Scene:
    def __init__(self, lines="", placed=True):
        first, *steps = replay(record_of(lines, players="A B C D"))
        self.table = Table()
        self.table.begin(first.game)
        self.table.commit(self.table.evening.adding(*(Entry(step.event) for step in steps)))
        self.follower, self.time, self.lying, self.stock = Follower(self.table), 0, [], []
        self.follower.placed = SEATS if placed else {}

    def report(self, *happenings, after=1):
        self.time += after
        self.follower.follow(list(happenings), self.time)

    @staticmethod
    def sighting(codes, stock=False):
        chances = np.zeros(len(NAMES) + 2)
        for code, chance in zip(
            codes.split("/"), (0.6, 0.4) if "/" in codes else (1,), strict=True
        ):
            chances[NAMES.index(Card.parse(code))] = chance
        return Sighting(placed((900 * stock, 0), 100, 0), chances, 1, np.zeros(1))

    def lay(self, plays, after=1, stock=False):
        """'A 1O' is plain; 'A 1O/3O' might be either; '- 1O' comes from no side."""
        for play in plays.split(","):
            player, codes = play.split()
            seen = self.sighting(codes, stock)
            track, bearings = (
                round(100 * (self.time + after)),
                (SEATS[player],) if player in SEATS else (),
            )
            self.report(
                Laid(track, self.time + after, seen, None, bearings, stock, self.there), after=after
            )
            (self.stock if stock else self.lying).append(track)
        return self

    def wait(self):
        self.report(after=4)
        return self

    @property
    def there(self):
        return frozenset(self.lying + self.stock)

    def lift(self, pile):
        track = pile.pop()
        self.report(Gathered(self.there), Lifted(track))
        return self

    def sweep(self):
        gone, self.lying = self.lying, []
        self.report(Gathered(self.there), *map(Lifted, gone))
        return self

    @property
    def written(self):
        entries = self.table.evening.entries
        return ", ".join(
            write_event(e.event).removeprefix("play ")
            + (f" ?{e.question.about}" if e.question else "")
            for e in entries
        )
