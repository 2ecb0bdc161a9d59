"""A learned deck: pictures of its own cards, which readings are then matched against."""

import os
import zipfile
from pathlib import Path
from urllib.parse import quote, unquote

import cv2
import numpy as np

from models.weights import CROP_SIZE, Array, Image
from referee.cards import SHOP_DECK, Card
from referee.names import name_key
from vision.locator import shrunk
from vision.pictures import Unreadable
from vision.reader import Reader

FORMAT_VERSION = 1
MAX_NAME_LENGTH = 40
MOST_CORRECTIONS = 200
# Logits for each unit of likeness above UNFAMILIAR: see the model card.
TRUST, UNFAMILIAR = 50.0, 0.5
SAME = 0.88  # only a closer likeness than this speaks against cards that have no example
_SMALLER = (1, 0.45)  # each example is also matched as it would look from farther away


class Deck:
    """Pictures are stored, not the network's numbers, so a deck outlives the weights."""

    def __init__(self, name: str, reader: Reader) -> None:
        if not 1 <= len(name.strip()) <= MAX_NAME_LENGTH or not name.isprintable():
            raise Unreadable(f"a deck's name has from 1 to {MAX_NAME_LENGTH} printable characters")
        self.name, self._reader = name_key(name), reader
        self._examples: dict[str, tuple[Card, Image, Array]] = {}

    @property
    def cards(self) -> set[Card]:
        return {card for card, _, _ in self._examples.values()}

    def add(self, key: str, card: Card, crop: Image) -> None:
        """An example under the same key is replaced."""
        if card not in SHOP_DECK:
            return
        crop, likenesses = shrunk(crop, CROP_SIZE), []
        for scale in _SMALLER:
            view = cv2.resize(
                cv2.resize(crop, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA), CROP_SIZE
            )
            likenesses.append(self._reader.likeness([view, cv2.rotate(view, cv2.ROTATE_180)]))
        examples = self._examples | {key: (card, crop, np.array(likenesses))}
        corrections = [name for name in examples if name.endswith(".jpg")]
        self._examples = {
            k: v for k, v in examples.items() if k not in corrections[:-MOST_CORRECTIONS]
        }

    def forget(self, key: str) -> None:
        self._examples = {name: example for name, example in self._examples.items() if name != key}

    def nearest(self, likeness: Array) -> Array:
        """For each card of a shop deck, how like its closest example this is."""
        nearest: dict[Card, float] = {}
        for card, _, known in self._examples.values():
            nearest[card] = max(nearest.get(card, 0), float((known @ likeness).max()))
        untaught = min(SAME, max(nearest.values(), default=0))
        return np.array([nearest.get(card, untaught) for card in SHOP_DECK])

    def __call__(self, likeness: Array) -> Array:
        return TRUST * np.maximum(0, self.nearest(likeness) - UNFAMILIAR)

    def save(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        path, examples = _path(folder, self.name), self._examples
        draft = path.with_suffix(".part")
        with draft.open("wb") as file:
            np.savez(
                file,
                version=FORMAT_VERSION,
                keys=list(examples),
                cards=[str(card) for card, _, _ in examples.values()],
                crops=[crop for _, crop, _ in examples.values()],
            )
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)

    @staticmethod
    def load(folder: Path, name: str, reader: Reader) -> "Deck":
        deck = Deck(name, reader)
        if deck.name not in deck_names(folder):
            known = ", ".join(deck_names(folder)) or "none yet; see 'julepe learn'"
            raise Unreadable(f"no deck is called {name!r} (learned decks: {known})")
        try:
            with np.load(_path(folder, deck.name)) as stored:
                if stored["version"] > FORMAT_VERSION:
                    raise Unreadable(f"the deck {name!r} is from a newer Julepe: upgrade to use it")
                for key, card, crop in zip(
                    stored["keys"], stored["cards"], stored["crops"], strict=True
                ):
                    deck.add(str(key), Card.parse(str(card)), crop)
        except (OSError, ValueError, KeyError, EOFError, zipfile.BadZipFile) as error:
            raise Unreadable(f"the deck {name!r} is damaged ({error}): learn it again") from None
        return deck


def deck_names(folder: Path) -> list[str]:
    return sorted(unquote(path.stem.removeprefix("deck-")) for path in folder.glob("deck-*.npz"))


def _path(folder: Path, name: str) -> Path:
    escaped = "".join(letter if letter.isalnum() else quote(letter, safe="") for letter in name)
    return folder / f"deck-{escaped}.npz"
