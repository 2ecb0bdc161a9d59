"""How the evening's entries should end, going by what the camera has seen.

Whatever the table has said is final, and so is everything before it.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from math import inf
from typing import NamedTuple

from julepe.inference import blind, joining, misfit, opening, questions, withholding
from julepe.inference.hypothesis import Hypothesis, PartialHand
from julepe.inference.observation import Observation
from julepe.inference.observations import KEPT
from julepe.inference.search import Search
from julepe.inference.seats import Seats
from julepe.inference.transcript import Transcript, name_of
from referee import gaps
from referee.doubt import Question, Topic
from referee.entry import Entry, Source, folded
from referee.evening import Evening
from referee.events import Deal, Play
from referee.game import Game, by_hand
from referee.refusal import Refusal

MOST_OPEN = 120  # cards
SECOND_LOOK = 1.0  # seconds after a card lands, by which it has been read again
A_MOMENT_MORE = 3.5  # the same for one that looked held: by then it has gone, or its trick has
OVERTAKING = 2.0  # seconds by which a card may be reported after one that landed later


class Evidence(NamedTuple):
    time: float
    observations: Sequence[Observation]
    away: Mapping[int, float]  # the tracks that have left their places, and when
    lifted: Mapping[int, float]  # those that were seen to go, and when
    dismissed: Collection[str]  # the ids of what the table has done away with
    placed: Mapping[str, float]  # the bearings of the seats
    placed_at: float  # earlier cards say nothing of the seats: the camera may have been turned
    film_over: bool  # so that no card is a secret


class Proposal(NamedTuple):
    start: int = 0
    entries: Sequence[Entry] | None = None  # for those from `start` on; None leaves them
    due: float = inf  # when the same evidence would give another
    open: Sequence[Observation] = ()  # the cards whose meaning may yet change
    idle: Sequence[Observation] = ()  # those of them that mean nothing
    spent: Sequence[Observation] = ()  # and never will
    withheld: Observation | None = None  # the first card that may be in somebody's hand
    # For the next proposal:
    final: str = ""  # the id of the last entry that the camera itself has done with
    told: Mapping[str, Play] = {}
    doubted: Mapping[tuple[str, Topic], float] = {}  # since when
    best: Hypothesis | None = None
    waits: Mapping[str, float] = {}  # before the first lead, in the last hands
    dormant: Mapping[str, Question] = {}  # see `questions.revived`
    sights: Mapping[str, Observation] = {}  # of the turn-up of the deal that the table last entered
    search: Search | None = None
    premises: object = None  # of that search


def propose(evening: Evening, evidence: Evidence, last: Proposal) -> Proposal:
    """While a card is withheld, the plain cards after it are written as if it were no play."""
    proposal = _likeliest(evening, evidence, last)
    if not proposal.withheld or proposal.entries is None:
        return proposal
    shown = {entry.id for entry in (*evening.entries[proposal.start :], *proposal.entries)}
    held = {seen.id for seen in proposal.open if seen.maybe_held} - shown
    ignored = {*evidence.dismissed, *held, proposal.withheld.id}
    other = _likeliest(evening, evidence._replace(dismissed=ignored), last)
    if other.start != proposal.start or other.entries is None:
        return proposal
    entries = withholding.meanwhile(evening.games[other.start], proposal.entries, other.entries)
    return proposal._replace(entries=entries)


def _likeliest(evening: Evening, evidence: Evidence, last: Proposal) -> Proposal:
    known = {seen.id: seen for seen in evidence.observations}
    stop, told = _final(evening, known, last)
    cards = _open_cards(evening, stop, evidence)
    hand, earlier = opening.hand_so_far(evening, stop, known), _before(evening, stop)
    search, premises = last.search, (stop, earlier, hand, told, evidence.placed)
    if search is None or premises != last.premises:
        sighted = {**last.sights, **known}
        since = {name: seen for name, seen in sighted.items() if seen.time >= evidence.placed_at}
        seats = opening.learned(Seats(evening.games[stop].seats, evidence.placed), earlier, since)
        hands = (_with_its_turn_up(hand, last.best, cards),) if hand else ()
        search = Search(evening.games[stop], [[Hypothesis(0, hands, seats)]])
    search = search.over(cards, told)
    best = search.best(evidence.away)
    scored = hand is not None and hand.turn_up.card is None and not hand.over
    if best is None or scored or len(cards) > MOST_OPEN:
        # The record stands, and the camera begins afresh.
        return Proposal(
            idle=cards, spent=cards, final=evening.entries[-1].id if evening.entries else ""
        )
    idle = [seen for seen, role in zip(cards, best.roles, strict=True) if role is None]
    waits, dormant = blind.waits(last.waits, best.hands), _dormant(last, known, cards)
    sights = last.sights
    if hand and not hand.turn_up.seen and (seen := best.seats.turn_ups.get(hand.dealer)):
        deal = evening.entries[evening.hand_span(stop - 1).start]
        sights = {deal.id: seen} if seen in idle else sights
    proposal = Proposal(
        open=cards, idle=idle, final=last.final, told=told, best=best, waits=waits, dormant=dormant,
        sights=sights, search=search, premises=premises,
    )  # fmt: skip
    try:
        return _written(proposal, evening, stop, evidence, last.doubted)
    except Refusal:  # until another card explains it
        return proposal


def _dormant(
    last: Proposal, known: Collection[str], cards: Sequence[Observation]
) -> dict[str, Question]:
    """The last doubts about the cards that are no longer open."""
    settled, dormant = set(known) - {seen.id for seen in cards}, last.dormant
    if last.best and any(seen.id in settled for seen in last.open):
        dormant = {**dormant, **questions.if_accusing(last.best)}
    return {name: question for name, question in dormant.items() if name in settled}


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


def _before(evening: Evening, stop: int) -> Sequence[Entry]:
    """As far back as observations are kept."""
    return evening.entries[max(0, stop - KEPT) : stop]


def _open_cards(evening: Evening, stop: int, evidence: Evidence) -> list[Observation]:
    """Those since the last that is final, and those of later entries, in the order of landing."""
    final = {entry.id for entry in _before(evening, stop)}
    later, cards = {entry.id for entry in evening.entries[stop:]}, list[Observation]()
    for seen in evidence.observations:
        place = len(cards)
        while place and 0 < cards[place - 1].time - seen.time < OVERTAKING:
            place -= 1
        cards.insert(place, seen)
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
    proposal: Proposal,
    evening: Evening,
    stop: int,
    evidence: Evidence,
    doubted: Mapping[tuple[str, Topic], float],
) -> Proposal:
    best, start = proposal.best, evening.hand_span(stop - 1).start
    assert best is not None
    final = misfit.withdrawn([_put(entry) for entry in evening.entries[start:stop]])
    if (hand := evening.games[stop].hand) and not hand.over:
        final = _amended(evening.games[start], final, best.hands[0], hand.decided)
    game = folded(evening.games[start], final)[-1]
    final_ids = {entry.id for entry in evening.entries[:stop]}
    transcript = Transcript(
        game, evidence.time, evidence.dismissed, evidence.lifted, proposal.waits, final_ids
    )
    transcript.write(best, proposal.idle)
    if final and (hand := next(by_hand(transcript.games)).hand):
        final = questions.revived(final, hand, proposal.dormant)
    own = evening.entries[stop:]
    said = {entry.id: entry for entry in own if entry.id in proposal.told}
    put = {(e.id, e.question.about): -inf for e in own if e.question and not e.question.held}
    asked = list(questions.queries(transcript, best, proposal.idle))
    keys = [(entry.id, entry.question.about) for entry, _ in asked if entry.question]
    doubted = {key: put.get(key, doubted.get(key, evidence.time)) for key in keys}
    suspects = {seen.id for seen in proposal.open if joining.unlike_a_card_laid(seen)}
    named = ((said.get(entry.id, entry), wait) for entry, wait in asked)
    entries, due = _ripe(named, doubted, suspects, evidence.time)
    hands = zip(best.hands, transcript.hands.values(), strict=False)
    entries = list(
        misfit.questioned(final + entries, hands, evidence.observations, evidence.dismissed)
    )
    due = min(due, transcript.due)
    proposal = proposal._replace(start=start, entries=entries, due=due, doubted=doubted)
    written, cards = {entry.id for entry in evening.entries[start:]}, evidence.observations
    if not evidence.film_over and (
        secret := withholding.withheld(evening.games[start], entries, cards, evidence.away, written)
    ):
        proposal = proposal._replace(entries=entries[: secret.start], withheld=secret.card)
        return proposal._replace(spent=[secret.card], due=-inf) if secret.refuted else proposal
    # Once a hand has had a trick, the hands before it are final.
    before = max((n for n, entry in enumerate(entries) if isinstance(entry.event, Deal)), default=0)
    if before > len(final) and best.hands[-1].tricks and due == inf:
        # What was shown after them might pass for a deal; but what stays may be the turn-up.
        dealt, lead = entries[before].time or -inf, best.hands[-1].lead
        gone = (seen for seen in proposal.idle if not (lead and seen.track in lead.lying))
        spent = [seen for seen in gone if seen.time < dealt]
        return proposal._replace(final=entries[before - 1].id, spent=spent)
    return proposal


def _put(entry: Entry) -> Entry:
    """No later card will answer a question about a final entry."""
    return replace(entry, question=entry.question and replace(entry.question, held=False))


def _ripe(
    asked: Iterable[tuple[Entry, float]],
    doubted: Mapping[tuple[str, Topic], float],
    suspects: Collection[str],
    time: float,
) -> tuple[list[Entry], float]:
    """The entries to write now, and when a question that is held back falls due."""
    entries, due = list[Entry](), inf
    for entry, wait in asked:
        if question := entry.question:
            fresh = (entry.time or 0) + (A_MOMENT_MORE if entry.id in suspects else SECOND_LOOK)
            if not wait and question.about is Topic.CARD and time < fresh:
                return entries, fresh  # unwritten, it accuses nobody
            if wait == inf or time < doubted[entry.id, question.about] + wait:
                due = min(due, max(doubted[entry.id, question.about], 0) + wait)
                if entry.asks(Topic.MISSED, Topic.UNFINISHED):  # never shown as a fact
                    break
                entry = replace(entry, question=replace(question, held=True))
        entries.append(entry)
    return entries, due


def _amended(game: Game, entries: list[Entry], partial: PartialHand, decided: bool) -> list[Entry]:
    """A card that is played now may be what was guessed earlier, or the turn-up."""
    played = {move[:2] for move in partial.moves if not move.final}
    entries = gaps.making_way(game, entries, {card for _, card in played if card})
    dealt, turn_up = game.apply(entries[0].event), partial.turn_up.card
    right = turn_up and decided and not partial.taken and partial.right_to(turn_up)
    if right and (partial.dealer, turn_up) in played and dealt.allows(right):
        asked, name = Question(Topic.TURN_UP_TAKEN), name_of(dealt, right)
        entries.insert(1, Entry(right, None, None, asked, Source.CAMERA, name))
    return entries
