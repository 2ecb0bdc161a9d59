"""What it costs for a card to be neither a play nor a turn-up."""

from math import inf, log

from julepe.inference import costs, joining
from julepe.inference.hypothesis import PartialHand
from julepe.inference.observation import MISREAD, Observation


def cost(hand: PartialHand | None, seen: Observation) -> float:
    """By the likeliest reason, other than its being the turn-up."""
    if seen.on_its_way:
        return 0
    least = min(_put_aside(hand, seen), costs.COUNTED if seen.in_a_run else inf)
    least = min(least, costs.REPLACED if seen.replaced else inf)
    if seen.odds.foreign and hand and not hand.over:
        least = min(least, costs.SEEN_AGAIN)
    elif not seen.odds.sure and not (hand and _redealt(hand, seen)):
        as_a_deal = hand and hand.over and not seen.lying and _dealt_anew(hand, seen)
        least = min(least, costs.SMUDGE_ALONE if as_a_deal else costs.SMUDGE)
    if hand and hand.over and hand.turn_up_lies(seen):
        least = min(least, costs.AFTERWARDS)
    thrown_in = hand and _bare(seen) and hand.unplayed_for(costs.PAUSE, seen)
    in_play = hand and not (hand.over or _dealt_anew(hand, seen) or thrown_in)
    if seen.alone and not seen.by_stock and (seen.passing or in_play):
        # Between hands, one that stayed is the turn-up of a deal that nobody played.
        least = min(least, costs.TAKEN_BACK + costs.SLOWLY * (not seen.passing))
    elif seen.passing:
        least = min(least, costs.SHOWN)
    return min(least, _played_before(hand, seen)) if hand else least


def _put_aside(hand: PartialHand | None, seen: Observation) -> float:
    """A turn-up, too, lies apart and stays: so those are signs only once there is one."""
    by_itself = hand and seen.alone and not seen.lying and _dealt_anew(hand, seen)
    redealt = hand and _redealt(hand, seen)
    # The edge of the stock can look like more paper, and part of a turn-up like another card.
    bunched = seen.bunched and not (by_itself or redealt)
    a_pass = hand is not None and joining.went_as_a_pass(hand, seen)
    signs = 0 if seen.swept and not a_pass else costs.BUNCHED * bunched + costs.RAISED * seen.raised
    if hand and not (hand.over or redealt) and _goes_on(hand, seen):
        signs += costs.OUTSIDE * seen.outside + costs.OUTLASTS * seen.apart
        signs += costs.DISCARDED * (seen.by_stock and not hand.begun and hand.turn_up_lies(seen))
        signs += costs.WITH_THE_TURN_UP * a_pass
        signs += costs.BEFORE_THE_LEAD * bool(signs and not hand.begun)
    if seen.barred and hand and hand.turn_up_lies(seen):
        return costs.SEEN_AGAIN
    return max(costs.SEEN_AGAIN, costs.STRAY - signs)


def _goes_on(hand: PartialHand, seen: Observation) -> bool:
    """Something of this hand still lies there, or did a moment ago; or people are drawing."""
    last = hand.last_seen or hand.shown
    recent = last is None or seen.time - last.time < costs.PAUSE
    return recent or bool(seen.lying) or joining.drawing(hand, seen)


def _played_before(hand: PartialHand, seen: Observation) -> float:
    """Swept to a heap, nudged or uncovered, a card of this hand is seen a second time."""
    least, last = costs.STRAY, hand.last_seen
    since = seen.cleared - last.time if last else inf
    as_a_turn_up = seen.by_stock and not seen.lying
    if as_a_turn_up and _dealt_anew(hand, seen):
        return least
    put_away = since > costs.PAUSE or (hand.over and (as_a_turn_up or since > costs.SWEEPING))
    gathered = hand.over or (last and hand.turn_up_lies(last))  # if the table was cleared since
    for _, card, first, _ in (*hand.moves, *hand.spread):
        if card and (chance := seen.odds.chances[card]) > MISREAD:
            nudged = first and first is last and seen.beside(first)
            twice = first and first.track in seen.lying and not nudged
            again = costs.SEEN_AGAIN_ODDLY if twice or put_away else costs.SEEN_AGAIN
            if since > costs.PAUSE and gathered and not seen.passing:
                again = costs.SEEN_AGAIN_ALONE
            least = min(least, again - log(chance))
    return least


def _dealt_anew(hand: PartialHand, seen: Observation) -> bool:
    """It stays on a table that was cleared in time for a shuffle.

    A false deal is asked about, but a redeal that was taken for an old card would be silent.
    """
    last, least = hand.last_seen, costs.SHUFFLING if hand.over else costs.PAUSE
    return last is not None and seen.cleared - last.time > least and not seen.passing


def _bare(seen: Observation) -> bool:
    """The table was, but for what landed with it."""
    return seen.time - seen.cleared < costs.MOMENT


def _redealt(hand: PartialHand, seen: Observation) -> bool:
    """Long after a turn-up that nobody played to, a card stays as one does.

    Any two of three signs will do: a bare table, the stock, and the last turn-up's place.
    """
    if not (hand.shown and hand.unplayed_for(costs.REDEALING, seen)) or seen.passing:
        return False
    stocked = seen.by_stock and not joining.unlike_a_card_laid(seen)
    return _bare(seen) + stocked + seen.beside(hand.shown) >= 2


def as_the_turn_up(hand: PartialHand, seen: Observation) -> float:
    """Seen a second time."""
    if (card := hand.turn_up.card) is None or seen.in_a_run:
        return costs.STRAY
    there = seen.beside(hand.shown) if hand.shown else seen.by_stock or not hand.begun
    again = costs.SEEN_AGAIN - log(MISREAD**2 + seen.odds.chances[card])
    if seen.by_stock and not (hand.shown or hand.begun or seen.lying):
        # The table has named it, and the stock hides much of its rank.
        again = min(again, costs.SMUDGED_TURN_UP - log(MISREAD + seen.odds.suits[card.suit]))
    if hand.shown and not hand.begun and seen.cleared - hand.shown.time > costs.REDEALING:
        laid = there or seen.by_stock or not joining.unlike_a_card_laid(seen)
        again += costs.TURN_UP_BACK * laid
    if hand.deals_since(seen):
        return again + costs.DEALT_SINCE
    if there:
        plain = seen.odds.sure or hand.over or _redealt(hand, seen)
        return again if plain else min(again, costs.SMUDGED_TURN_UP)
    if hand.turn_up_lies(seen):
        return again + costs.SEEN_AGAIN_ODDLY
    if _dealt_anew(hand, seen):
        return costs.STRAY
    return again + costs.TURN_UP_MOVED * bool(hand.begun and hand.right_to(card))
