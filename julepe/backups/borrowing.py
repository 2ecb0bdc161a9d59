"""The journal for a command that only reads, whether or not a table is running."""

import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from julepe.backups.archive import JOURNAL, unpack
from julepe.storage import leftovers
from julepe.storage.running import fetch, running_table
from julepe.storage.writer import Writer
from referee.journal import Journal, JournalError
from referee.refusal import Refusal


@contextmanager
def borrowed(data: Path) -> Iterator[Writer]:
    """A running table holds the journal's lock, and is asked for a copy."""
    if not (data / JOURNAL).exists():
        raise Refusal(
            "no evenings are stored in {folder}: choose another with --data",
            code="nothing_stored",
            folder=data,
        )
    with ExitStack() as stack:
        try:
            journal = Journal(data / JOURNAL)
        except JournalError as error:
            if error.refusal.code != "journal_in_use" or not (link := running_table(data)):
                raise
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            fetch(link, "/api/backup?parts=journal", folder / "copy.zip")
            unpack(folder / "copy.zip", folder, opening_all=False)
            journal = Journal(folder / JOURNAL)
        leftovers.finish(stack.enter_context(closing(journal)))
        yield stack.enter_context(closing(Writer(journal)))
