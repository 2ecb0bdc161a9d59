"""Whether the steadied picture can be followed: it may never settle, or be partly covered."""

from dataclasses import replace

import cv2
import numpy as np

from vision.arrays import Array, Image
from vision.health.lapses import Trouble
from vision.scene.light import NEIGHBOURS, NormalisedThumbnail, over
from vision.scene.motion import Changes
from vision.steady.grid import morphed, share

# Set on rendered rooms of the calibration deck. In seconds:
BETWEEN_CHECKS = 0.25
RESTLESS = 2.0  # for which a cell is never at rest. A passing arm leaves it sooner
LONG_AGO = 1.0  # between the pictures that a cover is told from
# As parts:
SHAKY = 0.3  # of the cells with print, that are restless
WIDESPREAD = 0.12  # of the picture, within their hull: shuffling is restless too, but in one place
COVERED = 0.25  # of the picture, in one piece, that is no longer the table
STILL_COVERED = 0.15  # the same, for a cover to have stayed
PRINT = 8  # steps of level between neighbouring cells on a card
OPAQUE = 10  # steps of level by which a cover's colours differ unequally, as a shadow's do not
GRAINY = 0.7  # steps of detail, on a table that has any
BLANK = 0.35  # of the table's detail, or less, that is left under a cover


class Disturbance:
    _rested_at: Array
    _checked_at: float

    def __init__(self) -> None:
        self._seen: Changes | None = None  # when last uncovered
        self._verdict: Trouble | None = None

    def trouble(self, changes: Changes) -> Trouble | None:
        time, seen = changes.time, self._seen
        if seen is None or seen.grid is not changes.grid:
            self._begin(changes, seen)
        elif time - self._checked_at >= BETWEEN_CHECKS:
            self._checked_at = time
            self._verdict = self._covered(changes, seen) or self._shaky(changes)
        self._rested_at[changes.resting] = time
        return self._verdict

    def _begin(self, changes: Changes, seen: Changes | None) -> None:
        self._seen = self._earlier = changes
        self._checked_at = changes.time
        self._rested_at = np.full(changes.resting.shape, changes.time)
        if seen:  # or a cover, which may be what moved the camera, would become the table
            table = seen.now.carried(seen.grid, changes.grid, changes.now)
            self._seen = replace(changes, now=table)
            self._verdict = self._covered(changes, self._seen)

    def accept(self, changes: Changes, cells: Array) -> None:
        """A card lies on these cells, so what seemed to cover them is a new cloth."""
        if self._verdict is Trouble.COVERED and share(self._cover, cells) > 0.5:
            self._seen = self._earlier = changes

    def _shaky(self, changes: Changes) -> Trouble | None:
        restless = ~changes.resting & (self._rested_at < changes.time - RESTLESS)
        if not restless.any() or share(restless, over(changes.edges, PRINT)) < SHAKY:
            return None
        hull = cv2.convexHull(cv2.findNonZero(restless.view(np.uint8)))
        return Trouble.SHAKY if cv2.contourArea(hull) > WIDESPREAD * restless.size else None

    def _covered(self, changes: Changes, seen: Changes) -> Trouble | None:
        now, then = changes.now, seen.now
        grain, before = _grain(now), _grain(then)
        hidden = _tinted(now.level, then.level) | ((before > GRAINY) & (grain < BLANK * before))
        if np.count_nonzero(hidden) > COVERED / 2 * hidden.size:
            # A table that has been cleared has its grain, which a cover of its colour has not.
            usual = float(np.median(before[::4, ::4]))
            hidden &= ~_cleared(then, now) | (usual > GRAINY and grain < BLANK * usual)
        solid = morphed(morphed(hidden, cv2.MORPH_CLOSE, 5), cv2.MORPH_OPEN, 21)
        self._cover: Array = solid
        least = STILL_COVERED if self._verdict is Trouble.COVERED else COVERED
        if np.count_nonzero(solid) > least * solid.size:
            return Trouble.COVERED
        if changes.time - self._earlier.time >= LONG_AGO:
            self._seen, self._earlier = self._earlier, changes
        return None


def _cleared(then: NormalisedThumbnail, now: NormalisedThumbnail) -> Array:
    """Where things lay, such as a hand's cards, and the table's own colour shows again."""
    table = np.empty_like(then.level)
    table[:] = np.median(then.level[::4, ::4].reshape(-1, 4), axis=0)
    return morphed(_tinted(then.level, table), cv2.MORPH_DILATE, 7) & ~_tinted(now.level, table)


def _tinted(level: Image, other: Image) -> Array:
    blue, green, red, _ = cv2.split(cv2.subtract(level, other, dtype=cv2.CV_16S))
    return np.asarray(cv2.max(cv2.absdiff(blue, green), cv2.absdiff(red, green)) > OPAQUE)


def _grain(picture: NormalisedThumbnail) -> Array:
    """Not from the detail, where taking out a line's median would put the grain on the cover."""
    green = cv2.extractChannel(picture.level, 1)
    return cv2.boxFilter(cv2.absdiff(green, cv2.blur(green, NEIGHBOURS)), cv2.CV_32F, (7, 7))
