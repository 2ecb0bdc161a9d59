"""Every card that came to rest, with what became of it. Nothing here knows the rules."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from julepe.inference.area import Area
from referee.cards import SHOP_DECK, Card, Suit
from referee.rules import Rules
from vision.arrays import Array
from vision.happenings import Gathered, Happening, Laid, Lifted, Reread, TableLost
from vision.sighting import BACK, NAMES, SURE, Sighting

FOREIGN = 0.05  # how likely an 8, a 9 or a joker is, which tables take out, against any other card
MISREAD = 0.003  # the chance that a card is none of those that it seems to be
KEPT, RECENT, LAST_TRICKS = 200, 60, 16  # cards
PILED = 0.3  # of the cards lie on the one before, at most, where people play in front of them
SAME_SPOT = 0.7  # card lengths
SPREAD = 1.3  # card lengths between cards that are spread together
SAME_GRIP = 0.3  # card lengths by which a fan sways
SAME_ARM = 0.5  # radians
# In seconds:
TOGETHER = 1.5  # within which the cards of a trick are picked up
ONE_BY_ONE = 8.0  # or this long, if no card is laid meanwhile
SOONER = 0.5  # than the others, by which one that is taken back goes
BRIEFLY = 3.0  # on the table
A_TRICK, A_HAND = 12.0, 60.0
ONE_GESTURE = 0.18  # within which one player's cards land, when they are spread
AT_ONCE = 0.6  # within which the cards of a shown hand are seen


@cache
def _prior(rules: Rules) -> Array:
    return np.array([FOREIGN if rules.is_foreign(card) else 1.0 for card in NAMES])


class Odds:
    """Which card a sighting is, among those that a table plays with."""

    def __init__(self, sighting: Sighting, rules: Rules) -> None:
        chances = sighting.chances[:BACK] * _prior(rules)
        chances = chances / (chances.sum() + sighting.chances[BACK:].sum() + MISREAD)
        self.chances = {NAMES[n]: float(chances[n]) for n in np.argsort(-chances, kind="stable")}
        self.likely = tuple(self.chances)[:4]
        self.card, self.sure = self.likely[0], sighting.confidence >= SURE
        self.foreign = sighting.card if self.sure and rules.is_foreign(sighting.card) else None
        self.suits = {s: self.of([c for c in SHOP_DECK if c.suit is s]) for s in Suit}

    def of(self, cards: Collection[Card]) -> float:
        return sum(self.chances[card] for card in cards)

    def in_suit(self, suit: Suit) -> list[Card]:
        """Its ten cards, likeliest first."""
        return [card for card in self.chances if card.suit is suit and not card.foreign]


@dataclass(frozen=True, eq=False)
class Observation:
    id: str  # also that of its entry, if it gets one
    time: float  # when it landed
    track: int
    odds: Odds
    spot: complex  # on the table
    length: float
    view: int  # how often the table had been lost: places and bearings hold within one view
    adrift: bool  # after a long lapse, until the next deal: the record may be hands behind
    bearings: tuple[float, ...]  # from which it may have come
    heaps: tuple[float, ...]  # those of the heaps that were dealt, if they were seen
    by_stock: bool
    lying: frozenset[int]  # the other cards in their places when it landed
    side: float | None = None  # the bearing of its place, if that is not the middle
    alone: bool = False  # the last laid, and lifted with no other card
    passing: bool = False  # lifted soon: before the rest, or only with cards that came with it
    survivors: frozenset[int] = frozenset()  # if lifted soon: the cards before it that stayed
    bunched: bool = False  # it came with others
    raised: bool = False
    swept: bool = False  # it has only one of those signs, and soon went with a trick
    outside: bool = False  # the play area
    barred: bool = False  # and the table has placed that area
    outlasts: bool = False  # a later trick was gathered, and it stayed

    def beside(self, other: "Observation") -> bool:
        return abs(self.spot - other.spot) < SAME_SPOT * self.length


class Observations:
    """News of a card replaces its observation, so that a search can tell what has changed."""

    def __init__(self) -> None:
        self._by_track: dict[int, Observation] = {}
        self._armless: set[int] = set()
        self.lifted: set[int] = set()
        self._piled: list[bool] = []
        self._heaps: tuple[float, ...] = ()
        self.view = 0
        self.left: dict[int, float] = {}  # since when each card has been away from its place

    @property
    def all(self) -> Sequence[Observation]:
        """In the order in which they were reported."""
        return list(self._by_track.values())

    @property
    def state(self) -> object:
        """Equal for as long as there is no news."""
        return self.all, set(self.left), set(self.lifted)

    def add(
        self, laid: Laid, rules: Rules, adrift: bool = False, area: Area | None = None
    ) -> Observation:
        time, seen, earlier = round(laid.time, 3), laid.sighting, self.all
        self._heaps = self._heaps or laid.heaps
        outside = bool(area and not area.holds(complex(*seen.centre)))
        new = self._by_track[laid.track] = Observation(
            f"@{time}/{laid.track}", time, laid.track, Odds(seen, rules),
            complex(*seen.centre), seen.length, self.view, adrift, laid.bearings, self._heaps,
            laid.by_stock, laid.lying, laid.side, bunched=laid.bunched, raised=laid.raised,
            outside=outside, barred=bool(area and area.placed and outside),
        )  # fmt: skip
        if fan := [o for o in earlier[-RECENT:] if _held_as(new, o, self.left.get(o.track, time))]:
            for card in (*fan, new):
                self._update(card, raised=True, bunched=True, swept=False)
        for mate in (other for other in earlier[-4:] if _in_one_gesture(new, other)):
            self._update(mate, bunched=True)
            self._update(new, bunched=True)
        if earlier and earlier[-1].track in laid.lying and not earlier[-1].by_stock:
            self._piled = [*self._piled[-19:], new.beside(earlier[-1])]
        if not laid.bearings and laid.side is not None and not laid.by_stock:
            self._armless.add(laid.track)
        for old in earlier[: 1 - KEPT]:
            del self._by_track[old.track]
            self.lifted.discard(old.track)
            self._armless.discard(old.track)
            self.left.pop(old.track, None)
        # Where a card lies says who played it only if people lay their cards in front of them.
        in_front = sum(self._piled) <= PILED * len(self._piled)
        for card in self.all[-RECENT:]:
            if card.track in self._armless:
                self._update(card, bearings=(card.side,) * in_front)
        return self._by_track[laid.track]

    def note(self, happening: Happening, rules: Rules, time: float) -> None:
        match happening:
            case Reread(track, sighting) if track in self._by_track:
                self._update(self._by_track[track], odds=Odds(sighting, rules))
            case Gathered(lying):
                for card in self.all[-RECENT:]:
                    if card.track not in lying:
                        self.left.setdefault(card.track, time)
                    elif self.left.pop(card.track, None) is not None:
                        self._never_left(card.track)
            case Lifted(track) if track in self._by_track:
                self.left.setdefault(track, time)
                self.lifted.add(track)
            case TableLost():
                self._heaps, self.view = (), self.view + 1
        if isinstance(happening, Gathered | Lifted):
            recent = self.all[-RECENT:]
            for card in recent[-LAST_TRICKS:]:
                if card.track in self.lifted:
                    self._update(card, **_departure(card, recent, self.left))
                else:
                    self._update(card, outlasts=self._outlasts(card, recent))

    def _outlasts(self, card: Observation, recent: Sequence[Observation]) -> bool:
        """Where later cards are laid, it is likelier that its going was missed."""
        later = [other for other in recent if other.time > card.time and not other.passing]
        if any(other.beside(card) and not (other.bunched or other.raised) for other in later):
            return False
        gone = [self.left[other.track] for other in later if other.track in self.lifted]
        return sum(time < self.left.get(card.track, np.inf) - TOGETHER for time in gone) > 1

    def _update(self, card: Observation, **news: object) -> None:
        card = self._by_track[card.track]
        if any(getattr(card, name) != value for name, value in news.items()):
            self._by_track[card.track] = replace(card, **news)  # type: ignore[arg-type]

    def _never_left(self, track: int) -> None:
        self.lifted.discard(track)
        self._update(
            self._by_track[track], alone=False, passing=False, swept=False, survivors=frozenset()
        )
        for later in self.all[-RECENT:]:
            if later.time > self._by_track[track].time:
                self._update(later, lying=later.lying | {track})


def _held_as(new: Observation, old: Observation, left: float) -> bool:
    """A fan shows one card after another in the same place, with less to tell that it is held."""
    unbroken = left > new.time - SOONER or new.odds.card == old.odds.card
    there = unbroken and abs(new.spot - old.spot) < SAME_GRIP * new.length
    return there and (old.raised or old.bunched) and BRIEFLY < new.time - old.time < A_HAND


def _in_one_gesture(one: Observation, other: Observation) -> bool:
    arms = (abs(np.angle(np.exp(1j * (a - b)))) for a in one.bearings for b in other.bearings)
    together = abs(one.time - other.time) < ONE_GESTURE and min(arms, default=np.inf) < SAME_ARM
    return together and abs(one.spot - other.spot) < SPREAD * one.length


def _departure(
    card: Observation, recent: Sequence[Observation], left: Mapping[int, float]
) -> dict[str, object]:
    """In what company it was lifted."""
    gone = left[card.track]

    def with_it(other: Observation) -> bool:
        first, last = sorted((left.get(other.track, -np.inf), gone))
        meanwhile = (first < between.time < last for between in recent)
        return last - first < TOGETHER or (last - first < ONE_BY_ONE and not any(meanwhile))

    others = [other for other in recent if other is not card and other.time < gone]
    company, brief = list(filter(with_it, others)), gone - card.time < BRIEFLY
    stayed = {o.track for o in others[-6:] if brief and not o.by_stock and o not in company}
    last = not any(other.time > card.time + AT_ONCE for other in others)
    sooner = last and all(left[other.track] - gone > SOONER for other in company)
    mates = (other for other in company if abs(other.time - card.time) > AT_ONCE)
    with_a_trick = not card.outside and any(
        not (o.bunched or o.raised or o.by_stock) for o in mates
    )
    return {
        "alone": last and not company,
        "passing": brief and (sooner or all(abs(o.time - card.time) < AT_ONCE for o in company)),
        "swept": card.bunched != card.raised and with_a_trick and gone - card.time < A_TRICK,
        "survivors": card.lying & stayed,
    }
