"""A learned deck: pictures of its own cards, which readings are then matched against."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from referee.cards import SHOP_DECK, Card
from referee.names import name_key
from vision.arrays import Array, Image
from vision.cards import shelf
from vision.cards.locator import shrunk
from vision.cards.prints import aligned_match, flat, print_of
from vision.cards.reader import Reader
from vision.weights import CROP_SIZE

MOST_CORRECTIONS = 200
# Logits for each unit of likeness above UNFAMILIAR: see the model card.
TRUST, UNFAMILIAR = 50.0, 0.5
SAME = 0.88  # only a closer likeness than this speaks against cards that have no example
STRANGE = 3, 8  # cards that the reader misnames: between these, the examples take over
WHOLE = 36  # cards, from which hardly any is left for the reader alone
_SMALLER = (1, 0.45)  # each example is also matched as it would look from farther away
# The same for the correlation of two prints, and for being one of the deck's cards at all.
PRINT_TRUST, UNLIKE, SAME_PRINT = 50.0, 0.5, 0.85
FACE_TRUST, NOT_OURS = 50.0, 0.66
_WORTH_ALIGNING = 0.3  # correlation as the prints lie


class _Example(NamedTuple):
    card: Card
    crop: Image
    likenesses: Array
    prints: list[Array]  # either way up, and as a camera that gives a mirror image would see it
    flats: Array
    misread: bool  # by the reader, unaided


class Deck:
    """Pictures are stored, not the network's numbers, so a deck outlives the weights."""

    def __init__(self, name: str, reader: Reader) -> None:
        self.title = shelf.checked_title(name)
        self.name, self._reader = name_key(name), reader
        self._examples: dict[str, _Example] = {}

    @property
    def cards(self) -> set[Card]:
        return {example.card for example in self._examples.values()}

    @property
    def strangeness(self) -> float:
        """Corrections do not count: they are misread in any deck. Nor does part of a deck."""
        misread = sum(example.misread for example in self._examples.values())
        return float(np.interp(misread, STRANGE, (0, 1))) if len(self.cards) >= WHOLE else 0

    def add(self, key: str, card: Card, crop: Image) -> None:
        """An example under the same key is replaced."""
        if card not in SHOP_DECK:
            return
        crop, likenesses = shrunk(crop, CROP_SIZE), list[Array]()
        for scale in _SMALLER:
            view = cv2.resize(
                cv2.resize(crop, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA), CROP_SIZE
            )
            likenesses += (
                self._reader.likeness(_either_way_up(one)) for one in (view, cv2.flip(view, 1))
            )
        views = [*_either_way_up(crop), *_either_way_up(cv2.flip(crop, 1))]
        prints = [print_of(view) for view in views]
        flats = np.array([flat(print_) for print_ in prints])
        misread = not is_a_correction(key) and self._reader.name(crop) != card
        example = _Example(card, crop, np.array(likenesses), prints, flats, misread)
        examples = self._examples | {key: example}
        corrections = list(filter(is_a_correction, examples))
        self._examples = {
            k: v for k, v in examples.items() if k not in corrections[:-MOST_CORRECTIONS]
        }

    def learn(self, card: Card, crop: Image) -> None:
        """In place of the picture that the card was last learned from. Corrections stay."""
        for key, example in self._examples.items():
            if example.card == card and not is_a_correction(key):
                self.forget(key)
        self.add(str(card), card, crop)

    def forget(self, key: str) -> None:
        self._examples = {name: example for name, example in self._examples.items() if name != key}

    def nearest(self, likeness: Array) -> Array:
        """For each card of a shop deck, how like its closest example this is."""
        examples = self._examples.values()
        return _by_card(
            [(e.card, float((e.likenesses @ likeness).max())) for e in examples],
            self._untaught(SAME),
        )

    def by_likeness(self, likeness: Array) -> Array:
        return TRUST * np.maximum(0, self.nearest(likeness) - UNFAMILIAR)

    def by_print(self, crop: Image, chances: Array) -> tuple[Array, float]:
        """Aligning is slow, so it is done for the closest prints and the reader's favourites."""
        seen, examples = print_of(crop), list(self._examples.values())
        if not examples:
            return np.zeros(len(SHOP_DECK)), 0
        vector = flat(seen)
        either_way = np.array([example.flats @ vector for example in examples])
        matches = either_way.max(axis=1)
        closest = np.argsort(-matches).tolist()
        favourites = [
            next((n for n in closest if examples[n].card == SHOP_DECK[place]), closest[0])
            for place in np.argsort(-chances)[:2]
        ]
        for n in {*closest[:3], *favourites} if matches.max() > _WORTH_ALIGNING else ():
            known = examples[n].prints[int(either_way[n].argmax())]
            matches[n] = max(matches[n], aligned_match(known, seen))
        cards = _by_card(
            [(e.card, m) for e, m in zip(examples, matches, strict=True)],
            self._untaught(SAME_PRINT),
        )
        face = FACE_TRUST * max(0, matches.max() - NOT_OURS)
        return PRINT_TRUST * np.maximum(0, cards - UNLIKE), face

    def _untaught(self, same: float) -> float:
        """The reader would not know a strange deck's 8 or 9, so none is expected."""
        return 0 if self.strangeness == 1 else same

    def save(self, folder: Path) -> None:
        pictures = {key: (example.card, example.crop) for key, example in self._examples.items()}
        shelf.write(folder, shelf.Stored(self.title, pictures))

    @staticmethod
    def load(folder: Path, name: str, reader: Reader) -> "Deck":
        stored = shelf.read(folder, name)
        deck = Deck(stored.title, reader)
        for key, (card, crop) in stored.pictures.items():
            deck.add(key, card, crop)
        return deck

    @staticmethod
    def to_learn(folder: Path, name: str, reader: Reader) -> "Deck":
        """With the cards that it has been taught before, if any."""
        deck = Deck(name, reader)
        if deck.name in shelf.deck_names(folder):
            with suppress(shelf.Damaged):
                return Deck.load(folder, name, reader)
        return deck


def _either_way_up(crop: Image) -> list[Image]:
    return [crop, cv2.rotate(crop, cv2.ROTATE_180)]


def is_a_correction(key: str) -> bool:
    """Those are kept under the names of their photographs."""
    return key.endswith(".jpg")


def _by_card(scores: list[tuple[Card, float]], same: float) -> Array:
    """Each card's best score. One with no example is as likely as any, short of `same`."""
    best: dict[Card, float] = {}
    for card, score in scores:
        best[card] = max(best.get(card, 0), score)
    untaught = min(same, max(best.values(), default=0))
    return np.array([best.get(card, untaught) for card in SHOP_DECK])
