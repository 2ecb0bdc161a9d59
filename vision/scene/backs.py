"""Follows the backs that lie on the table, and notices a deal: several heaps grow in turn.

Passes, draws and won tricks also leave heaps, but slowly, and each grows once or only one grows.
"""

from collections.abc import Iterator
from itertools import pairwise
from math import inf
from typing import NamedTuple

import cv2
import numpy as np

from vision.arrays import Array
from vision.scene.moment import Moment
from vision.scene.snapshot import CellTimes
from vision.steady.grid import mapped, morphed

LYING_S = 0.3  # for which a back keeps still, as one in the air does not
UNCOVERING_S = 1.2
LONGEST_DEAL_S = 20.0
BETWEEN_DEALS_S = 8.0
BETWEEN_ROUNDS_S = 0.7  # at least, between two cards for one heap
BEAT_S = 0.15, 0.9  # between the beginnings of two heaps that one person deals
SIGNS_OF_A_DEAL = 3  # returns to a heap, two at most for each, and heaps begun on the beat
RETURNS_AFTER_A_TURN_UP, RETURNS_UNDER_A_FACE = 6, 7
# As parts of a card's area:
MIN_HEAP_FRACTION = 0.45
MIN_GROWTH_FRACTION = 0.07


class Heap(NamedTuple):
    centre: Array  # on the table
    rounds: list[float]  # the times at which it grew


class Backs:
    def __init__(self) -> None:
        self._came = CellTimes()  # of the cells on which a back lies
        self._hidden = CellTimes()  # when a hand or a fan last lay over each cell
        self._dealing_at = self._face_at = -inf
        self._faces, self._dealt_cells = 0, 0  # since the last deal, and at its turn-up
        self.heaps: list[Heap] = []  # of the last deal

    def see(self, moment: Moment, faces_lie: bool) -> bool:
        """Whether a deal has just become plain. After a turn-up, a draw must not pass for one."""
        came, still_for, scene = self._came.on(moment.grid), moment.changes.still_for, moment.scene
        lying = morphed(scene.backs & (still_for > LYING_S), cv2.MORPH_OPEN, 2)
        came[(still_for > LYING_S) & ~scene.backs & ~scene.arms] = np.nan
        landed = lying & np.isnan(came)
        hidden = self._hidden.on(moment.grid)
        hidden[(still_for > LYING_S) & (scene.arms | scene.held_faces)] = moment.time
        # What was only uncovered, or has nothing moving at its edge, may have lain there for long.
        stirred = morphed(
            still_for < UNCOVERING_S, cv2.MORPH_DILATE, round(moment.card_length / 2) | 1
        )
        new = stirred & ~(hidden > moment.time - UNCOVERING_S)
        came[landed] = np.where(new[landed], moment.time - LYING_S, -inf)
        if np.count_nonzero(landed) < MIN_GROWTH_FRACTION * moment.card_area:
            return False
        heaps = list(self._new_heaps(moment, came))
        regrown = [min(len(heap.rounds) - 1, 2) for heap in heaps]
        returns = sum(regrown) - (2 in regrown)  # any one heap may be the discards
        begun = sorted(heap.rounds[0] for heap in heaps)
        on_the_beat = sum(BEAT_S[0] < later - time < BEAT_S[1] for time, later in pairwise(begun))
        signs, needed = returns + max(0, on_the_beat - 1), SIGNS_OF_A_DEAL
        if faces_lie or (self._faces == 1 and self.heaps):
            signs, needed = returns, RETURNS_UNDER_A_FACE if faces_lie else RETURNS_AFTER_A_TURN_UP
        if signs < needed:
            return False
        last, self._dealing_at = self._dealing_at, moment.time
        self.heaps, self._faces = heaps, 0
        return moment.time - last > BETWEEN_DEALS_S

    def note_face(self, moment: Moment) -> bool:
        """It ends any deal. Whether it follows the turn-up, and the heaps still lie there."""
        self._face_at, self._faces = moment.time, self._faces + 1
        came = self._came.on(moment.grid)
        dealt = np.count_nonzero(
            (came > self._dealing_at - LONGEST_DEAL_S) & (came <= self._dealing_at)
        )
        if self._faces == 1:
            self._dealt_cells = int(dealt)
        return self._faces > 1 and bool(dealt > max(self._dealt_cells / 2, moment.card_area))

    def _new_heaps(self, moment: Moment, came: Array) -> Iterator[Heap]:
        """Those that have come since the last face did."""
        recent = came > max(self._face_at, moment.time - LONGEST_DEAL_S)
        for cells in moment.patches(morphed(recent, cv2.MORPH_OPEN, 2), MIN_HEAP_FRACTION):
            times = np.where(cells, came, np.nan)
            if rounds := _rounds(times, MIN_GROWTH_FRACTION * moment.card_area):
                middle = np.argwhere(cells).mean(axis=0)[::-1]
                yield Heap(mapped(middle, moment.grid.to_table), rounds)


def _rounds(came: Array, least: float) -> list[float]:
    """When a heap grew by so many cells. Its rim, which wavers with the light, does not count."""
    rounds, after = list[float](), -inf
    for time in np.unique(came[np.isfinite(came)]).tolist():
        if time < after:
            continue
        grown = morphed((came >= time) & (came < time + BETWEEN_ROUNDS_S), cv2.MORPH_OPEN, 2)
        if np.count_nonzero(grown) > least:
            rounds.append(float(np.median(came[grown])))
            after = rounds[-1] + BETWEEN_ROUNDS_S
    return rounds
