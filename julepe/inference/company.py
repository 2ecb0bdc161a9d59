"""What the other cards say of one: with which it came, and with which it went."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from operator import attrgetter

import numpy as np

from julepe.inference.observation import Observation

SPREAD = 1.3  # card lengths between cards that are spread together
SAME_GRIP = 0.3  # card lengths by which a fan sways
FIRM_GRIP = 0.15  # the same, where cards are also played: no two land so nearly alike
SAME_HEIGHT = 0.95  # of the length of a card that is held
LOWER = 0.985  # of it, at most, once the card is on the table
SAME_ARM = 0.5  # radians
A_RUN = 3  # cards in a row from one arm: whoever ends a trick may lay a second, to lead
LAID_OUT = 5  # the same at any pace, side by side on a bare table
SIDE_BY_SIDE = 0.6  # card lengths
# In seconds:
TOGETHER = 1.5  # within which the cards of a trick are picked up
ONE_BY_ONE = 8.0  # or this long, if no card is laid meanwhile
SOONER = 0.5  # than the others, by which one that is taken back goes
BRIEFLY = 3.0  # on the table
A_TRICK, A_HAND = 12.0, 60.0  # at most, as a rule
ONE_GESTURE = 0.21  # within which one player's cards land, when they are spread
PICKING_UP = 6.0  # after the turn-up
COUNTING = 2.5  # between two cards of a run
SLIDING = 1.0  # between two sights of a card on its way in
AT_ONCE = 0.6  # within which the cards of a shown hand are seen


def held_as(new: Observation, old: Observation, left: float) -> bool:
    """A fan shows one card after another in the same place, with less to tell that it is held."""
    again = new.odds.card == old.odds.card and new.length > SAME_HEIGHT * old.length
    unbroken = left > new.time - SOONER or (again and old.raised and not old.passing)
    return unbroken and _in_its_grip(new, old) and (old.raised or old.bunched)


def _in_its_grip(new: Observation, old: Observation) -> bool:
    there = abs(new.spot - old.spot) < SAME_GRIP * new.length
    return there and BRIEFLY < new.time - old.time < A_HAND


def played_from(
    card: Observation, recent: Sequence[Observation], left: Mapping[int, float]
) -> bool:
    """It left by itself just as it came down elsewhere: so it had been in a hand.

    Coming down, it looks smaller, unless it also comes nearer to a slanting camera.
    """
    gone = left.get(card.track, np.inf)
    plain = [o for o in recent if o is not card and not (o.bunched or o.raised or o.outside)]
    if gone - card.time < BRIEFLY or any(abs(left.get(o.track, 0) - gone) < SOONER for o in plain):
        return False
    if any(_from_elsewhere(card, other) for other in played_on(card, recent)):
        return False  # it was drawn out of a trick
    again = (o for o in plain if o.odds.card == card.odds.card and abs(o.time - gone) < AT_ONCE)
    lower = (o for o in again if o.length < LOWER * card.length or card.solitary)
    return any(one_arm(o, card) and not o.beside(card) for o in lower)


def in_a_firm_grip(card: Observation, held: Observation) -> bool:
    there = abs(card.spot - held.spot) < FIRM_GRIP * card.length
    return there and abs(card.time - held.time) < A_HAND and card.length > SAME_HEIGHT * held.length


def picked_up(recent: Sequence[Observation]) -> list[Observation]:
    """The cards that have come up together round the table, as people look at what was dealt."""
    last = recent[-1]
    cards = [card for card in recent if abs(card.time - last.time) < AT_ONCE]
    dealt = all(AT_ONCE < card.time - last.cleared < PICKING_UP for card in cards)
    apart = [
        c for c in cards if all(c is o or abs(c.spot - o.spot) > SPREAD * c.length for o in cards)
    ]
    return cards if dealt and len(apart) >= A_RUN else []


def played_on(card: Observation, recent: Sequence[Observation]) -> Iterator[Observation]:
    """The cards with no sign of being held that have since landed in its place."""
    later = (other for other in recent if other.time > card.time and not other.passing)
    return (other for other in later if other.beside(card) and not (other.bunched or other.raised))


def replaced(old: Observation, new: Observation) -> bool:
    """The same arm has laid the very next card in its place, which would hide its going."""
    soon = BRIEFLY / 2 < new.time - old.time < ONE_BY_ONE
    there = new.beside(old) and new.lay_with(old)
    return soon and there and old.plain and new.plain and one_arm(old, new)


def on_its_way(old: Observation, new: Observation) -> bool:
    """A card that is slid in slowly is reported before it stops, and again where it does."""
    again = old.odds.sure and new.odds.sure and old.odds.card == new.odds.card
    soon = 0 < new.time - old.time < SLIDING
    return again and soon and one_arm(old, new) and not (new.bunched or new.raised)


def together(one: Observation, other: Observation) -> bool:
    """They landed at once, and as near as cards that are spread."""
    at_once = abs(one.time - other.time) <= ONE_GESTURE
    return at_once and abs(one.spot - other.spot) <= SPREAD * one.length


def in_one_gesture(one: Observation, other: Observation) -> bool:
    if not together(one, other):
        return False
    suspect = any(card.bunched or card.raised or card.outside for card in (one, other))
    return one_arm(one, other) or (suspect and one.beside(other))


def run(recent: Sequence[Observation]) -> list[Observation]:
    """The last cards, if one person laid them together, as in counting or spreading the deck."""
    last, *earlier = sorted(recent, key=attrgetter("time"), reverse=True)
    cards, counting = [last], earlier[:LAID_OUT]
    if len(counting) == LAID_OUT and all(card.in_a_run for card in counting):
        # On the same pile and in the same rhythm, it is one more, whatever its arm seemed to be.
        soon = last.time - earlier[0].time < COUNTING
        if soon and last.beside(earlier[0]) and last.lay_with(earlier[0]):
            return [last]
    for old in earlier:
        if any(_follows(card, old) for card in cards) or _under(old, cards):
            cards.append(old)
        elif not (old.bunched or old.raised or old.in_a_run):  # it may be somebody's play
            break
    # One that two arms may have brought can be the next player's, hard on the heels of a play.
    plain = [card for card in cards if len(card.bearings) < 2 or card.raised]
    # At a full table each arm is near the last, so three players' cards can seem to follow on.
    own = {c.odds.card for c in plain if not _from_elsewhere(c, last) or c.bunched or c.in_a_run}
    return cards if len(own) >= A_RUN else []


def laid_out(recent: Sequence[Observation]) -> list[Observation]:
    """The cards that one person has set out on a bare table, as for learning the deck."""
    first, *others = (card for card in recent if card.cleared == recent[-1].cleared)
    own = (card for card in others if one_arm(card, first) or not card.bearings)
    cards = [first, *(card for card in own if card.lay_with(first))]
    start = cards[:LAID_OUT]
    if len(start) < LAID_OUT or start[1:] != others[: LAID_OUT - 1]:
        return []
    apart = (abs(a.spot - b.spot) > SIDE_BY_SIDE * a.length for a, b in combinations(start, 2))
    return cards if all(card.bearings for card in start) and all(apart) else []


def _follows(card: Observation, old: Observation) -> bool:
    turn_up, gap = old.by_stock and not old.lying, card.time - old.time
    if gap > (AT_ONCE if turn_up else COUNTING) or not card.lay_with(old):
        return False
    armless, same_arm = not (card.bearings and old.bearings), one_arm(card, old)
    near = abs(card.spot - old.spot) < SPREAD * card.length
    if near and (same_arm or (armless and old.in_a_run)):
        return True
    # Few cards of a ribbon can be read, so they lie far apart; but it comes to a bare table.
    ribbon = gap < AT_ONCE and card.time - card.cleared < COUNTING
    return ribbon and not (card.raised or old.raised) and (same_arm or card.bunched or old.bunched)


def _under(old: Observation, cards: Sequence[Observation]) -> bool:
    """It began the pile on which they were counted, whatever its arm seemed to be."""
    piled = sum(card.beside(old) and card.lay_with(old) for card in cards)
    return piled >= LAID_OUT and cards[-1].time - old.time < COUNTING


def _from_elsewhere(one: Observation, other: Observation) -> bool:
    return bool(one.bearings and other.bearings) and not one_arm(one, other)


def one_arm(one: Observation, other: Observation) -> bool:
    return any(np.cos(a - b) > np.cos(SAME_ARM) for a in one.bearings for b in other.bearings)


def outlasts(
    card: Observation, recent: Sequence[Observation], lifted: Mapping[int, float], left: float
) -> bool:
    """A later trick. Where later cards are laid, it is likelier that its going was missed."""
    later = (other for other in recent if other.time > card.time and not other.passing)
    gone = {other for other in later if lifted.get(other.track, np.inf) < left - TOGETHER}
    return len(gone) > 1 and gone.isdisjoint(played_on(card, recent))


def _long_in_a_fan(card: Observation, time: float) -> bool:
    return card.bunched and card.raised and (card.outlasts or time - card.time > A_TRICK)


def _gave_up(fan: Observation, card: Observation, left: Mapping[int, float]) -> bool:
    """It changed as the card was drawn from it, well before that was lifted."""
    changed = left.get(fan.track, np.inf)
    held = fan.outside or (fan.bunched and fan.raised)
    return held and changed - card.time < AT_ONCE and left[card.track] - changed > SOONER


def departure(
    card: Observation, recent: Sequence[Observation], left: Mapping[int, float]
) -> dict[str, object]:
    """In what company it was lifted."""
    gone = left[card.track]

    def with_it(other: Observation) -> bool:
        first, last = sorted((left[other.track], gone))
        return last - first < TOGETHER or not any(first < one.time < last for one in recent)

    others = [other for other in recent if other is not card and other.time < gone]
    if card.plain:  # what goes on in the fans meanwhile says nothing of it
        others = [o for o in others if not (_long_in_a_fan(o, gone) or _gave_up(o, card, left))]
    near = (other for other in others if abs(left.get(other.track, -np.inf) - gone) < ONE_BY_ONE)
    company, brief = list(filter(with_it, near)), gone - card.time < BRIEFLY
    stayed = {o.track for o in others[-6:] if brief and not o.by_stock and o not in company}
    last = not any(other.time > card.time + AT_ONCE for other in others)
    sooner = last and all(left[other.track] - gone > SOONER for other in company)
    bunch = [other for other in others if in_one_gesture(card, other)]
    # Fans change all the time, so a card that may be in one counts only if it went that moment.
    fellows = [
        o for o in company if o not in bunch and not (o.by_stock or (o.bunched and o.raised))
    ]
    at_once = [o for o in company if o not in bunch and abs(left[o.track] - gone) < SOONER]
    plain = [o for o in fellows if not (o.bunched or o.raised or card.outside)]
    mates = (*plain, *(other for other in at_once if not (other.bunched or other.by_stock)))
    in_turn = (
        o for o in mates if abs(o.time - card.time) > ONE_GESTURE and gone - o.time < A_TRICK
    )
    with_a_trick = not bunch and any(in_turn) and gone - card.time < A_TRICK
    # What took its place has stayed through a trick, so both are of a fan.
    successors = (o for o in recent if abs(gone - o.time) < TOGETHER and _in_its_grip(o, card))
    plainly_played = len(plain) > 1 and not (card.bunched or card.raised)
    fan = any(successor.outlasts for successor in successors) and not plainly_played
    counted = brief and len(company) >= LAID_OUT and all(other.in_a_run for other in company)
    return {
        "in_a_run": card.in_a_run or counted,
        "alone": last and not company,
        "solitary": fan or not (last or fellows or at_once or any(played_on(card, others))),
        "passing": brief and (sooner or all(abs(o.time - card.time) < AT_ONCE for o in company)),
        "swept": card.bunched != card.raised and with_a_trick,
        "survivors": card.lying & stayed,
        "went_with": frozenset(other.track for other in company if not other.lying),
    }
