"""What the other cards say of one: with which it came, and with which it went."""

from collections.abc import Mapping, Sequence

import numpy as np

from julepe.inference.observation import Observation

SPREAD = 1.3  # card lengths between cards that are spread together
SAME_GRIP = 0.3  # card lengths by which a fan sways
SAME_HEIGHT = 0.95  # of the length of a card that is held
SAME_ARM = 0.5  # radians
# In seconds:
TOGETHER = 1.5  # within which the cards of a trick are picked up
ONE_BY_ONE = 8.0  # or this long, if no card is laid meanwhile
SOONER = 0.5  # than the others, by which one that is taken back goes
BRIEFLY = 3.0  # on the table
A_TRICK, A_HAND = 12.0, 60.0  # at most, as a rule
ONE_GESTURE = 0.18  # within which one player's cards land, when they are spread
AT_ONCE = 0.6  # within which the cards of a shown hand are seen


def held_as(new: Observation, old: Observation, left: float) -> bool:
    """A fan shows one card after another in the same place, with less to tell that it is held."""
    again = new.odds.card == old.odds.card and new.length > SAME_HEIGHT * old.length
    unbroken = left > new.time - SOONER or (again and old.raised and not old.passing)
    there = unbroken and abs(new.spot - old.spot) < SAME_GRIP * new.length
    return there and (old.raised or old.bunched) and BRIEFLY < new.time - old.time < A_HAND


def played_on(card: Observation, recent: Sequence[Observation]) -> bool:
    """Whether a card with no sign of being held has since landed in its place."""
    later = (other for other in recent if other.time > card.time and not other.passing)
    return any(other.beside(card) and not (other.bunched or other.raised) for other in later)


def in_one_gesture(one: Observation, other: Observation) -> bool:
    near = (
        abs(one.time - other.time) < ONE_GESTURE
        and abs(one.spot - other.spot) < SPREAD * one.length
    )
    return near and any(
        np.cos(a - b) > np.cos(SAME_ARM) for a in one.bearings for b in other.bearings
    )


def outlasts(
    card: Observation, recent: Sequence[Observation], lifted: Mapping[int, float], left: float
) -> bool:
    """A later trick. Where later cards are laid, it is likelier that its going was missed."""
    later = (other for other in recent if other.time > card.time and not other.passing)
    gone = sum(lifted.get(other.track, np.inf) < left - TOGETHER for other in later)
    return gone > 1 and not played_on(card, recent)


def departure(
    card: Observation, recent: Sequence[Observation], left: Mapping[int, float]
) -> dict[str, object]:
    """In what company it was lifted."""
    gone = left[card.track]

    def with_it(other: Observation) -> bool:
        first, last = sorted((left.get(other.track, -np.inf), gone))
        meanwhile = (first < between.time < last for between in recent)
        return last - first < TOGETHER or (last - first < ONE_BY_ONE and not any(meanwhile))

    others = [other for other in recent if other is not card and other.time < gone]
    company, brief = list(filter(with_it, others)), gone - card.time < BRIEFLY
    stayed = {o.track for o in others[-6:] if brief and not o.by_stock and o not in company}
    last = not any(other.time > card.time + AT_ONCE for other in others)
    sooner = last and all(left[other.track] - gone > SOONER for other in company)
    mates = (other for other in company if abs(other.time - card.time) > AT_ONCE)
    with_a_trick = not card.outside and any(
        not (o.bunched or o.raised or o.by_stock) for o in mates
    )
    return {
        "alone": last and not company,
        "passing": brief and (sooner or all(abs(o.time - card.time) < AT_ONCE for o in company)),
        "swept": card.bunched != card.raised and with_a_trick and gone - card.time < A_TRICK,
        "survivors": card.lying & stayed,
    }
