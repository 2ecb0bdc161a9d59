"""The seats and the play area as placed on the picture, kept to the table as the picture moves."""

from collections.abc import Sequence
from itertools import permutations

import numpy as np

from julepe.storage.writer import Writer
from referee.table import Table
from vision.arrays import Array
from vision.steady.grid import View, mapped

Spots = dict[str, list[float]]  # across and down the picture, from 0 to 1


class Placed:
    def __init__(self, spots: Spots, evening: int | None, order: Sequence[str] = ()) -> None:
        """`order` is that of the players, if the spots are their seats."""
        self.spots, self._evening, self._order = spots, evening, order
        self.points: dict[str, Array] = {}  # on the table

    def holds(self, table: Table) -> bool:
        """Another evening's spots, or seats from before a change of places, would mislead."""
        seats = table.evening.game.seats if table.evening else ()
        now, then = ([p for p in a if p in b] for a, b in permutations((seats, self._order)))
        return self._evening == table.number and now == then

    def fix(self, view: View) -> None:
        """Ties the spots to the table, the first time that it is seen."""
        self.points = self.points or {
            name: mapped(np.multiply(spot, view.frame.shape[1::-1]), view.to_table)
            for name, spot in self.spots.items()
        }

    def follow(self, view: View) -> None:
        """Moves the spots to where they are in the picture now."""
        self.spots = {name: spot_of(at, view) for name, at in self.points.items()} or self.spots


def spot_of(point: Array, view: View) -> list[float]:
    spot = mapped(point, view.from_table).astype(float) / view.frame.shape[1::-1]
    return list(spot.clip(0, 1).round(3).tolist())


class Placing:
    """Keeps one set of spots under a name, across restarts."""

    def __init__(self, writer: Writer, name: str) -> None:
        self._writer, self._keys = writer, (name, f"{name}_evening", f"{name}_order")
        spots, evening, order = map(writer.recall, self._keys)
        self._placed = Placed(spots or {}, evening, order or ())

    @property
    def now(self) -> Placed:
        placed = self._placed
        return placed if placed.holds(self._writer.table) else Placed({}, None)

    def place(self, spots: Spots, order: Sequence[str] = ()) -> None:
        values = spots, self._writer.table.number, order
        for key, value in zip(self._keys, values, strict=True):
            self._writer.remember(key, value)
        self._placed = Placed(*values)

    def follow(self, view: View) -> None:
        if (placed := self.now).points:
            placed.follow(view)
            self._writer.remember(self._keys[0], placed.spots)

    def set_aside(self) -> Placed:
        """They go out of use, but stay stored."""
        placed, self._placed = self.now, Placed({}, None)
        return placed

    def forget(self) -> None:
        self.set_aside()
        self._writer.remember(self._keys[0], {})
