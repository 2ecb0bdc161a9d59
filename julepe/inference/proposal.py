"""How the evening's entries should end, going by what the camera has seen.

Whatever the table has said is final, and so is everything before it.
"""

import logging
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from math import inf
from typing import NamedTuple

from julepe.inference import opening, questions, withholding
from julepe.inference.expansion import Said
from julepe.inference.hypothesis import Hypothesis, PartialHand
from julepe.inference.observation import Observation
from julepe.inference.observations import KEPT
from julepe.inference.questions import Doubter
from julepe.inference.scorer import Scorer
from julepe.inference.search import Reading, Search
from julepe.inference.seats import Seats
from julepe.inference.transcript import Transcript, name_of
from referee import gaps, order
from referee.doubt import Question, Topic
from referee.entry import Entry, Source, folded
from referee.evening import Evening
from referee.events import Deal, Play
from referee.game import Game
from referee.refusal import Refusal

MOST_OPEN = 120  # cards, beyond which those that no hypothesis has a use for are forgotten
MOST_MEANT = 90  # of the others, beyond which the camera begins afresh
_log = logging.getLogger(__name__)


class Evidence(NamedTuple):
    time: float
    observations: Sequence[Observation]
    away: Mapping[int, float]  # the tracks that have left their places, and when
    lifted: Mapping[int, float]  # those that were seen to go, and when
    dismissed: Collection[str]  # the ids of what the table has done away with
    placed: Mapping[str, float]  # the bearings of the seats
    placed_at: float  # earlier cards say nothing of the seats: the camera may have been turned
    film_over: bool  # so that no card is a secret
    blind: Collection[int] = ()  # the numbers of the hands that were chosen to be blind


class Proposal(NamedTuple):
    start: int = 0
    entries: Sequence[Entry] | None = None  # for those from `start` on; None leaves them
    due: float = inf  # when the same evidence would give another
    open: Sequence[Observation] = ()  # the cards whose meaning may yet change
    idle: Sequence[Observation] = ()  # those of them that mean nothing
    spent: Sequence[Observation] = ()  # and never will
    withheld: Observation | None = None  # the first card that may be in somebody's hand
    plain: Mapping[int, str] = {}  # the open cards that are no secret, even if not written yet
    readings: Sequence[Reading] = ()
    # For the next proposal:
    final: str = ""  # the id of the last entry that the camera itself has done with
    told: Mapping[str, Play] = {}
    raising: Mapping[str, float] = {}  # since when each entry has had a question to raise
    sights: Mapping[str, Observation] = {}  # of the turn-up of the deal that the table last entered
    search: Search | None = None
    premises: object = None  # of that search

    @property
    def best(self) -> Hypothesis | None:
        return self.readings[0].hypothesis if self.readings else None


def propose(evening: Evening, evidence: Evidence, last: Proposal, scorer: Scorer) -> Proposal:
    """While a card is withheld, the plain cards after it are written as if it were no play."""
    proposal = _likeliest(evening, evidence, last, scorer)
    if not proposal.withheld or proposal.entries is None:
        return proposal
    shown = {entry.id for entry in (*evening.entries[proposal.start :], *proposal.entries)}
    held = {seen.id for seen in proposal.open if seen.laid.landing.may_be_held} - shown
    ignored = {*evidence.dismissed, *held, proposal.withheld.id}
    other = _likeliest(evening, evidence._replace(dismissed=ignored), proposal, scorer)
    if other.start != proposal.start or other.entries is None:
        return proposal
    entries = withholding.meanwhile(evening.games[other.start], proposal.entries, other.entries)
    return proposal._replace(entries=entries)


def _likeliest(evening: Evening, evidence: Evidence, last: Proposal, scorer: Scorer) -> Proposal:
    known = {seen.id: seen for seen in evidence.observations}
    stop, told = _final(evening, known, last)
    cards = _open_cards(evening, stop, evidence)
    hand, earlier = opening.hand_so_far(evening, stop, known), _before(evening, stop)
    afresh = Proposal(
        idle=cards, spent=cards, final=evening.entries[-1].id if evening.entries else ""
    )
    if hand and hand.turn_up.card is None and not hand.over:  # the table only keeps score
        return afresh
    said = Said(told, _not_taken(evening, stop, evidence.dismissed), evidence.blind)
    search, premises = last.search, (stop, earlier, hand, said, evidence.placed)
    if search is None or premises != last.premises:
        sighted = {**last.sights, **known}
        since = {name: seen for name, seen in sighted.items() if seen.time >= evidence.placed_at}
        seats = opening.learned(Seats(evening.games[stop].seats, evidence.placed), earlier, since)
        hands = (_with_its_turn_up(hand, last.best, cards),) if hand else ()
        search = Search(evening.games[stop], scorer, [[Hypothesis(0, hands, seats)]])
    search = search.over(cards, said)
    if not (readings := search.readings(evidence.away)):
        return given_up(evening, afresh)
    best, sights = readings[0].hypothesis, last.sights
    counted = best.counts()
    idle = [seen for seen in cards if seen.id not in counted]
    if hand and not hand.turn_up.seen and (sight := best.hands[0].turn_up.seen):
        sights = {evening.entries[evening.hand_span(stop - 1).start].id: sight}
    proposal = Proposal(
        open=cards, idle=idle, readings=readings, final=last.final, told=told, sights=sights,
        raising=last.raising, search=search, premises=premises,
    )  # fmt: skip
    if len(cards) > MOST_OPEN:
        meant = set[str]().union(*(reading.hypothesis.counts() for reading in readings))
        if len(meant) > MOST_MEANT:
            return given_up(evening, afresh)
        proposal = proposal._replace(spent=[seen for seen in cards[:-1] if seen.id not in meant])
    try:
        return _settled(_written(proposal, evening, stop, evidence, scorer), evening, evidence)
    except Refusal:
        _log.exception("the likeliest reading of the cards could not be written")
        return given_up(evening, proposal)


def given_up(evening: Evening, proposal: Proposal) -> Proposal:
    """The record stands, and its last hand is put to the table."""
    if not (span := evening.hand_span()):
        return proposal._replace(entries=None)
    entries = questions.unclear(evening.entries[span.start :])
    return proposal._replace(start=span.start, entries=entries)


def _final(evening: Evening, known: Collection[str], last: Proposal) -> tuple[int, dict[str, Play]]:
    """How many entries are final, and the cards that the table has named among the rest.

    Those are of the first trick, where a corrected card leaves open who is in.
    """
    hand, told = evening.game.hand, dict[str, Play]()
    first_trick = evening.deals[-1] if hand and not hand.winners else len(evening.entries)
    for place in reversed(range(len(evening.entries))):
        entry = evening.entries[place]
        said, event = entry.source is Source.TABLE, entry.event
        early = place > first_trick or entry.id in last.told
        if said and early and isinstance(event, Play) and entry.id in known and not entry.question:
            told[entry.id] = event
        elif said or (entry.seen and entry.id not in known):
            return place + 1, told
        if entry.id == last.final:
            told.pop(entry.id, None)
            return place + 1, told
    return 0, told


def _not_taken(evening: Evening, stop: int, dismissed: Collection[str]) -> list[int]:
    """The open hands from which the table has removed the dealer's taking the turn-up."""
    numbers = range(evening.games[stop].number, evening.game.number + 1)
    rights = order.rights(evening.game.rules)
    return [n for n in numbers if any(name_of(n, right) in dismissed for right in rights)]


def _before(evening: Evening, stop: int) -> Sequence[Entry]:
    """As far back as observations are kept."""
    return evening.entries[max(0, stop - KEPT) : stop]


def _open_cards(evening: Evening, stop: int, evidence: Evidence) -> list[Observation]:
    """Those since the last that is final, and those of later entries."""
    final, cards = {entry.id for entry in _before(evening, stop)}, evidence.observations
    later = {entry.id for entry in evening.entries[stop:]}
    last = max((place for place, seen in enumerate(cards) if seen.id in final), default=-1)
    cards = [seen for place, seen in enumerate(cards) if place > last or seen.id in later]
    return [seen for seen in cards if seen.id not in evidence.dismissed]


def _with_its_turn_up(
    hand: PartialHand, before: Hypothesis | None, cards: Collection[Observation]
) -> PartialHand:
    """As it was last seen, by a card that is no longer open."""
    for old in reversed(before.hands if before and hand.turn_up.card else ()):
        if (old.dealer, old.trumps) == (hand.dealer, hand.trumps) and old.shown:
            still_open = any(old.shown.id == seen.id for seen in cards)
            return hand if still_open else hand._replace(shown=old.shown)
    return hand


def _written(
    proposal: Proposal, evening: Evening, stop: int, evidence: Evidence, scorer: Scorer
) -> Proposal:
    best, start = proposal.readings[0].hypothesis, evening.hand_span(stop - 1).start
    game, final = evening.games[start], _reopened(evening.entries[start:stop])
    if (hand := evening.games[stop].hand) and not hand.over:
        final = _amended(game, final, best.hands[0])
    final_ids = {entry.id for entry in evening.entries[:stop]}
    transcript = Transcript(
        folded(game, final)[-1], evidence.time, evidence.lifted, final_ids, scorer
    )
    transcript.write(best, proposal.idle)
    entries, own = ([] if hand else final), evening.entries[stop:]
    for partial, new in zip(best.hands, transcript.hands, strict=False):
        old = final if partial.turn_up.final else []
        if new:
            before = folded(game, entries)[-1]
            doubter = Doubter(before, [*old, *new], len(old), partial, proposal.readings)
            dismissed = questions.unclear_name((old or new)[0]) in evidence.dismissed
            entries = [*entries, *doubter.questioned(may_be_unclear=not dismissed)]
        else:
            entries = [*entries, *old]
    said = {entry.id: entry for entry in own if entry.id in proposal.told}
    put = {evening.entries[place].id: -inf for place in evening.asking}
    put |= {entry.id: -inf for entry in final if entry.question}
    entries = [said.get(entry.id, entry) for entry in entries]
    entries, raising = questions.ripe(game, entries, {**proposal.raising, **put}, evidence.time)
    due = min(transcript.due, questions.next_due(raising, evidence.time))
    return proposal._replace(start=start, entries=entries, due=due, raising=raising)


def _settled(proposal: Proposal, evening: Evening, evidence: Evidence) -> Proposal:
    """Short of any secret; and once a hand has had two tricks, the hands before it are final."""
    entries, start, best = proposal.entries or [], proposal.start, proposal.readings[0].hypothesis
    game, written = evening.games[start], {entry.id for entry in evening.entries[start:]}
    secret = withholding.withheld(
        game, entries, evidence.observations, evidence.away, written, proposal.readings
    )
    if secret and not evidence.film_over:
        proposal = proposal._replace(entries=entries[: secret.start], withheld=secret.card)
        return proposal._replace(spent=[secret.card], due=-inf) if secret.refuted else proposal
    proposal = proposal._replace(plain=withholding.in_plain_view(proposal.open, best))
    deal = max((n for n, entry in enumerate(entries) if isinstance(entry.event, Deal)), default=0)
    new = deal and entries[deal].source is Source.CAMERA and not best.hands[-1].turn_up.final
    if new and _is_under_way(proposal.readings) and proposal.due == inf:
        # What was shown after them might pass for a deal; but what stays may be the turn-up.
        dealt, lead = entries[deal].time or -inf, best.hands[-1].lead
        gone = (seen for seen in proposal.idle if not (lead and seen.track in lead.lying))
        spent = [*proposal.spent, *(seen for seen in gone if seen.time < dealt)]
        return proposal._replace(final=entries[deal - 1].id, spent=spent)
    return proposal


def _is_under_way(readings: Sequence[Reading]) -> bool:
    """Whether it is beyond doubt where the last hand began; or too late to doubt it."""
    starts = [(len(one.hands), one.hand and one.hand.lead) for _, one in readings]
    agreed = sum(
        one.chance for one, start in zip(readings, starts, strict=True) if start == starts[0]
    )
    hand = readings[0].hypothesis.hands[-1]
    return len(hand.tricks) > (1 if agreed > 1 - questions.MARKED else hand.size - 2)


def _reopened(final: Sequence[Entry]) -> list[Entry]:
    """No later card will answer a question about a final entry, so it is put.

    But while no card of a hand is final, a better account of it may yet be found.
    """
    played, entries = any(isinstance(entry.event, Play) for entry in final), list[Entry]()
    for entry in final:
        question = entry.question
        if question == Question(Topic.UNCLEAR) and entry.source is Source.TABLE and not played:
            question = None
        entries.append(replace(entry, question=question and replace(question, held=question.moot)))
    return entries


def _amended(game: Game, entries: list[Entry], partial: PartialHand) -> list[Entry]:
    """A card that is played now may be what was guessed earlier, or the turn-up."""
    played = {move.card for move in partial.moves if move.card and not move.final}
    entries = gaps.making_way(game, entries, played)
    hand, dealt, right = folded(game, entries)[-1].hand, game.apply(entries[0].event), partial.right
    if right and hand and hand.decided and not hand.turn_up_taken and dealt.allows(right):
        asked, name = Question(Topic.TURN_UP_TAKEN), name_of(dealt.number, right)
        entries.insert(1, Entry(right, None, None, asked, Source.CAMERA, name))
    return entries
