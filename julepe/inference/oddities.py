"""What is odd about a card of the best hypothesis, though it has no near rival."""

from collections.abc import Collection, Iterator, Sequence

from julepe.inference import costs, joining
from julepe.inference.hypothesis import PartialHand
from julepe.inference.observation import Observation
from referee.cards import Card


def unfit_to_accuse(hand: PartialHand, accusing: Collection[Card]) -> Iterator[Observation]:
    """Those of the cards that an accusation rests on which may have been no plays."""
    tricks = enumerate([*(trick.moves for trick in hand.tricks), hand.trick])
    cards = [(n, m.seen) for n, moves in tricks for m in moves if m.seen and m.card in accusing]
    # Going with its trick clears a card that looked held or thrown down; but a pair proves little.
    cleared = len(hand.players) > 2 or sum(seen.swept for _, seen in cards) == 1
    for trick, seen in cards:
        suspect = seen.apart or joining.unlike_a_card_laid(seen) or (seen.swept and not cleared)
        if suspect or _left_behind(hand, seen, trick) or _belated(hand, seen):
            yield seen


def _left_behind(hand: PartialHand, seen: Observation, trick: int) -> bool:
    """As a pass would be. By the third trick, it is known whether this table gathers them."""
    last, now = hand.last_seen, len(hand.tricks) - (not hand.trick)
    stays = last is not None and now > trick and seen.track in last.lying
    return stays and (seen.outside or now == 1)


def _belated(hand: PartialHand, seen: Observation) -> bool:
    """It came to a bare table after a pause: the hand may have been thrown in."""
    before = [move.seen.time for move in hand.moves if move.seen and move.seen.time < seen.time]
    return not seen.lying and bool(before) and seen.time - max(before) > costs.PAUSE


def other_turn_ups(hand: PartialHand, idle: Sequence[Observation]) -> list[Card]:
    """Those of another suit that came before it by a back, to a bare table, and lay there still."""
    seen = hand.turn_up.seen
    lying = (card for card in idle if seen and card.track in seen.lying)
    plain = (card for card in lying if card.odds.sure and not joining.unlike_a_card_laid(card))
    first = (card for card in plain if card.by_stock and not card.lying)
    return [card.odds.card for card in first if card.odds.card.suit is not hand.trumps]


def unlike_a_turn_up(seen: Observation) -> bool:
    return not seen.by_stock and (seen.in_a_run or (seen.bunched and seen.raised))
