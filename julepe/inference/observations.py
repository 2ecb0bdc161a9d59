"""The cards that came to rest, kept up to date with what the camera reports."""

from collections.abc import Sequence
from dataclasses import replace

from julepe.inference import signs
from julepe.inference.observation import Observation, Odds
from julepe.inference.ritual import Ritual
from julepe.inference.signs import Signs
from referee.rules import Rules
from vision.area import Area
from vision.happenings import (
    BacksMoved,
    Dealt,
    Gathered,
    Happening,
    Laid,
    Lifted,
    Reread,
    TableLost,
)

KEPT, RECENT = 200, 60  # cards
LAST_TRICKS = 16  # the cards whose signs may still change
KEPT_MOVES = 40
OVERTAKING_S = 2.0  # by which a card may be reported after one that landed later


class Observations:
    """News of a card replaces its observation, so that a search can tell what has changed."""

    def __init__(self) -> None:
        self._by_track: dict[int, Observation] = {}
        self._order: list[int] = []
        self._deals: tuple[float, ...] = ()
        self._moves: tuple[BacksMoved, ...] = ()
        self._ritual, self._dealt, self._stale = Ritual(), False, False
        self.view = 0
        self.left: dict[int, float] = {}  # since when each card has been away from its place
        self.lifted: dict[int, float] = {}  # the same, of those that were seen to go

    @property
    def all(self) -> Sequence[Observation]:
        """In the order of landing."""
        if self._stale:
            self._stale = False
            self._measure([self._by_track[track] for track in self._order[-2 * LAST_TRICKS :]])
        return [self._by_track[track] for track in self._order]

    @property
    def known(self) -> Sequence[Observation]:
        """As they last were, for another thread."""
        return list(self._by_track.values())

    @property
    def state(self) -> object:
        """Equal for as long as there is no news."""
        return self.all, set(self.left), set(self.lifted)

    def add(
        self, laid: Laid, rules: Rules, adrift: bool = False, area: Area | None = None
    ) -> Observation:
        time, track, order = round(laid.time, 3), laid.track, self._order
        outside = bool(area and not area.holds(complex(*laid.sighting.centre)))
        self._ritual = self._ritual.with_deal(laid.deal.heaps) if self._dealt else self._ritual
        self._by_track[track] = Observation(
            f"@{time}/{track}", time, track, laid, Odds(laid.sighting, rules),
            Signs(signs.arrival_of(laid)), laid.lying, frozenset(), self.view, adrift,
            self._deals, self._dealt, self._moves, self._ritual, outside,
            bool(area and area.placed and outside),
        )  # fmt: skip
        place = len(order)
        while place and 0 < self._by_track[order[place - 1]].time - time < OVERTAKING_S:
            place -= 1
        order.insert(place, track)
        if len(order) > KEPT:
            oldest = order.pop(0)
            for known in (self._by_track, self.left, self.lifted):
                known.pop(oldest, None)
        self._dealt, self._stale = False, True
        return self._by_track[track]

    def note(self, happening: Happening, rules: Rules, time: float) -> None:
        match happening:
            case Reread(track, sighting) if track in self._by_track:
                laid = replace(self._by_track[track].laid, sighting=sighting)
                self._update(track, laid=laid, odds=Odds(sighting, rules))
            case Gathered(lying):
                for track in self._order[-RECENT:]:
                    if track not in lying:
                        self.left.setdefault(track, time)
                    elif self.left.pop(track, None) is not None:
                        self._never_left(track)
            case Lifted(track) if track in self._by_track:
                self.lifted[track] = self.left.setdefault(track, time)
            case BacksMoved():
                self._moves = (*self._moves[1 - KEPT_MOVES :], happening)
                self._ritual = self._ritual.with_move(happening)
            case Dealt():
                self._deals, self._dealt = (*self._deals[-1:], time), True
            case TableLost():
                self._moves, self._ritual, self.view = (), Ritual(), self.view + 1
        self._stale |= isinstance(happening, Reread | Gathered | Lifted)

    def forget_deals(self) -> None:
        """The table has removed a hand that was known only by its backs."""
        self._deals = self._deals[-1:]
        for track in self._order[-RECENT:]:
            self._update(track, deals=self._by_track[track].deals[-1:])

    def forget_the_dealing(self) -> None:
        """The backs that have gone round were for no hand."""
        self._deals, self._dealt = (), False

    def _measure(self, recent: Sequence[Observation]) -> None:
        cards, names = [seen.laid for seen in recent], {s.track: s.odds.card for s in recent}
        for place, laid in list(enumerate(cards))[-LAST_TRICKS:]:
            before, after = cards[:place][::-1], cards[place + 1 :]
            others = cards[:place] + after
            measured = Signs(
                signs.arrival_of(laid),
                signs.neighbour_of(laid, before),
                signs.neighbour_of(laid, after),
                signs.namesake_of(laid, before[:LAST_TRICKS], names),
                signs.namesake_of(laid, after[: signs.NEIGHBOURS], names),
                signs.departure_of(laid, others, self.left, laid.track in self.lifted),
            )
            company = signs.left_with(laid, others, self.left)
            self._update(laid.track, signs=measured, left_with=company)

    def _update(self, track: int, **news: object) -> None:
        seen = self._by_track[track]
        if any(getattr(seen, name) != value for name, value in news.items()):
            self._by_track[track] = replace(seen, **news)  # type: ignore[arg-type]

    def _never_left(self, track: int) -> None:
        self.lifted.pop(track, None)
        for later in self._order[self._order.index(track) + 1 :]:
            self._update(later, lying=self._by_track[later].lying | {track})
