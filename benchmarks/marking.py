"""Marks the referee's account of each hand against the truth, and answers its questions."""

from collections import Counter
from collections.abc import Iterable, Iterator

from julepe.following.follower import Follower
from referee.corrections import correct
from referee.evening import Entry, Evening, Splice
from referee.events import Deal, Event, Force, In, Play, Postre
from referee.game import Game
from referee.hand import Hand
from referee.refusal import Refusal
from referee.table import Table
from vision.happenings import Happening

MOST_ANSWERS = 12  # in one hand


class Marker:
    def __init__(self, start: Game) -> None:
        self.table = Table()
        self.table.begin(start)
        self._follower = Follower(self.table)
        self._time = 0.0

    def mark(
        self, events: list[Event], game: Game, reports: Iterable[tuple[float, list[Happening]]]
    ) -> Counter[str]:
        """One hand: its true events, the game after them, and what the camera reported."""
        evening, truth = self.table.evening, game.hand
        assert truth is not None
        start = len(evening.entries)
        if not start:  # as `watch` is told of the first deal
            self.table.commit(evening.adding(Entry(events[0])))
        accused, shown = set(), set()
        for self._time, happenings in reports:
            self._follower.follow(happenings, self._time)
            shown |= _questions(evening)
            if (hand := evening.game.hand) and not evening.asking and len(evening.entries) > start:
                accused |= {(found.player, found.card) for found in hand.violations}
        seen = {play[:3] for play in hand.plays} if (hand := evening.game.hand) else set()
        self.unaided = evening.entries[start:]
        asked = self._answer_all(truth, events)
        hand = evening.game.hand
        caught = set(hand.violations) if hand and not evening.asking else set()
        accused |= {(found.player, found.card) for found in caught}
        same_chips = (evening.game.chips, evening.game.pot) == (game.chips, game.pot)
        exact = same_chips and caught == set(truth.violations) and evening.game.between_hands
        marks = Counter(f"asked: {about}" for _, about in shown | asked)
        marks.update(
            {
                "hands": 1,
                "hands exact": int(exact),
                "plays": len(truth.plays),
                "plays right": sum(play[:3] in seen for play in truth.plays),
                "questions": len(shown | asked),
                "questions withdrawn unanswered": len(shown - asked),
                "breaches": len(truth.violations),
                "breaches caught": len(caught & set(truth.violations)),
                "false accusations": len(accused - {(v.player, v.card) for v in truth.violations}),
            }
        )
        faults = marks["questions"] + marks["false accusations"]
        marks["hands flawless"] = int(
            exact and not faults and marks["plays right"] == marks["plays"]
        )
        if not exact or evening.game.next_dealer != game.next_dealer:
            # The table would put it right by taps, so that later hands start level.
            by_taps = Splice(start, len(evening.entries), tuple(map(Entry, events)))
            self.table.commit(evening.splicing(by_taps))
        return marks

    def _answer_all(self, truth: Hand, events: list[Event]) -> set[tuple[float | None, str]]:
        evening, asked = self.table.evening, set()
        for _ in range(MOST_ANSWERS):
            if not evening.asking:
                break
            place = evening.asking[0]
            asked.add(_named(evening.entries[place]))
            try:
                answer = list(_answer(evening, place, truth, events))
                self.table.commit(correct(evening, place, answer))
            except Refusal:
                break
            self._follower.follow([], self._time)
        return asked


def _named(entry: Entry) -> tuple[float | None, str]:
    assert entry.question is not None
    return entry.time, entry.question.about


def _questions(evening: Evening) -> set[tuple[float | None, str]]:
    return {_named(evening.entries[place]) for place in evening.asking}


def _answer(evening: Evening, place: int, truth: Hand, events: list[Event]) -> Iterator[Event]:
    """What the players would tap, knowing what really happened."""
    entry, before = evening.entries[place], evening.games[place].hand
    event = entry.event
    if isinstance(event, Deal):
        yield events[0]
    elif isinstance(event, In):
        yield In(truth.players)
    elif isinstance(event, Postre | Force):
        yield from (e for e in events if e == event)
    elif isinstance(event, Play) and before and entry.question:
        trick = [play for play in truth.plays if play.trick == len(before.winners) + 1]
        by_card = entry.question.about == "seat"
        matches = (
            p for p in trick if (p.card == event.card if by_card else p.player == event.player)
        )
        yield from (Play(play.player, play.card) for play in matches)
