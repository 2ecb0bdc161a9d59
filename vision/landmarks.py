"""Recognises the table: points that lay still in one picture, found again in another."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import cv2
import numpy as np

from models.weights import Array, Image
from vision.grid import mapped, scaling

# In pixels of the small picture, which is 320 across.
AROUND = (15, 15)  # over which the light is taken out
PATCH = (11, 11)  # that is followed round each point
APART = 9  # between points
AGREEING = 0.8  # error within which a point has moved with the others
NEAR = 2.0  # a move that is only a tremor
EXACT = 0.12  # mean error within which a plain turn and shift describe a move
MOST_POINTS = 48
LEAST_POINTS = 4
MANY_POINTS = 16  # enough to fit a change of perspective
QUORUM = 0.25  # of the points, that must be found
WIDE = 0.1  # of the picture, within the points' hull, for them not to be one thing that moved
# As a patch's difference from its earlier self, against its contrast:
SAME = 0.7
UNMOVED, NOISE = 0.12, 0.3  # of that, and grey levels, for it not to have moved at all
FAINTEST = 2  # grey levels of contrast in a patch
TEXTURED = 0.3  # of the picture that has contrast, on a table with a grain or pattern
LEAST_MATCHES = 6  # of SIFT features
DISTINCT = 0.75  # Lowe's ratio

_MID = 100  # the grey of a flattened picture's featureless parts
_STOP = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 10, 0.02)


def flattened(grey: Image) -> Image:
    """Divided by its own blur, which takes the light out."""
    lifted = cv2.add(grey, (8, 0, 0, 0))
    return cv2.divide(lifted, cv2.blur(lifted, AROUND), scale=_MID)


class Match(NamedTuple):
    homography: Array  # from the picture to that of the landmarks
    found: float  # the part of the points
    wide: bool


class Landmarks:
    def __init__(self, flat: Image, earlier: Image) -> None:
        """`earlier` is the same view a moment before: what differs is noise, or on the move."""
        self.flat = flat
        self._contrast = cv2.blur(cv2.absdiff(flat, np.full_like(flat, _MID)), PATCH)
        self._marked = self._same(earlier) & (self._contrast >= FAINTEST)
        corners = cv2.goodFeaturesToTrack(
            flat, MOST_POINTS, 0.002, APART, mask=self._marked.view(np.uint8), blockSize=5
        )
        self.points: Array = np.zeros((0, 2), np.float32) if corners is None else corners
        self.points = self.points.reshape(-1, 2)
        columns, rows = self.points.astype(int).T
        self._tolerances = SAME * self._contrast[rows, columns]
        patches = (rows * flat.shape[1] + columns)[:, None] + _spots(flat.shape[1])
        self._patches = patches.clip(0, flat.size - 1)
        self.enough = len(self.points) >= LEAST_POINTS
        self.wide = self._wide(self.points)
        self.textured = np.count_nonzero(self._marked) > TEXTURED * flat.size

    def unmoved(self, flat: Image) -> bool:
        """A quick way round `match`, for a camera that keeps perfectly still."""
        if not self.enough or flat.shape != self.flat.shape:
            return False
        now, then = (picture.ravel()[self._patches].astype(np.int16) for picture in (flat, self.flat))
        still = np.abs(now - then).mean(axis=1) < UNMOVED * self._tolerances + NOISE
        return bool(still.mean() > 0.5)

    def match(self, flat: Image, guess: Array) -> Match | None:
        """Refines a guess at the homography from a picture to this one."""
        if not self.enough:
            return None
        warped = self.warped(flat, guess)
        there, status, errors = cv2.calcOpticalFlowPyrLK(
            self.flat, warped, self.points, self.points.copy(), None, None, PATCH, 2, _STOP
        )
        found = (status.ravel() > 0) & (errors.ravel() < self._tolerances)
        near = found & (np.abs(there - self.points).max(axis=1) < NEAR)
        quorum = max(LEAST_POINTS, QUORUM * len(self.points))
        # What stays put is the table, even if more points ride away on cards that are swept up.
        for chosen in (near, found):
            fit = self._fitted(there[chosen], self.points[chosen], quorum)
            if fit is not None:
                move, agreeing = fit
                return Match(move @ guess, len(agreeing) / len(self.points), self._wide(agreeing))
        if self.textured and self.agreement(warped) > 0.5:  # stripes have no corners
            return Match(guess, QUORUM, wide=False)
        return None

    def warped(self, flat: Image, homography: Array) -> Image:
        return cv2.warpPerspective(flat, homography, self.flat.shape[::-1], borderValue=(_MID,))

    def agreement(self, warped: Image) -> float:
        """The part of what lay still that another picture shows in the same place."""
        same = np.count_nonzero(self._same(warped) & self._marked)
        return float(same / max(1, int(np.count_nonzero(self._marked))))

    def guesses(self, flat: Image, last: Array) -> Iterator[Array]:
        """For a picture that has jumped: it was turned or resized, or the camera was knocked."""
        yield from turns(flat.shape, self.flat.shape, last)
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
        if len(good) >= MANY_POINTS:
            move, agree = cv2.findHomography(there, here, cv2.RANSAC, NEAR)
            if move is not None and agree.sum() >= MANY_POINTS:
                return np.asarray(move)
        move, agree = cv2.estimateAffinePartial2D(there, here, ransacReprojThreshold=2 * NEAR)
        return None if agree.sum() < LEAST_MATCHES else np.vstack([move, (0, 0, 1)])

    @cached_property
    def _own_features(self) -> tuple[Array, Array]:
        return _features(self.flat)

    def _same(self, other: Image) -> Array:
        difference = cv2.blur(cv2.absdiff(self.flat, other), PATCH)
        return np.asarray(difference <= cv2.convertScaleAbs(self._contrast, alpha=SAME))

    def _wide(self, points: Array) -> bool:
        return len(points) > 2 and cv2.contourArea(cv2.convexHull(points)) > WIDE * self.flat.size

    def _fitted(self, there: Array, here: Array, quorum: float) -> tuple[Array, Array] | None:
        """The simplest move that the points agree on, and those that do."""
        if len(here) < quorum:
            return None
        similar, agree = cv2.estimateAffinePartial2D(
            there, here, ransacReprojThreshold=AGREEING, maxIters=100, refineIters=3
        )
        if similar is None or agree.sum() < quorum:
            return None
        move, chosen = np.vstack([similar, (0, 0, 1)]), agree.ravel() > 0
        if not self._wide(here[chosen]):  # a turn cannot be told from so small a base
            if np.abs(similar[:, :2] - np.eye(2)).max() < 0.01:
                move = np.eye(3)
                move[:2, 2] = (here[chosen] - there[chosen]).mean(axis=0)
        elif chosen.sum() >= MANY_POINTS and np.abs(mapped(there, move) - here)[chosen].mean() > (
            EXACT
        ):
            pivot, also = cv2.findHomography(there, here, cv2.RANSAC, AGREEING / 2, maxIters=50)
            if pivot is not None and also.sum() >= max(MANY_POINTS, 0.8 * chosen.sum()):
                move, chosen = pivot, also.ravel() > 0
        return move, here[chosen]


def turns(shape: tuple[int, ...], onto: tuple[int, ...], last: Array) -> Iterator[Array]:
    """The homographies that hold if a picture of shape `onto` was only turned to give `shape`."""
    height, width = shape[:2]
    half = np.array([[-1, 0, width - 1], [0, -1, height - 1], [0, 0, 1.0]])
    quarter = np.array([[0, 1, 0], [-1, 0, width - 1], [0, 0, 1.0]])
    if (width > height) == (onto[1] > onto[0]):
        yield last @ scaling(onto[1] / width, onto[0] / height) @ half
    else:
        stretch = scaling(onto[1] / height, onto[0] / width)
        yield from (last @ stretch @ quarter, last @ stretch @ quarter @ half)


def _spots(width: int) -> Array:
    """Where every other pixel of a patch is in a flat array, from the patch's middle."""
    steps = np.arange(-4, 5, 2)
    return np.add.outer(steps * width, steps).ravel()


def _features(flat: Image) -> tuple[Array, Array]:
    sift = cv2.SIFT.create(600, contrastThreshold=0.015)
    keypoints, descriptors = sift.detectAndCompute(flat, None)
    return np.array([keypoint.pt for keypoint in keypoints], np.float32), descriptors
