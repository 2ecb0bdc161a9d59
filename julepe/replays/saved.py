"""A saved hand or evening: one zip file with its film, the camera's readings and the record."""

import json
import re
import zipfile
from collections.abc import Callable, Iterable, Iterator, Set
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import Annotated, NamedTuple

from msgspec import Meta, convert
from zipstream import ZipStream

from julepe.following.placing import Spots
from julepe.replays.reel import Shown, Still
from julepe.storage.zips import DAMAGE, Members, members
from referee import typed
from referee.evening import Evening
from referee.exports import as_record
from referee.notation import write_event
from referee.record import MAX_RECORD_BYTES
from referee.refusal import Refusal
from referee.release import version
from vision.capture.frames import MAX_FRAME_PIXELS, Frames, fitted
from vision.capture.pictures import Unreadable, open_picture

FORMAT_VERSION = 1
MAX_UNPACKED_BYTES, MAX_MEMBER_BYTES = 16 * 2**30, MAX_RECORD_BYTES
_Spot = Annotated[list[Annotated[float, Meta(ge=0, le=1)]], Meta(min_length=2, max_length=2)]
_Version = Annotated[str, Meta(pattern=r"^[\w.+!-]{1,40}$")]
_ABOUT, _RECORD, _CAMERA = "julepe.json", "record.txt", "camera.json"
_STILL = re.compile(r"film/(\d{1,12})\.jpg")  # milliseconds


def packed(evening: Evening, hands: range, stills: Iterable[Still]) -> Iterator[bytes]:
    """The file, piece by piece. Its record runs from the evening's start to the last of `hands`."""
    rest = iter(stills)
    if (first := next(rest, None)) is None:
        raise Refusal(
            "there is no film of this: the camera was off, or newer film took its room",
            code="no_film",
        )
    return _pieces(evening, hands, first.time, chain([first], rest))


def _pieces(
    evening: Evening, hands: range, zero: float, stills: Iterable[Still]
) -> Iterator[bytes]:
    start, stop = evening.span_of(hands[0]).start, evening.span_of(hands[-1]).stop
    lines = [
        {
            "id": entry.id,
            "line": write_event(entry.event),
            "source": entry.source,
            "time": entry.time and round(entry.time - zero, 3),
            "question": entry.question and entry.question.about,
        }
        for entry in evening.entries[start:stop]
    ]
    file, seen, seats = ZipStream(), {}, Spots()
    file.add(as_record(evening, evening.standing(going_on=False), stop), _RECORD)
    for still in stills:
        if (name := f"film/{round(1000 * (still.time - zero)):09}.jpg") not in seen:
            file.add(still.picture, name)
            seen[name] = {entry: card._asdict() for entry, card in still.cards.items()}
            seats = seats or still.seats
            yield from file.all_files()
    about = {"format": FORMAT_VERSION, "julepe": version(), "first_hand": hands[0], "seats": seats}
    file.add(json.dumps(about), _ABOUT)
    camera = json.dumps({"lines": lines, "stills": seen})
    file.add(camera, _CAMERA, compress_type=zipfile.ZIP_DEFLATED)
    yield from file.finalize()


def is_saved(path: Path) -> bool:
    """By its first bytes, so that one which was cut short is known too."""
    try:
        if (path / _ABOUT).is_file():  # it has been unpacked
            return True
        with open(path, "rb") as file:
            return file.read(4) == b"PK\3\4"
    except (OSError, ValueError):
        return False


class Line(NamedTuple):
    id: str
    text: str
    source: str
    in_question: bool
    time: float | None  # in the film


class Saved:
    """Its film reads as a `Video` does."""

    damaged, rate = False, 12.0

    def __init__(self, path: Path) -> None:
        self._path = path
        with self._opened() as file:
            sizes = file.sizes.values()
            if sum(sizes) > MAX_UNPACKED_BYTES or max(sizes) > MAX_MEMBER_BYTES:
                raise Unreadable(
                    "{path} is too large: unpacked, a saved hand has {most} GB at most, and "
                    "{each} MB in one file",
                    code="large_saved_hand",
                    path=path,
                    most=MAX_UNPACKED_BYTES >> 30,
                    each=MAX_MEMBER_BYTES >> 20,
                )
            about = json.loads(self._read(file, _ABOUT))
            if about["format"] > FORMAT_VERSION:
                raise Unreadable(
                    "{path} is from a newer Julepe: upgrade to open it",
                    code="newer_saved_hand",
                    path=path,
                )
            self.made_by = convert(about.get("julepe"), _Version | None)
            self.first_hand = convert(about["first_hand"], int)
            self.seats = convert(about["seats"], dict[str, _Spot])
            self.record = typed.decode(self._read(file, _RECORD))
            found = map(_STILL.fullmatch, file.sizes)
            self._stills = sorted((int(name[1]) / 1000, name[0]) for name in found if name)
            self.seconds = self._stills[-1][0]

    def frames(self, wanted: Callable[[float], bool] = lambda _: True) -> Frames:
        with self._opened() as file:
            for time, name in self._stills:
                if wanted(time):
                    yield time, fitted(open_picture(self._read(file, name), MAX_FRAME_PIXELS))

    def lines(self) -> list[Line]:
        with self._opened() as file:
            return [
                Line(line["id"], line["line"], line["source"], bool(line["question"]), line["time"])
                for line in json.loads(self._read(file, _CAMERA))["lines"]
            ]

    def stills(self, ids: Set[str]) -> Iterator[Still]:
        """Those that show any of these entries' cards."""
        with self._opened() as file:
            seen = json.loads(self._read(file, _CAMERA))["stills"]
            for time, name in self._stills:
                if seen[name].keys() & ids:
                    cards = {entry: Shown(**card) for entry, card in seen[name].items()}
                    yield Still(time, self._read(file, name), cards, self.seats)

    def _read(self, file: Members, name: str) -> bytes:
        with file.open(name) as source:
            return source.read(MAX_MEMBER_BYTES)

    @contextmanager
    def _opened(self) -> Iterator[Members]:
        try:
            with members(self._path, _ABOUT) as file:
                yield file
        except Refusal:
            raise
        except DAMAGE:
            raise Unreadable(
                "{path} is not a hand that Julepe saved, or it is damaged",
                code="not_a_saved_hand",
                path=self._path,
            ) from None
