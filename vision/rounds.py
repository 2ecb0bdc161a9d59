"""Notices a deal from the thumbnail: backs come to the same places, round after round.

Passes, draws and won tricks also leave heaps, but each grows once, or only one of them grows.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from math import inf
from typing import NamedTuple

import cv2
import numpy as np

from vision.arrays import CARD_ASPECT, Array
from vision.imprint import Ground
from vision.scene.light import Even
from vision.scene.motion import Changes
from vision.steady.grid import Grid, mapped, morphed, share

# Set on rendered evenings.
A_BACK = 0.12  # of a card's area changes, at least, when one lands on a heap
ACROSS = 0.25, 1.7  # card lengths of that change: arms and the picture's trembling edge are longer
STOPPED = 0.9  # of that change, at rest
ONE_HEAP = 0.6  # card lengths from its middle
RETURNS, TO_ONE_HEAP = 4, 2  # to heaps that were begun make a deal; so many count for one heap
LEFT = 0.3  # of a heap's top that is unlike the table, at most, once it has been picked up
UNTOUCHED = 0.5  # of the heaps, for nobody to have looked: the pack that was shuffled is one
MOST_FACES = 2  # not seen to go before a deal; with any, it takes one heap more
# In seconds:
STAYS = 0.35  # for which a back lies still, as fingers do not
DEALING = 12.0  # within which they land
BETWEEN_DEALS = 8.0  # at least


class _Landing(NamedTuple):
    time: float
    at: complex  # on the table
    cells: Array
    before: Even  # once it has stayed, the table before its heap began
    after: Even  # only until then

    def carried(self, old: Grid, changes: Changes) -> "_Landing":
        grid, mask = changes.grid, self.cells.view(np.uint8)
        before, after = (look.carried(old, grid, changes.now) for look in (self.before, self.after))
        cells = grid.carried(mask, old, np.zeros(grid.size[::-1], np.uint8)) > 0
        return _Landing(self.time, self.at, cells, before, after)


class Rounds:
    def __init__(self) -> None:
        self._grid: Grid | None = None
        self._look: Even | None = None  # the table as it last lay still
        self._fresh: list[_Landing] = []  # yet to prove that they stay
        self._landings: list[_Landing] = []
        self._heaps = 0  # of the last deal
        self._untouched: list[_Landing] = []  # the top of each
        self._dealt: Ground | None = None  # the table at its turn-up
        self._dealing_at = -inf

    def note_face(self, changes: Changes) -> bool:
        """It ends any deal. Whether the heaps lie as they did at the first face, the turn-up."""
        self._fresh, self._landings = [], []
        if self._dealt is None:
            self._dealt = Ground(changes)
            return False
        same = sum(self._dealt.look.keeps(changes.background, one.cells) for one in self._untouched)
        return same >= max(2, UNTOUCHED * self._heaps)

    def see(self, changes: Changes, length: float, faces: int) -> bool:
        """Whether a deal has just become plain. `length` is a card's; `faces` lie on the table."""
        self._follow(changes)
        now = changes.now
        self._untouched = [
            one for one in self._untouched if share(now.differs(one.before), one.cells) > LEFT
        ]
        if faces > MOST_FACES or not length:
            self._look, self._fresh, self._landings = None, [], []
            return False
        due = [one for one in self._fresh if changes.time - one.time >= STAYS]
        self._fresh = [*self._fresh[len(due) :], *self._landed(changes, length)]
        new = [one for one in due if one.after.keeps(now, one.cells)]
        return bool(new) and self._begins_a_deal(new, changes.time, length, faces)

    def _follow(self, changes: Changes) -> None:
        old, self._grid = self._grid, changes.grid
        if old is None or old is changes.grid:
            return
        for landings in (self._fresh, self._landings, self._untouched):
            landings[:] = [one.carried(old, changes) for one in landings]
        self._look = None
        if self._dealt:
            self._dealt.follow(changes)

    def _landed(self, changes: Changes, length: float) -> Iterator[_Landing]:
        now, grid = changes.now, changes.grid
        before = self._look = self._look or now
        least = A_BACK * CARD_ASPECT * (length / grid.cell) ** 2
        changed = now.differs(before)
        if np.count_nonzero(changed & changes.resting) < least / 2:
            return
        joined = morphed(morphed(changed, cv2.MORPH_CLOSE, 3), cv2.MORPH_OPEN, 3)
        _, labels, stats, middles = cv2.connectedComponentsWithStats(joined.view(np.uint8))
        moving = ~changes.resting
        for n in np.flatnonzero(stats[1:, cv2.CC_STAT_AREA] >= least) + 1:
            cells = labels == n
            if share(changes.resting, cells) < STOPPED:
                moving |= cells
            elif _card_like(stats[n], length / grid.cell) and changes.is_new(cells):
                at = complex(*mapped(middles[n], grid.to_table))
                yield _Landing(changes.time, at, cells, before, now)
        self._look = before.copy()
        self._look.take(now, ~moving)

    def _begins_a_deal(self, new: list[_Landing], time: float, length: float, faces: int) -> bool:
        paused = self._landings and time - self._landings[-1].time > BETWEEN_DEALS
        recent = [old for old in self._landings if time - old.time < DEALING]
        self._landings = new if paused else recent + new
        heaps = _heaps(self._landings, ONE_HEAP * length)
        for n in range(len(heaps) - len(new), len(heaps)):  # one picture a heap, to save memory
            ground = self._landings[heaps.index(heaps[n])].before
            self._landings[n] = self._landings[n]._replace(before=ground, after=ground)
        visits = Counter(heap for heap, _ in groupby(heaps))
        returns = sum(min(count - 1, TO_ONE_HEAP) for count in visits.values())
        if returns < RETURNS + TO_ONE_HEAP * bool(faces):
            return False
        tops = dict(zip(heaps, self._landings, strict=True))
        self._untouched = [top for heap, top in tops.items() if visits[heap] > 1]
        self._heaps, self._dealt = len(self._untouched), None
        last, self._dealing_at = self._dealing_at, time
        return time - last > BETWEEN_DEALS


def _card_like(stats: Array, length: float) -> bool:
    sides = stats[[cv2.CC_STAT_WIDTH, cv2.CC_STAT_HEIGHT]] / length
    return bool(ACROSS[0] < sides.min() and sides.max() < ACROSS[1])


def _heaps(landings: Sequence[_Landing], reach: float) -> list[int]:
    """The number of the heap on which each came."""
    heaps, numbers = list[list[complex]](), []
    for _, at, *_ in landings:
        near = (n for n, heap in enumerate(heaps) if abs(at - sum(heap) / len(heap)) < reach)
        numbers.append(number := next(near, len(heaps)))
        if number == len(heaps):
            heaps.append([])
        heaps[number].append(at)
    return numbers
