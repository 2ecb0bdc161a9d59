"""What is remembered of the table, cell by cell. It follows the grid when that is laid anew."""

import numpy as np

from vision.arrays import Array
from vision.scene.light import NormalisedThumbnail
from vision.scene.moment import Moment
from vision.steady.grid import Grid


class Snapshot:
    """An earlier look of each cell. It begins as the first picture."""

    _look: NormalisedThumbnail

    def __init__(self) -> None:
        self._grid: Grid | None = None

    def look(self, moment: Moment) -> NormalisedThumbnail:
        grid, old, now = moment.grid, self._grid, moment.changes.now
        if old is not grid:
            self._look = self._look.carried(old, grid, now) if old else now.copy()
        self._grid = grid
        return self._look

    def changed(self, moment: Moment) -> Array:
        return moment.changes.since(self.look(moment))

    def take(self, moment: Moment, cells: Array) -> None:
        self.look(moment).take(moment.changes.now, cells)


class CellTimes:
    """A time for each cell, or NaN, as they all are at first."""

    _times: Array

    def __init__(self) -> None:
        self._grid: Grid | None = None

    def on(self, grid: Grid) -> Array:
        """To be read, and written in place."""
        if grid is not (old := self._grid):
            blank = np.full(grid.size[::-1], np.nan)
            self._times = grid.carried(self._times, old, blank, smooth=False) if old else blank
        self._grid = grid
        return self._times
