import sys
import tempfile
from argparse import Namespace
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from julepe.backups.archive import JOURNAL, unpack
from julepe.backups.keeping import Backups
from julepe.storage.damage import set_aside
from julepe.storage.writer import Writer, current_table
from referee.journal import Journal, JournalError
from referee.refusal import Refusal

_LOSSES = {
    "evening": "the evening of {day} ({who})",
    "play": "play or corrections in the evening of {day} ({who})",
    "money": "payments or the chip's value in the evening of {day} ({who})",
    "renamings": "names that were changed or merged",
    "house_rules": "saved house rules",
    "deck": "the deck {name}, as it is here",
}


def run(options: Namespace) -> None:
    options.file.stat()  # before any folder is made for it
    _clear_the_way(options.data, options.file)
    with closing(Journal(options.data / JOURNAL)) as journal, closing(Writer(journal)) as writer:
        backups = Backups(writer, options.data)
        try:
            outlook = backups.stage(options.file)
            if outlook["losses"]:
                _confirm(outlook["losses"], options.yes)
            backups.restore(outlook["token"])
        finally:
            backups.discard()
    count, made_by = outlook["evenings"], outlook["version"]
    print(f"Restored {count} evening{'s' * (count != 1)} to {options.data}.")
    if made_by:
        print(f"The backup was made by Julepe {made_by}.")
    if outlook["losses"]:
        print("What was there is kept in that folder, as a backup named before-restore.")


def _clear_the_way(data: Path, backup: Path) -> None:
    """A damaged journal is set aside, once the backup is known to be whole."""
    try:
        with closing(Journal(data / JOURNAL)) as journal:
            journal.evenings()
            current_table(journal)
    except JournalError as error:
        if error.refusal.code != "damaged_journal":
            raise
        with tempfile.TemporaryDirectory(dir=data) as folder:
            unpack(backup, Path(folder))
        name = set_aside(data / JOURNAL)
        with suppress(FileNotFoundError):
            (data / f"{JOURNAL}-wal").replace(data / f"{name}-wal")
        print(f"The journal that was there is damaged, and is set aside as {name}.")


def _confirm(losses: list[dict[str, Any]], agreed: bool) -> None:
    print("This is not in the backup, and would be lost:")
    for loss in losses:
        day, who = loss.get("started", "")[:10], ", ".join(loss.get("players", ()))
        print(" ", _LOSSES[loss["what"]].format(day=day, who=who, name=loss.get("name")))
    if not agreed and sys.stdin.isatty():
        with suppress(EOFError):
            agreed = input("Restore it all the same? [y/N] ").strip().lower() in ("y", "yes")
    if not agreed:
        raise Refusal("nothing was changed; --yes restores it all the same")
