"""The table as the page shows it. Its cost does not grow with the evening."""

from typing import Any

from referee import order
from referee.doubt import Standing
from referee.entry import Source
from referee.evening import Evening
from referee.events import Concede, Cut, Deal, Force, In, Play, Postre, Take, Widow
from referee.hand import Hand, Mishap
from referee.notation import words_of
from referee.pot import advised_cap, fall_cost
from referee.splices import Undo
from referee.verdict import finding_json

Json = dict[str, Any]


def entry_json(evening: Evening, place: int) -> Json:
    entry, before = evening.entries[place], evening.games[place].hand
    shown: Json = {"words": words_of(entry.event), "photo": entry.photo}
    shown |= {"id": entry.id, "source": entry.source, "guessed": entry.guessed}
    shown["filmed"] = entry.time is not None or entry.source is Source.CAMERA
    if isinstance(entry.event, In):
        later = (other.event for other in evening.entries[place : evening.hand_span(place).stop])
        shown["widow"] = next(
            (words_of(event) for event in later if isinstance(event, Widow)), None
        )
    if isinstance(entry.event, Play) and before:
        shown |= {
            "trick": len(before.winners) + 1,
            "counts": evening.counts(place),
            "among": before.players,
            "joker": before.rules.joker,
        }
    if (question := entry.question) and place not in evening.asking:
        shown["marked"] = question.about
    elif question:
        shown["question"] = {
            "about": question.about,
            "cards": [str(card) for card in question.cards],
            "players": question.players,
            "hand": evening.games[place + 1].number,
            "gone": gone_json(evening, evening.hand_span(place)),
        }
    return shown


def gone_json(evening: Evening, span: range) -> list[str]:
    """A hand's turn-up and the cards that count, without those that are guesses."""
    known = (n for n in span if not evening.entries[n].guessed)
    events = (evening.entries[n].event for n in known if n == span.start or evening.counts(n))
    return [card for event in events for card in words_of(event)[2:]]


def in_json(evening: Evening, span: range) -> Json | None:
    """The entry that says who is in, if one does."""
    places = (place for place in span if isinstance(evening.entries[place].event, In))
    return next((entry_json(evening, place) for place in places), None)


def violations_json(evening: Evening, standing: Standing, span: range) -> list[Json]:
    game = evening.games[span.stop]
    hand = game.hand
    if hand is None or not standing.violations(game):
        return []
    places = {
        e.card: n
        for n in span
        if isinstance(e := evening.entries[n].event, Play) and evening.counts(n)
    }
    return [
        finding_json(violation)
        | {
            "number": game.number,
            "cost": fall_cost(hand, game.played_for, violation.player),
            "ruling": hand.ruling(violation),
            "cards": [
                entry_json(evening, places[card])
                for card in (violation.card, violation.proof)
                if card and card in places
            ],
        }
        for violation in hand.violations
    ]


def kind_of(hand: Hand) -> str | None:
    kinds = {"blind": hand.blind, "postre": hand.postre, "force": hand.forced, "take": hand.taken}
    return next((kind for kind, so in kinds.items() if so), None)


def _undo_json(undo: Undo) -> Json:
    removes, restores = ([words_of(event) for event in events] for events in undo[1:])
    return {"source": undo.source, "removes": removes, "restores": restores}


def table_json(evening: Evening) -> Json:
    game, span, standing = evening.game, evening.hand_span(), evening.standing()
    chips, undo = standing.chips, evening.undo
    cap = advised_cap(game.rules, game.stake, standing.pot, chips.values())
    # A hand's last card can prove a breach, which the next deal must not sweep off the screens.
    earlier = (
        evening.hand_span(span.start - 1)
        if span.start and game.hand and not game.hand.plays
        else range(0)
    )
    proven = violations_json(evening, standing, earlier) if earlier else []
    cuts = (
        [] if game.hand else [n for n, e in enumerate(evening.entries) if isinstance(e.event, Cut)]
    )
    return {
        "revision": evening.revision,
        "tapped": evening.tapped,
        "begun": bool(evening.entries),
        "undo": undo and _undo_json(undo),
        "rules": game.rules.options(),
        "rights": [words_of(right)[0] for right in order.rights(game.rules)],
        "stake": game.stake,
        "advised_cap": cap if game.between_hands and not standing.awaits_widow else None,
        "starting_chips": evening.games[0].banked[evening.games[0].seats[0]],
        "seats": [
            {"name": player, "chips": chips[player], "away": player in game.away}
            for player in game.seats
        ],
        "pot": standing.pot,
        "between_hands": game.between_hands,
        "next_dealer": game.next_dealer,
        "cuts": [entry_json(evening, place) for place in cuts],
        "cut_to": order.cut_to(game.seats, len(cuts)) if game.seeks_dealer else None,
        "hand": _hand_json(evening, standing, span, game.hand) if game.hand else None,
        "violations": [found for found in proven if not found["ruling"]]
        + violations_json(evening, standing, span),
        "questions": [entry_json(evening, place) for place in evening.asking[:5]],
    }


def _hand_json(evening: Evening, standing: Standing, span: range, hand: Hand) -> Json:
    game = evening.game
    plays = [place for place in span if evening.counts(place)]
    on_table = plays[-(len(hand.trick) or len(hand.players)) :]
    last = evening.entries[span.stop - 1].event
    notice = hand.notices[-1] if hand.notices else None
    fresh = notice and (
        isinstance(last, Deal)
        if notice.mishap is Mishap.WRONG_DEALER
        else isinstance(last, Play) and not evening.counts(span.stop - 1)
    )
    demands = hand.demands if hand.turn else ()
    return {
        "number": game.number,
        "deal": entry_json(evening, span.start),
        "in": in_json(evening, span),
        "gone": gone_json(evening, span),
        "dealer": hand.dealer,
        "turn_up": hand.turn_up and str(hand.turn_up),
        "kind": kind_of(hand),
        "dealt_to": hand.dealt_to,
        "decided": hand.decided,
        "to_answer": hand.to_answer,
        "passed": hand.passed,
        "staying": hand.staying,
        "redeal": hand.redeal,
        "players": {
            player: {"tricks": won, "need": hand.need(player)}
            for player, won in hand.tricks.items()
        },
        "turn": hand.turn,
        "duties": [demand.duty for demand in demands if demand.cards],
        "led": hand.trick[0].card.suit_when(hand.trumps) if hand.trick else None,
        "trick": [entry_json(evening, place) for place in on_table],
        "trick_number": min(hand.size, len(hand.winners) + 1),
        "size": hand.size,
        "winning": hand.best.player if hand.best else hand.winners[-1] if hand.winners else None,
        "fall_cost": fall_cost(hand, game.played_for),
        "unseen": [str(card) for card in hand.unseen],
        "playable": [
            str(card) for card in hand.rules.deck if hand.turn and not hand.seen(card, hand.turn)
        ],
        "notice": finding_json(notice) | {"entry": entry_json(evening, span.stop - 1)}
        if notice and fresh
        else None,
        "remarks": [finding_json(remark) for remark in standing.remarks(game)],
        "result": [line._asdict() for part in standing.settlement(game) for line in part],
        "offers": {
            "blind": len(span) == 1 and not game.closed,
            "postre": game.allows(Postre()),
            "force": game.allows(Force()),
            "take": game.allows(Take()),
            "widow": game.widow_order,
            "widow_price": game.widow_price,
            "concede": [player for player in hand.players if game.allows(Concede(player))],
        },
    }
