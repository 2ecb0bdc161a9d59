"""A whole evening, for the history page and for export."""

import csv
import io

from referee.debts import who_pays_whom
from referee.evening import Evening
from referee.events import Deal
from referee.game import Game, by_hand, moved
from referee.record import write_record
from webui.view import Json, entry_json, violations_json

_FORMULA_STARTS = tuple("=+-@\t\r＝＋－＠")


def history_json(evening: Evening) -> Json:
    deals = [place for place, entry in enumerate(evening.entries) if isinstance(entry.event, Deal)]
    hands = []
    for start, stop in zip(deals, [*deals[1:], len(evening.entries)], strict=False):
        game, doubtful = evening.games[stop], any(start <= place < stop for place in evening.asking)
        assert game.hand is not None
        hands.append(
            {
                "number": game.number,
                "entries": [entry_json(evening, place) for place in range(start, stop)],
                "dealt_to": game.hand.dealt_to,
                "winners": game.hand.winners,
                "doubtful": doubtful,
                "violations": violations_json(evening, evening.hand_span(start)),
                "ledger": [
                    movement._asdict() for movement in (game.paid_in if doubtful else game.ledger)
                ],
            }
        )
    settled = (
        evening.games[: evening.hand_span(evening.asking[0]).start + 1]
        if evening.asking
        else evening.games
    )
    return {
        "hands": hands,
        "chips": [game.chips for game in by_hand(settled)],
        "debts": None
        if evening.asking
        else [transfer._asdict() for transfer in who_pays_whom(evening.game)],
    }


def as_record(evening: Evening) -> str:
    return write_record(evening.games[0], (entry.event for entry in evening.entries))


def as_csv(games: list[Game]) -> str:
    """The ledger. It starts with a BOM, without which Excel garbles accents."""
    text = io.StringIO()
    sheet = csv.writer(text)
    sheet.writerow(("hand", "player", "reason", "chips", "balance", "pot"))
    for game in by_hand(games):
        purses, pot = game.banked, game.carried
        for movement in game.ledger:
            purses, pot = moved(purses, [movement]), pot + movement.to_pot
            name = "'" * movement.player.startswith(_FORMULA_STARTS) + movement.player
            sheet.writerow(
                (game.number, name, movement.reason, movement.chips, purses[movement.player], pot)
            )
    return "\ufeff" + text.getvalue()
