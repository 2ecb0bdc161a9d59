"""Stills on disk, in files of a few seconds each. The oldest go first."""

import json
import re
import shutil
import struct
import threading
from collections.abc import Iterator
from contextlib import suppress
from math import inf
from pathlib import Path
from typing import NamedTuple

MOST_BYTES, MOST_WHILE_RECORDING = 2**30, 8 * 2**30
SPARE = 500 * 2**20  # left free on the disk, for the journal
STRETCH = 5.0  # seconds in one file
_HEAD = struct.Struct("<dII")  # a still's time, and the lengths of its two parts
_NAME = re.compile(r"(\d+)-(\d+)(-whole)?\.reel")


class Shown(NamedTuple):
    """A card of the record, as the camera saw it in one still."""

    reading: str
    confidence: float
    corners: list[list[float]]  # in the still's pixels


class Still(NamedTuple):
    time: float
    picture: bytes  # JPEG
    cards: dict[str, Shown]  # by their entries' ids
    seats: dict[str, list[float]]  # across and down the picture, from 0 to 1


class _File(NamedTuple):
    start: float
    evening: int
    whole: bool  # it is of an evening that was recorded from end to end
    path: Path


class Reel:
    """One thread adds to it, and any may read."""

    def __init__(
        self, folder: Path, most: tuple[int, int] = (MOST_BYTES, MOST_WHILE_RECORDING)
    ) -> None:
        self._folder, self._most, self._lock = folder, most, threading.Lock()
        self._sizes: dict[_File, int] = {}
        self._open: _File | None = None
        self.rescan()

    def rescan(self) -> None:
        sizes = {}
        for path in self._folder.glob("*.reel"):
            if name := _NAME.fullmatch(path.name):
                with suppress(OSError):
                    file = _File(int(name[2]) / 1000, int(name[1]), bool(name[3]), path)
                    sizes[file] = path.stat().st_size
        with self._lock:
            self._sizes = sizes

    @property
    def latest(self) -> float:
        """No still is later."""
        with self._lock:
            return max((file.start + STRETCH for file in self._sizes), default=0)

    def add(self, still: Still, evening: int, whole: bool = False) -> None:
        """Raises `OSError` if there is no room for it."""
        file, self._open = self._open, None  # after a failed write, the file takes no more
        same = file and (file.evening, file.whole) == (evening, whole)
        if not (file and same and 0 <= still.time - file.start < STRETCH):
            self._make_room()
            start = int(1000 * still.time)
            path = self._folder / f"{evening}-{start}{'-whole' * whole}.reel"
            file = _File(start / 1000, evening, whole, path)
        facts = json.dumps([still.cards, still.seats]).encode()
        data = _HEAD.pack(still.time, len(facts), len(still.picture)) + facts + still.picture
        with self._lock:
            self._sizes[file] = self._sizes.get(file, 0) + len(data)
        with open(file.path, "ab") as stream:
            stream.write(data)
        self._open = file

    def stills(self, evening: int, start: float = -inf, end: float = inf) -> Iterator[Still]:
        with self._lock:
            files = [file for file in self._sizes if file.evening == evening]
        for file in sorted(file for file in files if start - STRETCH < file.start <= end):
            yield from (still for still in _read(file.path) if start <= still.time <= end)

    def _make_room(self) -> None:
        self._folder.mkdir(exist_ok=True)
        lacking = SPARE - shutil.disk_usage(self._folder).free
        for whole, most in zip((False, True), self._most, strict=True):
            with self._lock:
                sizes = {file: size for file, size in self._sizes.items() if file.whole == whole}
            over = sum(sizes.values()) - most
            for file, size in sorted(sizes.items()):
                if over <= 0 and lacking <= 0:
                    break
                with suppress(PermissionError):  # Windows keeps a file that is being read
                    file.path.unlink(missing_ok=True)
                    with self._lock:
                        self._sizes.pop(file, None)
                    over, lacking = over - size, lacking - size
        if lacking > 0:
            raise OSError("the disk is nearly full")


def _read(path: Path) -> Iterator[Still]:
    """As far as it is whole: it may be being written, or have been cut short or removed."""
    with suppress(OSError, ValueError, TypeError, AttributeError, struct.error):
        data, at = path.read_bytes(), 0
        while True:
            time, told, drawn = _HEAD.unpack_from(data, at)
            start, at = at + _HEAD.size, at + _HEAD.size + told + drawn
            if at > len(data):
                return
            cards, seats = json.loads(data[start : start + told])
            shown = {name: Shown(*card) for name, card in cards.items()}
            yield Still(time, data[start + told : at], shown, seats)
