"""A table whose camera reports are written by the test."""

from math import pi

import numpy as np

from julepe.following.follower import Follower
from julepe.storage.writer import Writer
from models.render.canvas import placed
from referee import Card
from tests.referee.tapping import Tapping
from vision.happenings import Gathered, Laid, Lifted
from vision.sighting import NAMES, Sighting

SEATS = {"A": 0, "B": pi / 2, "C": pi, "D": -pi / 2}
PICTURE = np.zeros((3, 2, 3), np.uint8)


class Scene(Tapping):
    def __init__(self, lines="", placed=True, journal=None):
        self.writer = Writer(journal)
        super().__init__(lines, players="A B C D")
        self.follower, self.time, self.lying, self.stock = Follower(self.writer), 0, [], []
        self.follower.placed = SEATS if placed else {}

    @property
    def evening(self):
        return self.writer.table.evening

    @property
    def accused(self):
        """The cards that the table is shown as breaches."""
        return [str(found.card) for found in self.standing.violations(self.evening.game)]

    def begin(self, game):
        self.writer.begin(game)

    def commit(self, splice):
        self.writer.tap(lambda _: splice)
        return self

    def report(self, *happenings, after=1):
        self.time += after
        self.follower.follow(list(happenings), self.time)
        return self

    @staticmethod
    def sighting(codes, stock=False, at=None, length=100):
        chances = np.zeros(len(NAMES) + 2)
        for code, chance in zip(
            codes.split("/"), (0.6, 0.4) if "/" in codes else (1,), strict=True
        ):
            chances[NAMES.index(Card.parse(code))] = chance
        return Sighting(placed(at or (900 * stock, 0), length, 0), chances, 1, np.zeros(1))

    def lay(self, plays, after=1, stock=False, at=None, length=100, **signs):
        """'A 1O' is plain; 'A 1O/3O' might be either; '- 1O' comes from no side."""
        for play in plays.split(","):
            player, codes = play.split()
            seen = self.sighting(codes, stock, at, length)
            track, bearings = (
                round(100 * (self.time + after)),
                (SEATS[player],) if player in SEATS else (),
            )
            self.report(
                Laid(track, self.time + after, seen, PICTURE, bearings, stock, self.there, **signs),
                after=after,
            )
            (self.stock if stock else self.lying).append(track)
        return self

    def put_aside(self, plays, at, **signs):
        """Cards that stay where they are when a trick is gathered."""
        self.lay(plays, at=at, **signs)
        self.stock.append(self.lying.pop())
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
