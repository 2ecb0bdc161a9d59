"""The names that a play may have, and the ways in which a trick can end."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from math import log

from julepe.inference import features
from julepe.inference.hypothesis import Hypothesis, Move, PartialHand, Trick
from julepe.inference.observation import MISREAD, Observation
from julepe.inference.scorer import Scorer
from referee.cards import DECK, Card, Suit
from referee.order import winning_place

WORTH_TRYING = 0.01  # the chance from which a name gets a hypothesis of its own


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


def closings(before: Hypothesis, scorer: Scorer) -> Iterator[Hypothesis]:
    """The open trick ends as it is: those who have not played passed, or were not seen."""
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
        for place, surprise in _winners(cards, hand.trumps, None if all(cards) else hand.used):
            (cost,) = scorer(features.closing(hand, moves, thrown, surprise))
            tricks = (*hand.tricks, Trick(moves, moves[place].player))
            after = hand._replace(players=players, tricks=tricks, trick=())
            yield before.then(cost + surprise, after)


@lru_cache(maxsize=512)
def _winners(
    cards: tuple[Card | None, ...], trumps: Suit, used: frozenset[Card] | None
) -> list[tuple[int, float]]:
    """The places that may have won, each with the cost of the unknown cards' being such."""
    if used is None:
        return [(winning_place([card for card in cards if card], trumps), 0)]
    free, gaps = [card for card in DECK if card not in used] or list(DECK), cards.count(None)
    wins = Counter[int]()
    for first in range(len(free)):
        guesses = iter(free[(first + n * len(free) // gaps) % len(free)] for n in range(gaps))
        wins[winning_place([card or next(guesses) for card in cards], trumps)] += 1
    return [(place, log(len(free) / count)) for place, count in wins.most_common()]
