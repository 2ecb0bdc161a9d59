"""Runs the locator and the reader only where a face has come to the table, and has stopped."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import cv2
import numpy as np

from vision.arrays import Array, Quad
from vision.cards.recogniser import FACE_UP, Recogniser, distinct
from vision.scene.bearings import Compass
from vision.scene.light import FAINT
from vision.scene.moment import Moment
from vision.scene.motion import RESTING_S
from vision.scene.search import Search
from vision.scene.snapshot import CellTimes, Snapshot
from vision.scene.track import Track
from vision.sighting import ON_TOP, SURE, Sighting, overlap
from vision.steady.grid import mapped, morphed, share

# As parts of a card's area:
MIN_CHANGED_FRACTION = 0.06
MIN_OTHER_FRACTION = 0.2  # the same, for a change in which the segmenter sees no face
MAX_MOVING_FRACTION = 0.15  # for it to have stopped

MAX_HELD_CHANCE = 0.4  # beyond which a face near a hand is not even read
SAME_CORRELATION = 0.75
TRACED_OVERLAP = 0.85  # of an outline with a known card's
STAYING_S = 0.3
WAITING_S = 3.0  # for a second try, at most
BRIGHT_GREY = 150
NEAR_CELLS = 5  # across, round a change


class Detection(NamedTuple):
    sighting: Sighting  # on the table
    changed: float  # the part of it that is new since it was last looked at
    landed: float  # when that part stopped


class Attention:
    def __init__(self, recogniser: Recogniser, compass: Compass) -> None:
        self._recogniser, self._search = recogniser, Search(recogniser, compass)
        self._examined = Snapshot()  # each cell as it was when it was last looked at
        self._waiting = CellTimes()  # when each cell stopped whose change no card has explained
        self._first = True

    def detect(self, moment: Moment, known: Sequence[Track], table: Snapshot) -> list[Detection]:
        """`table` is how it looks with nothing on it."""
        scene, changes, waiting = moment.scene, moment.changes, self._waiting.on(moment.grid)
        # The segmenter can miss a face or call it a back, so all that comes and stays gets a look.
        others = ~scene.arms & (changes.still_for > STAYING_S)
        things = scene.faces | (others & table.changed(moment))
        first = self._first
        changed = self._examined.changed(moment) | first
        changed |= _faintly_changed(moment, self._examined) & scene.faces
        changed &= things & changes.resting
        self._examined.take(moment, changes.settled & ~things & ~scene.arms)
        self._first, waited = False, waiting.copy()
        waiting[changed & np.isnan(waiting)] = moment.time - RESTING_S  # if too faint to see move
        np.fmax(waiting, moment.time - changes.still_for, out=waiting, where=changed)
        waiting[(changes.resting & ~things & ~scene.arms) | (waiting < moment.time - WAITING_S)] = (
            np.nan
        )
        if np.isnan(waiting).all() and not changed.any():
            return []
        free, found = things & ~_in_hands(moment), list[Detection]()
        for patch in _patches(moment, changed, free):
            if not first and any(
                _same_pattern(moment, patch, look) for look in (self._examined, table)
            ):
                self._examined.take(moment, patch)
                waiting[patch] = waited[patch]
            elif _has_stopped(moment, patch):
                self._examined.take(moment, patch)
                found += self._detections(moment, self._search.quick(moment, patch), known, free)
        if first:  # nothing was seen to land
            waiting[:] = np.nan
            return [one._replace(changed=0) for one in found]
        return found or list(self._second_tries(moment, known, free & ~changed & ~scene.backs))

    def read(self, moment: Moment, quads: Sequence[Quad]) -> list[Sighting]:
        view = moment.view
        read = self._recogniser.read(view.frame, [mapped(quad, view.from_table) for quad in quads])
        return [replace(seen, corners=mapped(seen.corners, view.to_table)) for seen in read]

    def _second_tries(
        self, moment: Moment, known: Sequence[Track], free: Array
    ) -> Iterator[Detection]:
        """Once the hand has gone, a change that no card explained is searched more widely."""
        waiting, changes = self._waiting.on(moment.grid), moment.changes
        busy = (moment.scene.arms & ~changes.settled) | ~changes.resting
        for patch in _patches(moment, ~np.isnan(waiting), free, 2 * MIN_CHANGED_FRACTION):
            if share(busy, morphed(patch, cv2.MORPH_DILATE, NEAR_CELLS)) < MAX_MOVING_FRACTION:
                yield from self._detections(
                    moment, self._search.thorough(moment, patch), known, free
                )
                waiting[patch] = np.nan

    def _detections(
        self, moment: Moment, quads: list[Quad], known: Sequence[Track], free: Array
    ) -> list[Detection]:
        waiting, worth, found = self._waiting.on(moment.grid), list[Quad](), list[Detection]()
        for quad in quads:
            cells = moment.grid.cells(quad)
            if same := next((track for track in known if _traces(quad, track, moment)), None):
                found.append(Detection(replace(same.best, corners=same.corners), 0, same.landed))
                waiting[cells] = np.nan
            elif _is_worth_reading(moment, cells, free & ~np.isnan(waiting)):
                worth.append(quad)
        faces = distinct([seen for seen in self.read(moment, worth) if seen.face_up > FACE_UP])
        for seen in sorted(faces, key=lambda seen: -seen.showing):
            cells = moment.grid.cells(seen.corners)
            stopped = waiting[cells & ~np.isnan(waiting)]
            landed = float(np.median(stopped)) if len(stopped) else moment.time
            found.append(Detection(seen, len(stopped) / max(1, int(cells.sum())), landed))
            if seen.showing > ON_TOP and seen.confidence >= SURE:
                waiting[moment.grid.cells(seen.corners, 1.15)] = np.nan
        return found


def _faintly_changed(moment: Moment, examined: Snapshot) -> Array:
    """Glare washes a card's print out, but so bright a place has little noise."""
    bright = cv2.extractChannel(moment.view.thumbnail, 1) > BRIGHT_GREY
    return bright & moment.changes.since(examined.look(moment), FAINT)


def _patches(
    moment: Moment, changed: Array, within: Array, least: float = MIN_CHANGED_FRACTION
) -> Iterator[Array]:
    """With their gaps closed: on a cloth as white as the card, only its print changes."""
    for patch in moment.patches(morphed(changed, cv2.MORPH_CLOSE, NEAR_CELLS) & within, least):
        large = np.count_nonzero(patch) > MIN_OTHER_FRACTION * moment.card_area
        if large or share(moment.scene.faces, patch) > 0.5:
            yield patch


def _same_pattern(moment: Moment, patch: Array, earlier: Snapshot) -> bool:
    """A hard shadow or a tremor changes the cells of a bold print, but not its pattern."""
    now, then = moment.changes.now.pattern(patch), earlier.look(moment).pattern(patch)
    return bool(now @ then > SAME_CORRELATION * np.sqrt((now @ now) * (then @ then)))


def _has_stopped(moment: Moment, cells: Array) -> bool:
    """On a white cloth, or on a pile, few cells show that a card slides; but its pattern does."""
    changes, near = moment.changes, morphed(cells, cv2.MORPH_DILATE, NEAR_CELLS)
    sliding = np.count_nonzero(moment.moving_faces & near) > MAX_MOVING_FRACTION * moment.card_area
    return not sliding and changes.now.keeps(changes.before, near & ~moment.scene.arms)


def _in_hands(moment: Moment) -> Array:
    """These cells can wait until the hand has gone, or a fan would be read at each sway."""
    held = moment.scene.faces & (moment.scene.held_chances > MAX_HELD_CHANCE)
    near = morphed(moment.scene.hands, cv2.MORPH_DILATE, round(2.5 * moment.card_length) | 1)
    return morphed(morphed(held & near, cv2.MORPH_OPEN, 3), cv2.MORPH_DILATE, NEAR_CELLS)


def _is_worth_reading(moment: Moment, cells: Array, new: Array) -> bool:
    """An outline must hold something new, and be neither on the move nor mostly in a hand."""
    held = (
        moment.scene.held(cells & moment.scene.faces) > 0.5
        and share(new, cells) < MAX_MOVING_FRACTION
    )
    changes = moment.changes
    moving = not changes.now.keeps(changes.before, cells & ~moment.scene.arms)
    moving |= share(moment.moving_faces, cells) > MAX_MOVING_FRACTION
    return share(new, cells) > MIN_CHANGED_FRACTION / 2 and not (moving or held)


def _traces(quad: Quad, track: Track, moment: Moment) -> bool:
    """Whether it outlines a card that was plainly read, and is as it was."""
    return track.plain and overlap(quad, track.corners) > TRACED_OVERLAP and track.unchanged(moment)
