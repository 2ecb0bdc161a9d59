"""Who pays whom at the end of the evening."""

from collections.abc import Mapping
from typing import NamedTuple

from referee.events import Split, Void
from referee.game import Game

_EXACT_UP_TO = 13  # players; the search doubles with each one


class Transfer(NamedTuple):
    payer: str
    payee: str
    chips: int


def winnings(game: Game) -> dict[str, int]:
    """What each player, leavers too, is up or down once the pot is divided."""
    chips = (game if game.between_hands else game.apply(Void())).apply(Split()).chips
    return {player: chips.get(player, 0) - brought for player, brought in game.brought.items()}


def who_pays_whom(game: Game) -> list[Transfer]:
    """What is left to pay, after the `paid` lines."""
    left = {player: won + game.settled.get(player, 0) for player, won in winnings(game).items()}
    return settling(left)


def settling(balances: Mapping[str, int]) -> list[Transfer]:
    """The fewest transfers that bring these to nothing, in whatever unit they are."""
    owed = {player: chips for player, chips in balances.items() if chips}
    transfers = []
    for group in _closed_groups(owed) if len(owed) <= _EXACT_UP_TO else [list(owed)]:
        while any(owed[player] for player in group):
            payer, payee = min(group, key=owed.__getitem__), max(group, key=owed.__getitem__)
            chips = min(-owed[payer], owed[payee])
            transfers.append(Transfer(payer, payee, chips))
            owed[payer] += chips
            owed[payee] -= chips
    return transfers


def _closed_groups(owed: dict[str, int]) -> list[list[str]]:
    """The most groups that can settle among themselves: each one saves a transfer."""
    players = list(owed)
    totals, groups, last = [0], [0], [0]
    for subset in range(1, 1 << len(players)):
        members = [n for n in range(len(players)) if subset >> n & 1]
        most, member = max((groups[subset ^ 1 << n], n) for n in members)
        totals.append(totals[subset ^ 1 << member] + owed[players[member]])
        groups.append(most + (totals[subset] == 0))
        last.append(member)
    found: list[list[str]] = []
    subset = len(totals) - 1
    while subset:
        if totals[subset] == 0:
            found.append([])
        found[-1].append(players[last[subset]])
        subset ^= 1 << last[subset]
    return found
