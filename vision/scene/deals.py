"""Notices a deal, from how the backs go round, and remembers its heaps."""

import cmath
from itertools import groupby
from math import inf, log1p
from typing import NamedTuple

import numpy as np

from vision.arrays import Array
from vision.scene.backs import MIN_HEAP_FRACTION, Backs, Move, solid
from vision.scene.evidence import faded
from vision.scene.judges import Judges
from vision.scene.moment import Moment

DEALING = 0.85  # the judge's chance, from which a deal is reported
LONGEST_DEAL_S = 20.0
BETWEEN_DEALS_S = 8.0
SPANS_S = np.array([2, 5, 10])  # over which the judge is told how busy the backs have been


class DealEvidence(NamedTuple):
    """Of the backs that came since the last face did. Is a deal under way?

    Counts and areas are logarithms, of one more than they are.
    """

    heaps: float
    area: float
    visits: tuple[float, ...]  # to each of the four heaps that were come back to most
    moves: tuple[float, ...]  # within each span
    beat: float  # the usual time between two visits, as `faded`
    turning: float  # how steadily they go one way round
    older: float  # the area of the other backs
    spread: float  # of the places that they came to, in card lengths
    faces: float  # whether any lie on the table
    since_a_face: float  # as `faded`
    flying: tuple[float, ...]  # the area that was on the move, over each span
    one_hand: float  # how well the ways to the arms that moved agree: a dealer's, not passers'
    uneven: float  # the spread of the heaps' areas
    since_a_deal: float  # the one before, as `faded`: a draw goes round too, but follows one


class Heaps(NamedTuple):
    """The backs that came since the last face did."""

    cells: list[Array]
    centres: list[Array]  # on the table
    visits: list[tuple[int, float]]  # each time that backs went to another heap: which, and when
    hand: complex  # as in `LastDeal`


class Deals:
    def __init__(self, judges: Judges, backs: Backs) -> None:
        self._judges, self._backs = judges, backs
        self._growth: list[Move] = []
        self._flying = np.zeros(len(SPANS_S))
        self._time = self._dealing_at = self._dealt_before_at = self._face_at = -inf
        self._dealt_cells: int | None = None  # of the last deal, when the first face followed
        self.heaps: list[Array] = []  # the centres of the last deal's, on the table
        self.visits, self.hand = 0.0, 0j  # as in `LastDeal`
        self._hands: list[tuple[float, complex]] = []

    def note_hand(self, time: float, bearing: float, moving: float) -> None:
        """Of each hand in view, whenever a heap grows. The dealer's is the one that moves."""
        self._hands = [one for one in self._hands if one[0] > time - LONGEST_DEAL_S]
        self._hands.append((time, cmath.rect(moving**2, bearing)))

    def begins(self, moment: Moment, growth: list[Move], faces_lie: bool) -> bool:
        """Call for each frame, with the heaps' new `growth`."""
        time, since = moment.time, max(self._face_at, moment.time - LONGEST_DEAL_S)
        flying = np.count_nonzero(moment.scene.backs & ~moment.changes.resting) / moment.card_area
        self._flying += (flying - self._flying) * (1 - np.exp((self._time - time) / SPANS_S))
        self._growth, self._time = [m for m in self._growth + growth if m.time > since], time
        if not growth or not (heaps := self._heaps(moment, since)):
            return False
        if not (under_way := time - self._dealing_at < BETWEEN_DEALS_S):
            self._dealt_before_at = self._dealing_at
        evidence = self._evidence(moment, heaps, faces_lie)
        if self._judges.chance(evidence) < (0.5 if under_way else DEALING):
            return False
        self._dealing_at, self.heaps, self._dealt_cells = time, heaps.centres, None
        self.visits, self.hand = len(heaps.visits) / len(heaps.centres), heaps.hand
        return not under_way

    def note_face(self, moment: Moment) -> float:
        """It ends any deal. Gives the part of that deal's heaps that still lies there."""
        self._face_at, came, last = moment.time, self._backs.came(moment), self._dealing_at
        dealt = int(np.count_nonzero((came > last - LONGEST_DEAL_S) & (came <= last)))
        if self._dealt_cells is None:
            self._dealt_cells = dealt
        return min(1, dealt / max(self._dealt_cells, moment.card_area))

    def _heaps(self, moment: Moment, since: float) -> Heaps | None:
        recent = solid(self._backs.came(moment) > since)
        if not (cells := moment.patches(recent, MIN_HEAP_FRACTION)):
            return None
        centres = [moment.centre(heap) for heap in cells]
        ways = [way for time, way in self._hands if time > since]
        hand = sum(ways) / (1 + sum(map(abs, ways)))
        return Heaps(cells, centres, _visits(self._growth, centres), hand)

    def _evidence(self, moment: Moment, dealt: Heaps, faces_lie: bool) -> DealEvidence:
        cells, centres, visits, hand = dealt
        now, growth, heaps = moment.time, self._growth, np.array(centres) @ (1, 1j)
        places = np.array([move.centre for move in growth] or centres) @ (1, 1j)
        recent, areas = np.any(cells, axis=0), np.sum(cells, axis=(1, 2)) / moment.card_area
        visited = [heap for heap, _ in visits]
        counts = sorted(np.bincount(visited, minlength=4), reverse=True)
        ways = np.angle(heaps - heaps.mean())[visited]
        beats = np.diff([time for _, time in visits])[-6:]
        return DealEvidence(
            log1p(len(heaps)),
            log1p(areas.sum()),
            tuple(log1p(count) for count in counts[:4]),
            tuple(log1p(sum(now - move.time < span for move in growth)) for span in SPANS_S),
            faded(float(np.median(beats))) if len(beats) else 0,
            abs(np.sin(np.diff(ways)).sum()) / (len(ways) + 2),
            log1p(np.count_nonzero(moment.scene.backs & ~recent) / moment.card_area),
            log1p(np.std(places) / (moment.card_length * moment.grid.cell)),
            faces_lie,
            faded(now - self._face_at, SPANS_S[1]),
            tuple(np.log1p(self._flying)),
            abs(hand),
            float(np.log(areas).std()),
            faded(now - self._dealt_before_at, LONGEST_DEAL_S),
        )


def _visits(growth: list[Move], centres: list[Array]) -> list[tuple[int, float]]:
    runs = groupby(growth, lambda move: np.linalg.norm(centres - move.centre, axis=1).argmin())
    return [(int(heap), next(moves).time) for heap, moves in runs]
