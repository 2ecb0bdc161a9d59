"""Tells a picture that has stuck from a table at which nobody moves.

A sensor's frames always differ, but a compressed film of a still table can repeat itself exactly.
There a freeze shows only as it ends, when things are suddenly elsewhere.
"""

import cv2
import numpy as np

from models.weights import Image

# In grey levels of mean difference between frames:
NOISELESS, STUCK = 0.05, 0.002
# In seconds:
STILL = 0.3  # without noise, which a sensor never gives
FROZEN = 3.5
FROZEN_ANYHOW = 30.0  # longer than the gap between a film's whole pictures
# What makes a jump: so much of the picture, away from where arms come in, changing by so much.
JUMP, JUMP_LEVELS, RIM = 0.002, 40, 0.12


class Freezing:
    def __init__(self) -> None:
        self._last: Image | None = None
        self._changed_at = self._noisy_at = self._time = 0.0
        self._repeats_itself = False

    def since(self, small: Image, time: float) -> float | None:
        """When the picture froze, if it is frozen or has been until this frame."""
        last, before, self._last, self._time = self._last, self._time, small, time
        if last is None or last.shape != small.shape:
            self._changed_at = self._noisy_at = time
            return None
        difference = cv2.norm(small, last, cv2.NORM_L1) / small.size
        if difference >= STUCK:
            self._changed_at = time
        if difference < NOISELESS:
            limit = FROZEN_ANYHOW if self._repeats_itself else FROZEN
            return self._changed_at if time - self._changed_at > limit else None
        start, self._noisy_at = self._noisy_at, time
        if before - start > STILL and not _jumped(last, small):
            self._repeats_itself = True
            return None
        return start if before - start > FROZEN else None


def _jumped(before: Image, after: Image) -> bool:
    rim = round(RIM * min(before.shape[:2]))
    changed = cv2.absdiff(before, after)[rim:-rim, rim:-rim].max(axis=2) > JUMP_LEVELS
    return bool(np.count_nonzero(changed) > JUMP * changed.size)
