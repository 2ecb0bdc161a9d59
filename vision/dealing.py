"""Where the dealt cards lay, which shows where everybody sits before anybody has played."""

from collections import deque

import numpy as np

from vision.arrays import Quad
from vision.scene.bearings import Arm, Compass
from vision.sighting import length_of

DEAL = 15.0  # seconds before the turn-up
ONE_HEAP = 0.75  # card lengths from its middle
LEAST_HEAPS = 3  # two do not show where the middle is


class Dealing:
    def __init__(self, compass: Compass) -> None:
        self._compass = compass
        self._backs: deque[tuple[float, Quad]] = deque(maxlen=300)

    def note(self, backs: list[Quad], time: float) -> None:
        self._backs += ((time, back) for back in backs)

    def backs(self, time: float) -> list[Quad]:
        return [back for then, back in self._backs if time - DEAL < then < time]

    def end(self, first_face: Quad, time: float) -> tuple[float, ...]:
        """Levels the compass, and gives the bearing of each heap of backs that was dealt."""
        backs = self.backs(time)
        self._compass.level([first_face, *backs])
        heaps: list[list[Quad]] = []
        for back in backs:
            reach = ONE_HEAP * length_of(back)
            near = (h for h in heaps if np.linalg.norm(_middle(h) - _middle([back])) < reach)
            if heap := next(near, None):
                heap.append(back)
            else:
                heaps.append([back])
        if len(heaps) < LEAST_HEAPS:
            return ()
        middle = np.mean([_middle(heap) for heap in heaps], axis=0)
        return tuple(self._compass.of_arm(Arm(middle, _middle(heap)), heap[0]) for heap in heaps)


def _middle(quads: list[Quad]) -> np.ndarray:
    return np.asarray(np.mean(quads, axis=(0, 1)))
