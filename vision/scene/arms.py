"""Which arm brought a card: its flight is followed back to a hand, and the hand to its body."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import cv2
import numpy as np

from vision.arrays import CARD_ASPECT, Array, Quad, span_of
from vision.happenings import TOUCHING_LENGTHS
from vision.scene.bearings import Line
from vision.scene.evidence import faded
from vision.scene.judges import Judges
from vision.scene.moment import Moment
from vision.steady.grid import Grid, mapped, morphed
from vision.weights import Surface

HISTORY_S = 2.5
FLIGHT_S = 0.8  # before a card lands, for which it is followed back
LETTING_GO_S = 0.15  # from the landing, for a sight of a hand to count e times less
MIN_FLYING_FRACTION = 0.1  # of a card's area
MAX_SWERVE_RADIANS = 0.45
SHARPNESS = 4  # the power of its chance by which a line counts
FLIGHT_WEIGHT, FLIGHT_SAY = 0.3, 4  # against one sight of a hand
# In card lengths:
THROW = 1.5  # from a card, for a hand to count e times less
MAX_THROW = 2.5  # from a hand, or between two frames
ARM_STEP, MAX_ARM = 0.3, 7.0


class ArmEvidence(NamedTuple):
    """Of one sight of a hand near a card, or of the card's flight. Is it the player's?"""

    flight: float  # card lengths over which the card was seen to come
    came: float  # whether it did, or was picked up
    of_a_hand: float = 0
    time: float = 0  # seconds after the landing
    gap: float = 0  # card lengths from the card, where that then was
    to_go: float = 0  # card lengths from there to its place
    card_seen: float = 0
    rank: float = 0  # how many other hands were nearer
    moving: float = 0  # the part of the hand
    lately: float = 0  # for which a hand had been on those cells
    arm: float = 0  # card lengths of it that show
    bend: float = 0  # the cosine between its two ends
    aim: float = 0  # between the way to its elbow, and that from the card's place to the hand
    along: float = 0  # between the way to its body, and that from which the card came
    came_with: float = 0  # between the way to the hand, and that from which the card came
    from_place: float = 0  # card lengths from the hand to the card's place


class Approach(NamedTuple):
    line: Line  # on the table
    hand: Array  # where that is nearest to the card
    evidence: ArmEvidence
    chance: float  # of being the player's

    @property
    def weight(self) -> float:
        """In choosing the arm. A card may pass between hands, so the last one counts most."""
        seen = self.evidence
        nearness = faded(seen.gap, THROW) * faded(abs(seen.time), LETTING_GO_S)
        return self.chance**SHARPNESS * (nearness if seen.of_a_hand else FLIGHT_WEIGHT)

    @property
    def say(self) -> float:
        """In that arm's bearing. An arm comes from one side of its player; a flight does not."""
        return self.chance**SHARPNESS * (1 if self.evidence.of_a_hand else FLIGHT_SAY)


class Hand(NamedTuple):
    path: Array  # on the table, from the fingers along the arm
    holds: Surface | None  # a face or a back
    moving: float  # the part of it


@dataclass(frozen=True, eq=False)
class _Sight:
    """What is kept of a frame. Places are cells, as complex numbers."""

    time: float
    grid: Grid
    step: int  # along an arm
    surfaces: Array
    ways: Array
    moving: Array
    hands_lately: Array
    flying: Array

    @cached_property
    def hands(self) -> list[tuple[Array, Array]]:
        """The cells of each. One that has just come is apart from one that it touches."""
        solid = morphed(self.surfaces == Surface.HAND.value, cv2.MORPH_ERODE, 3)
        found = []
        for kind in (self.hands_lately < 0.5, self.hands_lately >= 0.5):
            count, labels = cv2.connectedComponents((cells := solid & kind).view(np.uint8))
            (rows, columns), labels = np.nonzero(cells), labels[cells]
            found += [(rows[labels == n], columns[labels == n]) for n in range(1, count)]
        return [(rows, columns) for rows, columns in found if len(rows) > self.step]

    def arm_path(self, start: complex) -> list[complex]:
        """From a cell of a hand towards its body, for as long as the arm is in view."""
        path, step, (height, width) = [start], self.step, self.surfaces.shape
        for _ in range(round(MAX_ARM / ARM_STEP)):
            x, y = round(path[-1].real), round(path[-1].imag)
            if not (0 <= x < width and 0 <= y < height):
                break
            near = self.ways[max(0, y - step) : y + step + 1, max(0, x - step) : x + step + 1]
            if not (way := complex(near.sum())):
                break
            path.append(path[-1] + step * way / abs(way))
        return path

    def cell_of(self, point: Array) -> complex:
        return complex(*mapped(point, self.grid.from_table))

    def on_table(self, *cells: complex) -> Array:
        return mapped(np.array([(cell.real, cell.imag) for cell in cells]), self.grid.to_table)


class ArmHistory:
    def __init__(self, judges: Judges) -> None:
        self._judges, self._sights = judges, deque[_Sight]()

    def note(self, moment: Moment) -> None:
        time, scene, moving = moment.time, moment.scene, ~moment.changes.resting
        cards = scene.faces | scene.backs  # a turn-up sets out face down
        flying = cards & moving
        if self._sights and (last := self._sights[-1]).grid is moment.grid:
            # White on white is hardly seen to move.
            flying |= morphed(cards & (last.surfaces == Surface.TABLE.value), cv2.MORPH_OPEN, 3)
        step, lately = max(1, round(ARM_STEP * moment.card_length)), moment.hands_lately.copy()
        self._sights.append(
            _Sight(time, moment.grid, step, scene.surfaces, scene.ways, moving, lately, flying)
        )
        while self._sights[0].time < time - HISTORY_S:
            self._sights.popleft()

    def approaches(self, card: Quad, landed: float, flew: bool = True) -> list[Approach]:
        """The lines along which a card on the table may have come, or been reached for."""
        centre, length = card.mean(axis=0), span_of(card)
        sights = [one for one in self._sights if -FLIGHT_S < one.time - landed < FLIGHT_S / 3]
        places, source = dict[_Sight, tuple[complex, bool]](), centre
        for sight in reversed(sights):
            later, end = sight.cell_of(source), sight.cell_of(centre)
            place: complex | None = later
            if flew and sight.time < landed:
                place = _flying_card(sight.flying, later, end, length / sight.grid.cell)
            places[sight] = later if place is None else place, place is not None
            source = sight.on_table(places[sight][0])[0]
        flight = float(np.linalg.norm(source - centre)) / length
        moved = ArmEvidence(flight, flew)
        found = [(Line(centre, source), centre, moved)] * (flight > TOUCHING_LENGTHS)
        for sight, (place, in_view) in places.items():
            shared = moved._replace(of_a_hand=True, time=sight.time - landed, card_seen=in_view)
            found += _hands_at(sight, place, Line(centre, source), length, shared)
        return [
            Approach(line, hand, seen, self._judges.chance(seen, (line, hand, card, landed)))
            for line, hand, seen in found
        ]

    def hands(self, moment: Moment) -> Iterator[Hand]:
        """Those of the last frame that was noted."""
        scene, sight = moment.scene, self._sights[-1]
        for patch in moment.patches(scene.hands, 4 * MIN_FLYING_FRACTION):
            rows, columns = np.nonzero(patch)
            places, outwards = columns + 1j * rows, scene.ways[patch].mean()
            path = sight.arm_path(complex(places[(places * outwards.conjugate()).real.argmin()]))
            near = morphed(patch, cv2.MORPH_DILATE, 5)
            cards = {Surface.FACE: near & scene.faces, Surface.BACK: near & scene.backs}
            holds = next((kind for kind, cells in cards.items() if scene.held(cells) > 0.5), None)
            if len(path) > 2:
                yield Hand(sight.on_table(*path), holds, float(sight.moving[patch].mean()))


def _hands_at(
    sight: _Sight, card: complex, flight: Line, length: float, shared: ArmEvidence
) -> Iterator[tuple[Line, Array, ArmEvidence]]:
    length, (end, source) = length / sight.grid.cell, map(sight.cell_of, flight)
    gaps = [np.abs(columns + 1j * rows - card) / length for rows, columns in sight.hands]
    for rank, number in enumerate(np.argsort([gap.min() for gap in gaps])[:3]):
        (rows, columns), gap = sight.hands[number], gaps[number]
        if gap.min() > MAX_THROW + TOUCHING_LENGTHS:
            break
        path = sight.arm_path(complex(columns[gap.argmin()], rows[gap.argmin()]))
        if len(path) < 2:
            continue
        hand = rows[gap < gap.min() + 1], columns[gap < gap.min() + 1]
        first, last = path[:3][-1] - path[0], path[-1] - path[-3:][0]
        evidence = shared._replace(
            gap=gap.min(),
            to_go=abs(card - end) / length,
            rank=rank,
            moving=sight.moving[hand].mean(),
            lately=sight.hands_lately[hand].mean(),
            arm=ARM_STEP * len(path),
            bend=_cosine(first, last),
            aim=_cosine(first, path[0] - end),
            along=_cosine(last, source - end) * min(1, shared.flight),
            came_with=_cosine(path[0] - end, source - end) * min(1, shared.flight),
            from_place=abs(path[0] - end) / length,
        )
        fingers, start, towards = sight.on_table(path[0], path[-3:][0], path[-1])
        yield Line(start, towards), fingers, evidence


def _cosine(one: complex, other: complex) -> float:
    return (one * other.conjugate()).real / (abs(one * other) + 1e-6)


def _flying_card(moving: Array, later: complex, end: complex, length: float) -> complex | None:
    """Where a card had been that went by `later` to `end`, if one was on the move there."""
    window = (max(3, round(length)),) * 2
    counts = cv2.boxFilter(moving.view(np.uint8), cv2.CV_32F, window, normalize=False)
    rows, columns = np.nonzero(counts > MIN_FLYING_FRACTION * CARD_ASPECT * length**2)
    places = columns + 1j * rows
    nearness = 1 - np.abs(places - later) / (MAX_THROW * length)
    if abs(later - end) > TOUCHING_LENGTHS * length:
        # A card flies fairly straight, past any fan that sways.
        nearness *= np.abs(np.angle((places - end) / (later - end))) < MAX_SWERVE_RADIANS
        nearness *= np.abs(places - end) > abs(later - end) - TOUCHING_LENGTHS * length
    scores = counts[rows, columns] * nearness
    return complex(places[scores.argmax()]) if (scores > 0).any() else None
