"""The backup file: a zip of the journal and of the folders beside it."""

import json
import re
import shutil
import zipfile
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from zipstream import ZipStream

from julepe.backups.damage import damaged_parts
from julepe.storage.leftovers import FOLDERS
from julepe.storage.writer import current_table
from julepe.storage.zips import DAMAGE, Members, members
from referee.journal import Journal, JournalError
from referee.refusal import Refusal
from referee.release import version

FORMAT_VERSION = 1
JOURNAL, _ABOUT = "journal.sqlite", "julepe-backup.json"
PARTS = {"all": (*FOLDERS,), "no-film": ("decks", "photos"), "journal": ()}
# These belong to one laptop, or to one position of its camera.
LAPTOPS_OWN = "keys", "webcam"
_CAMERAS_OWN = "seats", "area", "recording"
_MEMBER = re.compile(
    r"decks/deck-[^/\\:\0]+\.npz|photos/card-[0-9-]+\.jpg|replays/[0-9]+-[0-9]+(-whole)?\.reel"
)
_CHUNK, _MOST_ABOUT = 2**20, 8 * 2**20
SPARE = 50 * 2**20  # left free on the disk


def packed(copy: Path, data: Path, parts: str) -> Iterator[bytes]:
    """The file, piece by piece. `copy` is of the journal, and loses its pairing keys."""
    with closing(Journal(copy)) as journal:
        journal.forget(*LAPTOPS_OWN, *_CAMERAS_OWN, "leftovers")
        damaged = damaged_parts(journal, data) if PARTS[parts] else []
    archive, written = ZipStream(), [JOURNAL]
    archive.add_path(copy, JOURNAL, compress_type=zipfile.ZIP_DEFLATED)
    for folder in PARTS[parts]:
        for path in (data / folder).glob(FOLDERS[folder]):
            if _MEMBER.fullmatch(name := f"{folder}/{path.name}"):
                with suppress(FileNotFoundError):  # the oldest film goes as play goes on
                    archive.add(path.read_bytes(), name)
                    written.append(name)
                yield from archive.all_files()
    about = {"format": FORMAT_VERSION, "julepe": version(), "files": written, "damaged": damaged}
    archive.add(json.dumps(about), _ABOUT, compress_type=zipfile.ZIP_DEFLATED)
    yield from archive.finalize()


def unpack(path: Path, folder: Path, opening_all: bool = True) -> str | None:
    """Into an empty folder. Gives the version of Julepe that made it, if it says.

    It refuses a backup that is not whole, or that could not be played on.
    What was damaged already when it was made does not count, or nothing of it could be had back.
    """
    try:
        with members(path, _ABOUT) as archive:
            about = _extract(archive, folder)
            excused = list(about.get("damaged", ()))
    except Refusal:
        raise
    except DAMAGE as error:
        raise Refusal(
            "this backup is damaged or cut short, or is no backup ({cause}); nothing was changed",
            code="damaged_backup",
            cause=str(error)[:200],
        ) from None
    try:
        with closing(Journal(folder / JOURNAL)) as journal:
            journal.evenings()
            current_table(journal)
            damaged = damaged_parts(journal, folder) if opening_all else []
    except JournalError as error:
        raise (
            _newer()
            if error.refusal.code == "newer_journal"
            else Refusal(
                "the evenings in this backup are damaged; nothing was changed",
                code="damaged_backup_journal",
            )
        ) from None
    if spoiled := [part for part in damaged if part not in excused]:
        raise Refusal(
            "a part of this backup is damaged ({parts}); nothing was changed",
            code="damaged_backup_part",
            parts=", ".join(spoiled[:5]),
        )
    return str(about["julepe"])[:40] if "julepe" in about else None


def _extract(archive: Members, folder: Path) -> dict[str, Any]:
    """Gives what it says of itself."""
    if not archive.sizes:
        raise Refusal(
            "this is not a backup that Julepe made, or it is cut short", code="not_a_backup"
        )
    with archive.open(_ABOUT) as source:
        about = json.loads(source.read(_MOST_ABOUT))
    if about["format"] > FORMAT_VERSION:
        raise _newer()
    sizes = {name: archive.sizes[name] for name in (JOURNAL, *about["files"])}
    if odd := [name for name in sizes if name != JOURNAL and not _MEMBER.fullmatch(name)]:
        raise ValueError(odd[0])
    if not sizes[JOURNAL]:  # which would open as a journal with no evenings
        raise ValueError(JOURNAL)
    if (size := sum(sizes.values())) > shutil.disk_usage(folder).free - SPARE:
        raise Refusal(
            "this backup needs {size} MB, and the disk has less free",
            code="large_backup",
            size=size >> 20,
        )
    for name in sizes:
        (folder / name).parent.mkdir(exist_ok=True)
        with archive.open(name) as source, (folder / name).open("wb") as target:
            shutil.copyfileobj(source, target, _CHUNK)
    return dict(about)


def _newer() -> Refusal:
    return Refusal("this backup is from a newer Julepe: upgrade to restore it", code="newer_backup")
