"""Cards that the best hypothesis takes for no plays, though they may well have been."""

from collections.abc import Iterable, Sequence
from operator import attrgetter

from julepe.inference import company, costs, joining
from julepe.inference.hypothesis import PartialHand
from julepe.inference.observation import Observation
from julepe.inference.oddities import out_of_turn
from julepe.inference.seats import Seats


def of_a_play(hand: PartialHand, cards: Iterable[Observation]) -> bool:
    """A card that looked like any play came in mid-hand, and is none of the hand's.

    If it was played, the tricks round it are wrong, however well they seem to fit.
    """
    first, last = hand.turn_up.seen or hand.shown or hand.lead, hand.last_seen
    if not (first and last):
        return False
    # The table may have given one another name than it was read with.
    settled = (move.seen for move in (hand.turn_up, *hand.moves) if move.final)
    counted = {*hand.used, hand.turn_up.card, *(seen.odds.card for seen in settled if seen)}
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
    return not (lying or any(map(out_of_turn, hand.tricks)))


def of_a_player(hand: PartialHand, idle: Sequence[Observation], seats: Seats) -> bool:
    """Somebody who seems to have passed may have played."""
    early = _of_the_lead(hand, idle) or _amid_the_first_trick(hand, idle) or _unseen_lead(hand)
    return (hand.players_unproven and early) or _from_an_empty_seat(hand, idle, seats)


def _from_an_empty_seat(hand: PartialHand, idle: Sequence[Observation], seats: Seats) -> bool:
    """A new card came after the lead, from nobody who is in. The learned area leaves them out."""
    if not hand.lead or hand.players in ((), hand.dealt_to):
        return False
    old, since = {*hand.used, hand.turn_up.card}, hand.lead.time
    new = (card for card in idle if card.time > since and card.odds.card not in old)
    laid = (card for card in new if card.odds.sure and not joining.unlike_a_card_laid(card))
    plain = (card for card in laid if not (card.by_stock or card.apart or card.alone))
    return any(all(seats.belie(player, card) for player in hand.players) for card in plain)


def _unseen_lead(hand: PartialHand) -> bool:
    """One who sits before the leader may have led, until their turn in the second trick is past."""
    if not hand.tricks:
        return False
    leader = hand.tricks[0].moves[0].player
    before = set(hand.dealt_to[: hand.dealt_to.index(leader)]) - set(hand.passed)
    second = hand.tricks[1].moves if len(hand.tricks) > 1 else hand.trick
    return bool(before) and all(move.player != leader for move in second[1:])


def _of_the_lead(hand: PartialHand, idle: Sequence[Observation]) -> bool:
    """A plain card came just before the lead. It may have been the lead, and not seen to go."""
    if not (lead := hand.lead):
        return False
    before = (card for card in idle if lead.time - costs.THINKING < card.time < lead.time)
    plain = (card for card in before if not (joining.unlike_a_card_laid(card) or card.by_stock))
    return any(card.track in lead.lying and card is not hand.shown for card in plain)


def _amid_the_first_trick(hand: PartialHand, idle: Sequence[Observation]) -> bool:
    """A card came in the middle of the first trick, when those who pass have long done so."""
    if not hand.tricks:
        return False
    times = [move.seen.time for move in hand.tricks[0].moves if move.seen]
    during = (card for card in idle if times and min(times) < card.time < max(times))
    return any(not (joining.unlike_a_card_laid(c) or c.outside or c.alone) for c in during)
