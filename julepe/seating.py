"""The seats that people have placed on the picture, kept to the table as the picture moves."""

from collections.abc import Sequence
from itertools import permutations

import numpy as np

from referee.table import Table
from vision.arrays import Array
from vision.bearings import Compass
from vision.grid import View, mapped

Spots = dict[str, list[float]]  # across and down the picture, from 0 to 1


class Seating:
    def __init__(self, spots: Spots, evening: int | None, order: Sequence[str] = ()) -> None:
        """`order` is that of the players when they were placed."""
        self.spots, self._evening, self._order = spots, evening, order
        self.bearings: dict[str, float] = {}
        self._points: dict[str, Array] = {}  # on the table

    def holds(self, table: Table) -> bool:
        """Another evening's seats, or those from before a change of places, would mislead."""
        seats = table.evening.game.seats if table.evening else ()
        now, then = ([p for p in a if p in b] for a, b in permutations((seats, self._order)))
        return self._evening == table.number and now == then

    def fix(self, view: View, compass: Compass) -> None:
        """Ties the spots to the table, the first time that it is seen."""
        if not self._points:
            self._points = {
                player: mapped(np.multiply(spot, view.frame.shape[1::-1]), view.to_table)
                for player, spot in self.spots.items()
            }
        self.bearings = {player: compass.of_point(at) for player, at in self._points.items()}

    def follow(self, view: View) -> None:
        """Moves the spots to where the seats are in the picture now."""
        spots = {
            player: mapped(point, view.from_table).astype(float) / view.frame.shape[1::-1]
            for player, point in self._points.items()
        }
        self.spots = {player: spot.clip(0, 1).round(3).tolist() for player, spot in spots.items()}
