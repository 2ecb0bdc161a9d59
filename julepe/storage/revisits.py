"""Going back to an old evening, and the way from there to tonight's."""

from datetime import datetime, timedelta
from typing import NamedTuple

from referee.journal import Journal
from referee.table import Revisit, Table

ONE_NIGHT = timedelta(hours=12)
_SETTING = "revisit"


class _Noted(NamedTuple):
    evening: int
    had_ended: bool
    tonight: int | None


def revisit(journal: Journal, table: Table) -> Revisit | None:
    if not (noted := _noted(journal)):
        return None
    here = table.evening is not None and table.number == noted.evening
    tonight = noted.tonight if noted.tonight and journal.started(noted.tonight) else None
    if not (here or tonight):
        return None
    started = journal.started(table.number) if here else None
    return Revisit(started, tonight, correcting=bool(here and tonight and noted.had_ended))


def go_to(journal: Journal, table: Table, number: int) -> None:
    """An old evening that had ended ends again as it is left, unless play in it is unfinished."""
    noted, left, account = _noted(journal), table.evening, journal.account(number)
    tonight = noted.tonight if noted else table.number if left else None
    if noted and noted.had_ended and left and left.game.between_hands and not left.asking:
        journal.keep_account(table.number, journal.account(table.number)._replace(ended=True))
    # Whoever leaves an evening with nothing in it, for one that is going on, began it by mistake.
    on_purpose = account.ended or not left or left.entries
    old = _is_stale(journal, number) or (on_purpose and not _is_the_last_begun(journal, number))
    revisiting = old and number != tonight
    journal.remember(_SETTING, _Noted(number, account.ended, tonight) if revisiting else None)
    journal.make_current(number)
    journal.keep_account(number, account._replace(ended=False))


def forget(journal: Journal) -> None:
    if _noted(journal):
        journal.remember(_SETTING, None)


def _noted(journal: Journal) -> _Noted | None:
    return _Noted(*noted) if (noted := journal.setting(_SETTING)) else None


def _is_stale(journal: Journal, number: int) -> bool:
    began = datetime.fromisoformat(journal.started(number) or "")
    return datetime.now(began.tzinfo) - began > ONE_NIGHT


def _is_the_last_begun(journal: Journal, number: int) -> bool:
    accounts = ((n, journal.account(n)) for n in sorted(journal.accounted(), reverse=True))
    return number == next((n for n, one in accounts if not (one.typed or one.deleted)), None)
