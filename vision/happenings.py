"""What the camera reports of the table. Cards are known by their track number."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from vision.arrays import Image
from vision.sighting import Sighting

TOUCHING_LENGTHS = 0.6  # from a card's middle
MIN_BESIDE_FRACTION = 0.1  # of a card's area, for the stock or other faces to be beside it
MIN_CHANGED_FRACTION = 0.06  # of a card's area, for anything to have come
NO_PHOTO = np.zeros((3, 2, 3), np.uint8)


class Landing(NamedTuple):
    """How a card came to rest. Areas are in cards. The defaults are those of a plain play."""

    held: float = 0  # the chance that it is in somebody's hand
    held_nearby: float = 0  # the part of its surroundings that shows cards in a hand
    flight: float = 2  # card lengths over which it was seen to come
    grip: float = 0  # the area of it on which the hand that brought it still lies
    changed: float = 1  # the area of it that was new when it was found
    company: float = 0  # the area of the other faces that came to rest with it
    stock: float = 0  # the area of the backs that lie on it, or came beside it
    inset: float = 2  # card lengths from the picture's edge, up to two

    @property
    def by_stock(self) -> bool:
        return self.stock > MIN_BESIDE_FRACTION

    @property
    def bunched(self) -> bool:
        """Whether it came with others, as in a fan or a hand that is thrown down."""
        return self.company > MIN_BESIDE_FRACTION

    @property
    def raised(self) -> bool:
        """Whether it was not seen to fly in, and the hand that brought it has yet to let go."""
        return self.flight < TOUCHING_LENGTHS and self.grip > MIN_BESIDE_FRACTION / 2

    @property
    def found_there(self) -> bool:
        return self.changed < MIN_CHANGED_FRACTION

    @property
    def may_be_held(self) -> bool:
        return self.bunched or self.raised or self.found_there


class Heap(NamedTuple):
    """Backs that lie together."""

    place: complex
    area: float  # in cards
    time: float  # when they came; -inf if that was not seen


class LastDeal(NamedTuple):
    """The last one that was seen."""

    heaps: tuple[float, ...] = ()  # their bearings
    visits: float = 0  # how often the dealer was seen to come back to each
    lying: float = 0  # the part of them that nobody has picked up
    hand: complex = 0  # the mean way to the arms that moved meanwhile: 1 long if they all agree


@dataclass(frozen=True, eq=False)
class Laid:
    """A face-up card has come to rest. Bearings are those of `Compass`."""

    track: int
    time: float
    sighting: Sighting
    photo: Image
    arms: Mapping[float, float]  # the bearings of those that may have brought it, with chances
    lying: frozenset[int]  # the other cards that are still where they were laid
    covers: frozenset[int] = frozenset()  # those of them that it lies on
    place: complex = 0  # from the table's middle, in card lengths; its phase is a bearing
    landing: Landing = Landing()
    deal: LastDeal = LastDeal()
    backs: tuple[Heap, ...] = ()  # all that lie on the table

    def without_photo(self) -> "Laid":
        """To be kept: the photograph is nearly all of its size."""
        return replace(self, photo=NO_PHOTO)


@dataclass(frozen=True, eq=False)
class Reread:
    """A card that was not quite plain has been read again."""

    track: int
    sighting: Sighting


@dataclass(frozen=True)
class Lifted:
    """A card has left its place, and has not been seen elsewhere. It may yet prove to lie there."""

    track: int


@dataclass(frozen=True)
class Gathered:
    """Cards have left their places, or come back to them; these lie where they were laid."""

    lying: frozenset[int]


@dataclass(frozen=True, eq=False)
class BacksMoved:
    """Backs have come to a place, as when dealt, drawn or thrown in; or have been picked up."""

    time: float
    place: complex  # as that of a face
    area: float  # in cards: less than nothing if they were picked up
    arms: Mapping[float, float]  # the bearings of those that may have moved them, with chances


@dataclass(frozen=True)
class Dealt:
    """Backs are going round the table."""


@dataclass(frozen=True)
class Bumped:
    """The camera has moved, and the table has been kept hold of."""


@dataclass(frozen=True)
class TableLost:
    """The table could not be found again: no earlier place, bearing or track holds."""


Happening = Laid | Reread | Lifted | Gathered | BacksMoved | Dealt | Bumped | TableLost
