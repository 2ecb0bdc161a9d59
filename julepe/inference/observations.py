"""The cards that came to rest, kept up to date with what the camera reports."""

from collections.abc import Sequence
from dataclasses import replace
from math import inf

from julepe.inference import company
from julepe.inference.observation import Observation, Odds
from referee.rules import Rules
from vision.area import Area
from vision.happenings import Dealt, Gathered, Happening, Laid, Lifted, Reread, TableLost
from vision.sighting import ON_TOP

KEPT, RECENT, LAST_TRICKS = 200, 60, 16  # cards
PILED = 0.3  # of the cards lie on the one before, at most, where people play in front of them


class Observations:
    """News of a card replaces its observation, so that a search can tell what has changed."""

    def __init__(self) -> None:
        self._by_track: dict[int, Observation] = {}
        self._armless: set[int] = set()
        self.lifted: dict[int, float] = {}  # the cards that were seen to go, and when
        self._piled: list[bool] = []
        self._heaps: tuple[float, ...] = ()
        self._deals: tuple[float, ...] = ()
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
        cleared = earlier[-1].cleared if earlier and laid.lying else time
        new = self._by_track[laid.track] = Observation(
            f"@{time}/{laid.track}", time, laid.track, Odds(seen, rules),
            seen.corners, complex(*seen.centre), seen.length, self.view, adrift, laid.bearings,
            self._heaps, laid.by_stock, laid.lying, cleared, laid.side, bunched=laid.bunched,
            raised=laid.raised, outside=outside, barred=bool(area and area.placed and outside),
            deals=self._deals, heaps_lie=laid.heaps_lie, found_there=laid.found_there,
            on_top=seen.showing > ON_TOP,
        )  # fmt: skip
        self._note_company(new, earlier, inside=bool(area) and not outside)
        self._note_hands()
        if earlier and earlier[-1].track in laid.lying and not earlier[-1].by_stock:
            self._piled = [*self._piled[-19:], new.beside(earlier[-1])]
        if not laid.bearings and laid.side is not None and not laid.by_stock:
            self._armless.add(laid.track)
        for old in earlier[: 1 - KEPT]:
            del self._by_track[old.track]
            self.lifted.pop(old.track, None)
            self._armless.discard(old.track)
            self.left.pop(old.track, None)
        # Where a card lies says who played it only if people lay their cards in front of them.
        in_front = sum(self._piled) <= PILED * len(self._piled)
        for card in self.all[-RECENT:]:
            if card.track in self._armless:
                self._update(card, bearings=(card.side,) * in_front)
        return self._by_track[laid.track]

    def _note_company(self, new: Observation, earlier: Sequence[Observation], inside: bool) -> None:
        """In the play area, one card follows another in the same place as a matter of course."""
        for old in earlier[-RECENT:]:
            held = not inside and company.held_as(new, old, self.left.get(old.track, inf))
            held = held and not any(company.played_on(old, earlier[-RECENT:]))
            for card in (old, new) if held else ():
                self._update(card, raised=True, bunched=True, swept=False)
            for card in (old, new) if company.in_one_gesture(new, old) else ():
                self._update(card, bunched=True)
        if earlier and company.on_its_way(earlier[-1], new):
            self._update(earlier[-1], on_its_way=True)
        if earlier and company.replaced(earlier[-1], new):
            self._update(earlier[-1], replaced=True)
        for card in company.run(self.all[-LAST_TRICKS:]) + company.laid_out(self.all[-RECENT:]):
            self._update(card, in_a_run=True)

    def _note_hands(self) -> None:
        """A card that was plainly in a hand gives away the others that were held in its place."""
        recent = self.all[-LAST_TRICKS:]
        played = (card for card in recent if company.played_from(card, recent, self.left))
        for held in (*played, *(company.picked_up(recent) if recent else ())):
            for card in (card for card in recent if company.in_a_firm_grip(card, held)):
                self._update(card, raised=True, bunched=True, swept=False)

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
                self.lifted[track] = self.left[track]
            case Dealt():
                self._deals = (*self._deals[-1:], time)
            case TableLost():
                self._heaps, self.view = (), self.view + 1
        if isinstance(happening, Gathered | Lifted):
            self._note_hands()
            recent = self.all[-RECENT:]
            for card in recent[-LAST_TRICKS:]:
                if card.track in self.lifted:
                    self._update(card, **company.departure(card, recent, self.left))
                else:
                    left = self.left.get(card.track, inf)
                    self._update(card, outlasts=company.outlasts(card, recent, self.lifted, left))

    def forget_deals(self) -> None:
        """The table has removed a hand that was known only by its backs."""
        self._deals = self._deals[-1:]
        for card in self.all[-RECENT:]:
            self._update(card, deals=card.deals[-1:])

    def _update(self, card: Observation, **news: object) -> None:
        card = self._by_track[card.track]
        if any(getattr(card, name) != value for name, value in news.items()):
            self._by_track[card.track] = replace(card, **news)  # type: ignore[arg-type]

    def _never_left(self, track: int) -> None:
        self.lifted.pop(track, None)
        signs = dict.fromkeys(("alone", "solitary", "passing", "swept"), False)
        self._update(self._by_track[track], **signs, survivors=frozenset(), went_with=frozenset())
        for later in self.all[-RECENT:]:
            if later.time > self._by_track[track].time:
                self._update(later, lying=later.lying | {track})
