"""The names that a play may have, and the ways in which a trick can end."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from math import inf, log
from typing import NamedTuple

from julepe.inference import features
from julepe.inference.hypothesis import Hypothesis, Move, PartialHand, Trick
from julepe.inference.observation import MISREAD, Observation
from julepe.inference.scorer import Scorer
from referee.cards import DECK, Card, Suit
from referee.order import winning_place

WORTH_TRYING = 0.01  # the chance from which a name gets a hypothesis of its own


class Win(NamedTuple):
    place: int  # in the trick
    suits: tuple[Suit, ...]  # one of which must be trumps
    surprise: float  # the cost of the unknown cards' being such


def names(hand: PartialHand, seen: Observation) -> list[tuple[float, Card | None]]:
    """What a card may be, given that each occurs once, with the cost of each reading."""
    odds = seen.odds
    worth = (card for card in odds.likely if odds.chances[card] >= WORTH_TRYING)
    free = [card for card in worth if card not in hand.used and not hand.rules.is_foreign(card)]
    found: list[tuple[float, Card | None]] = [(-log(odds.chances[card]), card) for card in free]
    rest = WORTH_TRYING if odds.foreign else max(MISREAD, 1 - odds.of({*free, *hand.used}))
    if rest >= WORTH_TRYING or not free or free[0] == hand.turn_up.card:
        found.append((-log(rest), None))
    return found


def with_move(before: Hypothesis, move: Move, scorer: Scorer) -> Iterator[Hypothesis]:
    hand = before.hands[-1]
    hand = hand._replace(
        trick=(*hand.trick, move),
        used=hand.used | {move.card} if move.card else hand.used,
        lead=hand.lead or move.seen,
        last_seen=move.seen,
    )
    after = before.then(0, hand)
    return closings(after, scorer) if len(hand.trick) == len(hand.turns) else iter([after])


def closings(before: Hypothesis, scorer: Scorer, limit: float = inf) -> Iterator[Hypothesis]:
    """The open trick ends as it is: those who have not played passed, or were not seen.

    An ending that would cost more than `limit`, even with no surprise at its winner, is not tried.
    """
    hand = before.hands[-1]
    turns, played = hand.turns, {move.player: move for move in hand.trick}
    absent = [player for player in turns if player not in played]
    choices, thrown = [absent], {}
    if not hand.players:
        known = [p for p in absent if p in hand.staying or (hand.right and p == hand.dealer)]
        choices = [known, *([*known, player] for player in absent if player not in known)]
        thrown = features.thrown_in(hand, hand.lead, before.seats)
    for missed in choices:
        moves = tuple(played.get(p) or Move(p) for p in turns if p in played or p in missed)
        if len(moves) < 2:
            continue
        players, cards = (
            hand.players or tuple(m.player for m in moves),
            tuple(m.card for m in moves),
        )
        closing = features.closing(hand, moves, thrown)
        if before.cost + scorer(closing)[0] > limit:
            continue
        for win in _wins(cards, hand.suits, frozenset() if all(cards) else hand.used):
            (cost,) = scorer(closing._replace(surprise=win.surprise))
            tricks = (*hand.tricks, Trick(moves, moves[win.place].player))
            after = hand._replace(suits=win.suits, players=players, tricks=tricks, trick=())
            yield before.then(cost + win.surprise + log(len(hand.suits) / len(win.suits)), after)


@lru_cache(maxsize=512)
def _wins(
    cards: tuple[Card | None, ...], suits: tuple[Suit, ...], used: frozenset[Card]
) -> list[Win]:
    """Suits under which the same place wins stay together, or they would crowd the beam."""
    free, gaps = [card for card in DECK if card not in used] or list(DECK), cards.count(None)
    tries, wins = len(free) if gaps else 1, defaultdict[int, Counter[Suit]](Counter)
    for first, trumps in product(range(tries), suits):
        guesses = iter(free[(first + n * len(free) // gaps) % len(free)] for n in range(gaps))
        wins[winning_place([card or next(guesses) for card in cards], trumps)][trumps] += 1
    return [
        Win(
            place, tuple(s for s in suits if s in counts), log(tries * len(counts) / counts.total())
        )
        for place, counts in wins.items()
    ]
