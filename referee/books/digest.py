"""What the standings need of an evening, so that it is folded once and not at every look."""

from enum import StrEnum
from typing import Any, NamedTuple

from referee.debts import winnings
from referee.doubt import Standing
from referee.events import Leave
from referee.game import Game
from referee.hand import Ruling

VERSION = 2  # a stored digest of any other is made again
BIGGEST_FALLS = 3


class Figure(StrEnum):
    DEALT = "dealt"
    PLAYED = "played"
    MADE = "made"  # a share of the pot
    FALLS = "falls"  # for any cause
    RENUNCIOS = "renuncios"  # hands with one that was not waived


class Digest(NamedTuple):
    """Plain values, since it is stored as JSON. Nothing that is in question counts."""

    hands: int
    waits: bool  # for an answer, before some pot is paid
    winnings: dict[str, int]  # of everybody who has sat at the table
    paid: list[tuple[str, str, int]]  # the record's `paid` lines
    departures: dict[str, dict[str, int]]  # everybody's winnings as each leaver left, in that order
    figures: dict[str, dict[str, list[int]]]  # by player and figure, the hands that count
    results: dict[str, list[int]]  # what each of the hands `PLAYED` won or cost
    pot: dict[str, Any] | None  # the biggest
    falls: list[dict[str, Any]]  # likewise
    table: dict[str, Any]  # as it was left, for the next evening to start from


NO_PLAY = Digest(0, False, {}, [], {}, {}, {}, None, [], {"players": []})


def digest(standing: Standing) -> Digest:
    first, last = standing.hands[0], standing.hands[-1]
    paid = [game for game in standing.hands if standing.paid(game)]
    won = dict.fromkeys(last.banked, 0) | winnings(paid[-1])
    figures = {player: {str(figure): list[int]() for figure in Figure} for player in won}
    results: dict[str, list[int]] = {player: [] for player in won}
    for game in paid:
        for figure, players in _counted(game).items():
            for player in players:
                figures[player][figure].append(game.number)
        for player, chips in _results(game).items():
            results[player].append(chips)
    falls: list[dict[str, Any]] = [
        {"hand": game.number, "player": fall.player, "chips": -fall.chips, "reason": fall.reason}
        for game in paid
        for fall in game.settlement.falls
    ]
    return Digest(
        hands=last.number,
        waits=paid[-1] is not last,
        winnings=won,
        paid=[
            (one.payer, one.payee, one.chips) for game in standing.hands for one in game.payments
        ],
        departures=_departures(paid),
        figures=figures,
        results=results,
        pot=_biggest_pot(paid),
        falls=sorted(falls, key=lambda fall: fall["chips"], reverse=True)[:BIGGEST_FALLS],
        table={
            "players": list(last.seats),
            "rules": last.rules.options(),
            "stake": last.stake,
            "chips": first.banked[first.seats[0]],
        },
    )


def _departures(games: list[Game]) -> dict[str, dict[str, int]]:
    """Of those who have not come back."""
    first = games[0]  # the table just before the first deal
    found = {player: winnings(first) for player in first.banked if player not in first.seats}
    for game in games:
        if not (game.unclosed and any(isinstance(event, Leave) for event in game.since)):
            continue
        then = Game(*game.unclosed)
        for event in game.since:
            then = then.apply(event)
            if isinstance(event, Leave):
                found.pop(event.player, None)
                found[event.player] = winnings(then)
    return {player: won for player, won in found.items() if player not in games[-1].seats}


def _counted(game: Game) -> dict[Figure, list[str]]:
    if not (hand := game.hand) or not hand.over or hand.void:
        return {}
    guilty = {found.player for found in hand.violations if hand.ruling(found) is not Ruling.WAIVED}
    settlement = game.settlement
    return {
        Figure.DEALT: list(hand.dealt_to),
        Figure.PLAYED: list(hand.players),
        Figure.MADE: [share.player for share in settlement.shares],
        Figure.FALLS: list(settlement.fallen),
        Figure.RENUNCIOS: list(guilty),
    }


def _results(game: Game) -> dict[str, int]:
    lines = [line for part in game.settlement for line in part]
    return {
        player: sum(line.chips for line in lines if line.player == player)
        for player in (game.hand.players if game.hand and game.hand.pays else ())
    }


def _biggest_pot(games: list[Game]) -> dict[str, Any] | None:
    won = [game for game in games if game.settlement.shares]
    if not won:
        return None
    game = max(won, key=lambda one: one.played_for)
    winners = [share.player for share in game.settlement.shares]
    return {"hand": game.number, "chips": game.played_for, "winners": winners}
