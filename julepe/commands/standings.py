import json
import sys
from argparse import Namespace
from typing import Any

from julepe.backups.borrowing import borrowed
from referee.books.keeper import Keeper
from referee.books.standings import COUNTS, Season, as_csv, decimal, standings
from referee.refusal import Refusal

_MARKS = "carried", "unfinished", "deleted"
_HEADINGS = "Player", "Chips", "Evenings", "Won", "Dealt", "Played", "Made", "Falls", "Renuncios"


def run(options: Namespace) -> None:
    first, last = options.first, options.last
    if options.json and options.csv:
        raise Refusal("choose --json or --csv")
    if options.year is not None:
        if first or last:
            raise Refusal("choose --year, or --from and --until")
        first, last = f"{options.year:04}-01-01", f"{options.year:04}-12-31"
    season = Season.between(first, last)
    with borrowed(options.data) as writer:
        found = standings(Keeper(writer).books(), season)
    if options.json:
        print(json.dumps(found))
    elif options.csv:  # UTF-8 whatever the terminal's encoding, as its BOM says
        sys.stdout.buffer.write(as_csv(found["players"]).encode())
    else:
        _print(found)
    for kind, why in (("waiting", "counts up to an open question"), ("unreadable", "is damaged")):
        for number in found[kind]:
            print(f"julepe: evening {number} {why}", file=sys.stderr)


def _print(found: dict[str, Any]) -> None:
    if not found["players"]:
        print("No hands were played in that time.")
        return
    currencies = sorted({currency for player in found["players"] for currency in player["cents"]})
    rows = [[*_HEADINGS, *currencies]] + [
        [player["name"], *(str(player[count]) for count in COUNTS)]
        + [decimal(player["cents"].get(currency, 0), currency) for currency in currencies]
        for player in found["players"]
    ]
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    for name, *cells in rows:
        print(name.ljust(first), *map(str.rjust, cells, widths), sep="  ")
    if found["debts"]:
        print("\nStill owed:")
    for debt in found["debts"]:
        marks = [debt["started"][:10], *(mark for mark in _MARKS if debt.get(mark))]
        owed = f"{decimal(debt['cents'], debt['currency'])} {debt['currency']}"
        print(f"  {debt['payer']} pays {debt['payee']} {owed} ({', '.join(marks)})")
