"""Where the seats and the play area are in the picture, whether placed or learned."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from julepe.following.loop import FrameLoop
from julepe.following.placing import Placed, Placing, Spots, spot_of
from julepe.storage.writer import Writer
from vision.area import Area
from vision.happenings import Bumped, Happening, TableLost
from vision.steady.grid import View

INSET = 0.06  # of the picture: a learned seat is shown that far inside its edge


class Layout:
    def __init__(self, writer: Writer, loop: FrameLoop) -> None:
        self._writer, self._loop = writer, loop
        self._seats, self._area = Placing(writer, "seats"), Placing(writer, "area")
        self._lost: tuple[int, int] | None = None  # the seats: in which evening and hand
        self._learned_in: int | None = None  # which evening
        self._learned_seats: Spots = {}
        self._learned_area: list[list[float]] = []
        self._before_restart = self._seats.set_aside()  # the camera may have been moved since
        if self._before_restart.spots:
            loop.follower.doubt_the_seats()

    def status(self) -> dict[str, Any]:
        (number, evening), seats = self._writer.table, self.placed
        players, tonight = set(evening.game.seats if evening else ()), number == self._learned_in
        unconfirmed = tonight and players == self._learned_seats.keys() and players - seats.keys()
        area = list(self._area.now.spots.values())
        seen = {p: seats.get(p, at) for p, at in self._learned_seats.items() if unconfirmed}
        offered = self._loop.pipeline.view and self._before_restart.holds(self._writer.table)
        return {
            "seats": seats,
            "seats_seen": seen or (self._before_restart.spots if offered else {}),
            "seats_lost": self._seats_are_lost(),
            "area": {"corners": area or self._learned_area * tonight, "placed": bool(area)},
        }

    @property
    def seats(self) -> Spots:
        """As placed, or else as learned tonight."""
        tonight = self._writer.table.number == self._learned_in
        return (self._learned_seats if tonight else {}) | self.placed

    @property
    def placed(self) -> Spots:
        return self._seats.now.spots

    def take_up(self, bearings: Mapping[str, float], area: Area, view: View) -> None:
        """What a rehearsal has shown."""
        self.place_seats({p: self._at_the_edge(bearing, view) for p, bearing in bearings.items()})
        self._loop.follower.rehearsed_area = area
        self.note([], view)

    def _seats_are_lost(self) -> bool:
        """Until they are placed, or a whole hand has shown them."""
        if self._lost is None:
            return False
        (lost_in, hand), (number, evening) = self._lost, self._writer.table
        return lost_in == number and evening is not None and evening.game.number <= hand + 1

    def place_seats(self, seats: Spots) -> None:
        evening = self._writer.table.evening
        self._seats.place(seats, evening.game.seats if evening else ())
        self._lost, self._before_restart = None, Placed({}, None)

    def place_area(self, corners: list[list[float]]) -> None:
        self._area.place({str(n): corner for n, corner in enumerate(corners)})

    def tell_the_follower(self) -> None:
        seats, area, pipeline = self._seats.now, self._area.now, self._loop.pipeline
        if pipeline.view:
            seats.fix(pipeline.view)
            area.fix(pipeline.view)
        follower, corners = self._loop.follower, np.array(list(area.points.values()), np.float32)
        follower.placed = {p: pipeline.compass.of_point(at) for p, at in seats.points.items()}
        follower.placed_area = Area(corners, placed=True) if area.points else None

    def note(self, happenings: list[Happening], view: View) -> None:
        """What is learned is worked out only now, or it would change with every tremor."""
        number, evening = self._writer.table
        for placing in (self._seats, self._area):
            if Bumped() in happenings:
                placing.follow(view)
            if TableLost() in happenings:
                placing.forget()
                self._before_restart = Placed({}, None)
                self._lost = (number, evening.game.number) if evening else None
        follower = self._loop.follower
        area, self._learned_in = follower.area, number
        self._learned_area = (
            [spot_of(at, view) for at in area.corners] if area and not area.placed else []
        )
        self._learned_seats = {p: self._at_the_edge(b, view) for p, b in follower.seats.items()}

    def _at_the_edge(self, bearing: float, view: View) -> list[float]:
        compass, longest = self._loop.pipeline.compass, view.grid.cell * max(view.grid.size)
        spots = [
            spot_of(compass.point(bearing, far * longest), view)
            for far in np.linspace(0.45, 0.1, 15)
        ]
        return next(
            (spot for spot in spots if min(spot) > INSET and max(spot) < 1 - INSET), spots[-1]
        )
