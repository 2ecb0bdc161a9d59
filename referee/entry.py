"""One line of an evening: an event, with who vouches for it."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from referee.doubt import Question, Topic
from referee.events import Cut, Deal, Event, Play, Spread
from referee.game import Game
from referee.hand import Hand


class Source(StrEnum):
    TABLE = "table"  # a person said or confirmed it
    CAMERA = "camera"  # it was seen, or worked out


@dataclass(frozen=True, slots=True)
class Entry:
    event: Event
    photo: str | None = None
    time: float | None = None  # seconds on the camera's clock, when it saw a card land
    question: Question | None = None
    source: Source = Source.TABLE
    id: str = ""  # outlasts every rewording; an evening gives one to an entry that has none

    def asks(self, *topics: Topic) -> bool:
        return self.question is not None and self.question.about in topics

    @property
    def guessed(self) -> bool:
        """Whether its card only stands in for one that is not known."""
        return self.asks(Topic.MISSED) or (self.asks(Topic.CARD) and not self.moot)

    @property
    def doubts_its_card(self) -> bool:
        return self.asks(Topic.CARD, Topic.MISSED)

    @property
    def moot(self) -> bool:
        """Whether it is in doubt, but only marked as such."""
        return self.question is not None and self.question.moot

    @property
    def in_question(self) -> bool:
        """Whether the table is to be asked about it, now or later."""
        return self.question is not None and not self.question.moot

    @property
    def seen(self) -> bool:
        """Whether it is a card that the camera saw being laid."""
        card = isinstance(self.event, Play | Deal | Cut | Spread) and not self.asks(Topic.MISSED)
        return self.source is Source.CAMERA and card and self.time is not None

    @property
    def inferred(self) -> bool:
        return self.source is Source.CAMERA and not self.seen


def folded(game: Game, entries: Iterable[Entry]) -> list[Game]:
    """The game before each entry, and after the last."""
    games = [game]
    for entry in entries:
        games.append(game := game.apply(entry.event))
    return games


def hand_after(game: Game, entries: Iterable[Entry]) -> Hand:
    """`entries` begin with a deal, and `game` stands before it."""
    hand = folded(game, entries)[-1].hand
    assert hand is not None
    return hand
