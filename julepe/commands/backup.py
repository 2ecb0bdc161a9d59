from argparse import Namespace
from datetime import date

from julepe.backups.borrowing import borrowed
from julepe.backups.keeping import backup_of
from referee.journal import Journal
from referee.refusal import Refusal
from webui.downloads import write_whole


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
    write_whole(path, pieces)
    print(f"Backed up {count} evening{'s' * (count != 1)} to {path}.")
