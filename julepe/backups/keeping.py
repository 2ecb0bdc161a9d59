"""Backing a table up, and restoring it in two steps: first what would be lost, then the deed."""

import hashlib
import json
import secrets
import shutil
import tempfile
import threading
from collections.abc import Callable, Iterator
from contextlib import closing
from datetime import datetime
from pathlib import Path
from typing import IO, Any

from julepe.backups import archive
from julepe.backups.archive import JOURNAL, LAPTOPS_OWN, PARTS
from julepe.backups.losses import losses, shared_evenings
from julepe.storage import leftovers
from julepe.storage.writer import Writer
from referee.journal import Journal, Leftovers
from referee.refusal import Refusal


def backup_of(writer: Writer, data: Path, parts: str) -> Iterator[bytes]:
    if parts not in PARTS:
        raise Refusal("the parts are one of {all}", code="backup_parts", all=", ".join(PARTS))
    folder = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
    copy = Path(folder.name) / JOURNAL
    writer.read(lambda journal: journal.copy_to(copy))  # while it can still be refused

    def sent() -> Iterator[bytes]:
        with folder:
            yield from archive.packed(copy, data, parts)

    return sent()


class Backups:
    """What the page knows as its `BackingUp`."""

    def __init__(
        self, writer: Writer, data: Path, restored: Callable[[], None] = lambda: None
    ) -> None:
        self._writer, self._data, self._restored = writer, data, restored
        self._staged, self._lock = data / leftovers.STAGED, threading.Lock()
        self._upload = self._done = ""
        self._made_by: str | None = None  # which version, of the backup that is staged
        self.discard()

    def pieces(self, parts: str) -> Iterator[bytes]:
        return backup_of(self._writer, self._data, parts)

    def stage(self, upload: IO[bytes] | Path) -> dict[str, Any]:
        """Checks a backup. Gives its `evenings`, the `losses`, and the `token` to go ahead with."""
        with self._lock:
            self.discard()
            self._staged.mkdir()
            try:
                if isinstance(upload, Path):
                    self._made_by = archive.unpack(upload, self._staged)
                else:
                    with (path := self._staged / "upload.zip").open("wb") as file:
                        shutil.copyfileobj(upload, file)
                    self._made_by = archive.unpack(path, self._staged)
                    path.unlink()
                self._upload = secrets.token_hex(8)
                return self._writer.read(self._outlook)
            except BaseException:
                self.discard()
                raise

    def restore(self, token: str) -> dict[str, Any] | None:
        """If more would be lost by now, nothing is done, and the answer is as that of `stage`."""
        news: dict[str, Any] = {}

        def job(journal: Journal) -> None:
            if (outlook := self._outlook(journal))["token"] != token:
                news.update(outlook)
                return
            if outlook["losses"]:
                self._keep_a_copy(journal)
            self._replace(journal)

        with self._lock:
            if token and token == self._done:
                return None  # the same request again
            if not self._upload or not token.startswith(self._upload):
                raise Refusal(
                    "that backup is no longer here: choose its file again", code="backup_gone"
                )
            self._writer.read(job)
            if news:
                return news
            self._done = token
            self.discard()
            self._restored()
            return None

    def discard(self) -> None:
        self._upload = ""
        self._writer.read(leftovers.finish)  # or the files of a restore that was cut off would go
        shutil.rmtree(self._staged, ignore_errors=True)

    def _outlook(self, ours: Journal) -> dict[str, Any]:
        with closing(Journal(self._staged / JOURNAL)) as theirs:
            lost, count = losses(ours, theirs, self._data, self._staged), len(theirs.revisions())
        token = self._upload + hashlib.sha256(json.dumps(lost).encode()).hexdigest()[:16]
        return {"evenings": count, "losses": lost, "token": token, "version": self._made_by}

    def _keep_a_copy(self, journal: Journal) -> None:
        (copy := self._staged / "before.sqlite").unlink(missing_ok=True)
        journal.copy_to(copy)
        draft = self._staged / "before.zip"
        with draft.open("wb") as file:
            file.writelines(archive.packed(copy, self._data, "no-film"))
        draft.replace(self._data / f"before-restore-{datetime.now():%Y-%m-%d-%H%M%S}.zip")

    def _replace(self, ours: Journal) -> None:
        with closing(Journal(self._staged / JOURNAL)) as theirs:
            for name in LAPTOPS_OWN:  # so its screens stay paired
                theirs.remember(name, ours.setting(name))
            theirs.remember("last_number", max(ours.last_number(), theirs.last_number()))
            theirs.forget(*(f"digest {number}" for number, *_ in theirs.revisions()))  # unchecked
            theirs.leave(Leftovers(self._lost_files(ours, theirs), staged=True))
            ours.replace_with(theirs)
        self._writer.reopen(ours)

    def _lost_files(self, ours: Journal, theirs: Journal) -> list[str]:
        """The film of an evening that goes would be shown as that of another with its number."""
        gone = {row[0] for row in ours.revisions()} - shared_evenings(ours, theirs)
        reels = {path.name for n in gone for path in self._data.glob(f"replays/{n}-*.reel")}
        here, there = (
            {name for number, *_ in one.revisions() for name in one.photos(number)}
            for one in (ours, theirs)
        )
        return sorted((reels | (here - there)) - {path.name for path in self._staged.glob("*/*")})
