"""Keeps a card that may be in somebody's hand out of the record, until its trick bears it out.

Screens, photographs and pictures show only what the record has, so all of them wait for it.
"""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from julepe.inference.hypothesis import Hypothesis
from julepe.inference.observation import Observation
from julepe.inference.search import Reading
from referee.entry import Entry
from referee.events import Deal
from referee.game import Game
from referee.hand import Hand
from vision.sighting import ON_TOP, shared_area

SURELY_PLAYED = 0.95  # the chance from which the next trick bears a card out
GATHERING_S = 2.0  # between the leaving of two cards that are gathered together


class Withheld(NamedTuple):
    start: int  # the place of the first entry that waits
    card: Observation
    refuted: bool  # its trick has gone without it


class _Card(NamedTuple):
    place: int
    seen: Observation
    hand: int
    trick: int  # 0 for a turn-up
    suspect: bool


def in_plain_view(cards: Sequence[Observation], best: Hypothesis) -> dict[int, str]:
    """The ids, by their tracks, of the cards that were plainly played or spread."""
    held, counted = [seen for seen in cards if seen.laid.landing.may_be_held], best.counts()
    played = (seen for seen in cards if seen.id in counted and not _suspect_play(seen, held))
    spread = (seen for hand in best.hands for _, _, seen in hand.on_show)
    return {seen.track: seen.id for seen in (*played, *spread)}


def withheld(
    game: Game,
    entries: Sequence[Entry],
    observations: Sequence[Observation],
    left: Mapping[int, float],
    written: Collection[str],
    readings: Sequence[Reading],
) -> Withheld | None:
    """`game` stands before `entries`. Those whose ids are `written` are known to all already."""
    known = {seen.id: seen for seen in observations}
    held = [
        seen for seen in observations if seen.laid.landing.may_be_held and seen.id not in written
    ]
    suspects = {
        entry.id
        for entry in entries
        if entry.id in known and entry.id not in written and _suspect(entry, known[entry.id], held)
    }
    cards, hands = list[_Card](), dict[int, Hand]()
    for place, entry in enumerate(entries if suspects else ()):
        trick = len(game.hand.winners) + 1 if game.hand and not isinstance(entry.event, Deal) else 0
        game = game.apply(entry.event)
        if game.hand:
            hands[game.number] = game.hand
        if game.hand and (seen := known.get(entry.id)):
            cards.append(_Card(place, seen, game.number, trick, entry.id in suspects))
    plain = [card for card in cards if not card.suspect]
    for card in cards:
        if card.suspect and not _borne_out(card, plain, hands[card.hand], left):
            chance = sum(one.chance for one in readings if card.seen.id in one.hypothesis.counts())
            if _went_on(card, plain) and chance > SURELY_PLAYED:
                continue
            start = card.place
            while start and entries[start - 1].inferred and entries[start - 1].id not in written:
                start -= 1  # it was worked out from that card
            return Withheld(start, card.seen, _refuted(card, plain, left))
    return None


def meanwhile(game: Game, before: Sequence[Entry], without: Sequence[Entry]) -> Sequence[Entry]:
    """What to show: the entries `before` a withheld card, or those of a reading `without` it.

    That reading is only the second best, so it stops short of asking, accusing or paying.
    """
    entries = list[Entry]()
    for entry in without:
        game = game.apply(entry.event)
        grave = game.hand and (game.hand.violations or game.hand.over)
        if entry not in before and (grave or (entry.question and not entry.question.held)):
            break
        entries.append(entry)
    return max(before, entries, key=lambda some: sum(entry.seen for entry in some))


def _suspect(entry: Entry, seen: Observation, held: Sequence[Observation]) -> bool:
    if isinstance(entry.event, Deal):
        landing = seen.laid.landing
        return landing.may_be_held and (landing.raised or not landing.by_stock)
    return _suspect_play(seen, held)


def _suspect_play(seen: Observation, held: Sequence[Observation]) -> bool:
    covered = seen.laid.sighting.showing <= ON_TOP
    in_a_fan = covered and any(_touching(seen, other) for other in held)
    return seen.laid.landing.may_be_held or seen.outside or in_a_fan


def _borne_out(card: _Card, plain: Sequence[_Card], hand: Hand, left: Mapping[int, float]) -> bool:
    later = [other for other in plain if other.place > card.place]
    if card.trick >= hand.size or hand.over or any(other.hand > card.hand for other in later):
        return True  # nothing is left to hide
    if not card.trick:
        return bool(later and hand.winners)
    went = left.get(card.seen.track)
    return any(
        _touching(card.seen, mate)
        or (went is not None and mate.track in left and abs(left[mate.track] - went) < GATHERING_S)
        for mate in _mates(card, plain)
    )


def _refuted(card: _Card, plain: Sequence[_Card], left: Mapping[int, float]) -> bool:
    return _went_on(card, plain) and all(mate.track in left for mate in _mates(card, plain))


def _went_on(card: _Card, plain: Sequence[_Card]) -> bool:
    """Whether it is a play, and another trick has followed its own."""
    return any(other.hand == card.hand and other.trick > card.trick > 0 for other in plain)


def _mates(card: _Card, plain: Sequence[_Card]) -> list[Observation]:
    return [other.seen for other in plain if (other.hand, other.trick) == (card.hand, card.trick)]


def _touching(one: Observation, other: Observation) -> bool:
    quads = one.laid.sighting.corners, other.laid.sighting.corners
    return one.lay_with(other) and shared_area(*quads) > 0
