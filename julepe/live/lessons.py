"""The decks of a live table: learning them, choosing one, and adding corrections to it."""

import base64
import threading
from pathlib import Path
from typing import Any

from julepe.storage.damage import set_aside
from referee.cards import DECK, SHOP_DECK, Card
from referee.names import name_key
from referee.refusal import Refusal
from vision.arrays import Image
from vision.capture.pictures import Unreadable, jpeg, open_picture
from vision.cards import shelf
from vision.cards.deck import Deck, is_a_correction
from vision.cards.recogniser import Recogniser
from vision.cards.rows import in_order
from vision.cards.spread import Spread

MOST_LESSONS = 8  # at once; the one that was left longest ago is dropped
MOST_FOUND = 200  # cards in one, before another picture


class Lessons:
    """Each device has a lesson of its own, by a name that it chooses."""

    def __init__(self, recogniser: Recogniser, data: Path) -> None:
        self._recogniser, self._folder, self._photos = recogniser, data / "decks", data / "photos"
        self._lock = threading.Lock()
        self._spreads: dict[str, Spread] = {}
        self.deck: Deck | None = None
        self._list()

    def use(self, name: str | None) -> None:
        self._adopt(Deck.load(self._folder, name, self._recogniser.read) if name else None)

    def reload(self) -> None:
        with self._lock:
            self._list()
            self._adopt(None)

    def set_aside(self, name: str) -> Refusal:
        """For a damaged deck. Gives what to tell the table."""
        file = set_aside(shelf.file_of(self._folder, name))
        self._list()
        return Refusal(
            "the deck {name!r} was damaged, and is set aside as {file}: learn it again",
            code="deck_set_aside",
            name=name,
            file=file,
        )

    def study(
        self, picture: Image, afresh: bool, lesson: str = "", ordered: bool = False
    ) -> dict[str, Any]:
        with self._lock:
            spread = None if afresh else self._spreads.get(lesson)
            if spread is None and lesson and not afresh:
                raise Refusal(
                    "the earlier photographs are no longer here: close this and begin again",
                    code="lesson_lost",
                )
            spread = spread or Spread(self._recogniser)
            if len(spread) >= MOST_FOUND:
                raise Refusal(
                    "{most} cards have been found already: save them first",
                    code="lesson_full",
                    most=len(spread),
                )
            if ordered:  # the whole deck, so nothing earlier is wanted
                spread = Spread(self._recogniser, in_order(self._recogniser, picture))
            else:
                spread.add(picture)
            self._spreads.pop(lesson, None)
            self._spreads = dict([*self._spreads.items(), (lesson, spread)][-MOST_LESSONS:])
            suggestions = spread.suggestions()
        cards = [
            {"photo": _inline(one.photo), "likely": list(map(str, one.likely)), "sure": one.sure}
            for one in suggestions
        ]
        return {"cards": cards, "missing": _missing({one.likely[0] for one in suggestions})}

    def learn(self, name: str, cards: list[Card | None], lesson: str = "") -> None:
        """`cards` names what `study` last found, in order; None leaves one out."""
        with self._lock:
            spread = self._spreads.get(lesson)
            if not spread or len(cards) != len(spread) or not any(cards):
                raise Refusal(
                    "these are not the cards of the last photograph: take it again",
                    code="other_cards",
                )
            if twice := next((card for card in cards if card and cards.count(card) > 1), None):
                raise Refusal(
                    "two pictures are named {card}, and a deck has one",
                    code="card_twice",
                    card=twice,
                )
            deck = Deck.to_learn(self._folder, name, self._recogniser.read)
            for card, suggestion in zip(cards, spread.suggestions(), strict=True):
                if card:
                    deck.learn(card, suggestion.photo)
            deck.save(self._folder)
            self._adopt(deck)
            self._list()
            if not lesson:  # one with a name is kept, since its answer may be lost on the way
                del self._spreads[lesson]

    def shown(self, name: str) -> dict[str, Any]:
        """One picture of each card: that which it was learned from, or else a correction."""
        stored = shelf.read(self._folder, name)
        keys = sorted(stored.pictures, key=is_a_correction, reverse=True)
        crops = dict(stored.pictures[key] for key in keys)
        cards = [{"card": str(c), "photo": _inline(crops[c])} for c in SHOP_DECK if c in crops]
        return {"name": stored.title, "cards": cards, "missing": _missing(set(crops))}

    def rename(self, name: str, new: str | None) -> None:
        """None deletes it."""
        with self._lock:
            if new is None:
                shelf.delete(self._folder, name)
            else:
                shelf.rename(self._folder, name, new)
            self._list()
            if self.deck and self.deck.name == name_key(name):
                self.use(new)

    def teach(self, photo: str, card: Card | None) -> None:
        """A corrected card becomes an example; None withdraws it. Only a named deck is saved."""
        with self._lock:
            deck = self._recogniser.read.familiar
            if not isinstance(deck, Deck):
                deck = self._recogniser.read.familiar = Deck("tonight", self._recogniser.read)
            try:
                deck.forget(photo)
                if card:
                    deck.add(photo, card, open_picture(self._photos / photo))
                if self.deck:
                    deck.save(self._folder)
            except (Unreadable, OSError):
                return  # the correction itself is in the journal; only the lesson is lost

    def _adopt(self, deck: Deck | None) -> None:
        self.deck = self._recogniser.read.familiar = deck

    def _list(self) -> None:
        self.titles = {n: shelf.title_of(self._folder, n) for n in shelf.deck_names(self._folder)}


def _inline(photo: Image) -> str:
    return "data:image/jpeg;base64," + base64.b64encode(jpeg(photo, 70)).decode()


def _missing(found: set[Card]) -> list[str]:
    return [str(card) for card in DECK if card not in found]
