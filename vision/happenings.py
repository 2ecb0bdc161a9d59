"""What the camera reports of the table. Cards are known by their track number."""

from collections.abc import Mapping
from dataclasses import dataclass

from vision.arrays import Image
from vision.evidence import CardEvidence
from vision.sighting import Sighting


@dataclass(frozen=True, eq=False)
class Laid:
    """A face-up card has come to rest."""

    track: int
    time: float
    sighting: Sighting
    photo: Image
    bearings: tuple[float, ...]  # where it may have come from: see `Compass`
    by_stock: bool  # whether it touches a face-down card
    lying: frozenset[int]  # the other cards that are still where they were laid
    side: float | None = None  # the bearing of where it lies, if that is off centre
    heaps: tuple[float, ...] = ()  # with the first card seen, those of the heaps dealt before it
    bunched: bool = False  # it came with others, as in a fan or a hand thrown down
    raised: bool = False  # it was not seen to fly in, and the hand has yet to let go
    heaps_lie: bool = False  # nobody has picked up the cards of the last deal
    found_there: bool = False  # it was not seen to land
    arm_chances: tuple[float, ...] = ()  # for each of the bearings, that it is the player's
    covers: frozenset[int] = frozenset()  # the cards that it lies on
    let_go: float = 1  # the chance that it lies on the table, and is in nobody's hand
    evidence: CardEvidence | None = None  # from which that chance came


@dataclass(frozen=True, eq=False)
class Reread:
    """A card that was not quite plain has been read again."""

    track: int
    sighting: Sighting


@dataclass(frozen=True)
class Lifted:
    """A card has left its place, and has not been seen elsewhere. It may yet prove to lie there."""

    track: int
    left_with: frozenset[int] = frozenset()


@dataclass(frozen=True)
class Gathered:
    """Cards have left their places, or come back to them; these lie where they were laid."""

    lying: frozenset[int]


@dataclass(frozen=True, eq=False)
class BacksMoved:
    """Backs have come to a place, as when dealt, drawn or thrown in; or have been picked up."""

    time: float
    spot: complex  # on the table
    side: float  # the bearing of that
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
