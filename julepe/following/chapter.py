"""The end of the record that the camera may still rewrite, and the cards that it rests on.

Whatever the table taps or corrects is final, and so is everything before it.
"""

from collections.abc import Mapping
from dataclasses import replace

from julepe.following.patience import Patience
from julepe.following.questions import queries
from julepe.following.search import Search
from julepe.following.settled import guessed, opening
from julepe.following.sights import Sight, Sights
from julepe.following.story import Story
from julepe.following.writing import Scribe, Untellable, right_to
from referee.cards import DECK
from referee.evening import Entry, Question, Splice
from referee.events import Deal, Force, Play, Postre
from referee.refusal import Refusal
from referee.table import Table

MOST_SIGHTS = 120  # in one chapter
OVERTAKING = 2.0  # seconds by which a card may be reported after one that landed later


class Chapter:
    def __init__(self, table: Table, sights: Sights) -> None:
        self._table, self._evening, self._sights = table, table.evening, sights
        self._start = len(self._evening.entries)
        self._record = self._evening.entries.copy()  # as the camera left it
        self._revision = self._evening.revision
        self._open: list[Sight] = []
        self._told: dict[Sight, Play] = {}
        self._declined = False
        self._patience = Patience()
        self._search: Search | None = None
        self._story: Story | None = None
        self._placed: Mapping[str, float] = {}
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
        """Take in what was tapped. True unless it took something out: undoing must not be undone."""
        evening = self._evening
        if evening.revision == self._revision:
            return False
        own, entries = set(self._record[self._start :]), evening.entries
        times = {entry.time for entry in entries[min(self._start, len(entries)) :]}
        removed = [entry for entry in own if entry.time not in times]
        start = len(entries)
        while start and entries[start - 1].time in {entry.time for entry in own}:
            entry = entries[start - 1]
            if entry not in own and not self._tell(entry):
                break
            start -= 1
        struck = {self._sights.of(entry) for entry in removed}
        self._open = [sight for sight in self._open if sight not in struck]
        self._declined |= any(isinstance(entry.event, Postre | Force) for entry in removed)
        if start != self._start or entries[:start] != self._record[:start]:
            self._settle(start)
        self._record, self._revision, self._search = entries.copy(), evening.revision, None
        self.due = None
        return not removed

    def _tell(self, entry: Entry) -> bool:
        """In the first trick a corrected card settles only itself: who is in is still open."""
        hand, sight = self._evening.game.hand, self._sights.of(entry)
        if not (hand and sight and isinstance(entry.event, Play)) or hand.winners:
            return False
        if entry not in self._evening.entries[self._evening.hand_span().start :]:
            return False
        self._told[sight] = entry.event
        return True

    def _settle(self, start: int) -> None:
        """The entries before `start` are final, and the cards before theirs are done with."""
        entries = self._evening.entries
        rest = {self._sights.of(entry) for entry in entries[start:]}
        final = [
            s for entry in entries[max(0, start - 60) : start] if (s := self._sights.of(entry))
        ]
        last = max((sight.time for sight in final), default=-1)
        closed = start == len(entries) and self._evening.game.between_hands
        done = [s for s in self._open if s not in rest and (s.time <= last or closed)]
        for sight in done:
            sight.picture = None
            self._told.pop(sight, None)
        self._open = [sight for sight in self._open if sight not in done]
        self._start, self._search = start, None

    def write(self, placed: Mapping[str, float], time: float) -> None:
        if self._search is None or placed != self._placed:
            self._placed, self._search = placed, self._new_search(placed)
        self._story = self._search.best(self._open, self._sights.changed, self._told)
        self._sights.changed.clear()
        if self._story is None:  # what the table said fits no story
            self._settle(len(self._evening.entries))
            return
        try:
            self._commit(self._story, time)
        except (Refusal, Untellable):  # the record stands until another card makes sense of it
            self.due = None
        self._turn_the_page(self._story)

    def _new_search(self, placed: Mapping[str, float]) -> Search:
        hand, shown = self._evening.games[self._start].hand, None
        for round_ in self._story.rounds if self._story and hand else ():
            if hand and (round_.dealer, round_.trumps) == (hand.dealer, hand.turn_up.suit):
                shown = None if round_.shown in self._open else round_.shown
        story = opening(self._evening, self._start, self._sights, placed, shown)
        return Search(self._evening.games[self._start], story)

    def _commit(self, story: Story, time: float) -> None:
        evening = self._evening
        first = evening.hand_span(self._start - 1).start if self._start else 0
        final = self._making_way(first, story)
        game = evening.games[first]
        for entry in final:
            game = game.apply(entry.event)
        scribe = Scribe(game, self._sights, time, self._declined)
        scribe.write(story, self._open)
        entries = final + self._patience.ripe(queries(game, scribe.entries, story), time)
        self.due = min(filter(None, (scribe.due, self._patience.due)), default=None)
        old, same = evening.entries[first:], 0
        while same < min(len(old), len(entries)) and old[same] == entries[same]:
            same += 1
        if old != entries:
            splice = Splice(first + same, len(evening.entries), tuple(entries[same:]))
            self._table.commit(evening.splicing(splice))
        if final != old[: self._start - first]:
            self._start, self._search = first + len(final), None
        self._record, self._revision = evening.entries.copy(), evening.revision

    def _making_way(self, first: int, story: Story) -> list[Entry]:
        """The final entries of the last hand, amended only where the real card has turned up."""
        final, hand = (
            self._evening.entries[first : self._start],
            self._evening.games[self._start].hand,
        )
        held = self._patience.held
        final = [replace(entry, question=held.get(entry, entry.question)) for entry in final]
        if hand is None or hand.over:
            return final
        played = {(m.player, m.card) for m in story.rounds[0].moves if not m.settled}
        cards = {card for _, card in played}
        for place, entry in enumerate(final):
            if guessed(entry) and isinstance(play := entry.event, Play) and play.card in cards:
                taken = {hand.turn_up, *cards, *(laid.card for laid in hand.plays)}
                for card in (card for card in DECK if card not in taken):
                    final[place] = replace(entry, event=replace(play, card=card))
                    trial = self._evening.splicing(Splice(first, len(self._record), tuple(final)))
                    if (after := trial.games[-1].hand) and after.winners == hand.winners:
                        break
        right = right_to(hand.turn_up)
        untold = hand.decided and not (hand.postre or hand.forced)
        if (
            untold
            and (hand.dealer, hand.turn_up) in played
            and self._evening.games[first + 1].allows(right)
        ):
            final.insert(1, Entry(right, question=Question("turn_up_taken")))
        return final

    def _turn_the_page(self, story: Story) -> None:
        """Once a hand has had a trick, the hands before it are final."""
        entries = self._evening.entries
        span = self._evening.hand_span()
        if len(self._open) > MOST_SIGHTS:
            self._settle(len(entries))
            self._open.clear()
        elif story.rounds and story.rounds[-1].tricks and span.start > self._start and not self.due:
            assert isinstance(entries[span.start].event, Deal)
            self._settle(span.start)
            self._declined = False
