"""The table as the page shows it. Its cost does not grow with the evening."""

from typing import Any

from referee.corrections import unseen
from referee.evening import Evening
from referee.events import Concede, Cut, Deal, Force, Play, Postre
from referee.game import Game, moved
from referee.hand import Hand, Mishap
from referee.notation import words_of
from referee.pot import fall_cost
from referee.verdict import finding_json

Json = dict[str, Any]


def entry_json(evening: Evening, place: int) -> Json:
    entry, before = evening.entries[place], evening.games[place].hand
    shown: Json = {"place": place, "words": words_of(entry.event), "photo": entry.photo}
    if isinstance(entry.event, Play) and before:
        shown |= {
            "trick": len(before.winners) + 1,
            "counts": evening.counts(place),
            "among": before.players,
        }
    if question := entry.question:
        shown["question"] = {
            "about": question.about,
            "cards": [str(card) for card in question.cards],
            "players": question.players,
            "hand": evening.games[place + 1].number,
        }
    return shown


def violations_json(evening: Evening, span: range) -> list[Json]:
    """None while any card of the hand is in doubt."""
    game = evening.games[span.stop]
    hand = game.hand
    if hand is None or not hand.violations or any(place in span for place in evening.asking):
        return []
    places = {
        e.card: n
        for n in span
        if isinstance(e := evening.entries[n].event, Play) and evening.counts(n)
    }
    return [
        finding_json(violation)
        | {
            "hand": span.start,
            "cost": fall_cost(hand, game.played_for),
            "ruling": "waived"
            if violation.player in hand.waived
            else "upheld"
            if violation.player in hand.upheld
            else None,
            "cards": [
                entry_json(evening, places[card])
                for card in (violation.card, violation.proof)
                if card in places
            ],
        }
        for violation in hand.violations
    ]


def shown_chips(evening: Evening) -> tuple[dict[str, int], int]:
    """Chips and pot, stopping short of the first hand that has a question open."""
    if not evening.asking:
        return evening.game.chips, evening.game.pot
    game = evening.games[evening.hand_span(evening.asking[0]).stop]
    purses = moved(game.banked, game.paid_in)
    return {
        player: purses.get(player, chips) for player, chips in evening.game.chips.items()
    }, game.played_for


def table_json(evening: Evening) -> Json:
    game, span = evening.game, evening.hand_span()
    chips, pot = shown_chips(evening)
    # A hand's last card can prove a breach, which the next deal must not sweep off the screens.
    earlier = (
        evening.hand_span(span.start - 1)
        if span.start and game.hand and not game.hand.plays
        else range(0)
    )
    unruled = [v for v in violations_json(evening, earlier) if not v["ruling"]] if earlier else []
    return {
        "revision": evening.revision,
        "can_undo": evening.can_undo,
        "rules": game.rules.options(),
        "stake": game.stake,
        "starting_chips": evening.games[0].banked[evening.games[0].seats[0]],
        "seats": [
            {"name": player, "chips": chips[player], "away": player in game.away}
            for player in game.seats
        ],
        "pot": pot,
        "between_hands": game.between_hands,
        "next_dealer": game.next_dealer,
        "cuts": []
        if game.hand
        else [
            entry_json(evening, n)
            for n, e in enumerate(evening.entries)
            if isinstance(e.event, Cut)
        ],
        "hand": _hand_json(evening, game, game.hand, span) if game.hand else None,
        "violations": unruled + (violations_json(evening, span) if span else []),
        "questions": [entry_json(evening, place) for place in evening.asking[:5]],
    }


def _hand_json(evening: Evening, game: Game, hand: Hand, span: range) -> Json:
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
        "dealer": hand.dealer,
        "turn_up": str(hand.turn_up),
        "kind": "blind"
        if hand.blind
        else "postre"
        if hand.postre
        else "force"
        if hand.forced
        else None,
        "dealt_to": hand.dealt_to,
        "decided": hand.decided,
        "redeal": hand.redeal,
        "players": {
            player: {"tricks": won, "need": hand.need(player)}
            for player, won in hand.tricks.items()
        },
        "turn": hand.turn,
        "duties": [demand.duty for demand in demands if demand.cards],
        "led": hand.trick[0].card.suit if hand.trick else None,
        "trick": [entry_json(evening, place) for place in on_table],
        "trick_number": min(hand.size, len(hand.winners) + 1),
        "size": hand.size,
        "winning": hand.best.player if hand.best else hand.winners[-1] if hand.winners else None,
        "fall_cost": fall_cost(hand, game.played_for),
        "unseen": [str(card) for card in unseen(evening)],
        "notice": finding_json(notice) | {"entry": entry_json(evening, span.stop - 1)}
        if notice and fresh
        else None,
        "remarks": [] if evening.asking else [finding_json(remark) for remark in hand.remarks],
        "result": [] if evening.asking else [m._asdict() for part in game.settlement for m in part],
        "offers": {
            "blind": len(span) == 1 and not game.closed,
            "postre": game.allows(Postre()),
            "force": game.allows(Force()),
            "widow": game.widow_order,
            "widow_price": game.widow_price,
            "concede": [player for player in hand.players if game.allows(Concede(player))],
        },
    }
