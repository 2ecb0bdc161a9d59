"""Gives what the camera reports to the inference, and its proposals to the writer."""

import logging
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from math import inf

from julepe.following.lapses import Lapses
from julepe.inference import dealers
from julepe.inference.observation import Observation
from julepe.inference.observations import KEPT, RECENT, Observations
from julepe.inference.proposal import Evidence, Proposal, given_up, propose
from julepe.inference.questions import unclear_name
from julepe.inference.scorer import Scorer
from julepe.inference.search import Reading
from julepe.storage.writer import Writer
from referee import order
from referee.doubt import Topic
from referee.entry import Entry, Source
from referee.evening import Evening
from referee.events import Cut, Deal, Play, Right
from referee.refusal import Refusal
from referee.splices import Cause, Splice
from referee.table import Outdated
from vision import area, weights
from vision.area import Area
from vision.arrays import Image
from vision.happenings import Gathered, Happening, Laid, TableLost
from vision.health.lapses import Lapse
from vision.network import stored_arrays

LONG_AFTER_S = 180.0
_log = logging.getLogger(__name__)


class Follower:
    def __init__(
        self,
        writer: Writer,
        keep_photo: Callable[[Image], str | None] = lambda _: None,
        discard_photo: Callable[[str], None] = lambda _: None,
        scorer: Scorer | None = None,
    ) -> None:
        self._scorer = scorer or Scorer(stored_arrays(weights.FOLDER / "scorer.npz"))
        self._writer, self._keep_photo, self._discard_photo = writer, keep_photo, discard_photo
        self._observations, self._lapses, self._last = Observations(), Lapses(), Proposal()
        self._number, self._time, self._film_over = 0, 0.0, False
        self._evening: Evening | None = None  # as last seen
        self._dismissed: set[str] = set()
        self._pictures: dict[str, Image] = {}  # of the open cards
        self._photos: dict[str, str | None] = {}  # the names of those that are saved
        self._cutting_in: int | None = None  # which evening
        self._blind = frozenset[tuple[int, int]]()  # the evenings and numbers of such hands
        self._placed: tuple[Mapping[str, float], float] = {}, 0.0  # and since when
        self.placed: Mapping[str, float] = {}  # each seat's bearing, as the compass gives it
        self.placed_area: Area | None = None
        self.rehearsed_area: Area | None = None
        writer.review = self._review

    @property
    def cutting(self) -> bool:
        """Whether cards go round face up, to find the first dealer."""
        number, evening = self._writer.table
        return number == self._cutting_in and bool(evening and evening.game.seeks_dealer)

    @cutting.setter
    def cutting(self, wanted: bool) -> None:
        self._cutting_in = self._writer.table.number if wanted else None

    @property
    def blind(self) -> bool:
        """Whether the next dealer has chosen a blind hand."""
        number, evening = self._writer.table
        return bool(evening and (number, evening.game.number + 1) in self._blind)

    @blind.setter
    def blind(self, wanted: bool) -> None:
        number, evening = self._writer.table
        hand = {(number, evening.game.number + 1)} if evening else set()
        self._blind = self._blind | hand if wanted else self._blind - hand

    @property
    def area(self) -> Area | None:
        """As placed, or else as the last tricks show it, or else the rehearsal."""
        if self.placed_area or not self._evening:
            return self.placed_area
        recent, seen = self._evening.entries[-RECENT:], self._observations
        sure = {
            e.id: e.event.player for e in recent if isinstance(e.event, Play) and not e.in_question
        }
        cards = [card for card in seen.all if card.id in sure and card.view == seen.view]
        tracks = {card.track for card in cards}
        # Or else a held card that passes for a lead would vouch for itself.
        cards = [card for card in cards if not card.outside or card.left_with & tracks]
        quads = [card.laid.sighting.corners for card in cards]
        return area.learned(quads, [sure[card.id] for card in cards]) or self.rehearsed_area

    @property
    def seats(self) -> Mapping[str, float]:
        """Their bearings as the cards show them, from when a trick has been played."""
        best, seen = self._last.best, self._observations
        if not (best and self._last.open and any(hand.tricks for hand in best.hands)):
            return {}
        return best.seats.likeliest if best.seats.view == seen.view else {}

    @property
    def readings(self) -> Sequence[Reading]:
        return self._last.readings

    @property
    def waiting(self) -> bool:
        """Whether a card is kept from the record, since it may be in somebody's hand."""
        return bool(self._number and self._last.withheld)

    @property
    def in_a_hand(self) -> bool:
        evening = self._writer.table.evening
        return evening is not None and (self.waiting or not evening.game.between_hands)

    @property
    def recorded(self) -> dict[int, str]:
        """The ids of the last hand's entries, by their cards' tracks."""
        evening, best = self._writer.table.evening, self._last.best
        if not (evening and (entries := evening.entries[evening.hand_span().start :])):
            return {}
        ids = {entry.id for entry in entries}
        turn_up = hand.turn_up if (hand := evening.game.hand) else None
        sights = (one.shown for one in best.hands) if best else ()
        shown = [seen.track for seen in sights if seen and seen.odds.card == turn_up]
        seen = {card.track: card.id for card in self._observations.all if card.id in ids}
        return dict.fromkeys(shown, entries[0].id) | seen

    @property
    def kept_back(self) -> Mapping[int, str]:
        """The same, of plain cards that wait to be written because they would open a question."""
        return self._last.plain

    def follow(self, happenings: list[Happening], time: float, lapse: Lapse | None = None) -> None:
        """Call for every frame, so that answers and waiting cards are not forgotten."""
        (number, evening), self._time = self._writer.table, time
        if evening is None or ((revisit := self._writer.revisit) and revisit.correcting):
            self.start_afresh()
            return
        if number != self._number:
            self._begin(number, evening)
        tapped = evening is not self._evening
        if tapped:
            self._heed(evening)
        lapsed = self._lapses.note(lapse, evening.game)
        before = self._observations.state if happenings else None
        for happening in happenings:
            if isinstance(happening, Laid):
                evening = self._observe(happening, evening)
            else:
                self._observations.note(happening, evening.game.rules, time)
            if isinstance(happening, TableLost):
                self._lapses.lose_table(evening.game)
                self.rehearsed_area = None
        news = before and before != self._observations.state
        news = news or (self._film_over and self.waiting)
        if news or tapped or lapsed or self.placed != self._placed[0] or time >= self._last.due:
            self._propose(evening, time)

    def doubt_the_seats(self) -> None:
        """As when the table is lost: dealers are asked for until the seats are known again."""
        number, evening = self._writer.table
        if evening:
            self._begin(number, evening)
            self._lapses.lose_table(evening.game)

    def pass_over_the_unrecorded(self) -> None:
        """The cards that were handed out and held for a rehearsal begin no hand."""
        recorded = {entry.id for entry in self._evening.entries[-KEPT:]} if self._evening else ()
        self._dismissed |= {seen.id for seen in self._last.open if seen.id not in recorded}
        self._observations.forget_the_dealing()
        self._last = self._last._replace(due=-inf)

    def start_afresh(self) -> None:
        """The next evening is another, whatever its number: it was reopened, or restored."""
        self._number = 0

    def finish(self) -> None:
        """The film has ended, so the last trick is as complete as it will be."""
        self._film_over = True
        self.follow([Gathered(frozenset())], self._time)
        for _ in range(2):  # an ending is written after a wait, and asked about after another
            self.follow([], self._time + LONG_AFTER_S)

    def _review(self, evening: Evening, place: int) -> Splice | None:
        """In the writer's thread, so that the table never sees a dealer who is out of step."""
        span = evening.hand_span(place)
        hand = evening.games[span.stop].hand
        if not hand or hand.plays or span.stop == len(evening.entries):
            return None
        still_open = {card.id for card in self._last.open}
        final = {card.id for card in self._observations.known} - still_open
        return dealers.questioned(evening, span.stop, final)

    def _begin(self, number: int, evening: Evening) -> None:
        """What is in the record already is final, and the cards seen so far are another's."""
        self._number, self._evening, self._lapses = number, evening, Lapses()
        self.rehearsed_area = None
        self._last = Proposal(final=evening.entries[-1].id if evening.entries else "")
        self._dismissed = {seen.id for seen in self._observations.all}

    def _heed(self, evening: Evening) -> None:
        """The table has tapped."""
        assert self._evening is not None
        start = max(0, min(len(self._evening.entries), len(evening.entries)) - KEPT)
        old, new = ({e.id: e for e in one.entries[start:]} for one in (self._evening, evening))
        gone = [old[name] for name in old.keys() - new.keys()]
        self._dismissed |= {e.id for e in gone if e.time or isinstance(e.event, Right)}
        if any(e.inferred and isinstance(e.event, Deal) for e in gone):
            self._observations.forget_deals()
        if any(new[name].source is Source.TABLE for name in new.keys() - old.keys()):
            # In the hand as it now stands, cards that meant nothing might pass for plays.
            spent = self._last.open if evening.game.between_hands else self._last.idle
            self._dismissed |= {seen.id for seen in spent}
        self._dismissed -= new.keys()
        unclear = [
            {unclear_name(e) for e in one.values() if e.asks(Topic.UNCLEAR)} for one in (old, new)
        ]
        self._dismissed = (self._dismissed | unclear[0]) - unclear[1]
        card = next((entry for entry in reversed(new.values()) if not entry.inferred), None)
        if (
            card
            and card.time is None
            and (end := evening.entries[-1]).inferred
            and end.id not in old
        ):
            # A correction has left a gap among tapped cards, of which the camera knows nothing.
            self._last = self._last._replace(final=end.id)
        self._evening = evening

    def _observe(self, laid: Laid, evening: Evening) -> Evening:
        game, entries = evening.game, evening.entries
        adrift = self._lapses.adrift_after == game.number
        seen = self._observations.add(laid.without_photo(), game.rules, adrift, self.area)
        self._pictures[seen.id] = laid.photo
        if self.cutting:
            cuts = sum(isinstance(entry.event, Cut) for entry in entries)
            cut = Cut(order.cut_to(game.seats, cuts), seen.odds.foreign or seen.odds.card)
            entry = Entry(cut, None, seen.time, None, Source.CAMERA, seen.id)
            evening = self._write(evening, len(entries), [entry])
            self._last = self._last._replace(final=seen.id)
        if entries and isinstance(entries[-1].event, Cut) and _one_more_cut(seen, evening):
            self._dismissed.add(seen.id)
        return evening

    def _propose(self, evening: Evening, time: float) -> None:
        if self.placed != self._placed[0]:
            self._placed = self.placed, time
        seen = self._observations
        evidence = Evidence(
            time, seen.all, seen.left, seen.lifted, self._dismissed, *self._placed, self._film_over
        )
        evidence = evidence._replace(blind={n for of, n in self._blind if of == self._number})
        self._last = proposal = propose(evening, evidence, self._last, self._scorer)
        self._dismissed |= {card.id for card in proposal.spent}
        try:
            self._record(evening, proposal)
        except Refusal:
            _log.exception("the record refused what the camera proposed")
            self._record(evening, given_up(evening, proposal))
        still_open = {card.id for card in proposal.open}
        self._pictures = {n: picture for n, picture in self._pictures.items() if n in still_open}
        self._photos = {n: photo for n, photo in self._photos.items() if n in still_open}

    def _record(self, evening: Evening, proposal: Proposal) -> None:
        start = evening.hand_span().start if proposal.entries is None else proposal.start
        old, number = evening.entries[start:], evening.games[start].number
        entries = old if proposal.entries is None else proposal.entries
        entries = list(self._lapses.with_dealers_asked(evening, number, entries, self.placed))
        after = self._write(evening, start, list(self._lapses.questioned(number, entries, old)))
        self._lapses.recorded(number, after.entries[start:])

    def _write(self, evening: Evening, start: int, entries: Sequence[Entry]) -> Evening:
        """If a tap has come first, the next frame brings another proposal."""
        photos = {entry.id: entry.photo for entry in evening.entries[start:]}
        entries = [replace(e, photo=photos.get(e.id) or self._photo(e.id)) for e in entries]
        if splice := evening.replacing(start, len(evening.entries), entries, Cause.CAMERA):
            with suppress(Outdated):
                evening = self._evening = self._writer.propose(evening, splice)
                for withdrawn in photos.keys() - {entry.id for entry in entries}:
                    if photo := self._photos.pop(withdrawn, None):  # it may be in somebody's hand
                        self._discard_photo(photo)
        return evening

    def _photo(self, name: str) -> str | None:
        """Only cards that get into the record are saved."""
        if name in self._pictures and name not in self._photos:
            self._photos[name] = self._keep_photo(self._pictures[name])
        return self._photos.get(name)


def _one_more_cut(seen: Observation, evening: Evening) -> bool:
    """It was dealt before anybody saw that the dealer was found."""
    return evening.game.seeks_dealer or (bool(seen.lying) and not seen.laid.landing.by_stock)
