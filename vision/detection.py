"""What the detector hands to the tracker."""

from dataclasses import dataclass, field

from vision.arrays import Image, Quad
from vision.imprint import Ground, Imprint
from vision.scene.bearings import Arm
from vision.sighting import Sighting


@dataclass(frozen=True, eq=False)
class Detection:
    """A face-up card at rest, in the table's coordinates. It may well be known already."""

    sighting: Sighting
    landed: float
    arms: tuple[Arm, ...]  # the lines along which it may have come
    by_stock: bool  # whether it touches a face-down card
    in_a_hand: bool
    bunched: bool  # other faces came with it
    new: bool  # its print was not there a moment ago
    # The tracker only keeps these, for others to look at.
    photo: Image
    imprint: Imprint
    ground: Ground


@dataclass(frozen=True)
class Detections:
    found: list[Detection] = field(default_factory=list)
    backs: list[Quad] = field(default_factory=list)
    second_looks: dict[int, Sighting] = field(default_factory=dict)  # by track
    coming: bool = False  # something of the cards' colour is on the move
