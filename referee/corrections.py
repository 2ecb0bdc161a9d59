"""Corrections as a table asks for them, turned into the edits that keep the rest possible."""

from dataclasses import replace

from referee.cards import DECK, Card
from referee.evening import Change, Evening, Question
from referee.events import Deal, Event, Force, In, Play, Postre, Widow
from referee.refusal import Refusal


def correct(evening: Evening, place: int, events: list[Event]) -> Change:
    """Put `events` in place of one entry: the same event confirms it, and none removes it."""
    if not 0 <= place < len(evening.entries):
        raise Refusal("there is no such line in this evening")
    old, edits = evening.entries[place].event, {place: events}
    new = events[0] if events else None
    if isinstance(old, Play) and isinstance(new, Play):
        edits |= _exchanged(evening, place, old, new)
    elif isinstance(old, In) and isinstance(new, In):
        edits |= _reassigned(evening, place, events)
    elif isinstance(old, Deal) and isinstance(new, Deal):
        edits |= _dealt_otherwise(evening, place, new) | _turned_round(evening, place, old, new)
    elif isinstance(old, Force) and not events:
        hand = evening.games[evening.hand_span(place).stop].hand
        edits = {place: [In(hand.players)] if hand and hand.plays else []}
    change = evening.correcting(edits)
    # A guess that only made way is still a guess, and naming a turn-up does not say who dealt.
    asked = {edits[n][0]: evening.entries[n].question for n in edits if n != place and edits[n]}
    question = evening.entries[place].question
    if isinstance(new, Deal) and question and question.about == "card" and question.players:
        asked[new] = Question("dealer", players=question.players)
    if isinstance(old, Play) and question and question.about in ("card", "missed"):
        guess = old.card  # whoever is left with it did not necessarily play it
        asked |= {e: question for e in asked if isinstance(e, Play) and e.card == guess}
    if change.splice is None or not any(asked.values()):
        return change
    entries = (replace(e, question=asked.get(e.event, e.question)) for e in change.splice.entries)
    return evening.splicing(change.splice._replace(entries=tuple(entries)))


def unseen(evening: Evening, place: int | None = None) -> list[Card]:
    """The cards that have not appeared in a hand, weakest first."""
    hand = evening.games[evening.hand_span(place).stop].hand
    seen = {hand.turn_up, *(laid.card for laid in hand.plays)} if hand else set()
    return sorted(
        (card for card in DECK if card not in seen),
        key=lambda card: (card.rank in (1, 3), card.rank),
    )


def _exchanged(evening: Evening, place: int, old: Play, new: Play) -> dict[int, list[Event]]:
    """A card or a turn given to one play is taken from another, which gets this one's instead."""
    edits: dict[int, list[Event]] = {}
    tricks = {
        n: len(hand.winners) for n in evening.hand_span(place) if (hand := evening.games[n].hand)
    }
    for other in evening.hand_span(place):
        play = evening.entries[other].event
        if other == place or not isinstance(play, Play) or not evening.counts(other):
            continue
        if play.card == new.card and evening.counts(place):
            edits[other] = [play := replace(play, card=old.card)]
        if play.player == new.player != old.player and tricks[other] == tricks[place]:
            edits[other] = [replace(play, player=old.player)]
    return edits


def _reassigned(evening: Evening, place: int, events: list[Event]) -> dict[int, list[Event]]:
    """With as many players as before, the cards stay in their order and change owners."""
    span = evening.hand_span(place)
    before, game = evening.games[span.stop].hand, evening.games[place]
    for event in events:
        game = game.apply(event)
    edits: dict[int, list[Event]] = {
        n: [] for n in span if isinstance(evening.entries[n].event, Widow)
    }
    if before and game.hand and len(before.players) == len(game.hand.players):
        owners = dict(zip(before.players, game.hand.players, strict=True))
        for other in span:
            play = evening.entries[other].event
            if isinstance(play, Play) and owners.get(play.player, play.player) != play.player:
                edits[other] = [replace(play, player=owners[play.player])]
    return edits


def _dealt_otherwise(evening: Evening, place: int, deal: Deal) -> dict[int, list[Event]]:
    """A right to the turn-up goes when the corrected card no longer gives it."""
    game = evening.games[place].apply(deal)
    following = evening.entries[place + 1 : place + 2]
    if (
        following
        and isinstance(following[0].event, Postre | Force)
        and not game.allows(following[0].event)
    ):
        everybody = isinstance(following[0].event, Force) and game.hand
        return {place + 1: [In(everybody.dealt_to)] if everybody else []}
    return {}


def _turned_round(evening: Evening, place: int, old: Deal, new: Deal) -> dict[int, list[Event]]:
    """The camera counts seats from a dealer that it had to guess, so they all move with it."""
    question, seats = evening.entries[place].question, evening.games[place].seats
    if not (question and question.players) or new.dealer == old.dealer or new.dealer not in seats:
        return {}
    steps = seats.index(new.dealer) - seats.index(old.dealer)
    moved = {player: seats[(n + steps) % len(seats)] for n, player in enumerate(seats)}
    edits: dict[int, list[Event]] = {}
    for other in evening.hand_span(place):
        event = evening.entries[other].event
        if isinstance(event, In):
            edits[other] = [In(tuple(moved[player] for player in event.players))]
        elif isinstance(event, Play):
            edits[other] = [Play(moved[event.player], event.card)]
    return edits
