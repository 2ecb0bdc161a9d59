"""Every card that came to rest, with what became of it. Nothing here knows the rules."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

from julepe.following.readings import Reading
from referee.evening import Entry
from vision.arrays import Image
from vision.happenings import Gathered, Happening, Laid, Lifted, Reread, TableLost
from vision.sighting import Sighting

KEPT = 200  # cards: several hands
TOGETHER = 1.5  # seconds within which the cards of a trick are picked up
ONE_BY_ONE = 8.0  # or this long, if no card is laid meanwhile
BRIEFLY = 3.0  # seconds on the table
AT_ONCE = 0.6  # seconds within which the cards of a shown hand are seen
SAME_SPOT = 0.7  # card lengths


@dataclass(eq=False)
class Sight:
    time: float  # when it landed. No two share one, so it ties an entry to its card.
    track: int
    reading: Reading
    spot: complex  # on the table
    length: float
    view: int  # how often the table had been lost: places and bearings hold within one view
    adrift: bool  # after a long lapse, until the next deal: the record may be hands behind
    arms: tuple[float, ...]
    heaps: tuple[float, ...]  # the bearings of those that were dealt, if they were seen
    side: float | None
    by_stock: bool
    lying: frozenset[int]  # the other cards in their places when it landed
    picture: Image | None
    photo: str | None = None
    bearings: tuple[float, ...] = ()
    left: float | None = None  # since when it has been away from its place
    lifted: bool = False  # and not seen elsewhere
    alone: bool = False  # the last laid, and lifted with no other card
    passing: bool = False  # lifted soon, and only with cards that came with it
    survivors: frozenset[int] = frozenset()  # if lifted soon: the cards before it that stayed

    def beside(self, other: "Sight") -> bool:
        return abs(self.spot - other.spot) < SAME_SPOT * self.length


class Sights:
    def __init__(self, keep_photo: Callable[[Image], str | None]) -> None:
        self._keep_photo = keep_photo
        self._by_time: dict[float, Sight] = {}
        self._recent: deque[Sight] = deque(maxlen=60)
        self._piled: deque[bool] = deque(maxlen=20)
        self._heaps: tuple[float, ...] = ()
        self.view = 0
        self.changed: set[Sight] = set()  # for whoever has drawn conclusions from them

    @property
    def away(self) -> set[Sight]:
        return {sight for sight in self._recent if sight.left is not None}

    def of(self, entry: Entry) -> Sight | None:
        return None if entry.time is None else self._by_time.get(entry.time)

    def photo(self, sight: Sight) -> str | None:
        """Only cards that get into the record are saved."""
        if sight.picture is not None:
            sight.photo, sight.picture = self._keep_photo(sight.picture), None
        return sight.photo

    def add(self, laid: Laid, adrift: bool = False) -> Sight:
        time, seen = round(laid.time, 3), laid.sighting
        while time in self._by_time:
            time = round(time + 0.001, 3)
        self._heaps = self._heaps or laid.heaps
        sight = Sight(
            time,
            laid.track,
            Reading(seen),
            complex(*seen.centre),
            seen.length,
            self.view,
            adrift,
            laid.bearings,
            self._heaps,
            laid.side,
            laid.by_stock,
            laid.lying,
            laid.photo,
        )
        if self._recent and self._recent[-1].track in laid.lying and not self._recent[-1].by_stock:
            self._piled.append(sight.beside(self._recent[-1]))
        self._by_time[time] = sight
        self._recent.append(sight)
        self.changed.add(sight)
        if len(self._by_time) > KEPT:
            del self._by_time[next(iter(self._by_time))]
        self._take_bearings()
        return sight

    def note(self, happening: Happening, time: float) -> None:
        match happening:
            case Reread(track, sighting):
                self._reread(track, sighting)
            case Gathered(lying):
                for sight in self._recent:
                    if sight.track in lying:
                        self._never_left(sight)
                    elif sight.left is None:
                        sight.left = time
            case Lifted(track):
                for sight in self._recent:
                    if sight.track == track:
                        sight.left, sight.lifted = sight.left or time, True
            case TableLost():
                self._heaps = ()
                self.view += 1
        if isinstance(happening, Gathered | Lifted):
            self._compare_departures()

    def _never_left(self, sight: Sight) -> None:
        if sight.left is None:
            return
        for later in self._recent:
            if later.time > sight.time and sight.track not in later.lying:
                later.lying |= {sight.track}
                self.changed.add(later)
        if sight.lifted:
            self.changed.add(sight)
        sight.left, sight.survivors = None, frozenset()
        sight.lifted = sight.alone = sight.passing = False

    def _reread(self, track: int, sighting: Sighting) -> None:
        for sight in self._recent:
            if sight.track == track:
                sight.reading = Reading(sighting)
                self.changed.add(sight)

    def _take_bearings(self) -> None:
        """Where a card lies says who played it only if people lay their cards in front of them."""
        in_front = sum(self._piled) <= 0.3 * len(self._piled)
        for sight in self._recent:
            bearings = sight.arms
            if not bearings and in_front and sight.side is not None and not sight.by_stock:
                bearings = (sight.side,)
            if bearings != sight.bearings:
                sight.bearings = bearings
                self.changed.add(sight)

    def _left_with(self, sight: Sight, time: float) -> bool:
        if sight.left is None:
            return False
        first, last = sorted((sight.left, time))
        one_by_one = not any(first < other.time < last for other in self._recent)
        return last - first < (ONE_BY_ONE if one_by_one else TOGETHER)

    def _compare_departures(self) -> None:
        for sight in list(self._recent)[-16:]:
            if not sight.lifted or (left := sight.left) is None:
                continue
            others = [other for other in self._recent if other is not sight and other.time < left]
            company = [other for other in others if self._left_with(other, left)]
            brief = left - sight.time < BRIEFLY
            passing = brief and all(abs(other.time - sight.time) < AT_ONCE for other in company)
            stayed = {o.track for o in others[-6:] if brief and not o.by_stock and o not in company}
            last = not any(other.time > sight.time + AT_ONCE for other in others)
            found = last and not company, passing, sight.lying & stayed
            if found != (sight.alone, sight.passing, sight.survivors):
                sight.alone, sight.passing, sight.survivors = found
                self.changed.add(sight)
