"""A camera can shake too hard for cards to be read, even though each frame finds the table."""

from collections import deque

import numpy as np

from vision.steady.grid import View, mapped

# Set on rendered rooms of the calibration deck.
JOLT = 0.015  # of the picture's length, from one frame to the next
LATELY = 3.0  # seconds
TOO_OFTEN = 0.5  # of that time


class Shaking:
    def __init__(self) -> None:
        self._last: View | None = None
        self._time = 0.0
        self._jolts: deque[tuple[float, float]] = deque()  # when each ended, and how long it was

    def too_hard(self, view: View | None, time: float) -> bool:
        """`view` is None if the frame has not found the table."""
        last, self._last = self._last, view
        passed, self._time = min(time - self._time, LATELY / 10), time
        if (view is None) != (last is None) or (view and last and _jolted(last, view)):
            self._jolts.append((time, passed))
        while self._jolts and self._jolts[0][0] < time - LATELY:
            self._jolts.popleft()
        return sum(seconds for _, seconds in self._jolts) > TOO_OFTEN * LATELY


def _jolted(last: View, view: View) -> bool:
    middle = np.array(view.frame.shape[1::-1]) / 2
    step = np.linalg.norm(mapped(middle, last.from_table @ view.to_table) - middle)
    return bool(step > JOLT * 2 * middle.max())
