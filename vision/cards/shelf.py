"""Learned decks as they are stored, one file each. A name is the same in any letter case."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote, unquote

import numpy as np

from referee.cards import Card
from referee.names import name_key, tidy
from referee.refusal import Phrase
from vision.arrays import Image
from vision.capture.pictures import Unreadable

FORMAT_VERSION = 1
MAX_NAME_LENGTH = 40
MAX_UNPACKED_BYTES = 64 * 2**20  # five times a whole deck with all its corrections
_LONGEST_STEM = 255 - len("deck-.part")  # bytes


class Damaged(Unreadable):
    """Nothing of the deck can be saved."""


class Stored(NamedTuple):
    title: str  # its name as it was typed
    pictures: Mapping[str, tuple[Card, Image]]


def checked_title(name: str) -> str:
    if not 1 <= len(name.strip()) <= MAX_NAME_LENGTH or not name.isprintable():
        raise Unreadable(
            "a deck's name has from 1 to {most} printable characters",
            code="deck_name",
            most=MAX_NAME_LENGTH,
        )
    return tidy(name)


def deck_names(folder: Path) -> list[str]:
    """In lower case."""
    return sorted(unquote(path.stem.removeprefix("deck-")) for path in folder.glob("deck-*.npz"))


def title_of(folder: Path, name: str) -> str:
    """A deck that cannot be opened still has a name, by which it can be deleted."""
    try:
        with _opened(folder, name) as file:
            return _title(file, name)
    except Unreadable:
        return name


def read(folder: Path, name: str) -> Stored:
    with _opened(folder, name) as file:
        rows = zip(file["keys"], file["cards"], file["crops"], strict=True)
        pictures = {str(key): (Card.parse(str(card)), crop) for key, card, crop in rows}
        if any(crop.dtype != np.uint8 or crop.shape[2:] != (3,) for _, crop in pictures.values()):
            raise ValueError("those are not pictures")
        return Stored(checked_title(_title(file, name)), pictures)


def write(folder: Path, deck: Stored) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    path = _path(folder, deck.title)
    draft = path.with_suffix(".part")
    with draft.open("wb") as file:
        np.savez(
            file,
            version=FORMAT_VERSION,
            title=deck.title,
            keys=list(deck.pictures),
            cards=[str(card) for card, _ in deck.pictures.values()],
            crops=[crop for _, crop in deck.pictures.values()],
        )
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)


def rename(folder: Path, name: str, new: str) -> None:
    title, moved = checked_title(new), name_key(new) != name_key(name)
    if moved and name_key(new) in deck_names(folder):
        raise Unreadable(
            "there is already a deck called {name!r}",
            code="deck_exists",
            name=title_of(folder, new),
        )
    write(folder, read(folder, name)._replace(title=title))
    if moved:
        delete(folder, name)


def delete(folder: Path, name: str) -> None:
    file_of(folder, name).unlink()


def _title(file: Any, name: str) -> str:
    """A deck is found by its title, so that of a file which somebody has renamed is no use."""
    title = str(file.get("title", ""))
    return title if name_key(title) == name_key(name) else name_key(name)


@contextmanager
def _opened(folder: Path, name: str) -> Iterator[Any]:
    path = file_of(folder, name)
    try:
        with path.open("rb") as stored, np.load(stored) as file:
            if sum(part.file_size for part in file.zip.infolist()) > MAX_UNPACKED_BYTES:
                raise ValueError("it is too large")
            if not (newer := file["version"] > FORMAT_VERSION):
                yield file
    except Exception as error:  # NumPy, zipfile and zlib each fail in ways of their own
        raise Damaged(
            "the deck {name!r} is damaged ({error}): learn it again",
            code="damaged_deck",
            name=name,
            error=error,
        ) from None
    if newer:
        raise Unreadable(
            "the deck {name!r} is from a newer Julepe: upgrade to use it",
            code="newer_deck",
            name=name,
        )


def file_of(folder: Path, name: str) -> Path:
    if name_key(name) not in (names := deck_names(folder)):
        known = ", ".join(names) or Phrase("none yet; see 'julepe learn'")
        raise Unreadable(
            "no deck is called {name!r} (learned decks: {known})",
            code="unknown_deck",
            name=name,
            known=known,
        )
    return _path(folder, name)


def _path(folder: Path, name: str) -> Path:
    """Escaped, unless that is more than a file's name can hold."""
    key = name_key(name)
    spelled = "".join(c if c.isalnum() else quote(c, safe="") for c in key)
    if len(spelled.encode()) > _LONGEST_STEM:
        spelled = "".join(quote(c, safe="") if c.isascii() else c for c in key)
    if len(spelled.encode()) > _LONGEST_STEM:
        raise Unreadable(
            "that name is too long for a deck: choose a shorter one", code="long_deck_name"
        )
    return folder / f"deck-{spelled}.npz"
