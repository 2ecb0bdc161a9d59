"""What the camera saw of each entry of the evening, for as long as it may matter."""

from collections import deque
from collections.abc import Callable, Mapping
from dataclasses import replace

import numpy as np

from julepe.following.seats import Seats
from models.weights import Image
from referee.evening import Entry, Evening, Question
from referee.events import Deal, Event, Play
from vision.happenings import Laid, Reread

KEPT = 160  # cards: several hands


class Evidence:
    """An entry and its card are tied by the entry's time, which survives corrections."""

    def __init__(self, keep_photo: Callable[[Image], str | None]) -> None:
        self._keep_photo = keep_photo
        self._cards: dict[float, tuple[Laid, str | None]] = {}
        self._piled: deque[bool] = deque(maxlen=20)
        self.placed: Mapping[str, float] = {}

    def note_style(self, laid: Laid) -> None:
        if laid.lying:
            self._piled.append(laid.on_pile)

    def with_side(self, laid: Laid) -> Laid:
        """Where a card lies says who played it only if people lay their cards in front of them."""
        in_front = len(self._piled) > 1 and sum(self._piled) < 0.2 * len(self._piled)
        if laid.bearings or laid.side is None or not in_front:
            return laid
        return replace(laid, bearings=(laid.side,))

    def entry(self, event: Event, laid: Laid, question: Question | None = None) -> Entry:
        time = next(
            (time for time, (known, _) in self._cards.items() if known.track == laid.track), None
        )
        if time is None:
            time = round(laid.time, 3)
            while time in self._cards:
                time = round(time + 0.001, 3)
            self._cards[time] = replace(laid, photo=np.zeros(0)), self._keep_photo(laid.photo)
            if len(self._cards) > KEPT:
                del self._cards[next(iter(self._cards))]
        return Entry(event, self._cards[time][1], time, question)

    def of(self, entry: Entry) -> Laid | None:
        return self._cards[entry.time][0] if entry.time in self._cards else None

    def track(self, entry: Entry) -> int | None:
        laid = self.of(entry)
        return laid.track if laid else None

    def reread(self, reread: Reread) -> None:
        for time, (laid, photo) in self._cards.items():
            if laid.track == reread.track:
                self._cards[time] = replace(laid, sighting=reread.sighting), photo

    def seats(self, evening: Evening) -> Seats:
        """Learned afresh from the entries, so that a correction also corrects the seats."""
        seen, trusted = [], True
        for entry in evening.entries[-KEPT:]:
            asked = entry.question.about if entry.question else None
            trusted = (trusted or isinstance(entry.event, Deal)) and asked != "players"
            laid = self.of(entry)
            if laid and trusted and asked != "seat":
                if isinstance(entry.event, Play):
                    seen.append((entry.event.player, self.with_side(laid).bearings))
                elif isinstance(entry.event, Deal) and asked != "dealer":
                    seen.append((entry.event.dealer, laid.bearings))
        return Seats(evening.game.seats, self.placed, seen)
