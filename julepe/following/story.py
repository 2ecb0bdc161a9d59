"""One account of what the cards seen so far mean."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from julepe.following.seats import Seats
from julepe.following.sights import Sight
from referee.cards import FIGURES, Card, Suit
from referee.duties import beats


class Move(NamedTuple):
    player: str
    card: Card | None = None  # None: missed, or seen but none of its likely names
    sight: Sight | None = None
    settled: bool = False  # it stands in the record, and is not the camera's to change


class Trick(NamedTuple):
    moves: tuple[Move, ...]  # in turn
    winner: str


class Round(NamedTuple):
    """A deal. Unlike the referee's hand, it can hold unknown cards and unknown players."""

    order: tuple[str, ...]  # from the dealer's right
    trumps: Suit
    size: int
    turn_up: Move
    shown: Sight | None = None  # the turn-up as last seen
    players: tuple[str, ...] = ()  # empty until the first trick is complete
    tricks: tuple[Trick, ...] = ()
    trick: tuple[Move, ...] = ()  # in the order of landing
    used: frozenset[Card] = frozenset()
    taken: bool = False  # the record says that the dealer took the turn-up
    ended: bool = False  # the record says that the hand is over

    @property
    def dealer(self) -> str:
        return self.order[-1]

    @property
    def over(self) -> bool:
        return self.ended or len(self.tricks) == self.size

    @property
    def begun(self) -> bool:
        return bool(self.tricks or self.trick)

    @property
    def turns(self) -> tuple[str, ...]:
        """Who plays to the open trick, in turn; or who might."""
        if not self.tricks:
            return self.players or self.order
        first = self.players.index(self.tricks[-1].winner)
        return self.players[first:] + self.players[:first]

    @property
    def moves(self) -> Iterator[Move]:
        for trick in self.tricks:
            yield from trick.moves
        yield from self.trick


class Doubt(NamedTuple):
    """Another meaning for a card, and how much less likely it is."""

    sight: Sight
    rival: Move | None
    margin: float


class Story(NamedTuple):
    cost: float  # minus the logarithm of its likelihood
    rounds: tuple[Round, ...]
    seats: Seats
    roles: tuple[Move | None, ...] = ()  # of each card seen; None is neither play nor turn-up
    doubts: tuple[Doubt, ...] = ()

    def then(self, cost: float, round_: Round) -> "Story":
        return Story(self.cost + cost, (*self.rounds[:-1], round_), *self[2:])


def may_be_taken(turn_up: Card) -> bool:
    return turn_up.rank in (1, 3, *FIGURES)


def best_place(cards: Sequence[Card], trumps: Suit) -> int:
    best = 0
    for place, card in enumerate(cards):
        if place and beats(card, cards[best], trumps):
            best = place
    return best
