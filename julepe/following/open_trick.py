"""The trick that is on the table, whose entries are rewritten as cards come and go."""

from dataclasses import replace

from julepe.following import doubts
from julepe.following.evidence import Evidence
from julepe.following.seats import Seats
from julepe.following.trick import MISSED, OVERTAKEN, PASSED, Sharing, sharings
from julepe.following.writing import Scribe
from referee.cards import Card
from referee.evening import Entry, Question, Splice
from referee.events import Event, Force, In, Play
from referee.table import Table
from vision.happenings import Laid


class OpenTrick:
    """The cards seen since the table was last swept. Their entries are the evening's last."""

    def __init__(self, table: Table, evidence: Evidence) -> None:
        self._table, self._evidence = table, evidence
        evening = table.evening
        last = evening.entries[-1]
        # Forcing that was only guessed stands or falls by whether everybody plays.
        self._force = last if isinstance(last.event, Force) and last.question else None
        self._written = [last] if self._force else []
        self._start = len(evening.entries) - len(self._written)
        self.seats: Seats = evidence.seats(evening)
        self.cards: list[Laid] = []
        self.given: tuple[Laid | None, ...] = ()
        self.hidden: set[int] = set()
        self.told: set[int] = set()
        self._answered: dict[int, Card] = {}

    @property
    def scribe(self) -> Scribe:
        return Scribe(self._table.evening.games[self._start], self._evidence, self._answered)

    @property
    def full(self) -> bool:
        return len(self.given) == len(self.scribe.to_play) and (
            all(self.given) or not self.scribe.hand.decided
        )

    @property
    def waiting(self) -> list[tuple[str, Laid]]:
        """Cards that were laid before their turn."""
        written = {self._evidence.track(entry) for entry in self._written}
        pairs = zip(self.scribe.to_play, self.given, strict=False)
        return [(player, card) for player, card in pairs if card and card.track not in written]

    def swept(self, lying: frozenset[int]) -> bool:
        return any(self.given) and not any(card.track in lying for card in self.given if card)

    def rank(self, cards: list[Laid], complete: bool) -> list[Sharing]:
        scribe = self.scribe
        gap = PASSED if not scribe.hand.decided else MISSED if complete else OVERTAKEN
        ranked = sharings(cards, scribe.to_play, self.seats, gap, complete, self.hidden)
        if scribe.hand.decided:
            return ranked
        # A hand has two players at least, so the dealer never leads it.
        possible = [
            s for s in ranked if sum(map(bool, s.cards)) + len(scribe.to_play) - len(s.cards) > 1
        ]
        return possible or ranked

    def write(self, complete: bool = False) -> None:
        ranked, scribe, evening = self.rank(self.cards, complete), self.scribe, self._table.evening
        self.given = ranked[0].cards
        if self.full and not complete:
            return self.write(complete=True)
        entries = (
            scribe.plays(ranked, complete)
            if scribe.hand.decided
            else scribe.first_trick(ranked, complete, self._force)
        )
        entries += [
            self._evidence.entry(Play(player, card.sighting.card), card)
            for player, card in zip(scribe.to_play, self.given, strict=False)
            if card
            and card.track in self.told
            and card.track not in map(self._evidence.track, entries)
        ]
        asked = {
            (entry.time, entry.event): entry.question for entry in self._written if entry.question
        }
        entries = [self._still_asked(entry, asked) for entry in entries]
        if entries != self._written:
            splice = Splice(self._start, len(evening.entries), tuple(entries))
            self._table.commit(
                doubts.with_second_look(evening, self._evidence, splice, self._answered)
            )
            self._written = evening.entries[self._start :]
        return None

    def _still_asked(
        self, entry: Entry, asked: dict[tuple[float | None, Event], Question]
    ) -> Entry:
        """A second look at the cards of an accusation lasts until the table has given it."""
        question = asked.get((entry.time, entry.event))
        hand = self._table.evening.game.hand
        if (
            entry.question is None
            and question
            and question.about == "card"
            and hand
            and hand.violations
        ):
            return replace(entry, question=question)
        return entry

    def survives_taps(self) -> bool:
        """Take in a card that was corrected or removed. False after any other tap in this trick."""
        entries = self._table.evening.entries
        if self._written and entries[-len(self._written) :] == self._written:
            self._start = len(entries) - len(self._written)
        if self._start > len(entries):
            return False
        now, before = entries[self._start :], {entry.time: entry for entry in self._written}
        if now == self._written:
            return bool(self.scribe.game.hand and self.scribe.to_play)
        for entry in now:
            old, track = before.get(entry.time), self._evidence.track(entry)
            if isinstance(entry.event, In) and (
                entry in self._written or len(now) < len(self._written)
            ):
                continue
            if not (
                old
                and track is not None
                and isinstance(entry.event, Play)
                and isinstance(old.event, Play)
            ):
                return False
            if old.event.player != entry.event.player:
                return False
            if entry != old and entry.question is None:
                self._answered[track] = entry.event.card
        removed = set(map(self._evidence.track, self._written)) - set(
            map(self._evidence.track, now)
        )
        self.cards = [card for card in self.cards if card.track not in removed]
        self.given = tuple(card if card in self.cards else None for card in self.given)
        self._written = now
        return bool(self.scribe.game.hand and self.scribe.to_play)
