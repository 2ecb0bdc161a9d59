"""The deck in use at a live table: choosing it, learning it, and adding corrections to it."""

import base64
import threading
from pathlib import Path
from typing import Any

from referee.cards import DECK, Card
from referee.refusal import Refusal
from vision.arrays import Image
from vision.deck import Deck, deck_names
from vision.pictures import Unreadable, jpeg, open_picture
from vision.recogniser import Recogniser
from vision.spread import Suggestion, suggest

MOST_PICTURES = 8


class Lessons:
    def __init__(self, recogniser: Recogniser, data: Path) -> None:
        self._recogniser, self._folder, self._photos = recogniser, data / "decks", data / "photos"
        self._lock = threading.Lock()
        self._pictures: list[Image] = []
        self._suggestions: list[Suggestion] = []
        self.deck: Deck | None = None

    def names(self) -> list[str]:
        return deck_names(self._folder)

    def use(self, name: str | None) -> None:
        self._adopt(Deck.load(self._folder, name, self._recogniser.read) if name else None)

    def study(self, picture: Image, afresh: bool) -> dict[str, Any]:
        with self._lock:
            self._pictures = [*([] if afresh else self._pictures), picture][-MOST_PICTURES:]
            self._suggestions = suggest(self._recogniser, self._pictures)
            found = {suggestion.likely[0] for suggestion in self._suggestions}
            cards = [
                {
                    "photo": "data:image/jpeg;base64,"
                    + base64.b64encode(jpeg(suggestion.photo, 70)).decode(),
                    "likely": [str(card) for card in suggestion.likely],
                    "sure": suggestion.sure,
                }
                for suggestion in self._suggestions
            ]
        return {"cards": cards, "missing": [str(card) for card in DECK if card not in found]}

    def learn(self, name: str, cards: list[Card | None]) -> None:
        """`cards` names what the last `study` found, in order; None leaves one out."""
        with self._lock:
            if len(cards) != len(self._suggestions) or not any(cards):
                raise Refusal("these are not the cards of the last photograph: take it again")
            deck = Deck(name, self._recogniser.read)
            for number, (card, suggestion) in enumerate(zip(cards, self._suggestions, strict=True)):
                if card:
                    deck.add(str(number), card, suggestion.photo)
            deck.save(self._folder)
            self._adopt(deck)
            self._pictures, self._suggestions = [], []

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
