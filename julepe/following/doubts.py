"""Raising, moving and dropping questions as later cards throw light on earlier ones."""

from collections.abc import Collection
from dataclasses import replace

from julepe.following.evidence import Evidence
from julepe.following.readings import weighed
from referee.cards import Card
from referee.corrections import unseen
from referee.evening import Change, Entry, Evening, Question, Splice
from referee.events import Deal, Play
from referee.table import Table
from vision.sighting import SURE

BEYOND_DOUBT = 0.97  # confidence needed of every card that an accusation rests on


def card_of(entry: Entry) -> Card | None:
    event = entry.event
    return (
        event.card
        if isinstance(event, Play)
        else event.turn_up
        if isinstance(event, Deal)
        else None
    )


def with_card(entry: Entry, card: Card) -> Entry:
    event = entry.event
    assert isinstance(event, Play | Deal)
    return replace(
        entry,
        event=replace(event, card=card)
        if isinstance(event, Play)
        else replace(event, turn_up=card),
    )


def guessed(entry: Entry) -> bool:
    return entry.question is not None and entry.question.about in ("card", "missed")


def counted(evening: Evening) -> list[int]:
    """The places of this hand's turn-up and of the cards in its tricks."""
    span = evening.hand_span()
    return [place for place in span if place == span.start or evening.counts(place)]


def rewrite(table: Table, place: int, entry: Entry, leader: str | None = None) -> bool:
    """Change one entry, if every later card still counts and any `leader` is then on turn."""
    evening = table.evening
    before = evening.game.hand
    try:
        change = evening.splicing(Splice(place, place + 1, (entry,)))
    except ValueError:
        return False
    after = change.games[-1].hand
    if before and after and len(after.plays) == len(before.plays) and leader in (None, after.turn):
        table.commit(change)
        return True
    return False


def _alternatives(evening: Evening, entry: Entry) -> list[Card]:
    free = unseen(evening)
    assert entry.question is not None
    return [card for card in entry.question.cards if card in free] if entry.question.cards else free


def make_way(table: Table, card: Card) -> None:
    """A guess gives up its card when the real one turns up."""
    evening = table.evening
    for place in counted(evening):
        entry = evening.entries[place]
        if guessed(entry) and card_of(entry) == card:
            for other in (*_alternatives(evening, entry), *unseen(evening)):
                if rewrite(table, place, with_card(entry, other)):
                    return


def give_lead_to(table: Table, leader: str) -> bool:
    """Who leads shows who won the last trick, which may decide between readings of a guess."""
    evening = table.evening
    hand = evening.game.hand
    if not hand or hand.trick or not hand.winners:
        return False
    return any(
        rewrite(table, place, with_card(evening.entries[place], card), leader)
        for place in counted(evening)[-len(hand.players) :]
        if guessed(evening.entries[place])
        for card in _alternatives(evening, evening.entries[place])
    )


def with_second_look(
    evening: Evening, evidence: Evidence, splice: Splice, answered: Collection[int]
) -> Change:
    """The splice, with a question on each card less than certain that a new violation rests on."""
    change = evening.splicing(splice)
    before, after = evening.game.hand, [evening.games[splice.start], *change.games][-1].hand
    if not before or not after:
        return change
    new = [violation for violation in after.violations if violation not in before.violations]
    if not new:
        return change
    tricks = {violation.trick for violation in new}
    support = {laid.card for laid in after.plays if laid.trick in tricks} | {v.proof for v in new}
    start = evening.hand_span(splice.start - 1).start
    entries = [*evening.entries[start : splice.start], *splice.entries]
    for place, entry in enumerate(entries):
        laid, card = evidence.of(entry), card_of(entry)
        if (
            laid
            and (place == 0 or card in support)
            and not entry.question
            and laid.track not in answered
        ):
            likely = weighed(laid.sighting, ())
            if likely[0][0] == card and SURE <= likely[0][1] < BEYOND_DOUBT:
                entries[place] = replace(
                    entry, question=Question("card", tuple(c for c, _ in likely))
                )
    return evening.splicing(Splice(start, splice.stop, tuple(entries)))
