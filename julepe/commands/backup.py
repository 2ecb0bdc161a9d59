import os
from argparse import Namespace
from datetime import date

from julepe.backups.borrowing import borrowed
from julepe.backups.keeping import backup_of
from referee.journal import Journal
from referee.refusal import Refusal


def run(options: Namespace) -> None:
    path = options.file
    if path.is_dir():
        path /= f"julepe-backup-{date.today()}.zip"
    if path.exists():
        raise Refusal(f"{path} is there already: choose another name")
    if not path.parent.is_dir():
        raise Refusal(f"cannot write {path}: there is no such folder")
    with borrowed(options.data) as writer:
        count = len(writer.read(Journal.revisions))
        pieces = backup_of(writer, options.data, "no-film" if options.no_film else "all")
    draft = path.with_name(f"{path.name}.part")
    try:
        with draft.open("wb") as file:
            file.writelines(pieces)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    print(f"Backed up {count} evening{'s' * (count != 1)} to {path}.")
