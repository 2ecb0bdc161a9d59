"""Steadies each frame against the table, and finds the table again when the picture jumps."""

from collections import deque
from math import inf

import cv2
import numpy as np

from vision.arrays import Array, Image
from vision.cards.locator import shrunk
from vision.steady.grid import CELLS_ACROSS, Grid, View, inverse, mapped, scaling
from vision.steady.landmarks import Landmarks, Match, flattened
from vision.steady.turning import turn_by_the_light

# In seconds.
RENEWAL = 0.6  # between sets of landmarks, since cards come and go
FADING = 3.0  # for which those of a pattern are kept when no new ones show it
BETWEEN_SEARCHES = 0.4  # for a table that is out of reach
LOST_AFTER = 2.0  # of an unknown picture that keeps still
STILL = 4.0  # after which the grid is laid square to the picture again, to save warping it
# In pixels of the small picture, which has two to a cell.
DEADBAND = 0.12  # a smaller move is noise
LEASH = 20  # how far a few close points may take the picture: they may be on a pack being moved
REGRID = 10  # how far the picture may stray from the grid

EDGE_MARGIN = (7, 7)  # cells round an arm or a card, in which a landmark may be on its edge
SETS_KEPT = 4  # of landmarks
JUMPED = 0.5  # the part of the landmarks' picture that must be found where a jump puts it
PATTERN_JUMPED = 0.4  # the same on a pattern, which shimmers
BETTER = 0.25  # and by which that must be more than is found where it was
STILLNESS = 0.5  # the part of what is in an unknown picture that must keep still
HALF_TURN = 0.6  # how much less a turned picture must differ from the last than the upright one

_HALF = scaling(0.5, 0.5)


def reduced(frame: Image) -> Image:
    """The small picture."""
    scale = CELLS_ACROSS / max(frame.shape[:2])
    across, down = (2 * max(8, round(side * scale)) for side in frame.shape[1::-1])
    return shrunk(frame, (across, down))


class Steadier:
    _pose: Array  # from the small picture to the table
    _firm: Array  # the same, as last told by points all over the picture
    _marks: Landmarks
    _marks_pose: Array
    _placed: Image  # the last picture whose pose was known, flattened
    _waiting: tuple[float, Image]  # a picture since it went adrift, to see if it keeps still
    _canvas: Image  # cells out of view stay as they were last seen

    def __init__(self) -> None:
        self._grid: Grid | None = None
        self._grey: Image | None = None  # the last small picture
        self._earlier: deque[tuple[Landmarks, Array]] = deque(maxlen=SETS_KEPT)
        self._adrift_since: float | None = None
        self._searched_at = self._moved_at = -inf
        self.surfaces: Array | None = None  # what each cell of the last view shows
        self._doubted = False
        self._strayed = 0.0  # the picture from the grid

    def doubt(self) -> None:
        """The camera may have been moved unseen, so the table must be recognised, or is lost."""
        self._doubted, self._grey = True, None

    def steady(self, frame: Image, small: Image, time: float) -> View | None:
        """None while the table is not to be found in the picture."""
        grey = cv2.cvtColor(small, cv2.COLOR_BGR2GRAY)
        flat, lost, before, self._grey = flattened(grey), False, self._grey, grey
        to_small = scaling(small.shape[1] / frame.shape[1], small.shape[0] / frame.shape[0])
        self._doubted |= self._grid is not None and flat.shape != self._marks.flat.shape
        if self._grid is None:
            self._begin(flat, to_small, time)
        elif not self._doubted and self._pose is self._marks_pose and self._marks.unmoved(flat):
            self._adrift_since, self._placed = None, flat
            if time - self._marked_at >= 2 * RENEWAL:
                self._renew(flat, time)
        elif match := self._found(flat, time):
            self._move(match, flat, time)
        elif before is not None and (turn := turn_by_the_light(before, grey)) is not None:
            self._pose = self._firm = self._pose @ turn
            self._adrift_since, self._doubted = None, False
            self._mark(Landmarks(flat, np.zeros_like(flat)), time)
        elif self._is_another_table(flat, time):
            self._begin(flat, to_small, time)
            lost = True
        elif self._adrift_since is not None and (self._doubted or self._marks.textured):
            self._grey = None  # the pose is not this picture's
            return None
        grid = self._grid = self._grid_for(small, time)
        return View(frame, time, self._pose @ to_small, grid, self._on(grid, small), lost)

    def _begin(self, flat: Image, to_small: Array, time: float) -> None:
        self._pose = self._firm = inverse(to_small)
        self._grid, self._adrift_since, self._doubted = None, None, False
        self._earlier.clear()
        self._mark(Landmarks(flat, flat), time - 2 * RENEWAL)  # with the noise, so not for long

    def _mark(self, marks: Landmarks, time: float) -> None:
        self._marks, self._marks_pose, self._marked_at = marks, self._pose, time
        self._earlier.append((marks, self._pose))
        self._placed = marks.flat

    def _found(self, flat: Image, time: float) -> Match | None:
        if self._doubted and self._adrift_since is not None:
            self._earlier.rotate()  # the last set may have been made as the lens steamed up
            self._marks, self._marks_pose = self._earlier[-1]
        marks, last = self._marks, inverse(self._marks_pose) @ self._pose
        same_shape = flat.shape == marks.flat.shape
        match = marks.match(flat, last) if same_shape else None
        suspect = self._doubted or self._half_turned(flat)
        if match and not (suspect or (match.by_grain and marks.cornered)):
            return match
        if not marks.enough:
            return None
        searching = time - self._searched_at >= BETWEEN_SEARCHES
        if not (match or searching or self._adrift_since is None):
            return None
        if same_shape and not match:  # the last match may have been carried off by cards
            match = self._jump(flat, np.eye(3))
        jumps = filter(None, (self._jump(flat, guess) for guess in marks.guesses(flat, last)))
        best = marks.best(flat, [match, *(jump for jump in jumps if suspect or not jump.by_grain)])
        if best or not searching:
            return best
        self._searched_at, guess = time, marks.sought(flat)
        return None if guess is None else self._jump(flat, guess)

    def _jump(self, flat: Image, guess: Array) -> Match | None:
        """Everything must have jumped together: a part of it is cards being moved."""
        match = self._marks.match(flat, guess)
        least = PATTERN_JUMPED if self._marks.textured else JUMPED
        if match and not (self._marks.textured or self._doubted):  # one card fits any other's place
            unmoved = Match(inverse(self._marks_pose) @ self._pose, 0, wide=False)
            if _apart(unmoved.homography, match.homography, flat.shape) > LEASH:
                if self._misfit(flat, match, unmoved) > self._misfit(flat, unmoved, unmoved):
                    return None
                least = max(least, self._marks.agreement(flat, unmoved) + BETTER)
        return match if match and self._marks.agreement(flat, match) > least else None

    def _misfit(self, flat: Image, match: Match, last: Match) -> float:
        """Against the last picture, which has the cards that were laid since the landmarks."""
        warped = self._marks.warped
        return cv2.norm(warped(flat, match.homography), warped(self._placed, last.homography))

    def _half_turned(self, flat: Image) -> bool:
        marked = self._marks.flat
        turned = cv2.norm(cv2.flip(flat, -1), marked, cv2.NORM_L2)
        return turned < HALF_TURN * cv2.norm(flat, marked, cv2.NORM_L2)

    def _move(self, match: Match, flat: Image, time: float) -> None:
        pose, jumped = self._marks_pose @ match.homography, self._doubted
        pose /= pose[2, 2]
        step = _apart(self._pose, pose, flat.shape)
        if step > DEADBAND * (1 if match.wide else 2):
            self._pose, self._moved_at = pose, time
        jumped |= step > LEASH
        self._placed = flat
        if match.wide or jumped:
            self._firm = self._pose
        elif _apart(self._firm, self._pose, flat.shape) > LEASH:
            self._pose = self._firm
            self._mark(Landmarks(flat, np.zeros_like(flat)), time)
        self._adrift_since, self._doubted = None, False
        if jumped or time - self._marked_at >= RENEWAL:
            self._renew(flat, time)

    def _renew(self, flat: Image, time: float) -> None:
        back = inverse(self._pose) @ self._marks_pose
        earlier = cv2.warpPerspective(self._marks.flat, back, flat.shape[::-1])
        marks = Landmarks(flat, earlier, self._surfaces_in_the_picture())
        # A pattern is not given up for one picture that is smeared by a knock, or dim.
        faded = self._marks.textured and not marks.textured and flat.shape == self._marks.flat.shape
        if not faded or time - self._marked_at > FADING:
            self._mark(marks, time)

    def _surfaces_in_the_picture(self) -> Array | None:
        if self.surfaces is None or self._grid is None:
            return None
        wider = cv2.dilate(self.surfaces, np.ones(EDGE_MARGIN, np.uint8))
        move, size = inverse(self._pose) @ self._grid.to_table, self._marks.flat.shape[::-1]
        return cv2.warpPerspective(wider, move, size, flags=cv2.INTER_NEAREST)

    def _is_another_table(self, flat: Image, time: float) -> bool:
        """On a plain cloth, the landmarks may just have been picked up."""
        marks = self._marks
        if marks.may_be_noise and not self._doubted:
            self._mark(Landmarks(flat, marks.flat), time)
            return False
        if not (marks.wide or marks.textured or self._doubted):
            if time - self._marked_at >= RENEWAL:
                self._renew(flat, time)
            return False
        if self._adrift_since is None or self._waiting[1].shape != flat.shape:
            self._adrift_since = time
            self._waiting = time, flat
        if time - self._waiting[0] < RENEWAL:
            return False
        new, self._waiting = Landmarks(flat, self._waiting[1]), (time, flat)
        settled = new.textured or (new.enough and new.stillness > STILLNESS)
        jumped = settled and (marks.textured or self._doubted or not new.lies_as(marks))
        if not (marks.textured or self._doubted or jumped):
            self._adrift_since = None
            self._mark(new, time)
            return False
        return time - self._adrift_since >= LOST_AFTER and (jumped or not marks.textured)

    def _grid_for(self, small: Image, time: float) -> Grid:
        size, grid = (small.shape[1] // 2, small.shape[0] // 2), self._grid
        if grid and grid.size == size:
            self._strayed = _apart(grid.to_table @ _HALF, self._pose, small.shape)
            if self._strayed <= (DEADBAND if time - self._moved_at > STILL else REGRID):
                return grid
        self._strayed = 0
        self._canvas = small.copy()
        return Grid(size, self._pose @ scaling(2, 2))

    def _on(self, grid: Grid, small: Image) -> Image:
        if self._strayed > DEADBAND:
            move, size = scaling(2, 2) @ grid.from_table @ self._pose, small.shape[1::-1]
            small = cv2.warpPerspective(
                small, move, size, self._canvas, borderMode=cv2.BORDER_TRANSPARENT
            ).copy()
        return small


def _apart(one: Array, other: Array, shape: tuple[int, ...]) -> float:
    """How far two poses put the picture's corners from each other, at most."""
    corners = np.array([[0, 0], [shape[1], 0], [shape[1], shape[0]], [0, shape[0]]], np.float32)
    return float(np.abs(mapped(corners, inverse(one) @ other) - corners).max())
