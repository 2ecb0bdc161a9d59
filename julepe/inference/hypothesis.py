"""One account of what the cards seen so far mean."""

from collections.abc import Iterator
from operator import attrgetter
from typing import NamedTuple

from julepe.inference import costs
from julepe.inference.observation import Observation
from julepe.inference.seats import Seats
from referee.cards import Card, Suit
from referee.events import Right
from referee.order import right_to, starting_at
from referee.rules import Rules


class Move(NamedTuple):
    player: str
    card: Card | None = None  # None: missed, or seen but none of its likely names
    seen: Observation | None = None
    final: bool = False  # it stands in the record, and is not the camera's to change


class Trick(NamedTuple):
    moves: tuple[Move, ...]  # in turn
    winner: str


class PartialHand(NamedTuple):
    """Unlike the referee's hand, it can hold unknown cards and unknown players."""

    rules: Rules
    dealt_to: tuple[str, ...]
    trumps: Suit
    size: int
    turn_up: Move
    shown: Observation | None = None  # the turn-up as last seen
    players: tuple[str, ...] = ()  # empty until the first trick is complete
    tricks: tuple[Trick, ...] = ()
    trick: tuple[Move, ...] = ()  # in the order of landing
    used: frozenset[Card] = frozenset()
    spread: tuple[Move, ...] = ()  # the cards that ended it by being shown
    odd_deal: bool = False  # its turn-up did not come as one does
    odd_dealer: bool = False  # it came from another seat than its dealer's
    strays: int = 0  # plain cards that nothing explains
    # What the record says:
    taken: bool = False  # the dealer took the turn-up
    ended: bool = False
    passed: tuple[str, ...] = ()
    staying: tuple[str, ...] = ()

    @property
    def dealer(self) -> str:
        return self.turn_up.player

    @property
    def over(self) -> bool:
        return self.ended or bool(self.spread) or len(self.tricks) == self.size

    @property
    def begun(self) -> bool:
        return bool(self.tricks or self.trick)

    @property
    def only_backs(self) -> bool:
        """Nothing was seen of it but the dealing."""
        return not (self.turn_up.seen or self.turn_up.final or self.begun)

    @property
    def players_unproven(self) -> bool:
        """Some seem to have passed, and no second trick has borne that out yet.

        The card that follows that trick may be its last, laid by one who seems to be out.
        """
        return self.players != self.dealt_to and len(self.tricks) + (len(self.trick) > 1) <= 2

    @property
    def turns(self) -> tuple[str, ...]:
        """Who plays to the open trick, in turn; or who might."""
        if self.tricks:
            return starting_at(self.players, self.tricks[-1].winner)
        return self.players or tuple(p for p in self.dealt_to if p not in self.passed)

    @property
    def moves(self) -> Iterator[Move]:
        for trick in self.tricks:
            yield from trick.moves
        yield from self.trick

    @property
    def lead(self) -> Observation | None:
        """The first card that the camera saw played."""
        return next((move.seen for move in self.moves if move.seen), None)

    @property
    def last_seen(self) -> Observation | None:
        """Of the cards that were played or spread."""
        seen = (move.seen for move in (*self.moves, *self.spread) if move.seen)
        return max(seen, key=attrgetter("time"), default=None)

    def right_to(self, turn_up: Card) -> Right | None:
        return right_to(turn_up, self.rules) if self.dealer in self.dealt_to else None

    def turn_up_lies(self, when: Observation) -> bool:
        return self.shown is not None and self.shown.track in when.lying

    def deals_since(self, when: Observation) -> int:
        """How often backs have gone round since the last of its cards: twice, at most."""
        last = when.deals and (self.last_seen or self.shown)
        return sum(time > last.time for time in when.deals) if last else 0

    def no_deal_since(self, when: Observation) -> bool:
        """Though at this table they can be seen."""
        return bool(when.deals and self.shown) and not self.deals_since(when)

    def unplayed_for(self, seconds: float, when: Observation) -> bool:
        """Nobody has played in that time, and the table has been bare since the turn-up."""
        return not self.begun and self._cleared_for(seconds, when)

    def turn_up_long_gone(self, when: Observation) -> bool:
        """For as long as a redeal takes; and not merely lost with the table."""
        same_view = self.shown is not None and self.shown.view == when.view
        return same_view and self._cleared_for(costs.REDEALING, when)

    def _cleared_for(self, seconds: float, when: Observation) -> bool:
        return self.shown is not None and self.shown.time < min(when.cleared, when.time - seconds)


class Rival(NamedTuple):
    """Another meaning for a card, and how much less likely it is."""

    seen: Observation
    move: Move | None
    margin: float


class Hypothesis(NamedTuple):
    cost: float  # minus the logarithm of its likelihood
    hands: tuple[PartialHand, ...]
    seats: Seats
    roles: tuple[Move | None, ...] = ()  # of each card seen; None is neither play nor turn-up
    rivals: tuple[Rival, ...] = ()

    def then(self, cost: float, hand: PartialHand) -> "Hypothesis":
        return Hypothesis(self.cost + cost, (*self.hands[:-1], hand), *self[2:])
