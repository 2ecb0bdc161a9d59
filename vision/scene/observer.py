"""Puts the parts of the scene together: from a steadied frame to what happened on the table."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from vision.arrays import Array, Quad
from vision.cards.recogniser import Recogniser
from vision.happenings import (
    MIN_BESIDE_FRACTION,
    MIN_CHANGED_FRACTION,
    BacksMoved,
    Dealt,
    Happening,
    Heap,
    Laid,
    LastDeal,
)
from vision.scene.arms import Approach, ArmHistory, Hand
from vision.scene.attention import Attention
from vision.scene.backs import Backs
from vision.scene.bearings import Compass, Line, Vote, likeliest
from vision.scene.deals import Deals
from vision.scene.judges import Judges
from vision.scene.light import Light, NormalisedThumbnail
from vision.scene.moment import Moment
from vision.scene.motion import SETTLED_S, STAYING_S, Motion
from vision.scene.segmenter import Segmenter
from vision.scene.track import Stage, Track
from vision.scene.tracker import Tracker
from vision.sighting import WHOLE
from vision.steady.grid import View, share
from vision.weights import SEGMENTER_CARD, SEGMENTER_STRIDE

MIN_CHANGED_CELLS = 12  # for the picture to be segmented again
TOGETHER_S = 0.2  # between two landings that are one
BESIDE_SCALES = 1.15, 1.7  # card sizes, between which the others of a bunch show


class Observer:
    """It knows one table. When that is lost, another begins."""

    _segmented: NormalisedThumbnail

    def __init__(
        self,
        recogniser: Recogniser,
        segmenter: Segmenter,
        judges: Judges,
        middle: Array,
        numbers: Iterator[int],
    ) -> None:
        self.compass, self.arms, self._backs = Compass(middle), ArmHistory(judges), Backs()
        self._deals = Deals(judges, self._backs)
        self.tracker = Tracker(numbers, judges, self.arms, middle)
        self._segmenter, self._attention = segmenter, Attention(recogniser, judges, self.compass)
        self._light, self._motion = Light(), Motion()
        self.moment: Moment | None = None
        self.card_length = 0.0  # on the table; 0 until a card has been seen

    def look(self, view: View) -> Moment:
        last, grid = self.moment, view.grid
        now = self._light.normalised(view.thumbnail, grid, view.time)
        changes = self._motion.see(now, grid, view.time)
        if last and last.grid is grid and changes.since(self._segmented).sum() < MIN_CHANGED_CELLS:
            scene = last.scene
        else:
            scene, self._segmented = self._segmenter(view.small), changes.now
        length = self.card_length / grid.cell or SEGMENTER_CARD / SEGMENTER_STRIDE
        self.moment = Moment.after(last, view, changes, scene, length)
        if last is None or scene is not last.scene:
            self._measure_cards(self.moment)
        return self.moment

    def _measure_cards(self, moment: Moment) -> None:
        """On what has come to the table, since a cloth's lettering can pass for small cards."""
        scene, came = moment.scene, self.tracker.table.changed(moment)
        cards = (scene.faces | scene.backs) & moment.changes.resting & came
        if np.count_nonzero(cards) > 4 * MIN_CHANGED_CELLS:
            length = scene.card_length(cards) * moment.grid.cell
            self.card_length += (length - self.card_length) * (0.1 if self.card_length else 1)

    def happenings(self, moment: Moment) -> Iterator[Happening]:
        tracker = self.tracker
        self.arms.note(moment)
        tracker.follow(moment)
        yield from self._of_the_backs(moment)
        detections = self._attention.detect(moment, tracker.in_view, tracker.table)
        yield from tracker.take(detections, moment)
        yield from self._second_looks(moment)
        let_go = tracker.judge(moment)
        yield from tracker.departures(moment.time)
        for track in let_go:
            yield self._laid(track, moment)
            track.stage = Stage.LAID

    def bearing_of(self, hand: Hand, moment: Moment) -> float:
        card = self.compass.card_at(hand.path[0], moment.card_length * moment.grid.cell)
        return self.compass.of_line(Line(hand.path[-3], hand.path[-1]), card)

    def _of_the_backs(self, moment: Moment) -> Iterator[Happening]:
        growth, length = self._backs.growth(moment), moment.card_length * moment.grid.cell
        for hand in self.arms.hands(moment) if growth else ():
            self._deals.note_hand(moment.time, self.bearing_of(hand, moment), hand.moving)
        for time, centre, area in self._backs.moves(moment):
            card = self.compass.card_at(centre, length)
            arms = self._arms_of(self.arms.approaches(card, time, flew=area > 0), card)
            yield BacksMoved(time, self.compass.place(centre, length), area, arms)
        if self._deals.begins(moment, growth, faces_lie=bool(self.tracker.at_home)):
            yield Dealt()

    def _second_looks(self, moment: Moment) -> Iterator[Happening]:
        """A card is first read with fingers and their shadow on it; a later look is clearer.

        One that no longer looks as it did would also stay blurred in every picture.
        """
        for track in self.tracker.in_view:
            stale = not track.in_the_clear and track.evidence.company.covered < MIN_BESIDE_FRACTION
            if (track.plain and not stale) or moment.time - track.first_seen <= STAYING_S:
                continue
            if share(~moment.changes.resting, track.reach) > MIN_CHANGED_FRACTION:
                track.read_twice &= not stale
            elif not track.read_twice and (stale or track.unchanged(moment)):
                track.read_twice = True
                if detection := self._attention.look_again(moment, track):
                    yield from self.tracker.take_again(track, detection, moment)

    def _laid(self, track: Track, moment: Moment) -> Laid:
        self.compass.level(track.best.corners)
        self.card_length = self.card_length or track.span
        company, stock = self._company(track, moment), _stock(track, moment)
        landing = track.landing._replace(company=company, stock=stock)
        track.bunched, lying = landing.bunched, self.tracker.at_home
        beneath = (
            t for t in self.tracker.tracks if t.number in lying and t.overlaps(track.corners)
        )
        return Laid(
            track.number,
            track.landed,
            replace(track.best, corners=track.corners),
            track.photo,
            self._arms_of(track.approaches, track.corners),
            lying,
            frozenset(other.number for other in beneath),
            self.compass.place(track.best.centre, self.card_length),
            landing,
            self._last_deal(track, moment),
            tuple(
                Heap(self.compass.place(centre, self.card_length), area, time)
                for time, centre, area in self._backs.lying(moment)
            ),
        )

    def _company(self, track: Track, moment: Moment) -> float:
        """The area of the other faces that came to rest beside it, just as it did."""
        own, beside = (moment.grid.cells(track.corners, scale) for scale in BESIDE_SCALES)
        others = beside & ~own & moment.scene.faces & self.tracker.table.changed(moment)
        others &= np.abs(_stopped_before(track, moment)) < TOGETHER_S
        for other in self.tracker.in_view:
            if abs(other.landed - track.landed) > TOGETHER_S:
                others &= ~other.reach
        return _in_cards(others, track)

    def _arms_of(self, approaches: Sequence[Approach], card: Quad) -> dict[float, float]:
        of_line = self.compass.of_line
        votes = [Vote(of_line(a.line, card), a.chance, a.weight, a.say) for a in approaches]
        return likeliest(votes)

    def _last_deal(self, track: Track, moment: Moment) -> LastDeal:
        """Its heaps show where everybody sits, though two do not show the middle."""
        deals, centres = self._deals, self._deals.heaps
        lines = [Line(np.mean(centres, axis=0), centre) for centre in centres] * (len(centres) > 2)
        bearings = tuple(self.compass.of_line(line, track.corners) for line in lines)
        return LastDeal(bearings, deals.visits, deals.note_face(moment), deals.hand)


def _stock(track: Track, moment: Moment) -> float:
    """The area of the backs that lie on it, or have just come beside it."""
    beside = track.reach & ~track.cells & (_stopped_before(track, moment) < 2 * SETTLED_S)
    stock = moment.scene.backs & (beside | (track.cells & (track.best.showing < WHOLE)))
    return _in_cards(stock, track)


def _in_cards(cells: Array, track: Track) -> float:
    return float(cells.sum() / max(1, track.cells.sum()))


def _stopped_before(track: Track, moment: Moment) -> Array:
    """For each cell, the seconds before the card's landing at which it last moved."""
    return moment.changes.still_for - (moment.time - track.landed)
