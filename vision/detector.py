"""Runs the networks, only where print has appeared and stopped."""

from collections import deque
from collections.abc import Mapping, Sequence
from dataclasses import replace
from math import inf
from statistics import median
from typing import NamedTuple

import cv2
import numpy as np

from models.weights import CARD_ASPECT, Array, Quad
from vision import approach, windows
from vision.bearings import Arm
from vision.colours import Colours
from vision.detection import Detection, Detections
from vision.grid import Grid, View, mapped, morphed, share
from vision.imprint import HALO, WHOLE, Ground, Imprint, Presence, in_a_hand
from vision.light import FAINT, Even
from vision.motion import Changes
from vision.reader import straightened
from vision.recogniser import FACE_UP, Recogniser, distinct
from vision.sighting import BACK, SURE, Sighting, overlap, shared_area
from vision.track import ALL_THERE, MOSTLY_THERE, SAME_PLACE, THERE, VANISHED, Stage, Track

# Set on rendered rooms of the calibration deck. As parts of a card's area:
LEAST_PRINT = 0.1  # newly at rest, to look at once and not when all is quiet
LEAST_PAPER = 0.15  # in or beside it
ON_ITS_WAY = 0.15  # of paper in motion
SLIDING = 0.12  # of the same near new print, for it to be waited for
NEW = 0.05  # of an outline that has changed, for it to be read
STOPPED = 0.8  # of an outline that is at rest, likewise
CALM = 0.97  # of a card and its surroundings at rest, for a second look
UNEXPLAINED = (0.12, 3.0)  # a quiet change of this size is searched again
SOME_PRINT = 0.05  # in it
SOME_PAPER = 0.08  # in an outline, for it to be read
TRACED = 0.85  # overlap of an outline with a known card that is only being covered
WITHIN = 0.15  # of an outline that lies in it
# In cells:
LEAST_CELLS = 5
QUIET = 7  # across, at rest, once the arm has gone
# In seconds:
BETWEEN_LOOKS = 0.5  # until a face has been seen, and can be told from a back
BETWEEN_GLANCES = 1.0  # at what has the colour of backs
BETWEEN_CHECKS = 10.0  # for cards of any size on an empty table, in case theirs is misjudged
A_BACK = 0.15  # the chance from which an outline is taken for one: plain backs look like nothing
PHOTO_ZOOM = 1.6


class _Scene(NamedTuple):
    view: View
    changes: Changes
    lying: Mapping[Track, Presence]
    paper: Array  # cells
    sliding: Array  # those of them that are on the move


class Detector:
    def __init__(self, recogniser: Recogniser) -> None:
        self._recogniser = recogniser
        self._lengths: deque[float] = deque(maxlen=15)  # of the last cards, backs too
        self._grid: Grid | None = None
        self._colours = Colours()
        self._looked_at = self._glanced_at = self._searched_at = -inf
        self.busy = False  # something of the cards' colour is moving

    def detect(self, view: View, changes: Changes, tracks: Mapping[Track, Presence]) -> Detections:
        """`tracks` are the cards known so far, from the bottom up."""
        self._follow(changes)
        lying = {track: there for track, there in tracks.items() if track.gone_since is None}
        paper = self._colours.paper(changes.now)
        moving = paper & ~changes.resting & changes.recent[-1].foreground
        scene = _Scene(view, changes, lying, paper, moving)
        self.busy = self._colours.known and cv2.countNonZero(
            moving.view(np.uint8)
        ) > ON_ITS_WAY * self._area(view)
        quads = self._new_print(scene) or self._unexplained(scene)
        quads = [quad for quad in quads if not _unchanged(quad, quads, scene)]
        found, backs = self._read(scene, quads, tracks) if quads else ([], [])
        second_looks = {
            track.number: self._sightings(view, [track.corners])[0]
            for track, presence in scene.lying.items()
            if track.wants_second_look(view.time)
            and presence.intact > MOSTLY_THERE
            and share(changes.resting, view.grid.cells(track.corners, HALO)) > CALM
        }
        return Detections(found, backs, second_looks)

    def _follow(self, changes: Changes) -> None:
        now = changes.now
        if self._grid is None:  # so that all of it is new
            self._examined: Even = Even(now.level ^ 128, now.detail ^ 128)  # when last looked at
            self._explained: Even = now.copy()  # and when last found quiet
        elif changes.grid is not self._grid:
            self._examined = self._examined.carried(self._grid, changes.grid, now)
            self._explained = self._explained.carried(self._grid, changes.grid, now)
        self._grid = changes.grid

    @property
    def length(self) -> float:
        """Of a card on the table; 0 until one has been seen."""
        return median(self._lengths) if self._lengths else 0

    def _area(self, view: View) -> float:
        """Of a card, in cells."""
        return CARD_ASPECT * (self.length / view.grid.cell) ** 2

    def _new_print(self, scene: _Scene) -> list[Quad]:
        view, changes, lying, *_ = scene
        now, length = changes.now, self.length / view.grid.cell
        fresh = changes.resting & now.differs(self._examined)
        uncovered = fresh & ~changes.recent[-1].foreground & ~changes.settled
        self._examined.take(now, uncovered)
        fresh &= ~uncovered
        for track in lying:
            if track.stage is Stage.NEW:
                fresh |= track.imprint.cells & changes.resting
        if np.count_nonzero(fresh) < LEAST_CELLS:
            return []
        # The middle of a moving sleeve also looks new and still, but it has no print. On a cloth
        # of the cards' own colour, a few pips are all that changes.
        inked = fresh & now.printed()
        if length:
            beside = scene.paper & changes.resting & morphed(fresh, cv2.MORPH_DILATE, 3)
            inked &= windows.crowded(inked, length, LEAST_PRINT)
            inked &= windows.crowded(beside, length, LEAST_PAPER)
            # Fingers on a card that lies there already bring no paper of their own.
            if np.count_nonzero(fresh & scene.paper) < LEAST_CELLS:
                inked &= morphed(scene.paper, cv2.MORPH_CLOSE, 7)
        if np.count_nonzero(inked) < LEAST_CELLS:
            self._examined.take(now, changes.settled)
            return []
        if not self._colours.known and view.time - self._looked_at < BETWEEN_LOOKS:
            return []
        examined, quads = changes.resting, []
        if self._colours.known:  # a card that is still sliding is not worth the locator's time
            sliding = windows.crowded(scene.sliding, length, SLIDING)
            examined, inked = examined & ~sliding, inked & ~sliding
            if np.count_nonzero(inked) < LEAST_CELLS:
                return []
        self._looked_at = view.time
        for quad in self._located(scene, inked):
            cells = view.grid.cells(quad)
            if share(fresh, cells) < NEW:
                continue
            if share(changes.resting, cells) < STOPPED:
                examined = examined & ~cells  # come back when it has stopped
            else:
                quads.append(quad)
        self._examined.take(now, examined)
        return quads

    def _located(self, scene: _Scene, cells: Array) -> list[Quad]:
        view, length, sizes = scene.view, self.length, (windows.WORKING_LENGTH,)
        quads = [
            quad
            for group in (windows.groups(cells, length / view.grid.cell) if length else ())
            for quad in windows.around(self._recogniser, view, group, length, sizes)
        ]
        due = not length or (not scene.lying and view.time - self._searched_at > BETWEEN_CHECKS)
        if quads or not due:
            return quads
        self._searched_at = view.time
        return windows.anywhere(self._recogniser, view)

    def _unexplained(self, scene: _Scene) -> list[Quad]:
        """Once the arm has gone, search any card-sized change that no sure card explains."""
        view, changes, lying, *_ = scene
        area = self._area(view)
        least, most = (part * area for part in UNEXPLAINED)
        quiet = morphed(changes.resting, cv2.MORPH_ERODE, QUIET)
        changed = changes.now.differs(self._explained)
        if self._colours.known:  # on a white cloth, a few thin swords are all that changes
            changed |= scene.paper & changes.now.differs(self._explained, FAINT)
        if not area or np.count_nonzero(changed & quiet) < least / 2:
            return []
        quads: list[Quad] = []
        for whole in windows.patches(changed, least):
            if share(quiet, whole) < 1:
                quiet = quiet & ~whole
                continue
            patch = whole.copy()
            for track, presence in lying.items():
                if track.sure and presence.intact > THERE:
                    patch &= ~view.grid.cells(track.corners, HALO)
            if not least < np.count_nonzero(patch) < most:
                continue
            if np.count_nonzero(patch & changes.now.printed()) < SOME_PRINT * area:
                continue
            beside = morphed(patch, cv2.MORPH_DILATE, 3)
            if self._colours.known and share(scene.paper, beside) > LEAST_PAPER:
                quads += self._in(patch, view, windows.OTHER_LENGTHS)
                if any((track.imprint.cells & patch).any() for track in lying):
                    quads += windows.guesses(view.grid, patch, self.length)
            elif view.time - self._glanced_at >= BETWEEN_GLANCES:
                self._glanced_at = view.time
                quads += self._in(patch, view, (windows.GLANCE,))
            else:
                quiet = quiet & ~whole
        self._explained.take(changes.now, quiet)
        return quads

    def _in(self, patch: Array, view: View, sizes: tuple[int, ...]) -> list[Quad]:
        quads = windows.around(self._recogniser, view, patch, self.length, sizes)
        return [quad for quad in quads if share(patch, view.grid.cells(quad)) > WITHIN]

    def _sightings(self, view: View, quads: list[Quad]) -> list[Sighting]:
        read = self._recogniser.read(view.frame, [mapped(quad, view.from_table) for quad in quads])
        return [replace(seen, corners=mapped(seen.corners, view.to_table)) for seen in read]

    def _read(
        self, scene: _Scene, quads: list[Quad], tracks: Mapping[Track, Presence]
    ) -> tuple[list[Detection], list[Quad]]:
        view, backs = scene.view, []
        if self._glanced_at < view.time:  # only a glance reads what has no paper
            backs = [quad for quad in quads if not _papery(quad, scene)]
            quads = [quad for quad in quads if _papery(quad, scene)]
            coloured = self._colours.backs(scene.changes.now)
            backs = [quad for quad in backs if share(coloured, view.grid.cells(quad)) > A_BACK]
        sightings = self._sightings(view, quads)
        self._lengths += (
            seen.length
            for seen in sightings
            if seen.confidence >= SURE or seen.chances[BACK] > FACE_UP
        )
        backs += [
            seen.corners for seen in sightings if seen.chances[BACK] > max(A_BACK, seen.face_up)
        ]
        for seen in sightings:
            if seen.chances[BACK] >= SURE and seen.showing > WHOLE:
                self._colours.learn_back(scene.changes.now, scene.view.grid.cells(seen.corners))
        faces = distinct([seen for seen in sightings if _a_face(seen, scene)])
        found = [_described(seen, scene, backs, list(tracks)) for seen in faces]
        for detection in found:
            if detection.sighting.face_up >= SURE and not detection.sighting.card.foreign:
                self._colours.learn_face(detection.imprint)
        return found, backs


def _a_face(seen: Sighting, scene: _Scene) -> bool:
    """A back can pass for a joker or a blurred face, but it has no paper."""
    named = seen.confidence > FACE_UP and not seen.card.foreign
    return seen.face_up > FACE_UP and (named or _papery(seen.corners, scene))


def _papery(quad: Quad, scene: _Scene) -> bool:
    return share(scene.paper, scene.view.grid.cells(quad)) > SOME_PAPER


def _unchanged(quad: Quad, quads: Sequence[Quad], scene: _Scene) -> bool:
    """Whether it outlines a known card, as it was or with another of the outlines on top."""
    covered = any(0 < overlap(quad, other) < SAME_PLACE for other in quads)
    return any(
        track.stage is not Stage.NEW
        and track.sure
        and (
            (there.intact > ALL_THERE and overlap(quad, track.corners) > SAME_PLACE)
            or (covered and there.intact > VANISHED and overlap(quad, track.corners) > TRACED)
        )
        for track, there in scene.lying.items()
    )


def _described(
    seen: Sighting, scene: _Scene, backs: Sequence[Quad], tracks: Sequence[Track]
) -> Detection:
    view, changes, *_ = scene
    stock = [back for back in backs if shared_area(seen.corners, back)]
    imprint = Imprint(changes, seen.corners, seen.showing, stock)
    ground = Ground(changes, ((track.imprint, track.ground) for track in tracks))
    cards = np.zeros_like(changes.resting)
    for track in tracks:
        cards |= view.grid.cells(track.corners, HALO)
    landed = approach.landed(changes, imprint.ink)
    # The hand that lays a turn-up may be on it or on the stock.
    held = np.mean([seen.centre, *(back.mean(axis=0) for back in stock[:1])], axis=0)
    ways = approach.ways(changes, seen.corners + (held - seen.centre), landed, imprint.paper, cards)
    return Detection(
        seen,
        landed,
        tuple(Arm(held, towards) for towards in ways),
        bool(stock),
        in_a_hand(changes, imprint, ground),
        straightened(view.frame, mapped(seen.corners, view.from_table), PHOTO_ZOOM),
        imprint,
        ground,
    )
