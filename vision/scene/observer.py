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
from vision.scene.moment import Moment
from vision.scene.motion import Motion
from vision.scene.segmenter import Segmenter
from vision.scene.track import Stage, Track
from vision.scene.tracker import TOGETHER_S, Tracker
from vision.sighting import WHOLE
from vision.steady.grid import View

MIN_CHANGED_CELLS = 12  # for the picture to be segmented again
USUAL_CARD_CELLS = 14.0  # its length, until one has been seen
SECOND_LOOK_S = 0.4
STOCK_S = 1.5  # before a turn-up, within which a back that lands beside it is the stock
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
        changes = self._motion.see(
            self._light.normalised(view.thumbnail, grid, view.time), grid, view.time
        )
        if (
            last
            and last.grid is grid
            and np.count_nonzero(changes.since(self._segmented)) < MIN_CHANGED_CELLS
        ):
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
            due = (
                not (track.plain or track.read_twice)
                and moment.time - track.first_seen > SECOND_LOOK_S
            )
            if (
                due
                and not (track.reach & ~moment.changes.resting).any()
                and track.unchanged(moment)
            ):
                track.read_twice = True
                (seen,) = self._attention.read(moment, [track.corners])
                if seen.face_up > FACE_UP:
                    yield from self.tracker.read_again(track, seen, moment)

    def _laid(self, track: Track, moment: Moment) -> Laid:
        seen, compass, scene = track.best, self.compass, moment.scene
        compass.level(seen.corners)
        since_landing = moment.changes.still_for - (moment.time - track.landed)
        lately = track.reach & ~track.cells & (since_landing < STOCK_S)
        stock = scene.backs & (lately | (track.cells & (seen.showing < WHOLE)))
        others = (
            scene.faces
            & (np.abs(since_landing) < TOGETHER_S)
            & ~moment.grid.cells(track.corners, 1.15)
        )
        others &= self.tracker.table.changed(moment)
        for other in self.tracker.in_view:
            if abs(other.landed - track.landed) > TOGETHER_S:
                others &= ~other.reach
        least = MIN_BESIDE_FRACTION * np.count_nonzero(track.cells)
        track.bunched = bool(
            np.count_nonzero(others & moment.grid.cells(track.corners, 1.7)) > least
        )
        return Laid(
            track.number,
            track.landed,
            seen,
            track.photo,
            self._bearings(track),
            bool(np.count_nonzero(stock) > least),
            self.tracker.at_home,
            compass.of_card(seen),
            self._heap_bearings(track),
            track.bunched,
            track.gripped(moment) and not track.flew_in,
            self.backs.note_face(moment),
            track.found_there,
        )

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
