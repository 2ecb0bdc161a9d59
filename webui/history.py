"""A whole evening, for the history page."""

from itertools import pairwise

from referee.doubt import Standing
from referee.evening import Evening
from referee.game import Game
from webui.view import Json, entry_json, violations_json


def history_json(evening: Evening, standing: Standing) -> Json:
    hands = []
    for start, stop in pairwise([*evening.deals, len(evening.entries)]):
        game = evening.games[stop]
        assert game.hand is not None
        hands.append(
            {
                "number": game.number,
                "entries": [entry_json(evening, place) for place in range(start, stop)],
                "dealt_to": game.hand.dealt_to,
                "winners": game.hand.winners,
                "doubtful": game.number in standing.doubtful,
                "violations": violations_json(evening, standing, evening.hand_span(start)),
                "ledger": _ledger_json(standing, game),
            }
        )
    debts, first = standing.debts, next(iter(evening.deals), len(evening.entries))
    return {
        "before": {
            "entries": [entry_json(evening, place) for place in range(first)],
            "ledger": _ledger_json(standing, standing.hands[0]),
        },
        "hands": hands,
        "chips": [game.chips for game in standing.hands if standing.paid(game)],
        "debts": debts and [transfer._asdict() for transfer in debts],
    }


def _ledger_json(standing: Standing, game: Game) -> list[Json]:
    return [
        line._asdict() | ({"payee": paid.payee, "worth": paid.chips} if paid else {})
        for line, paid in standing.lines(game)
    ]
