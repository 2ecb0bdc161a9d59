"""Marks the referee's account of an evening against the truth, and answers its questions.

Nothing else is put right: a hand that goes wrong stays wrong, and the next must cope with it.
"""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from statistics import median

from julepe.writer import Writer
from referee import taps
from referee.corrections import correct
from referee.doubt import Topic
from referee.entry import Entry
from referee.evening import Evening
from referee.events import Deal, Event, In, Play, Right
from referee.game import Game
from referee.hand import Hand
from referee.refusal import Refusal

MOST_ANSWERS = 12  # after one hand


@dataclass
class _Truth:
    start: float
    events: list[Event]
    hand: Hand
    questions: set[tuple[str, Topic]] = field(default_factory=set)
    accused: set[tuple[str, str]] = field(default_factory=set)
    right: int = 0  # plays, before any answer


class Marker:
    def __init__(self, start: Game) -> None:
        self.writer = Writer()
        self.writer.begin(start)
        self._truths: list[_Truth] = []
        self._revision = -1

    def begin_hand(self, events: list[Event], game: Game, time: float) -> None:
        """Its true events, the game after them, and when its filming starts."""
        assert game.hand is not None
        if not self._truths:  # as `watch` is told of the first deal
            self.writer.tap(lambda table: taps.say(table.playing, events[:1]))
        self._truths.append(_Truth(time, events, game.hand))
        self._game = game

    def look(self) -> None:
        """Call after each frame: a question or an accusation counts once it has been shown."""
        evening = self.writer.table.playing
        if self._revision == evening.revision:
            return
        self._revision = evening.revision
        standing = evening.standing()
        for span, truth, _ in self._hands():
            asked = [evening.entries[place] for place in evening.asking if place in span]
            truth.questions |= {(e.id, e.question.about) for e in asked if e.question}
            shown = standing.violations(evening.games[span.stop])
            truth.accused |= {(found.player, str(found.card)) for found in shown}

    def end_hand(self) -> Iterator[None]:
        """Yields after each answer, for the camera to take it in."""
        truth = self._truths[-1]
        seen = {play[:3] for _, t, hand in self._hands() if t is truth for play in hand.plays}
        truth.right = sum(play[:3] in seen for play in truth.hand.plays)
        for _ in range(MOST_ANSWERS):
            evening = self.writer.table.playing
            answers = (
                (place, list(_answer(evening, place, truth)))
                for span, truth, hand in self._hands()
                for place in evening.asking
                if place in span and _answerable(evening.entries[place], hand, truth.hand)
            )
            if not any(self._tap(*answer) for answer in answers):
                return
            yield
            self.look()

    def marks(self) -> list[Counter[str]]:
        """For each true hand."""
        marks = []
        for truth in self._truths:
            recorded = [hand for _, t, hand in self._hands() if t is truth]
            exact = [_outcome(hand) for hand in recorded] == [_outcome(truth.hand)]
            guilty = {(found.player, str(found.card)) for found in truth.hand.violations}
            mark = Counter(f"asked: {about}" for _, about in truth.questions)
            mark.update(
                {
                    "hands": 1,
                    "hands exact": int(exact),
                    "hands wrong unasked": int(not exact and not truth.questions),
                    "plays": len(truth.hand.plays),
                    "plays right": truth.right,
                    "questions": len(truth.questions),
                    "breaches": len(guilty),
                    "breaches caught": len(guilty & truth.accused),
                    "false accusations": len(truth.accused - guilty),
                }
            )
            marks.append(mark)
        return marks

    @property
    def same_chips(self) -> bool:
        standing = self.writer.table.playing.standing()
        return (standing.chips, standing.pot) == (self._game.chips, self._game.pot)

    def _hands(self) -> Iterator[tuple[range, _Truth, Hand]]:
        """Each recorded hand, with the true one during which most of it was played."""
        evening, starts = self.writer.table.playing, [truth.start for truth in self._truths]
        for span in map(evening.hand_span, evening.deals):
            times = [time for n in span if (time := evening.entries[n].time) is not None]
            if hand := evening.games[span.stop].hand:
                number = (
                    bisect_right(starts, median(times)) - 1
                    if times
                    else min(evening.deals.index(span.start), len(starts) - 1)
                )
                yield span, self._truths[number], hand

    def _tap(self, place: int, answer: list[Event]) -> bool:
        try:
            self.writer.tap(lambda table: correct(table.playing, place, answer, confirmed=True))
        except Refusal:
            return False
        return True


def _answerable(entry: Entry, recorded: Hand, true: Hand) -> bool:
    """Nobody confirms a hand that went unseen unless it is right."""
    return not entry.asks(Topic.UNSEEN) or _outcome(recorded) == _outcome(true)


def _outcome(hand: Hand) -> object:
    plays = [play[:3] for play in hand.plays]
    return hand.dealer, hand.trumps, hand.turn_up_taken, plays, hand.violations


def _answer(evening: Evening, place: int, truth: _Truth) -> Iterator[Event]:
    """What the players would tap, knowing what really happened."""
    entry, before = evening.entries[place], evening.games[place].hand
    event = entry.event
    if isinstance(event, Deal):
        yield truth.events[0]
    elif isinstance(event, In):
        yield In(truth.hand.players)
    elif isinstance(event, Right):
        yield from (e for e in truth.events if e == event)
    elif isinstance(event, Play) and before and entry.question:
        trick = [play for play in truth.hand.plays if play.trick == len(before.winners) + 1]
        by_card = entry.asks(Topic.SEAT)
        matches = (
            p for p in trick if (p.card == event.card if by_card else p.player == event.player)
        )
        yield from (Play(play.player, play.card) for play in matches)
    else:
        yield event
