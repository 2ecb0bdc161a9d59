"""Which card was turned up, and whether the dealer took it."""

from julepe.inference.hypothesis import PartialHand
from julepe.inference.joining import WORTH_TRYING
from julepe.inference.seats import Seats
from referee import gaps
from referee.cards import Card
from referee.events import Force, Right

PLAIN = 0.5  # the chance from which a card that the dealer plays is believed to be the turn-up


def named(hand: PartialHand) -> Card:
    """Half hidden, its rank is often unclear; the cards played since may tell."""
    _, card, seen, final = hand.turn_up
    if card and final:
        return card
    if seen is None:
        weakest = (card for card in gaps.harmless(hand.trumps, ()) if card.suit is hand.trumps)
        return min(weakest, key=hand.used.__contains__)
    chances, least = seen.odds.chances, WORTH_TRYING if _gone(hand) else PLAIN
    held = (move.card for move in hand.moves if move.player == hand.dealer)
    cards, rights = seen.odds.in_suit(hand.trumps), {c: hand.right_to(c) for c in held if c}
    possible = (card for card, right in rights.items() if fits(hand, right) or not hand.players)
    taken = {card for card in possible if rights[card] and chances[card] > least}
    if not taken and _went_first(hand) and fits(hand, read := hand.right_to(cards[0])):
        # One figure may have been read for another. Until the end, the one that was read may come.
        misread = cards[0] in hand.used or hand.over
        taken = {card for card, right in rights.items() if misread and right == read}
    return max(cards, key=lambda c: chances[c] + (1 if c in taken else -(c in hand.used)))


def plainly_taken(hand: PartialHand, played: Card) -> bool:
    """Whether the card that the dealer played is beyond doubt the turn-up."""
    seen = hand.turn_up.seen
    return (seen is None or hand.turn_up.final or seen.odds.chances[played] > PLAIN) and _gone(hand)


def plainly_forced(hand: PartialHand, seats: Seats) -> bool:
    """Figures are read for each other; but one went before the lead, and the dealer played one."""
    own = (move.card for move in hand.moves if move.player == hand.dealer and move.card)
    figure = any(c.suit is hand.trumps and isinstance(hand.right_to(c), Force) for c in own)
    return figure and _went_first(hand) and bool(seats.turn_ups_stay(hand.shown))


def _gone(hand: PartialHand) -> bool:
    """Whether the turn-up had left its place when the dealer played."""
    own = (move.seen for move in hand.moves if move.seen and move.player == hand.dealer)
    return hand.shown is None or not all(map(hand.turn_up_lies, own))


def seems_taken(hand: PartialHand) -> bool:
    """It may yet be among the dealer's cards."""
    dealt = [move.card for move in hand.moves if move.player == hand.dealer]
    all_seen = len(dealt) == hand.size and all(dealt)
    return _went_first(hand) and not all_seen


def _went_first(hand: PartialHand) -> bool:
    """Whether the turn-up had left its place by the first lead."""
    return bool(hand.shown and hand.lead and not hand.turn_up_lies(hand.lead))


def fits(hand: PartialHand, right: Right | None) -> bool:
    """With who is in."""
    if isinstance(right, Force):
        return hand.players == hand.dealt_to
    return right is not None and hand.dealer in hand.players
