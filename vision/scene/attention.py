"""Where the locator is worth running: where print has appeared beside paper, and stopped."""

from collections.abc import Mapping
from math import inf
from typing import NamedTuple

import cv2
import numpy as np

from vision import windows
from vision.arrays import CARD_ASPECT, Array, Quad
from vision.cards.recogniser import Recogniser
from vision.imprint import Presence
from vision.scene.light import FAINT, Even
from vision.scene.motion import Changes
from vision.scene.track import THERE, Stage, Track
from vision.steady.grid import Grid, View, morphed, share

# Set on rendered rooms of the calibration deck. As parts of a card's area:
LEAST_PRINT = 0.1  # newly at rest, to look at once and not when all is quiet
LEAST_PAPER = 0.15  # in or beside it
SLIDING = 0.12  # of paper in motion near it, for it to be waited for
NEW = 0.05  # of an outline that has changed, for it to be read
STOPPED = 0.8  # of an outline that is at rest, likewise
UNEXPLAINED = (0.12, 3.0)  # a quiet change of this size is searched again
SOME_PRINT = 0.05  # in it
WITHIN = 0.15  # of an outline that lies in it
# In cells:
LEAST_CELLS = 5
BESIDE, PIP = 3, 7  # across
QUIET = 7  # across, at rest, once the arm has gone
# In seconds:
BETWEEN_LOOKS = 0.5  # until a face has been seen, and can be told from a back
BETWEEN_GLANCES = 1.0  # at what has no paper, in case its colour misleads
BETWEEN_CHECKS = 10.0  # for cards of any size on an empty table, in case theirs is misjudged


class Scene(NamedTuple):
    view: View
    changes: Changes
    lying: Mapping[Track, Presence]
    length: float  # of a card on the table; 0 until one has been seen
    paper: Array  # the cells that may show a face's
    paper_known: bool

    @property
    def area(self) -> float:
        """Of a card, in cells."""
        return CARD_ASPECT * (self.length / self.view.grid.cell) ** 2

    @property
    def sliding(self) -> Array:
        return self.paper & ~self.changes.resting & self.changes.recent[-1].foreground


class Outlines(NamedTuple):
    quads: list[Quad]
    glance: bool = False  # some are of things that seem to have no paper


class Attention:
    _examined: Even  # the table as it was when last looked at
    _explained: Even  # and when last found quiet

    def __init__(self, recogniser: Recogniser) -> None:
        self._recogniser = recogniser
        self._grid: Grid | None = None
        self._looked_at = self._glanced_at = self._searched_at = -inf

    def outlines(self, scene: Scene) -> Outlines:
        now, grid = scene.changes.now, scene.view.grid
        if self._grid is None:  # so that all of it is new
            self._examined, self._explained = Even(now.level ^ 128, now.detail ^ 128), now.copy()
        elif grid is not self._grid:
            self._examined = self._examined.carried(self._grid, grid, now)
            self._explained = self._explained.carried(self._grid, grid, now)
        self._grid = grid
        quads = self._new_print(scene) or self._unexplained(scene)
        return Outlines(quads, self._glanced_at == scene.view.time)

    def _new_print(self, scene: Scene) -> list[Quad]:
        view, changes, fresh = scene.view, scene.changes, self._fresh(scene)
        if _few(fresh):
            return []
        if _few(inked := _inked(scene, fresh)):
            self._examined.take(changes.now, changes.settled)
            return []
        examined, quads = changes.resting, []
        if scene.paper_known:
            sliding = windows.crowded(scene.sliding, scene.area, SLIDING)
            examined, inked = examined & ~sliding, inked & ~sliding
        if _few(inked) or (not scene.paper_known and view.time - self._looked_at < BETWEEN_LOOKS):
            return []
        self._looked_at = view.time
        for quad in self._located(scene, inked):
            cells = view.grid.cells(quad)
            if share(fresh, cells) < NEW and not changes.is_new(cells):
                continue
            if share(changes.resting, cells) < STOPPED or not changes.has_stopped(cells):
                examined = examined & ~cells  # come back when it has stopped
            else:
                quads.append(quad)
        self._examined.take(changes.now, examined)
        return quads

    def _fresh(self, scene: Scene) -> Array:
        """The cells at rest that have changed since they were looked at."""
        changes = scene.changes
        fresh = changes.resting & changes.now.differs(self._examined)
        uncovered = fresh & ~changes.recent[-1].foreground & ~changes.settled
        self._examined.take(changes.now, uncovered)
        fresh &= ~uncovered
        for track in scene.lying:
            if track.stage is Stage.NEW:
                fresh |= track.imprint.cells & changes.resting
        return fresh

    def _located(self, scene: Scene, cells: Array) -> list[Quad]:
        view, length, sizes = scene.view, scene.length, (windows.WORKING_LENGTH,)
        sized = length and scene.paper_known  # by a face: the table's tiles can pass for backs
        quads = [
            quad
            for group in (windows.groups(cells, length / view.grid.cell) if sized else ())
            for quad in windows.around(self._recogniser, view, group, length, sizes)
        ]
        due = not sized or (not scene.lying and view.time - self._searched_at > BETWEEN_CHECKS)
        if quads or not due:
            return quads
        self._searched_at = view.time
        return windows.anywhere(self._recogniser, view)

    def _unexplained(self, scene: Scene) -> list[Quad]:
        """Once the arm has gone, search any card-sized change that no sure card explains."""
        changes, least = scene.changes, UNEXPLAINED[0] * scene.area
        quiet = morphed(changes.resting, cv2.MORPH_ERODE, QUIET)
        changed = changes.now.differs(self._explained)
        if scene.paper_known:  # on a white cloth, a few thin swords are all that changes
            changed |= scene.paper & changes.now.differs(self._explained, FAINT)
        if not least or np.count_nonzero(changed & quiet) < least / 2:
            return []
        quads: list[Quad] = []
        for patch in windows.patches(changed, least):
            # Bare cloth has no pattern by which to tell that it has stopped.
            stopped = share(quiet, patch) == 1 and (
                _bare(scene, patch) or changes.has_stopped(patch)
            )
            found = self._searched(scene, patch) if stopped else None
            if found is None:  # with a margin, or a sparse card wears away while it waits
                quiet = quiet & ~morphed(patch, cv2.MORPH_DILATE, PIP)
            quads += found or ()
        self._explained.take(changes.now, quiet)
        return quads

    def _searched(self, scene: Scene, patch: Array) -> list[Quad] | None:
        """None if it must wait its turn."""
        view, (least, most) = scene.view, UNEXPLAINED
        for track, presence in scene.lying.items():
            if track.sure and presence.intact > THERE:
                patch = patch & ~track.imprint.halo
        if not least < np.count_nonzero(patch) / scene.area < most:
            return []
        if _bare(scene, patch):
            return []
        if scene.changes.now.keeps(self._explained, patch):  # a bold cloth, shifted a little
            return []
        paper = share(scene.paper, morphed(patch, cv2.MORPH_DILATE, BESIDE))
        if not (a_face := scene.paper_known and paper > LEAST_PAPER):
            if view.time - self._glanced_at < BETWEEN_GLANCES:
                return None
            self._glanced_at = view.time
        sizes = windows.OTHER_LENGTHS if a_face else (windows.GLANCE,)
        quads = windows.around(self._recogniser, view, patch, scene.length, sizes)
        quads = [quad for quad in quads if share(patch, view.grid.cells(quad)) > WITHIN]
        if a_face and any((track.imprint.cells & patch).any() for track in scene.lying):
            quads += windows.guesses(view.grid, patch, scene.length)
        return quads


def _inked(scene: Scene, fresh: Array) -> Array:
    """Those of the fresh cells that may be a card's print.

    The middle of a moving sleeve also looks new and still, but it has no print; and on a cloth of
    the cards' own colour, a few pips are all that changes.
    """
    inked = fresh & scene.changes.printed
    if scene.length:
        beside = scene.paper & scene.changes.resting & morphed(fresh, cv2.MORPH_DILATE, BESIDE)
        inked &= windows.crowded(inked, scene.area, LEAST_PRINT)
        inked &= windows.crowded(beside, scene.area, LEAST_PAPER)
        if _few(fresh & scene.paper):  # fingers beside a card bring no paper of their own
            inked &= morphed(scene.paper, cv2.MORPH_CLOSE, PIP)
    return inked


def _bare(scene: Scene, cells: Array) -> bool:
    return bool(np.count_nonzero(cells & scene.changes.printed) < SOME_PRINT * scene.area)


def _few(cells: Array) -> bool:
    return bool(np.count_nonzero(cells) < LEAST_CELLS)
