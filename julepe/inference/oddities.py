"""What is odd about a card of the best hypothesis, though it has no near rival."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import pairwise
from operator import attrgetter

from julepe.inference import company, costs, joining
from julepe.inference.hypothesis import PartialHand, Trick
from julepe.inference.observation import Observation
from referee.cards import Card


def unfit_to_accuse(hand: PartialHand, accusing: Collection[Card]) -> Iterator[Observation]:
    """Those of the cards that an accusation rests on which may have been others, or no plays."""
    tricks = enumerate([*(trick.moves for trick in hand.tricks), hand.trick])
    named = ((n, move.card, move.seen) for n, moves in tricks for move in moves)
    cards = [(n, card, seen) for n, card, seen in named if seen and card and card in accusing]
    # Going with its trick clears a card that looked thrown down; but a pair proves little.
    cleared = len(hand.players) > 2 or sum(seen.swept for *_, seen in cards) == 1
    for trick, card, seen in cards:
        second_best = card != seen.odds.card
        suspect = seen.apart or seen.raised or joining.unlike_a_card_laid(seen)
        suspect = suspect or (seen.swept and not cleared)
        if suspect or second_best or _left_behind(hand, seen, trick) or _belated(hand, seen):
            yield seen


def _left_behind(hand: PartialHand, seen: Observation, trick: int) -> bool:
    """As a pass would be. By the third trick, it is known whether this table gathers them."""
    last, now = hand.last_seen, len(hand.tricks) - (not hand.trick)
    stays = last is not None and now > trick and seen.track in last.lying
    return stays and (seen.outside or now == 1)


def _belated(hand: PartialHand, seen: Observation) -> bool:
    """It came after a pause, or after the turn-up had gone: the hand may have been gathered."""
    before = [move.seen for move in hand.moves if move.seen and move.seen.time < seen.time]
    if not before:
        return False
    cleared = any(_cleared_between(hand, card, seen) for card in before)
    paused = not seen.lying and seen.time - max(card.time for card in before) > costs.PAUSE
    return cleared or paused


def after_the_end(hand: PartialHand) -> Iterator[Observation]:
    """A lead that came long after the hand was gathered, turn-up and all, yet helped to end it."""
    cards = [move.seen for move in hand.moves if move.seen] if len(hand.tricks) == hand.size else []
    for last, card in pairwise(cards):
        late = card.time - last.time > costs.THINKING and card.view == last.view
        if late and _cleared_between(hand, last, card):
            yield card


def _cleared_between(hand: PartialHand, first: Observation, second: Observation) -> bool:
    return hand.turn_up_lies(first) and first.time < second.cleared


def left_out(hand: PartialHand, cards: Iterable[Observation]) -> bool:
    """A card that looked like any play came in mid-hand, and is none of the hand's.

    If it was played, the tricks round it are wrong, however well they seem to fit.
    """
    first, last = hand.turn_up.seen or hand.shown or hand.lead, hand.last_seen
    if not (first and last):
        return False
    counted = {*hand.used, hand.turn_up.card}
    during = (card for card in cards if first.time < card.time < last.time and card.odds.sure)
    odd = [card for card in during if card.plain and card.odds.card not in counted]
    return bool(odd) and not (_in_good_order(hand) and all(_replaced(hand, card) for card in odd))


def _replaced(hand: PartialHand, card: Observation) -> bool:
    """The same arm laid the next play, as when a card is taken back."""
    later = (move.seen for move in hand.moves if move.seen and move.seen.time > card.time)
    then = min(later, key=attrgetter("time"), default=None)
    return then is not None and company.one_arm(card, then)


def _in_good_order(hand: PartialHand) -> bool:
    """Every card came in its turn, and every trick but the last has been gathered."""
    last, old = hand.last_seen, (move.seen for trick in hand.tricks[:-1] for move in trick.moves)
    lying = any(last and seen and seen.track in last.lying for seen in old)
    return not (lying or any(map(_out_of_turn, hand.tricks)))


def shaky(hand: PartialHand) -> bool:
    """One of the latest cards may prove to be no play, and then no other is missing."""
    latest = (move.seen for trick in hand.tricks[-2:] for move in (*trick.moves, *hand.trick))
    return any(seen and (seen.outside or seen.apart) for seen in latest)


def out_of_step(hand: PartialHand) -> bool:
    """A trick's cards never lay together, or two tricks came out of turn.

    So it goes when an earlier card that counted was no play, or a whole trick was missed.
    """
    if sum(_out_of_turn(trick) for trick in hand.tricks) > 1:
        return True
    for moves in (*(trick.moves for trick in hand.tricks), hand.trick):
        cards = sorted((move.seen for move in moves if move.seen), key=attrgetter("time"))
        for count, card in enumerate(cards):
            mates = [mate for mate in cards[:count] if mate.view == card.view]
            if mates and not any(map(card.lay_with, mates)):
                return True
    return False


def _out_of_turn(trick: Trick) -> bool:
    times = (move.seen.time for move in trick.moves if move.seen)
    return any(first - second > costs.MOMENT for first, second in pairwise(times))


def lead_left_out(hand: PartialHand, idle: Sequence[Observation]) -> bool:
    """A plain card came just before the lead. It may have been the lead, and not seen to go."""
    if not (hand.players_unproven and (lead := hand.lead)):
        return False
    before = (card for card in idle if lead.time - costs.THINKING < card.time < lead.time)
    plain = (card for card in before if not (joining.unlike_a_card_laid(card) or card.by_stock))
    return any(card.track in lead.lying and card is not hand.shown for card in plain)


def player_left_out(hand: PartialHand, idle: Sequence[Observation]) -> bool:
    """A card came in the middle of the first trick, when those who pass have long done so."""
    if not (hand.players_unproven and hand.tricks):
        return False
    times = [move.seen.time for move in hand.tricks[0].moves if move.seen]
    during = (card for card in idle if times and min(times) < card.time < max(times))
    return any(not (joining.unlike_a_card_laid(c) or c.outside or c.alone) for c in during)


def other_turn_ups(hand: PartialHand, idle: Sequence[Observation]) -> list[Card]:
    """Those of another suit that came as one does, and lay there at the lead."""
    seen, lead, card = hand.turn_up.seen, hand.lead, hand.turn_up.card
    if not (seen and lead and card):
        return []
    # After a turn-up that the dealer may have taken, the table is bare for the discards.
    until = seen.time if hand.right_to(card) else lead.time

    def rivals(other: Observation) -> bool:
        first = not other.lying and other.time < until
        stocked = other.by_stock and not seen.by_stock and company.one_arm(other, seen)
        plain = not (joining.unlike_a_card_laid(other) or other.odds.card.foreign)
        return (first or stocked) and plain and other.track in lead.lying

    return [one.odds.card for one in filter(rivals, idle) if one.odds.card.suit is not hand.trumps]


def unlike_a_turn_up(seen: Observation) -> bool:
    return not seen.by_stock and (seen.in_a_run or (seen.bunched and seen.raised))
