"""Recognises the table: points that lay still in one picture, found again in another."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import cv2
import numpy as np

from vision.arrays import Array, Image
from vision.scene.light import bands
from vision.steady.grid import mapped, share
from vision.steady.pivot import pivot
from vision.steady.turning import turns
from vision.weights import Surface

# Set on rendered rooms of the calibration deck. In pixels of the small picture, 320 across:
AROUND = (15, 15)  # over which the light is taken out
BANDS = 1.5  # standard deviation of the blur that leaves a lamp's bands, and not planks' joints
PATCH = (11, 11)  # that is followed round each point
APART = 9  # between points
ONE_THING = 64  # across, at most
TILE = 48  # each gets a point before any gets two, or they would all be on the cards
AGREEING = 0.8  # error within which a point has moved with the others
NEAR = 2.0  # a move that is only a tremor
EXACT = 0.2  # mean error within which a pivot describes a move
# Points:
MOST_POINTS, LEAST_POINTS = 40, 4
MANY_POINTS = 14  # enough to fit a change of perspective
QUORUM = 0.25  # the part of them that must agree
LEAST_MATCHES = 6  # of SIFT features
DISTINCT = 0.75  # Lowe's ratio
# A patch's contrast, in grey levels:
FAINTEST, BOLD = 3, 10
NOISE = 8  # in a dim picture, at most
# Its difference from its earlier self, against that contrast:
SAME, UNMOVED = 0.7, 0.1
# Parts of the picture:
WIDE = 0.1  # within the points' hull, for them not to be one thing that moved
TEXTURED = 0.55  # of the bare table, that has contrast, on one with a grain or pattern
RECOGNISED = 0.5  # of that, which looks the same
SAME_SIZE = 0.015  # on a plain cloth, cards that are swept together look like a zoom
# Of the fit to a grain or stripes:
STEPS = 4
DAMPING = 0.1  # of the pattern's strength

_SAMPLE = np.s_[4:-4:3, 4:-4:3]
_MID = 100  # the grey of a flattened picture's featureless parts
_STOP = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 10, 0.02)


def flattened(grey: Image) -> Image:
    """Divided by its own blur, which takes out all the light but a lamp's narrow bands."""
    lifted = cv2.add(grey, (8, 0, 0, 0))
    flat = cv2.divide(lifted, cv2.blur(lifted, AROUND), scale=_MID)
    return cv2.addWeighted(flat, 1, bands(flat, BANDS), -1, _MID)


class Match(NamedTuple):
    homography: Array  # from the picture to that of the landmarks
    found: float  # the part of the points
    wide: bool
    by_grain: bool = False  # no corners agree, so it may have slid along the stripes

    @property
    def firm(self) -> bool:
        return self.wide and self.found > 0.5


class Landmarks:
    def __init__(self, flat: Image, earlier: Image, surfaces: Array | None = None) -> None:
        """`earlier` is the same view a moment before: what differs is noise, or on the move."""
        self.flat = flat
        self._contrast = cv2.blur(cv2.absdiff(flat, np.full_like(flat, _MID)), PATCH)
        self._marked = self._same(earlier) & (self._contrast >= FAINTEST)
        self._bold = self._contrast >= BOLD
        self.stillness = share(self._marked, self._bold)
        if surfaces is None or surfaces.shape != flat.shape:
            surfaces = np.zeros_like(flat)
        self.textured = share(self._marked, surfaces == Surface.TABLE.value) > TEXTURED
        self._marked &= surfaces < Surface.HAND.value  # however still, an arm is not the table
        self.points = _corners(flat, self._marked)
        columns, rows = self.points.astype(int).T
        self._contrasts = self._contrast[rows, columns]
        # A point on a stripe or a grain slides along it.
        self._sharp = cv2.cornerHarris(flat, 7, 3, 0.04)[rows, columns] > 0
        spots = np.arange(-4, 5, 2)  # every other pixel of a patch
        patch = np.add.outer(spots * flat.shape[1], spots).ravel()
        self._patches = np.add.outer(rows * flat.shape[1] + columns, patch).clip(0, flat.size - 1)
        self.cornered = bool(np.count_nonzero(self._sharp) >= LEAST_POINTS)
        self.enough = len(self.points) >= LEAST_POINTS
        lasting = surfaces[rows, columns] == Surface.TABLE.value  # cards may all go at once
        self.wide = self._wide(self.points[self._sharp & (self._contrasts >= BOLD) & lasting])
        self.may_be_noise = earlier is flat and bool(np.median(self._contrast) <= NOISE)

    def lies_as(self, other: "Landmarks") -> bool:
        """Whether things lie in the same places, though they may be other things."""
        return share(other._bold, self._bold & self._marked) > RECOGNISED

    def unmoved(self, flat: Image) -> bool:
        """A quick way round `match`, for a camera that keeps perfectly still."""
        if not self.enough or flat.shape != self.flat.shape:
            return False
        change = cv2.absdiff(flat.ravel()[self._patches], self.flat.ravel()[self._patches])
        still = change.sum(axis=1) < UNMOVED * self._contrasts * change.shape[1]
        if self.cornered:
            still = still[self._sharp]
        return bool(np.count_nonzero(still) >= max(LEAST_POINTS, QUORUM * len(still)))

    def match(self, flat: Image, guess: Array) -> Match | None:
        """Refines a guess at the homography from a picture to this one."""
        if not self.enough:
            return None
        warped = self.warped(flat, guess)
        there, status, errors = cv2.calcOpticalFlowPyrLK(
            self.flat, warped, self.points, self.points.copy(),
            winSize=PATCH, maxLevel=2, criteria=_STOP,
        )  # fmt: skip
        found = (status.ravel() > 0) & (np.nan_to_num(errors.ravel()) < SAME * self._contrasts)
        sharp = found & self._sharp
        close = found & (np.abs(there - self.points).max(axis=1) < NEAR)
        near = close & self._sharp
        # What stays put is the table, even if more points ride away on cards that are swept up.
        stayed = self._fitted(there[near], self.points[near], guess)
        if stayed and (stayed.firm or not self.textured):
            return stayed
        strayed = (sharp != near).any()
        moved = self._fitted(there[sharp], self.points[sharp], guess) if strayed else None
        if not self.textured or (moved and moved.firm):
            return moved
        slid = Match(self._slid(warped) @ guess, float(close.mean()), wide=False, by_grain=True)
        best = self.best(flat, [stayed, moved, slid])
        return best if best and self.agreement(flat, best) > RECOGNISED - best.found else None

    def best(self, flat: Image, matches: list[Match | None]) -> Match | None:
        """A checked cloth fits in many ways, but the things on it only in one."""
        return max(filter(None, matches), key=lambda m: self.agreement(flat, m), default=None)

    def warped(self, flat: Image, homography: Array) -> Image:
        return cv2.warpPerspective(flat, homography, self.flat.shape[::-1], borderValue=(_MID,))

    def agreement(self, flat: Image, match: Match) -> float:
        """The part of what lay still that another picture shows in the same place."""
        return share(self._same(self.warped(flat, match.homography)), self._marked)

    def guesses(self, flat: Image, last: Array) -> Iterator[Array]:
        """For a picture that has jumped: it was turned or resized, or the camera was knocked."""
        yield from (last @ turn for turn in turns(flat.shape, self.flat.shape))
        one, other = (p.astype(np.float32) - _MID for p in (self.warped(flat, last), self.flat))
        (x, y), _ = cv2.phaseCorrelate(one, other)
        yield np.array([[1, 0, x], [0, 1, y], [0, 0, 1]]) @ last

    def sought(self, flat: Image) -> Array | None:
        """A guess from any angle and distance. It costs as much as fifty matches."""
        (points, descriptors), (own, own_descriptors) = _features(flat), self._own_features
        if min(len(points), len(own)) < LEAST_MATCHES:
            return None
        pairs = cv2.BFMatcher().knnMatch(descriptors, own_descriptors, 2)
        good = [best for best, rival in pairs if best.distance < DISTINCT * rival.distance]
        if len(good) < LEAST_MATCHES:
            return None
        there, here = points[[m.queryIdx for m in good]], own[[m.trainIdx for m in good]]
        if self.textured and (free := _any_move(there, here, NEAR)) is not None:
            return free
        move, agree = cv2.estimateAffinePartial2D(there, here, ransacReprojThreshold=2 * NEAR)
        return None if agree.sum() < LEAST_MATCHES else np.vstack([move, (0, 0, 1)])

    @cached_property
    def _own_features(self) -> tuple[Array, Array]:
        return _features(self.flat)

    def _slid(self, warped: Image) -> Array:
        """The shift that fits the whole pattern, damped so that it does not run along stripes."""
        own, slopes, solver = self._slopes
        shift = np.eye(3)
        for _ in range(STEPS):
            moved = cv2.warpAffine(warped, shift[:2], warped.shape[::-1], borderValue=(_MID,))
            errors = (moved[_SAMPLE].ravel() - own).clip(-2 * BOLD, 2 * BOLD)
            shift[:2, 2] += solver @ (slopes @ errors)
        return shift

    @cached_property
    def _slopes(self) -> tuple[Array, Array, Array]:
        """A sample of the picture, its gradient where it lay still, and their normal equations."""
        across, down = cv2.spatialGradient(self.flat)
        slopes = np.array([(way * self._marked)[_SAMPLE].ravel() for way in (across, down)]) / 8
        moments = slopes @ slopes.T
        solver = np.linalg.inv(moments + (DAMPING * np.trace(moments) + 1) * np.eye(2))
        return self.flat[_SAMPLE].ravel().astype(float), slopes, solver

    def _same(self, other: Image) -> Array:
        difference = cv2.blur(cv2.absdiff(self.flat, other), PATCH)
        return np.asarray(difference <= cv2.convertScaleAbs(self._contrast, alpha=SAME))

    def _wide(self, points: Array) -> bool:
        return len(points) > 2 and cv2.contourArea(cv2.convexHull(points)) > WIDE * self.flat.size

    def _fitted(self, there: Array, here: Array, guess: Array) -> Match | None:
        """The simplest move that enough of the points agree on."""
        count = np.count_nonzero(self._sharp)
        quorum = max(LEAST_POINTS, QUORUM * count)
        if len(here) < quorum:
            return None
        similar, agree = cv2.estimateAffinePartial2D(
            there, here, ransacReprojThreshold=AGREEING, maxIters=100, refineIters=3
        )
        if similar is None or agree.sum() < quorum:
            return None
        if not self.textured and abs(np.hypot(*similar[0, :2]) - 1) > SAME_SIZE:
            return None
        chosen = agree.ravel() > 0
        wide = self._wide(here[chosen])
        # Points that are not wide apart cannot tell a slight roll from noise.
        several = self.textured or np.ptp(here[chosen], axis=0).max() > ONE_THING
        may_roll = wide or (several and abs(similar[0, 1]) > SAME_SIZE)
        move = pivot(there[chosen], here[chosen], self.flat.shape, may_roll)
        error = np.abs(mapped(there, move) - here)[chosen].mean()
        if not wide and error > AGREEING:
            return None  # one thing, being turned round
        if wide and self.textured and error > EXACT:  # the camera has come nearer, or gone aside
            free = _any_move(there, here, AGREEING / 2)
            move = np.vstack([similar, (0, 0, 1)]) if free is None else free
        return Match(move @ guess, chosen.sum() / count, wide)


def _any_move(there: Array, here: Array, error: float) -> Array | None:
    """With a change of perspective, if many points agree on one."""
    if len(here) < MANY_POINTS:
        return None
    move, agree = cv2.findHomography(there, here, cv2.RANSAC, error, maxIters=200)
    return None if move is None or agree.sum() < MANY_POINTS else np.asarray(move)


def _corners(flat: Image, where: Array) -> Array:
    corners = cv2.goodFeaturesToTrack(
        flat, 6 * MOST_POINTS, 0.0001, APART, mask=where.view(np.uint8), blockSize=5
    )
    if corners is None:
        return np.zeros((0, 2), np.float32)
    corners, ranks, taken = corners.reshape(-1, 2), [], Counter[tuple[float, ...]]()
    for tile in map(tuple, (corners // TILE).tolist()):
        ranks.append(taken[tile])
        taken[tile] += 1
    return np.asarray(corners[np.argsort(ranks, kind="stable")[:MOST_POINTS]])


def _features(flat: Image) -> tuple[Array, Array]:
    sift = cv2.SIFT.create(600, contrastThreshold=0.015)
    keypoints, descriptors = sift.detectAndCompute(flat, None)
    return np.array([keypoint.pt for keypoint in keypoints], np.float32), descriptors
