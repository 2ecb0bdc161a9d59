"""A table whose camera reports are written by the test."""

from cmath import rect
from dataclasses import replace
from math import pi

import numpy as np

from julepe.following.follower import Follower
from julepe.inference.questions import PATIENCE_S
from julepe.storage.writer import Writer
from models.render.canvas import placed
from referee import Card
from tests.referee.tapping import Tapping
from vision.happenings import Dealt, Gathered, Laid, Landing, LastDeal, Lifted
from vision.sighting import NAMES, Sighting

SEATS = {"A": 0, "B": pi / 2, "C": pi, "D": -pi / 2}
DEALING_S, DECIDING_S = 5, 10
TOSS_UP = 0.6, 0.4
PICTURE = np.zeros((3, 2, 3), np.uint8)


def landed(by_stock=False, bunched=False, raised=False, found_there=False):
    """With the numbers that rendered films give for such a card."""
    return Landing(
        held=0.02 if raised else 0.003,
        flight=0 if raised or found_there else 2,
        grip=0.3 * raised,
        changed=0 if found_there else 0.5 if by_stock or bunched else 0.85,
        company=0.35 * bunched,
        stock=0.35 * by_stock,
    )


class Scene(Tapping):
    def __init__(self, lines="", placed=True, journal=None):
        self.writer = Writer(journal)
        super().__init__(lines, players="A B C D")
        self.follower, self.time, self.lying, self.stock = Follower(self.writer), 0, [], []
        self.blind, self._places = False, {}  # in a blind hand, nobody picks up their cards
        self._turned_up_at = None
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
    def sighting(codes, stock=False, at=None):
        chances = np.zeros(len(NAMES) + 2)
        for code, chance in zip(codes.split("/"), TOSS_UP if "/" in codes else (1,), strict=True):
            chances[NAMES.index(Card.parse(code))] = chance
        return Sighting(placed(at or (900 * stock, 0), 100, 0), chances, 1, np.zeros(1))

    def lay(self, plays, after=1, stock=False, at=None, side=None, dealt=True, **signs):
        """'A 1O' is plain; 'A 1O/3O' might be either; '- 1O' comes from no side.

        A card by the stock follows a deal, unless it is not `dealt`. Players then look at their
        cards before the lead, unless they are `blind`.
        """
        if stock and dealt:
            self.report(Dealt(), after=max(0.01, after - DEALING_S))
            after = DEALING_S
        elif not stock and self.stock and self.time == self._turned_up_at and not self.blind:
            self.report(after=DECIDING_S * (after == 1))
        for play in plays.split(","):
            player, codes = play.split()
            arms = {SEATS[player]: 0.99} if player in SEATS else {}
            place = complex(at[0], -at[1]) / 100 if at else 0
            if stock and not at and (side is not None or arms):
                place = rect(2.5, SEATS[player] if side is None else side)
            time, track = self.time + after, round(100 * (self.time + after))
            beneath = frozenset(t for t in self.there if self._places.get(t) == place)
            self._places[track], seen = place, self.sighting(codes, stock, at)
            landing = landed(by_stock=stock, **signs)
            laid = Laid(track, time, seen, PICTURE, arms, self.there, beneath, place, landing)
            deal = LastDeal(visits=4, lying=float(self.blind or (stock and dealt)))
            self.report(replace(laid, deal=deal), after=after)
            (self.stock if stock else self.lying).append(track)
        self._turned_up_at = self.time if stock else self._turned_up_at
        return self

    def put_aside(self, plays, at, **signs):
        """Cards that stay where they are when a trick is gathered."""
        self.lay(plays, at=at, **signs)
        self.stock.append(self.lying.pop())
        return self

    def wait(self):
        """For long enough that a question which is held back is put."""
        self.report(after=PATIENCE_S + 0.5)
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
