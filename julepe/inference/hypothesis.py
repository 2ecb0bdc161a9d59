"""One account of what the cards seen so far mean."""

from collections.abc import Hashable, Iterator
from itertools import takewhile
from typing import NamedTuple

from julepe.inference.observation import Observation
from julepe.inference.seats import Seats
from referee.cards import Card, Suit
from referee.events import Right
from referee.hand import BLIND_CARDS
from referee.order import right_to, starting_at
from referee.rules import Rules


class Move(NamedTuple):
    player: str
    card: Card | None = None  # None: missed, or seen but none of its likely names
    seen: Observation | None = None
    final: bool = False  # it stands in the record, and is not the camera's to change

    @property
    def missed(self) -> bool:
        """Neither the camera nor the record has it."""
        return not (self.seen or self.final)

    @property
    def adrift(self) -> bool:
        """Whole tricks may have gone unseen before it."""
        return bool(self.seen and self.seen.adrift and not self.final)


class Trick(NamedTuple):
    moves: tuple[Move, ...]  # in turn
    winner: str


class PartialHand(NamedTuple):
    """Unlike the referee's hand, it can hold unknown cards and unknown players."""

    rules: Rules
    dealt_to: tuple[str, ...]
    suits: tuple[Suit, ...]  # that may be trumps: several while a missed turn-up leaves it open
    turn_up: Move
    shown: Observation | None = None  # the turn-up as last seen
    blind: bool = False
    right: Right | None = None  # by which the dealer took the turn-up
    players: tuple[str, ...] = ()  # empty until they are known
    tricks: tuple[Trick, ...] = ()
    trick: tuple[Move, ...] = ()  # in the order of landing
    used: frozenset[Card] = frozenset()
    spread: tuple[Move, ...] = ()  # the cards that ended it by being shown
    lead: Observation | None = None  # the first card that the camera saw played
    last_seen: Observation | None = None  # of those that were played or spread
    reseated: bool = False  # what the earlier hands showed of the seats is taken to be wrong
    # What the record says:
    ended: bool = False
    passed: tuple[str, ...] = ()
    staying: tuple[str, ...] = ()

    @property
    def dealer(self) -> str:
        return self.turn_up.player

    @property
    def trumps(self) -> Suit:
        return self.suits[0]

    @property
    def size(self) -> int:
        return BLIND_CARDS if self.blind else self.rules.cards

    @property
    def over(self) -> bool:
        return self.ended or bool(self.spread) or len(self.tricks) == self.size

    @property
    def begun(self) -> bool:
        return bool(self.tricks or self.trick)

    @property
    def only_backs(self) -> bool:
        """Nothing was seen of it but the dealing."""
        return self.turn_up.missed and not self.begun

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
    def on_show(self) -> list[tuple[str, Card, Observation]]:
        """The spread cards that were let go of and surely read, each at its last sight."""
        return [
            (player, card, seen)
            for player, card, seen, _ in {move.card: move for move in self.spread}.values()
            if card and seen and seen.odds.sure and not seen.laid.landing.raised
        ]

    @property
    def record(self) -> Hashable:
        """What would be written, and by which seats, whichever sight of each card was its play."""
        cards = tuple(move[:2] for move in self.moves)
        winner = self.tricks[-1].winner if self.tricks else None
        kind = self.blind, self.right, bool(self.spread), self.reseated
        return self.dealer, self.suits, kind, len(self.tricks), winner, cards

    def as_it_was_left(self) -> "PartialHand":
        """Only a hand that comes out whole shows which tricks followed a long lapse in it."""
        dealt_before_it = not (self.turn_up.missed or self.turn_up.adrift)
        if self.over or not (dealt_before_it and any(move.adrift for move in self.moves)):
            return self
        placed = list(takewhile(lambda move: not move.adrift, self.moves))
        whole = len(placed) // len(self.players)
        trick = (move for move in placed[whole * len(self.players) :] if not move.missed)
        players = self.players if whole or self.blind else ()
        return self._replace(players=players, tricks=self.tricks[:whole], trick=tuple(trick))

    def right_to(self, turn_up: Card) -> Right | None:
        return right_to(turn_up, self.rules) if self.dealer in self.dealt_to else None

    def chance_turned_up(self, card: Card) -> float:
        _, named, seen, final = self.turn_up
        if card.suit is not self.trumps or card.foreign:
            return 0
        return float(card == named) if final or not seen else seen.odds.given_suit(card)

    def turn_up_lies(self, when: Observation) -> bool:
        return self.shown is not None and self.shown.track in when.lying

    def deals_since(self, when: Observation) -> int:
        """How often backs have gone round since the last of its cards: twice, at most."""
        last = self.last_seen or self.shown
        return sum(time > last.time for time in when.deals) if last else 0


class Hypothesis(NamedTuple):
    cost: float  # minus the logarithm of its likelihood
    hands: tuple[PartialHand, ...]
    seats: Seats

    @property
    def hand(self) -> PartialHand | None:
        return self.hands[-1] if self.hands else None

    def then(self, cost: float, hand: PartialHand) -> "Hypothesis":
        return Hypothesis(self.cost + cost, (*self.hands[:-1], hand), self.seats)

    def hands_left(self) -> tuple[PartialHand, ...]:
        """As they stand once another is dealt."""
        return *self.hands[:-1], *(last.as_it_was_left() for last in self.hands[-1:])

    def counts(self) -> set[str]:
        """The ids of the cards that are turn-ups, plays or spread."""
        moves = (move for hand in self.hands for move in (hand.turn_up, *hand.moves, *hand.spread))
        return {move.seen.id for move in moves if move.seen}
