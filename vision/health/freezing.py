"""Tells a picture that has stuck from a table at which nobody moves.

A sensor's frames always differ, but a compressed film of a still table can repeat itself exactly.
There a freeze shows only as it ends, when things are suddenly elsewhere.
"""

from math import inf

import cv2
import numpy as np

from vision.arrays import Image
from vision.health.lapses import ONSET
from vision.steady.grid import morphed

# In grey levels of mean difference between frames:
NOISELESS, STUCK = 0.05, 0.002
# In seconds:
STILL = 0.3  # without noise, which a sensor never gives
FROZEN = 3.5
FROZEN_ANYHOW = 30.0  # longer than the gap between a film's whole pictures
PROVEN = 10.0  # of noise, after which a dead stop is a freeze at once
MEMORY = 120.0  # for which a source that has repeated itself may do so again
# A jump changes so much of the picture by so many grey levels, with no arm to have done it.
JUMP, JUMP_LEVELS = 0.005, 40
ARM_LEVELS = 15  # skin is close to wood
RIM = 0.15  # of the picture's shorter side


class Freezing:
    def __init__(self) -> None:
        self._last: Image | None = None
        self._began = self._changed_at = self._noisy_at = self._time = 0.0
        self._repeated_at = -inf  # when a still table last gave frames without noise

    def since(self, small: Image, time: float) -> float | None:
        """When the picture froze, if it is frozen or has been until this frame."""
        last, before, self._last, self._time = self._last, self._time, small, time
        if last is None or last.shape != small.shape:
            self._began = self._changed_at = self._noisy_at = time
            return None
        difference = cv2.norm(small, last, cv2.NORM_L1) / small.size
        limit, gradual = self._limit(), self._changed_at > self._noisy_at
        if difference >= STUCK:
            self._changed_at = time
        if difference < NOISELESS:
            return self._changed_at if time - self._changed_at > limit else None
        start, self._noisy_at = self._noisy_at, time
        if before - start > FROZEN and _jumped(last, small):
            return start
        if gradual or (before - start > STILL and limit > ONSET):
            self._repeated_at = time
        return None

    def note_repeat(self, time: float) -> None:
        """The film has no new frame, as one has that leaves out those in which nothing moves."""
        self._time = self._repeated_at = self._changed_at = time

    def _limit(self) -> float:
        """For how long the picture may repeat itself. A sensor stops dead; compression fades."""
        if self._noisy_at - self._repeated_at < MEMORY:
            return FROZEN_ANYHOW
        noisy_for = self._noisy_at - self._began
        if self._changed_at > self._noisy_at:
            return FROZEN if noisy_for > FROZEN_ANYHOW else FROZEN_ANYHOW
        return ONSET if noisy_for > PROVEN else FROZEN


def _jumped(before: Image, after: Image) -> bool:
    levels = cv2.absdiff(before, after).max(axis=2)
    changed = morphed(levels > ARM_LEVELS, cv2.MORPH_CLOSE, 9)
    plain = morphed(levels > JUMP_LEVELS, cv2.MORPH_CLOSE, 9)
    count, labels, boxes, _ = cv2.connectedComponentsWithStats(changed.view(np.uint8))
    (height, width), rim = changed.shape, RIM * min(changed.shape)
    areas = np.bincount(labels[plain], minlength=count)
    return any(
        area > JUMP * changed.size and min(x, y, width - x - across, height - y - down) > rim
        for (x, y, across, down, _), area in zip(boxes, areas, strict=True)
    )
