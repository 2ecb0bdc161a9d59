"""What is odd about a card of the best hypothesis, though it has no near rival."""

from collections.abc import Collection, Iterator, Sequence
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
        suspect = suspect or (seen.swept and not cleared) or _with_another(hand, seen)
        if suspect or second_best or _left_behind(hand, seen, trick) or _belated(hand, seen):
            yield seen


def _with_another(hand: PartialHand, seen: Observation) -> bool:
    """Two that land at once and side by side may be one player's, spread."""
    others = (move.seen for move in hand.moves if move.seen and move.seen is not seen)
    return any(company.together(seen, other) for other in others)


def armless(hand: PartialHand, seen: Observation) -> bool:
    """Only the turn says whose it is, at a table where arms can be seen."""
    cards = [move.seen for move in hand.moves if move.seen]
    return not seen.bearings and 2 * sum(bool(card.bearings) for card in cards) > len(cards)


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


def shaky(hand: PartialHand) -> bool:
    """One of the latest cards may prove to be no play, and then no other is missing."""
    latest = (move.seen for trick in hand.tricks[-2:] for move in (*trick.moves, *hand.trick))
    return any(seen and (seen.outside or seen.apart) for seen in latest)


def out_of_step(hand: PartialHand) -> bool:
    """A trick's cards never lay together, or two tricks came out of turn.

    So it goes when an earlier card that counted was no play, or a whole trick was missed.
    """
    if sum(out_of_turn(trick) for trick in hand.tricks) > 1:
        return True
    for moves in (*(trick.moves for trick in hand.tricks), hand.trick):
        cards = sorted((move.seen for move in moves if move.seen), key=attrgetter("time"))
        for count, card in enumerate(cards):
            mates = [mate for mate in cards[:count] if mate.view == card.view]
            if mates and not any(map(card.lay_with, mates)):
                return True
    return False


def out_of_turn(trick: Trick) -> bool:
    times = (move.seen.time for move in trick.moves if move.seen)
    return any(first - second > costs.MOMENT for first, second in pairwise(times))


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


def stale_turn_up(hand: PartialHand) -> bool:
    """Nothing shows that the dealer took it, so it may be that of a deal that nobody played."""
    taken = hand.taken or hand.turn_up.card in hand.used
    return not taken and hand.lead is not None and hand.turn_up_long_gone(hand.lead)


def unlike_a_turn_up(seen: Observation) -> bool:
    return not seen.by_stock and (seen.in_a_run or (seen.bunched and seen.raised))
