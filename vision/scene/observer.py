"""Puts the parts of the scene together: from a steadied frame to what happened on the table."""

from collections.abc import Iterator

import numpy as np

from vision.arrays import Array
from vision.cards.recogniser import FACE_UP, Recogniser
from vision.happenings import Dealt, Happening, Laid
from vision.scene.attention import Attention
from vision.scene.backs import Backs
from vision.scene.bearings import Compass, Line, likeliest, towards
from vision.scene.light import Light, NormalisedThumbnail
from vision.scene.matching import TOGETHER_S
from vision.scene.moment import Moment
from vision.scene.motion import Motion
from vision.scene.segmenter import Segmenter
from vision.scene.track import Stage, Track
from vision.scene.tracker import Tracker
from vision.sighting import WHOLE
from vision.steady.grid import View

MIN_CHANGED_CELLS = 12  # for the picture to be segmented again
USUAL_CARD_CELLS = 14.0  # its length, until one has been seen
SECOND_LOOK_S = 0.4
STOCK_S = 1.5  # before a turn-up, within which a back that lands beside it is the stock
BESIDE_SCALES = 1.15, 1.7  # card sizes, between which the others of a bunch show
MIN_BESIDE_FRACTION = 0.1  # of a card's area, for the stock or other faces to be beside it


class Observer:
    """It knows one table. When that is lost, another begins."""

    _segmented: NormalisedThumbnail

    def __init__(
        self, recogniser: Recogniser, segmenter: Segmenter, middle: Array, numbers: Iterator[int]
    ) -> None:
        self.compass, self.tracker, self.backs = Compass(middle), Tracker(numbers), Backs()
        self._segmenter, self._attention = segmenter, Attention(recogniser, self.compass)
        self._light, self._motion = Light(), Motion()
        self.moment: Moment | None = None
        self.card_length = 0.0  # on the table; 0 until a card has been seen

    def see(self, view: View) -> tuple[Moment, list[Happening]]:
        moment = self.moment = self._moment(view)
        tracker = self.tracker
        tracker.check(moment)
        happenings: list[Happening] = [Dealt()] * self.backs.see(moment, bool(tracker.at_home))
        happenings += tracker.take(
            self._attention.detect(moment, tracker.in_view, tracker.table), moment
        )
        happenings += self._second_looks(moment)
        happenings += tracker.departures(moment.time)
        for track in tracker.let_go(moment):
            happenings.append(self._laid(track, moment))
            track.stage = Stage.LAID
        return moment, happenings

    def _moment(self, view: View) -> Moment:
        last, grid = self.moment, view.grid
        now = self._light.normalised(view.thumbnail, grid, view.time)
        changes = self._motion.see(now, grid, view.time)
        if last and last.grid is grid and changes.since(self._segmented).sum() < MIN_CHANGED_CELLS:
            return Moment(view, changes, last.scene, last.card_length)
        scene, self._segmented = self._segmenter(view.small), changes.now
        cards = (scene.faces | scene.backs) & changes.resting
        if np.count_nonzero(cards) > 4 * MIN_CHANGED_CELLS:
            length = scene.card_length(cards) * grid.cell
            self.card_length += (length - self.card_length) * (0.1 if self.card_length else 1)
        return Moment(view, changes, scene, self.card_length / grid.cell or USUAL_CARD_CELLS)

    def _second_looks(self, moment: Moment) -> Iterator[Happening]:
        """A card is first read with fingers and their shadow on it; a later look is clearer."""
        for track in self.tracker.in_view:
            if track.plain or track.read_twice or moment.time - track.first_seen <= SECOND_LOOK_S:
                continue
            if moment.changes.resting[track.reach].all() and track.unchanged(moment):
                track.read_twice = True
                (seen,) = self._attention.read(moment, [track.corners])
                if seen.face_up > FACE_UP:
                    yield from self.tracker.read_again(track, seen, moment)

    def _laid(self, track: Track, moment: Moment) -> Laid:
        self.compass.level(track.best.corners)
        track.bunched = self._came_with_others(track, moment)
        return Laid(
            track.number,
            track.landed,
            track.best,
            track.photo,
            bearings=self._bearings(track),
            by_stock=_by_the_stock(track, moment),
            lying=self.tracker.at_home,
            side=self.compass.of_card(track.best),
            heaps=self._heap_bearings(track),
            bunched=track.bunched,
            raised=track.gripped(moment) and not track.flew_in,
            heaps_lie=self.backs.note_face(moment),
            found_there=track.found_there,
        )

    def _came_with_others(self, track: Track, moment: Moment) -> bool:
        """Whether more face came to rest beside it, just as it did, than it has itself."""
        own, beside = (moment.grid.cells(track.corners, scale) for scale in BESIDE_SCALES)
        others = beside & ~own & moment.scene.faces & self.tracker.table.changed(moment)
        others &= np.abs(_stopped_before(track, moment)) < TOGETHER_S
        for other in self.tracker.in_view:
            if abs(other.landed - track.landed) > TOGETHER_S:
                others &= ~other.reach
        return bool(others.sum() > MIN_BESIDE_FRACTION * track.cells.sum())

    def _bearings(self, track: Track) -> tuple[float, ...]:
        lines = [(self.compass.of_line(a.line, track.corners), a) for a in track.approaches]
        arms = likeliest([(bearing, approach.weight) for bearing, approach in lines])
        for bearing, (line, _, is_flight) in lines:
            if is_flight:
                lengths = float(np.linalg.norm(line.towards - line.start)) / track.best.length
                return tuple(towards(arm, bearing, lengths) for arm in arms)
        return arms

    def _heap_bearings(self, track: Track) -> tuple[float, ...]:
        """They show where everybody sits before anybody has played. Two do not show the middle."""
        centres = [heap.centre for heap in self.backs.heaps]
        lines = [Line(np.mean(centres, axis=0), centre) for centre in centres] * (len(centres) > 2)
        return tuple(self.compass.of_line(line, track.corners) for line in lines)


def _by_the_stock(track: Track, moment: Moment) -> bool:
    """Whether a back lies on it, or has just come beside it."""
    beside = track.reach & ~track.cells & (_stopped_before(track, moment) < STOCK_S)
    stock = moment.scene.backs & (beside | (track.cells & (track.best.showing < WHOLE)))
    return bool(stock.sum() > MIN_BESIDE_FRACTION * track.cells.sum())


def _stopped_before(track: Track, moment: Moment) -> Array:
    """For each cell, the seconds before the card's landing at which it last moved."""
    return moment.changes.still_for - (moment.time - track.landed)
