"""Which arm brought a card: its flight is followed back to a hand, and the hand to its body."""

from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from vision.arrays import CARD_ASPECT, Array
from vision.scene.bearings import Line
from vision.scene.moment import Moment
from vision.scene.segmenter import Segmentation
from vision.steady.grid import Grid, mapped, morphed, share
from vision.weights import Surface

HISTORY_S = 2.5
REACHING_S = 0.8
FLIGHT_S = 0.7  # before a card lands, for which it is followed back
LINGERING_S = 0.25  # after it lands, for which the hand is still at it
MIN_FLYING_FRACTION = 0.1  # of a card's area
MIN_HAND_FRACTION = 0.4  # likewise
MIN_FILLED_FRACTION = 0.7  # likewise
FLIGHT_WEIGHT = 0.1  # of the card's own line of flight, against one sight of a hand on it
STIRRING_WEIGHT = 0.1  # likewise, of a hand that moves but stays in its place
MAX_SWERVE_RADIANS = 0.45
# In card lengths:
MIN_FLIGHT = 0.8
MAX_FLIGHT_STEP = 2.5  # between two frames
TOUCHING = 0.6  # from a card's middle
THROW = 0.5  # beyond that, for a hand to be e times less likely to have brought it
MAX_THROW = 2.5
ARM_STEP = 0.3  # along an arm
MAX_ARM = 7.0


class Approach(NamedTuple):
    line: Line  # on the table
    weight: float
    is_flight: bool = False  # of the card itself, and not an arm


class Hand(NamedTuple):
    path: Array  # on the table, from the fingers along the arm
    holds: Surface | None  # a face or a back


class _Sight(NamedTuple):
    time: float
    grid: Grid
    scene: Segmentation
    moving_cards: Array
    stirring: Array  # the cells of hands that have moved
    reaching: Array  # those of them on which no hand lay a moment before


class ArmHistory:
    def __init__(self) -> None:
        self._sights: deque[_Sight] = deque()

    def note(self, moment: Moment) -> None:
        time, grid, scene, moving = moment.time, moment.grid, moment.scene, ~moment.changes.resting
        earlier = [one for one in self._sights if one.grid is grid]
        reaching = stirring = scene.hands & ~moment.changes.settled
        if long_before := [one for one in earlier if time - one.time > REACHING_S]:
            reaching = stirring & ~long_before[-1].scene.hands
        cards = scene.faces | scene.backs  # a turn-up sets out face down
        flying = cards & moving
        if earlier:  # white on white is hardly seen to move
            was_table = earlier[-1].scene.surfaces == Surface.TABLE.value
            flying |= morphed(cards & was_table, cv2.MORPH_OPEN, 3)
        self._sights.append(_Sight(time, grid, scene, flying, stirring, reaching))
        while self._sights[0].time < time - HISTORY_S:
            self._sights.popleft()

    def held_lately(self, cells: Array, grid: Grid) -> float:
        """The highest chance that a face which filled these cells was held, in the last frames."""
        scenes = (sight.scene for sight in self._sights if sight.grid is grid)
        filled = (scene for scene in scenes if share(scene.faces, cells) > MIN_FILLED_FRACTION)
        return max((scene.held(cells & scene.faces) for scene in filled), default=0)

    def approaches(self, centre: Array, length: float, landed: float) -> list[Approach]:
        """The lines along which a card of this length, on the table, may have come."""
        found, place = list[Approach](), centre
        for sight in reversed(self._sights):
            if not landed - FLIGHT_S <= sight.time <= landed + LINGERING_S:
                continue
            card, end = (complex(*mapped(one, sight.grid.from_table)) for one in (place, centre))
            cells = length / sight.grid.cell
            flying = (
                _flying_card(sight.moving_cards, card, end, cells) if sight.time < landed else card
            )
            if flying is None:
                found += _hands_at(sight, card, cells, aside=THROW)
            else:
                found += _hands_at(sight, flying, cells)
                place = _on_table(flying, sight.grid)
        if np.linalg.norm(place - centre) > MIN_FLIGHT * length:
            found.append(Approach(Line(centre, place), FLIGHT_WEIGHT, is_flight=True))
        return found


def _hands_at(sight: _Sight, card: complex, length: float, aside: float = 0) -> Iterator[Approach]:
    """The nearest ones. A card that was not seen may be `aside` by so many lengths."""
    for hands, weight in ((sight.reaching, 1), (sight.stirring, STIRRING_WEIGHT)):
        if (hand := _nearest(hands, card)) is None:
            continue
        gap = max(0, abs(hand - card) / length - TOUCHING) + aside
        if gap < MAX_THROW and len(path := arm_path(sight.scene, hand, length)) > 1:
            line = Line(*(_on_table(point, sight.grid) for point in (path[-3:][0], path[-1])))
            yield Approach(line, weight * float(np.exp(-gap / THROW)))


def hands_in(moment: Moment) -> Iterator[Hand]:
    scene = moment.scene
    for patch in moment.patches(scene.hands, MIN_HAND_FRACTION):
        rows, columns = np.nonzero(patch)
        places, outwards = columns + 1j * rows, scene.ways[patch].mean()
        fingers = complex(places[(places * outwards.conjugate()).real.argmin()])
        near = morphed(patch, cv2.MORPH_DILATE, 5)
        cards = {Surface.FACE: near & scene.faces, Surface.BACK: near & scene.backs}
        holds = next((kind for kind, cells in cards.items() if scene.held(cells) > 0.5), None)
        path = [
            _on_table(point, moment.grid) for point in arm_path(scene, fingers, moment.card_length)
        ]
        if len(path) > 2:
            yield Hand(np.array(path), holds)


def arm_path(scene: Segmentation, start: complex, card_length: float) -> list[complex]:
    """From a cell of a hand towards its body, for as long as the arm is in view. In cells."""
    path, reach = [start], max(1, round(ARM_STEP * card_length))
    height, width = scene.arms.shape
    for _ in range(round(MAX_ARM / ARM_STEP)):
        x, y = round(path[-1].real), round(path[-1].imag)
        if not (0 <= x < width and 0 <= y < height):
            break
        near = np.s_[max(0, y - reach) : y + reach + 1, max(0, x - reach) : x + reach + 1]
        if not (way := complex(scene.ways[near][scene.arms[near]].sum())):
            break
        path.append(path[-1] + reach * way / abs(way))
    return path


def _flying_card(moving: Array, later: complex, end: complex, length: float) -> complex | None:
    """Where a card had been that went by `later` to `end`, if one was on the move there."""
    window = (max(3, round(length)),) * 2
    counts = cv2.boxFilter(moving.view(np.uint8), cv2.CV_32F, window, normalize=False)
    rows, columns = np.nonzero(counts > MIN_FLYING_FRACTION * CARD_ASPECT * length**2)
    places = columns + 1j * rows
    nearness = 1 - np.abs(places - later) / (MAX_FLIGHT_STEP * length)
    if abs(later - end) > TOUCHING * length:  # it flies fairly straight, past any fan that sways
        nearness *= np.abs(np.angle((places - end) / (later - end))) < MAX_SWERVE_RADIANS
        nearness *= np.abs(places - end) > abs(later - end) - TOUCHING * length
    scores = counts[rows, columns] * nearness
    return complex(places[scores.argmax()]) if (scores > 0).any() else None


def _nearest(cells: Array, point: complex) -> complex | None:
    solid = cv2.erode(cells.view(np.uint8), np.ones((3, 3), np.uint8))
    rows, columns = np.nonzero(solid)
    places = columns + 1j * rows
    return complex(places[np.abs(places - point).argmin()]) if len(places) else None


def _on_table(cell: complex, grid: Grid) -> Array:
    return mapped(np.array([cell.real, cell.imag]), grid.to_table)
