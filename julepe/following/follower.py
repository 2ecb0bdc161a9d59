"""Keeps the evening's record in step with what the camera reports."""

from collections.abc import Callable, Mapping
from math import inf

from julepe.following.chapter import Chapter
from julepe.following.lapses import Lapses
from julepe.following.patience import LONGEST_WAIT
from julepe.following.sights import Sight, Sights
from referee.evening import Entry
from referee.events import Cut
from referee.table import Table
from vision.arrays import Image
from vision.happenings import Gathered, Happening, Laid
from vision.health import Lapse


class Follower:
    def __init__(
        self, table: Table, keep_photo: Callable[[Image], str | None] = lambda _: None
    ) -> None:
        self._table, self._sights = table, Sights(keep_photo)
        self._chapter: Chapter | None = None
        self._lapses = Lapses()
        self._time = 0.0
        self.placed: Mapping[str, float] = {}  # each seat's bearing as the compass gives it
        self.cutting = False  # cards go round face up, to find the first dealer

    def follow(self, happenings: list[Happening], time: float, lapse: Lapse | None = None) -> None:
        """Call for every frame, so that answers and waiting cards are not forgotten."""
        with self._table.lock:
            if not self._table.is_set:
                return
            if self._chapter is None or not self._chapter.current:
                self._lapses = Lapses()
                self._chapter = Chapter(self._table, self._sights, self._lapses)
            chapter, self._time = self._chapter, time
            away = self._sights.away if happenings else None
            tapped = chapter.heed_the_table()
            lapsed = self._lapses.note(lapse, self._table.evening.game)
            adrift = self._lapses.adrift_after == self._table.evening.game.number
            for happening in happenings:
                if not isinstance(happening, Laid):
                    self._sights.note(happening, time)
                elif self._is_cut(sight := self._sights.add(happening, adrift)):
                    chapter.heed_the_table()
                else:
                    chapter.add(sight)
            news = self._sights.changed or (happenings and self._sights.away != away)
            if news or tapped or lapsed or time >= (chapter.due or inf):
                chapter.write(self.placed, time)

    def finish(self) -> None:
        """The film has ended, so the last trick is as complete as it will be."""
        self.follow([Gathered(frozenset())], self._time)
        self.follow([], self._time + LONGEST_WAIT)

    def _is_cut(self, sight: Sight) -> bool:
        evening = self._table.evening
        game, entries = evening.game, evening.entries
        if self.cutting and game.next_dealer is None and game.hand is None:
            cuts = sum(isinstance(entry.event, Cut) for entry in entries)
            cut = Cut(
                game.seats[cuts % len(game.seats)], sight.reading.foreign or sight.reading.card
            )
            self._table.commit(evening.adding(Entry(cut, self._sights.photo(sight), sight.time)))
            self.cutting = evening.game.next_dealer is None
            return True
        just_cut = bool(entries) and isinstance(entries[-1].event, Cut)
        return just_cut and (game.next_dealer is None or bool(sight.lying) and not sight.by_stock)
