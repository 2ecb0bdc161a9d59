"""Adding, correcting and undoing are all splices of an evening's entries."""

from collections.abc import Container, Sequence
from dataclasses import replace
from enum import StrEnum
from math import inf
from typing import NamedTuple

from referee.entry import Entry, Source
from referee.events import Ending, Event

LATELY = 16  # entries, among which is the last card that the camera saw


class Cause(StrEnum):
    TAP = "tap"
    CAMERA = "camera"
    UNDO = "undo"  # of the last tap
    DISMISSAL = "dismissal"  # the undoing of a card that the camera saw: no tap to go back to


class Splice(NamedTuple):
    start: int
    stop: int
    entries: tuple[Entry, ...]
    cause: Cause = Cause.TAP


class Undo(NamedTuple):
    """What undoing would do."""

    source: Source
    removes: tuple[Event, ...]
    restores: tuple[Event, ...] = ()


class _Tap(NamedTuple):
    step: int
    made: tuple[Entry, ...]
    seen_until: float  # the time of the last card seen before it


def unused(name: str, taken: Container[str]) -> str:
    """The camera names an entry without a card after its hand, whose number may come again."""
    while name in taken:
        name += "+"
    return name


class History:
    """The entries, and how to go back. Undo passes over the camera's rewordings."""

    def __init__(self, earlier: "History | None" = None) -> None:
        self.entries: list[Entry] = earlier.entries.copy() if earlier else []
        self._inverses: list[Splice] = earlier._inverses.copy() if earlier else []
        self._taps: list[_Tap] = earlier._taps.copy() if earlier else []
        self._ids: set[str] = earlier._ids.copy() if earlier else set()
        self.tapped: int = earlier.tapped if earlier else 0  # changes by people, undoings too

    def apply(self, splice: Splice | None) -> None:
        """None is an undo of format 1, which took back the last splice, whatever its cause."""
        start, stop, entries, cause = splice or self._inverses.pop()
        replaced = tuple(self.entries[start:stop])
        self.tapped += cause is not Cause.CAMERA
        self._ids -= {entry.id for entry in replaced}
        self.entries[start:stop] = entries = tuple(map(self._with_its_own_id, entries))
        if splice is None:
            if cause is Cause.TAP:
                self._taps.pop()
        elif cause is Cause.UNDO:
            del self._inverses[self._taps.pop().step :]
        else:
            if cause is Cause.TAP:
                times = (entry.time for entry in self.entries[-LATELY:] if entry.time is not None)
                self._taps.append(_Tap(len(self._inverses), entries, max(times, default=-inf)))
            self._inverses.append(Splice(start, start + len(entries), replaced, cause))

    @property
    def undo(self) -> Undo | None:
        if (place := self._last_seen()) is not None:
            return Undo(Source.CAMERA, _only_in(self.entries[place : place + 1], ()))
        if not self._taps:
            return None
        made, replaced = self._taps[-1].made, self._inverses[self._taps[-1].step].entries
        return Undo(Source.TABLE, _only_in(made, replaced), _only_in(replaced, made))

    def struck_out(self) -> set[str]:
        """The ids of entries that gave way to a result by the table's word."""
        ended = (tap for tap in self._taps if any(isinstance(e.event, Ending) for e in tap.made))
        return {entry.id for tap in ended for entry in self._inverses[tap.step].entries}

    def undoing(self) -> Splice:
        """A card goes with whatever was worked out from it; a tap, with all that came of it."""
        if (place := self._last_seen()) is not None:
            while place and self.entries[place - 1].inferred:
                place -= 1
            return Splice(place, len(self.entries), (), Cause.DISMISSAL)
        inverses, entries = self._inverses[self._taps[-1].step :], self.entries.copy()
        for start, stop, replaced, _ in reversed(inverses):
            entries[start:stop] = replaced
        first = min(inverse.start for inverse in inverses)
        # A question that has been raised since stays, or its guess would pass for a fact.
        raised = {(e.id, e.event): e.question for e in self.entries[first:] if e.question}
        for entry in self._taps[-1].made:
            raised.pop((entry.id, entry.event), None)
        kept = (
            replace(entry, question=entry.question or raised.get((entry.id, entry.event)))
            for entry in entries[first:]
        )
        return Splice(first, len(self.entries), tuple(kept), Cause.UNDO)

    def _with_its_own_id(self, entry: Entry) -> Entry:
        self._ids.add(name := unused(entry.id, self._ids))
        return entry if name == entry.id else replace(entry, id=name)

    def _last_seen(self) -> int | None:
        """The place of a card that the camera has seen since the last tap, if nothing follows."""
        place = len(self.entries) - 1
        while place >= 0 and self.entries[place].inferred:
            place -= 1
        if place < 0 or not self.entries[place].seen:
            return None
        since = self._taps[-1].seen_until if self._taps else -inf
        return place if (self.entries[place].time or 0) > since else None


def _only_in(these: Sequence[Entry], those: Sequence[Entry]) -> tuple[Event, ...]:
    """A guessed card was never played, and is left out."""
    return tuple(entry.event for entry in these if entry not in those and not entry.guessed)
