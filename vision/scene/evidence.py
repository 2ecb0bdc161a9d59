"""What is measured of a face-up card. The numbers are continuous, and most run from 0 to 1."""

from math import exp, log
from typing import NamedTuple


class Layers(NamedTuple):
    """The parts of some cells that show each thing."""

    faces: float
    backs: float
    hands: float
    sleeves: float
    held: float  # cards, each cell by the segmenter's chance that its card is in a hand
    moving: float


class Region(NamedTuple):
    now: Layers
    lately: Layers  # over the last second or so


class Reading(NamedTuple):
    confidence: float  # as log odds
    face_up: float  # likewise
    showing: float


class Arrival(NamedTuple):
    changed: float  # the part of the card that was new when it was found
    flight: float  # card lengths over which it was seen to come
    hand: float  # how near a hand came to it on its way, as `faded` card lengths
    age: float  # since it was found, as `faded`
    grip: float  # the part of it on which the hand that brought it still lies


class Likeness(NamedTuple):
    """Of a card's place to how it was when the card was last seen clearly."""

    clear: float  # the part of its print that no arm or later card hides
    kept: float  # the part of the print's pattern that is there
    kept_beside_backs: float  # the same, if backs hide it too
    differing: float
    steady: float  # the part of its pattern that was there a frame ago
    bare: float  # the part of it on which the table's own look is back
    bared: float  # the most of that, since its pattern was last seen
    unseen: float  # the time since then, as `faded`


class Company(NamedTuple):
    covered: float  # the part of it under later cards
    twin: float  # its greatest overlap with an earlier card of the same name
    rival: float  # with any that has been reported
    better: float  # and with any that has not, but is read more surely
    namesake: float  # whether a later card has its name


class Size(NamedTuple):
    misfit: float  # the logarithm of its length against the segmenter's for cards in that place
    excess: float  # and against that of the cards which were laid near it
    known: float  # from 0 to 1, as more have been laid


class Life(NamedTuple):
    """Over all the frames in which it was judged."""

    own: Layers
    rim: Layers
    most_held: float
    age: float  # as `faded`, but more slowly


class Stillness(NamedTuple):
    """Of a new card's print: 1 if it has not moved at all. All are 0 until it is seen twice."""

    now: float = 0  # since the last frame
    lately: float = 0
    span: float = 0  # for how long that is known, from 0 to 1
    stillest: float = 0  # it fades, but outlasts the coming of a card that covers this one
    camera: float = 0  # the picture's own, since the steadying of a shaken one is not exact


class CardEvidence(NamedTuple):
    reading: Reading
    arrival: Arrival
    likeness: Likeness
    company: Company
    own: Region  # less what later cards cover
    rim: Region
    around: Region  # as far as a wrist
    size: Size
    inset: float  # card lengths from the picture's edge, up to two
    reported: float
    life: Life
    stillness: Stillness

    @property
    def shows_another(self) -> bool:
        """Whether its place is in plain view, and has some other print."""
        likeness = self.likeness
        in_view = likeness.clear > 0.4 and self.own.now.backs < 0.3
        return in_view and likeness.kept < 0.6 and likeness.differing > 0.3


def faded(seconds: float, usual: float = 1) -> float:
    """From 1 towards 0, so that a judge never meets a time far longer than those it knows."""
    return exp(-max(0, seconds) / usual)


def log_odds(chance: float) -> float:
    return log((chance + 1e-3) / (1 - chance + 1e-3))
