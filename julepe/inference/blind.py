"""Tells a blind hand by its start: nobody picks up their cards, passes or draws."""

from collections.abc import Iterable, Mapping
from statistics import median

from julepe.inference.hypothesis import PartialHand
from referee.cards import Card
from referee.doubt import Question, Topic
from referee.hand import BLIND_CARDS

REMEMBERED = 9  # hands
LEAST_WAIT = 6.0  # seconds that a table usually takes before the first lead, at least
FIRST_GUESS = 10.0  # the same, until two hands have shown it
AT_ONCE, SOON = 0.45, 0.7  # of the usual wait: the second, if that is under the least
OTHER_SUIT = 0.03  # the chance from which the turn-up is asked about too


def waits(known: Mapping[str, float], hands: Iterable[PartialHand]) -> dict[str, float]:
    """Seconds from the turn-up to the lead, by the lead's id, in hands that were not blind."""
    found = {
        hand.lead.id: hand.lead.time - shown.time
        for hand in hands
        if hand.lead and (shown := hand.turn_up.seen or hand.shown) and _is_ordinary(hand)
    }
    found = {lead: wait for lead, wait in found.items() if wait > 0}  # or it was only seen again
    return dict(list({**known, **found}.items())[-REMEMBERED:])


def seems(hand: PartialHand, turn_up: Card, waits: Mapping[str, float], claimed: bool) -> bool:
    """Until a fourth trick or a claim says otherwise."""
    if not _starts_blind(hand, waits) or _is_longer(hand, claimed):
        return False
    return hand.players == hand.dealt_to and turn_up not in hand.used


def question(
    hand: PartialHand, waits: Mapping[str, float], asked: Question | None
) -> Question | None:
    """Of a hand that seems blind, with whatever was `asked` of its dealer."""
    seen = hand.turn_up.seen
    if seen is None or (_heaps_lay(hand) and _soon(hand, waits)):
        return asked
    other_suit = any(p > OTHER_SUIT for suit, p in seen.odds.suits.items() if suit != hand.trumps)
    return Question(Topic.BLIND, seen.odds.likely * other_suit, asked.players if asked else ())


def but_for_one(hand: PartialHand, waits: Mapping[str, float]) -> bool:
    """One player seems to have passed. The second trick will show if their card was missed."""
    one_out = len(hand.players) == len(hand.dealt_to) - 1
    return one_out and hand.players_unproven and _starts_blind(hand, waits)


def _starts_blind(hand: PartialHand, waits: Mapping[str, float]) -> bool:
    return hand.size > BLIND_CARDS and (_heaps_lay(hand) or _soon(hand, waits))


def _heaps_lay(hand: PartialHand) -> bool:
    return bool(hand.lead and hand.lead.heaps_lie)


def _soon(hand: PartialHand, waits: Mapping[str, float]) -> bool:
    if not (hand.lead and hand.turn_up.seen):
        return False
    usual = median(waits.values()) if len(waits) > 1 else max([FIRST_GUESS, *waits.values()])
    wait = hand.lead.time - hand.turn_up.seen.time
    return usual > LEAST_WAIT and wait < max(AT_ONCE * usual, min(LEAST_WAIT, SOON * usual))


def _is_ordinary(hand: PartialHand) -> bool:
    """One trick does not show that somebody passed: it may prove to have been none."""
    passed = len(hand.tricks) > 1 and hand.players != hand.dealt_to
    return passed or _is_longer(hand, bool(hand.spread))


def _is_longer(hand: PartialHand, claimed: bool) -> bool:
    """It takes two cards of a fourth trick. One, or a spread, may be old cards seen again."""
    claimed = claimed and len(hand.tricks) != BLIND_CARDS
    return claimed or len(hand.tricks) + (len(hand.trick) > 1) > BLIND_CARDS
