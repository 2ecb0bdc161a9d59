"""Finds what has changed: which cells are moving, which have stopped, and how they got there."""

from collections import deque
from typing import NamedTuple

import cv2
import numpy as np

from vision.arrays import Array
from vision.scene.light import Even, over
from vision.steady.grid import Grid

# In seconds without change, for a cell:
REST = 0.07  # to be at rest
PART_OF_THE_TABLE = 0.7  # to become background
PRINT = 8  # steps of level between neighbouring cells on a card
JITTER = 0.1  # cells by which a steadied picture still trembles
MEMORY = 2.5  # seconds of thumbnails kept


class Moment(NamedTuple):
    time: float
    picture: Even
    foreground: Array


class Changes(NamedTuple):
    """Its pictures hold until the next frame: copy what is to be kept, except `now`."""

    time: float
    grid: Grid
    now: Even
    background: Even
    resting: Array
    settled: Array
    printed: Array  # cells with an edge in or beside them
    recent: deque[Moment]  # oldest first, ending with now

    def is_new(self, cells: Array) -> bool:
        return not self.now.keeps(self.recent[0].picture, cells)

    def has_stopped(self, cells: Array) -> bool:
        """On a white cloth, too few cells change to show that a card slides."""
        past = (moment for moment in reversed(self.recent) if self.time - moment.time > REST)
        return self.now.keeps(next(past, self.recent[0]).picture, cells)


class Motion:
    _time: float
    _anchor: Even  # each cell as it was when it last changed, so that creeping adds up
    _background: Even
    _still_for: Array  # seconds, for each cell
    _recent: deque[Moment]

    def __init__(self) -> None:
        self._grid: Grid | None = None

    def see(self, now: Even, grid: Grid, time: float) -> Changes:
        if grid is not self._grid:
            self._begin(now, grid, time)
        edges = now.edges()
        moved = now.differs(self._anchor, slack=cv2.convertScaleAbs(edges, alpha=JITTER))
        self._anchor.take(now, moved)
        self._still_for = (self._still_for + np.float32(time - self._time)) * ~moved
        self._time, settled = time, self._still_for >= PART_OF_THE_TABLE
        self._background.take(now, settled)
        self._recent.append(Moment(time, now, now.differs(self._background)))
        while self._recent[0].time < time - MEMORY:
            self._recent.popleft()
        resting, printed = self._still_for > REST, over(edges, PRINT)
        return Changes(time, grid, now, self._background, resting, settled, printed, self._recent)

    def _begin(self, now: Even, grid: Grid, time: float) -> None:
        recent: deque[Moment] = deque()
        if self._grid is None:
            background = now.copy()
        else:  # a card may be on its way
            background = self._background.carried(self._grid, grid, now)
            for then, picture, _ in self._recent:
                carried = picture.carried(self._grid, grid, background)
                recent.append(Moment(then, carried, carried.differs(background)))
        # What the first picture shows has lain there all along.
        still_for = MEMORY if self._grid is None else 0
        self._grid, self._time = grid, time
        self._background = background
        self._recent = recent
        self._anchor = now.copy()
        self._still_for = np.full(grid.size[::-1], still_for, np.float32)
