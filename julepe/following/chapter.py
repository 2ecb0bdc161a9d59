"""The end of the record that the camera may still rewrite, and the cards that it rests on.

Whatever the table taps or corrects is final, and so is everything before it.
"""

from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import replace

from julepe.following.amending import after, amended
from julepe.following.lapses import Lapses
from julepe.following.patience import Patience
from julepe.following.questions import queries
from julepe.following.search import Search
from julepe.following.settled import opening, seats_of
from julepe.following.sights import Sight, Sights
from julepe.following.story import Story
from julepe.following.writing import Scribe
from referee.evening import Entry, Splice
from referee.events import Deal, Force, Play, Postre
from referee.refusal import Refusal
from referee.table import Table

MOST_SIGHTS = 120  # in one chapter
OVERTAKING = 2.0  # seconds by which a card may be reported after one that landed later


class Chapter:
    def __init__(self, table: Table, sights: Sights, lapses: Lapses) -> None:
        self._lapses = lapses
        self._table, self._evening, self._sights = table, table.evening, sights
        self._start = len(self._evening.entries)
        self._record = self._evening.entries.copy()  # as the camera left it
        self._revision = self._evening.revision
        self._open: list[Sight] = []
        self._idle: set[Sight] = set()  # of those, the ones that meant nothing
        self._told: dict[Sight, Play] = {}
        self._declined = False  # the table has said that this hand's turn-up was not taken
        self._patience = Patience()
        self._search: Search | None = None
        self._story: Story | None = None
        self._placed: Mapping[str, float] = {}
        self._placed_at = 0.0
        self.due: float | None = None  # when to write again, though nothing happens

    @property
    def current(self) -> bool:
        return self._evening is self._table.evening

    def add(self, sight: Sight) -> None:
        place = len(self._open)
        while place and 0 < self._open[place - 1].time - sight.time < OVERTAKING:
            place -= 1
        self._open.insert(place, sight)

    def heed_the_table(self) -> bool:
        """Take in what was tapped. False if nothing was, or if writing now would defeat an undo."""
        evening = self._evening
        if evening.revision == self._revision:
            return False
        own, entries = {e.time: e for e in self._record[self._start :]}, evening.entries
        start = len(entries)
        while start and (entry := entries[start - 1]).time in own:
            if entry != own[entry.time] and not self._tell(entry):
                break
            start -= 1
        standing = {entry.time for entry in entries}
        removed = [entry for time, entry in own.items() if time not in standing]
        self._drop({self._sights.of(entry) for entry in removed})
        self._declined |= any(isinstance(entry.event, Postre | Force) for entry in removed)
        if start > self._start and entries[start - 1].time is None:
            self._drop(self._idle)  # in the hand as it now stands, they might pass for plays
        if start != self._start or entries[:start] != self._record[:start]:
            self._settle(start)
        self._record, self._revision = entries.copy(), evening.revision
        self._search = self.due = None
        return not removed

    def _tell(self, entry: Entry) -> bool:
        """In the first trick a corrected card settles only itself: who is in is still open."""
        hand, sight = self._evening.game.hand, self._sights.of(entry)
        if not (hand and sight and isinstance(entry.event, Play)) or hand.winners:
            return False
        if entry not in self._evening.entries[self._evening.hand_span().start :]:
            return False
        self._told[sight] = entry.event
        if entry.question:  # the answer was undone
            del self._told[sight]
        return True

    def _drop(self, sights: Collection[Sight | None]) -> None:
        self._open = [sight for sight in self._open if sight not in sights]
        for sight in filter(None, sights):
            sight.picture = None
            self._told.pop(sight, None)

    def _settle(self, start: int) -> None:
        """The entries before `start` are final, and the cards before theirs are done with."""
        entries, of = self._evening.entries, self._sights.of
        rest = {of(entry) for entry in entries[start:]}
        last = max((s.time for e in entries[:start][-MOST_SIGHTS:] if (s := of(e))), default=-1)
        closed = start == len(entries) and self._evening.game.between_hands
        self._drop([s for s in self._open if s not in rest and (s.time <= last or closed)])
        if any(isinstance(entry.event, Deal) for entry in entries[self._start + 1 : start + 1]):
            self._declined = False
        self._start, self._search = start, None

    def write(self, placed: Mapping[str, float], time: float) -> None:
        if placed != self._placed:
            self._placed, self._placed_at, self._search = placed, time, None
        self._search = self._search or self._new_search()
        self._story = story = self._search.best(self._open, self._sights.changed, self._told)
        self._sights.changed.clear()
        self.due = None
        if story is None:  # what the table said fits no story
            self._settle(len(self._evening.entries))
            return
        self._idle = {s for s, role in zip(self._open, story.roles, strict=True) if role is None}
        with suppress(Refusal):  # the record stands until another card explains it
            self._commit(story, time)
        self._turn_the_page(story)

    def _new_search(self) -> Search:
        hand, shown = self._evening.games[self._start].hand, None
        for round_ in self._story.rounds if self._story and hand else ():
            if hand and (round_.dealer, round_.trumps) == (hand.dealer, hand.turn_up.suit):
                shown = None if round_.shown in self._open else round_.shown
        seats = seats_of(self._evening, self._start, self._sights, self._placed, self._placed_at)
        story = opening(self._evening, self._start, self._sights, seats, shown)
        return Search(self._evening.games[self._start], story)

    def _commit(self, story: Story, time: float) -> None:
        evening = self._evening
        first = evening.hand_span(self._start - 1).start if self._start else 0
        held, game = self._patience.held, evening.games[first]
        final = evening.entries[first : self._start]
        final = [replace(entry, question=held.get(entry, entry.question)) for entry in final]
        final = amended(game, final, story.rounds[0]) if story.rounds else final
        game = after(game, final)
        scribe = Scribe(game, self._sights, time, self._declined)
        scribe.write(story, self._open)
        entries = final + self._patience.ripe(queries(game, scribe.entries, story), time)
        self.due = min(filter(None, (scribe.due, self._patience.due)), default=None)
        old, same = evening.entries[first:], 0
        entries = self._lapses.questioned(evening.games[first].number, entries, old)
        while same < min(len(old), len(entries)) and old[same] == entries[same]:
            same += 1
        if old != entries:
            splice = Splice(first + same, len(evening.entries), tuple(entries[same:]))
            self._table.commit(evening.splicing(splice))
        if final != old[: self._start - first]:
            self._start, self._search = first + len(final), None
        self._record, self._revision = evening.entries.copy(), evening.revision

    def _turn_the_page(self, story: Story) -> None:
        """Once a hand has had a trick, the hands before it are final."""
        entries = self._evening.entries
        span = self._evening.hand_span()
        if len(self._open) > MOST_SIGHTS:
            self._settle(len(entries))
            self._drop(self._open)
        elif story.rounds and story.rounds[-1].tricks and span.start > self._start and not self.due:
            self._settle(span.start)
