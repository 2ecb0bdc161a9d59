"""How a hand can still end when its last cards are spread, and not played."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from referee import duties
from referee.cards import Card, Suit
from referee.duties import Demand
from referee.hand import Hand
from referee.pot import Settlement, settle
from referee.rules import Rules

MOST_RESULTS = 6  # that pay differently: typing the tricks is quicker than reading more
MOST_PLAYS = 150_000  # that are tried, which takes about a third of a second
ANY_POT = 720_720  # every share of it is whole

Won = tuple[int, ...]  # each player's tricks, in the hand's order


class TooManyLines(Exception):
    """The search was given up."""


class _Position(NamedTuple):
    held: tuple[tuple[Card, ...], ...]  # as far as they are known
    won: Won
    turn: int
    played: int = 0  # cards of the open trick
    led: Suit | None = None
    best: Card | None = None
    winning: int = 0


class Claim(NamedTuple):
    """The rest of a hand. A card that was not shown may be any of the `unseen`."""

    rules: Rules
    trumps: Suit
    size: int
    has_duties: bool
    unseen: tuple[Card, ...]
    start: _Position

    @staticmethod
    def of(hand: Hand) -> "Claim":
        players, trick, held = hand.players, hand.trick, _held(hand)
        known = {card for cards in held.values() for card in cards}
        unseen = [card for card in hand.unseen if card not in known]
        if hand.turn_up and hand.turn_up_taken and not hand.seen(hand.turn_up, hand.dealer):
            unseen += {hand.turn_up} - known
        start = _Position(
            tuple(held[player] for player in players),
            tuple(hand.tricks.values()),
            players.index(hand.turn or ""),
            len(trick),
            trick[0].card.suit_when(hand.trumps) if trick else None,
            hand.best.card if hand.best else None,
            players.index(hand.best.player) if hand.best else 0,
        )
        return Claim(hand.rules, hand.trumps, hand.size, hand.has_duties, tuple(unseen), start)

    def endings(self) -> Iterator[Won]:
        """Over every legal line of play, each once. Raises `TooManyLines`."""
        waiting, met, tried = [self.start], set[_Position](), 0
        while waiting:
            if sum((position := waiting.pop()).won) == self.size:
                yield position.won
                continue
            cards = self._legal(position)
            if (tried := tried + len(cards)) > MOST_PLAYS:
                raise TooManyLines
            for after in (self._after(position, card) for card in cards):
                if after not in met:
                    met.add(after)
                    waiting.append(after)

    def _legal(self, position: _Position) -> list[Card]:
        held, demands = position.held[position.turn], self._demands(position)
        unknown = len(held) < self.size - sum(position.won)
        cards = (*held, *self.unseen) if unknown else held
        return [card for card in cards if duties.allows(card, demands, held)]

    def _demands(self, position: _Position) -> tuple[Demand, ...]:
        if not self.has_duties:
            return ()
        first_card = not any(position.won)
        return duties.binding(self.rules, self.trumps, position.led, position.best, first_card)

    def _after(self, position: _Position, card: Card) -> _Position:
        held, won, turn, played, led, best, winning = position
        rest = tuple(other for other in held[turn] if other != card)
        held = (*held[:turn], rest, *held[turn + 1 :])
        if best is None or duties.beats(card, best, self.trumps):
            best, winning = card, turn
        if played + 1 < len(held):
            led = led or card.suit_when(self.trumps)
            return _Position(held, won, (turn + 1) % len(held), played + 1, led, best, winning)
        won = tuple(count + (place == winning) for place, count in enumerate(won))
        return _Position(held, won, winning if sum(won) < self.size else 0)


def results(hand: Hand) -> Sequence[Mapping[str, int]]:
    """One for each way in which the hand can be paid. Empty if there are too many to offer."""
    if hand.turn_up is None or hand.turn is None:
        return ()
    # A breach is left out of it, since the table may yet find that there was none.
    plain = hand._replace(plays=(), best=None, breaches=(), declared=())
    found = _paying_differently(Claim.of(hand), plain)
    return [dict(zip(hand.players, won, strict=True)) for won in found]


def stand_in(hand: Hand) -> Mapping[str, int]:
    """For the likely figures, until the table gives the result: the best for those who showed."""
    showing = {player for player, _ in hand.spread}
    possible = results(hand) if showing else ()
    return max(possible, key=lambda won: sum(won[p] for p in showing), default=hand.tricks)


@lru_cache(maxsize=16)
def _paying_differently(claim: Claim, hand: Hand) -> list[Won]:
    found = dict[Settlement, Won]()
    try:
        for won in claim.endings():
            paid = settle(hand._replace(result=won), ANY_POT)
            found[paid] = max(won, found.get(paid, won))
            if len(found) > MOST_RESULTS:
                return []
    except TooManyLines:
        return []
    return sorted(found.values(), reverse=True)


def _held(hand: Hand) -> dict[str, tuple[Card, ...]]:
    """Of a player who is said to have more cards than anybody can, nothing is known."""
    gone, held = {laid.card for laid in hand.plays}, {}
    for player in hand.players:
        cards = tuple(sorted(set(hand.known_cards(player)) - gone))
        left = hand.size - sum(laid.player == player for laid in hand.plays)
        held[player] = cards if len(cards) <= left else ()
    return held
