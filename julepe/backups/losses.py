"""What a restore would replace that the backup does not have."""

import filecmp
from pathlib import Path
from typing import Any

from referee.books.account import Account
from referee.journal import Journal
from vision import shelf


def shared_evenings(ours: Journal, theirs: Journal) -> set[int]:
    """The numbers that stand for the same evening in both."""
    listed = theirs.evenings()
    return {one.id for one in ours.evenings() if one in listed}


def losses(ours: Journal, theirs: Journal, data: Path, staged: Path) -> list[dict[str, Any]]:
    found, shared = list[dict[str, Any]](), shared_evenings(ours, theirs)
    for number, started, start in ours.evenings():
        evening = {"evening": number, "started": started, "players": start.seats}
        here, there = ours.stored(number), theirs.stored(number)
        if not (number in shared and here and there):
            found.append({"what": "evening"} | evening)
        elif here.changes != there.changes[: len(here.changes)]:
            found.append({"what": "play", "changes": len(here.changes)} | evening)
        elif _money_differs(ours.account(number), theirs.account(number)):
            found.append({"what": "money"} | evening)
    for name in ("renamings", "house_rules"):
        if any(one not in (theirs.setting(name) or ()) for one in ours.setting(name) or ()):
            found.append({"what": name})
    here_decks, their_decks = data / "decks", staged / "decks"
    for name in sorted({*shelf.deck_names(here_decks)} & {*shelf.deck_names(their_decks)}):
        files = (shelf.file_of(folder, name) for folder in (here_decks, their_decks))
        if not filecmp.cmp(next(files), next(files), shallow=False):
            found.append({"what": "deck", "name": shelf.title_of(here_decks, name)})
    return found


def _money_differs(ours: Account, theirs: Account) -> bool:
    priced = (ours.chip_value, ours.currency) != (theirs.chip_value, theirs.currency)
    return bool(ours.chip_value and priced) or not set(ours.payments) <= set(theirs.payments)
