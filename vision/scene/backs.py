"""Follows the backs as they come to the table and leave it, and notices a deal."""

from collections.abc import Iterator
from itertools import groupby
from math import inf, log1p
from typing import NamedTuple

import cv2
import numpy as np

from vision.arrays import Array
from vision.evidence import faded
from vision.scene.judges import Judges
from vision.scene.moment import Moment
from vision.scene.motion import STAYING_S
from vision.scene.snapshot import CellTimes
from vision.steady.grid import mapped, morphed

DEALING = 0.9  # the judge's chance, from which a deal is reported
LONGEST_DEAL_S = 20.0
BETWEEN_DEALS_S = 8.0
SPANS_S = np.array([2, 5, 10])
# As parts of a card's area:
MIN_HEAP_FRACTION = 0.45
MIN_GROWTH_FRACTION = 0.07


class Move(NamedTuple):
    time: float
    centre: Array  # on the table
    area: float  # in cards: less than nothing if they left


class DealEvidence(NamedTuple):
    """Of the backs that came since the last face did. Is a deal under way?

    Counts and areas are logarithms, of one more than they are.
    """

    heaps: float
    area: float
    visits: tuple[float, ...]  # to each of the four heaps that were come back to most
    moves: tuple[float, ...]  # within each of the last `SPANS_S`
    beat: float  # the usual time between two visits, as `faded`
    turning: float  # how steadily they go one way round
    older: float  # the area of the other backs
    spread: float  # of the places that they came to, in card lengths
    faces: float  # that lie on the table
    since_a_face: float  # as `faded`
    flying: tuple[float, ...]  # the area that was on the move, over each of the same spans


class Backs:
    def __init__(self, judges: Judges) -> None:
        self._judges = judges
        # Of the cells on which a back lies: when it came, and when it was last seen there.
        self._came, self._seen = CellTimes(), CellTimes()
        self._told = CellTimes()  # as `_came` was, when that was last told
        self._growth: list[Move] = []
        self._flying, self._time = np.zeros(len(SPANS_S)), -inf
        self._dealing_at = self._face_at = -inf
        self._faces, self._dealt_cells = 0, 0  # since the last deal, and at its turn-up
        self.heaps: list[Array] = []  # the centres of the last deal's, on the table

    def see(self, moment: Moment) -> bool:
        """Whether any have come."""
        came, seen, scene = self._came.on(moment.grid), self._seen.on(moment.grid), moment.scene
        still, time = moment.changes.still_for > STAYING_S, moment.time
        lying = _solid(scene.backs & still)
        landed = lying & np.isnan(came)
        came[still & ~scene.covers], seen[lying] = np.nan, time
        flying = np.count_nonzero(scene.backs & ~moment.changes.resting) / moment.card_area
        self._flying += (flying - self._flying) * (1 - np.exp((self._time - time) / SPANS_S))
        self._time = time
        if not landed.any():
            return False
        # A heap's rim wavers with the light, and so does what the segmenter makes of a phone.
        reach = round(moment.card_length / 2) | 1
        stirred = morphed(~moment.changes.settled, cv2.MORPH_DILATE, reach)
        came[landed] = np.where(stirred[landed], time - STAYING_S, -inf)
        grown = moment.patches(_solid(landed & stirred), MIN_GROWTH_FRACTION)
        growth = [*self._growth, *(_move(cells, came, moment) for cells in grown)]
        self._growth = [move for move in growth if move.time > self._since(moment)]
        return bool(grown)

    def moves(self, moment: Moment) -> Iterator[Move]:
        """Each lot that has come or left is told once, when it has done moving."""
        came, seen, told = (times.on(moment.grid) for times in (self._came, self._seen, self._told))
        if not (untold := np.isnan(came) != np.isnan(told)).any():
            return
        told[np.isneginf(came)] = -inf
        for cells, times, sign in ((np.isfinite(came), came, 1), (np.isnan(came), seen, -1)):
            for patch in moment.patches(_solid(untold & cells), MIN_HEAP_FRACTION):
                if times[patch].max() < moment.time - 2 * STAYING_S:
                    told[patch], move = came[patch], _move(patch, times, moment)
                    yield move._replace(area=sign * move.area)
        told[np.isnan(came) & (seen < moment.time - LONGEST_DEAL_S / 4)] = np.nan

    def _since(self, moment: Moment) -> float:
        return max(self._face_at, moment.time - LONGEST_DEAL_S)

    def is_a_new_deal(self, moment: Moment, faces: int) -> bool:
        """Ask when backs have come. `faces` lie on the table."""
        recent = _solid(self._came.on(moment.grid) > self._since(moment))
        heaps = moment.patches(recent, MIN_HEAP_FRACTION)
        if not heaps:
            return False
        centres = [_centre(heap, moment) for heap in heaps]
        chance = self._judges.chance(self._evidence(moment, centres, recent, faces))
        under_way = moment.time - self._dealing_at < BETWEEN_DEALS_S
        if chance < (0.5 if under_way else DEALING):
            return False
        self._dealing_at, self.heaps, self._faces = moment.time, centres, 0
        return not under_way

    def note_face(self, moment: Moment) -> bool:
        """It ends any deal. Whether it follows the turn-up, and the heaps still lie there."""
        self._face_at, self._faces = moment.time, self._faces + 1
        came, last = self._came.on(moment.grid), self._dealing_at
        dealt = np.count_nonzero((came > last - LONGEST_DEAL_S) & (came <= last))
        if self._faces == 1:
            self._dealt_cells = int(dealt)
        return self._faces > 1 and bool(dealt > max(self._dealt_cells / 2, moment.card_area))

    def _evidence(
        self, moment: Moment, centres: list[Array], recent: Array, faces: int
    ) -> DealEvidence:
        now, heaps = moment.time, np.array(centres) @ (1, 1j)
        came, places = self._growth, np.array([m.centre for m in self._growth] or centres) @ (1, 1j)
        places /= moment.card_length * moment.grid.cell
        visits = list(_visits(came, heaps))
        counts = sorted(np.bincount([heap for heap, _ in visits], minlength=4), reverse=True)
        ways = np.angle(heaps - heaps.mean())[[heap for heap, _ in visits]]
        beats = np.diff([time for _, time in visits])[-6:]
        area = np.count_nonzero(recent) / moment.card_area
        return DealEvidence(
            log1p(len(heaps)),
            log1p(area),
            tuple(log1p(count) for count in counts[:4]),
            tuple(log1p(sum(now - move.time < span for move in came)) for span in SPANS_S),
            faded(float(np.median(beats))) if len(beats) else 0,
            abs(np.sin(np.diff(ways)).sum()) / (len(ways) + 2),
            log1p(np.count_nonzero(moment.scene.backs & ~recent) / moment.card_area),
            log1p(np.std(places)),
            min(1, faces),
            faded(now - self._face_at, LONGEST_DEAL_S / 4),
            tuple(np.log1p(self._flying)),
        )


def _visits(came: list[Move], heaps: Array) -> Iterator[tuple[int, float]]:
    """Each time that backs went to another heap than the last: which it was, and when."""
    for heap, moves in groupby(came, lambda move: np.abs(heaps - complex(*move.centre)).argmin()):
        yield int(heap), next(moves).time


def _solid(cells: Array) -> Array:
    """Less whatever is one cell wide."""
    square = np.ones((2, 2), np.uint8)
    cores = cv2.erode(cells.view(np.uint8), square, anchor=(0, 0))
    return cv2.dilate(cores, square, anchor=(1, 1)).view(bool)


def _move(cells: Array, times: Array, moment: Moment) -> Move:
    area = np.count_nonzero(cells) / moment.card_area
    return Move(float(np.median(times[cells])), _centre(cells, moment), area)


def _centre(cells: Array, moment: Moment) -> Array:
    return mapped(np.argwhere(cells).mean(axis=0)[::-1], moment.grid.to_table)
