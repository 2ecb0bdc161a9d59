"""An evening's history: whole, or as much of it as a screen shows."""

from collections.abc import Collection
from math import ceil

from referee.doubt import Standing
from referee.evening import Evening
from referee.game import Game
from referee.hand import Ruling
from referee.pot import Reason, moved
from webui.view import Json, entry_json, gone_json, violations_json

CHART_POINTS = 60  # at most, however long the evening


def history_json(
    evening: Evening, standing: Standing, last: int | None, opened: Collection[int]
) -> Json:
    """A line for each of the `last` hands, with the details of the `opened`; or else all of all."""
    games = standing.hands[1 if last is None else max(1, len(standing.hands) - last) :]
    paid = [game for game in standing.hands if standing.paid(game)]
    step = ceil(len(paid) / CHART_POINTS)
    return {
        "count": evening.game.number,
        "before": _before_json(evening, standing),
        "hands": [
            _line_json(standing, game)
            | (_hand_json(evening, standing, game) if last is None or game.number in opened else {})
            for game in games
        ],
        "chart": [
            {"hand": game.number, "chips": _chips(game)}
            for game in paid
            if game.number % step == 0 or game is paid[-1] or _leavers(game)
        ],
    }


def _before_json(evening: Evening, standing: Standing) -> Json:
    first = next(iter(evening.deals), len(evening.entries))
    return {
        "entries": [entry_json(evening, place) for place in range(first)],
        "ledger": _ledger_json(standing, standing.hands[0]),
    }


def _line_json(standing: Standing, game: Game) -> Json:
    hand = game.hand
    assert hand is not None
    return {
        "number": game.number,
        "dealer": hand.dealer,
        "turn_up": hand.turn_up and str(hand.turn_up),
        "over": hand.over,
        "redeal": hand.redeal,
        "paid": standing.paid(game),
        "result": [line._asdict() for part in standing.settlement(game) for line in part],
        "waived": any(hand.ruling(found) is Ruling.WAIVED for found in standing.violations(game)),
    }


def _hand_json(evening: Evening, standing: Standing, game: Game) -> Json:
    """With the lines that follow it, up to the next deal."""
    assert game.hand is not None
    span, later = evening.span_of(game.number), evening.deals[game.number : game.number + 1]
    stop = later[0] if later else len(evening.entries)
    return {
        "entries": [entry_json(evening, place) for place in range(span.start, stop)],
        "gone": gone_json(evening, span),
        "dealt_to": game.hand.dealt_to,
        "winners": game.hand.winners,
        "doubtful": game.number in standing.doubtful,
        "violations": violations_json(evening, standing, span),
        "ledger": _ledger_json(standing, game),
    }


def _leavers(game: Game) -> set[str]:
    return {line.player for line in game.afterwards if line.reason is Reason.LEFT} - {*game.seats}


def _chips(game: Game) -> dict[str, int]:
    """Whoever left after this hand has what they left with."""
    leavers = _leavers(game)
    kept = (m for m in game.ledger if not (m.reason is Reason.LEFT and m.player in leavers))
    purses = moved(game.banked, kept)
    return {player: purses[player] for player in purses if player in (*game.seats, *leavers)}


def _ledger_json(standing: Standing, game: Game) -> list[Json]:
    return [
        line._asdict() | ({"payee": paid.payee, "worth": paid.chips} if paid else {})
        for line, paid in standing.lines(game)
    ]
