"""Says when the picture is too poor to read, and why."""

from collections import deque

import cv2
import numpy as np

from vision.happenings import Laid

DARK = 55  # grey level of the brightest hundredth of the picture
FAR = 58  # pixels of a card's length
BLURRED = 0.095  # a card's steepest edges against its contrast; a sharp one gives 0.15 to 0.4


class Quality:
    def __init__(self) -> None:
        self._cards: deque[tuple[float, float]] = deque(maxlen=3)

    def note(self, laid: Laid) -> None:
        grey = cv2.cvtColor(laid.photo, cv2.COLOR_BGR2GRAY)[24:-24, 24:-24].astype(np.float32)
        edges = np.percentile(np.hypot(*np.gradient(grey)), 99)
        self._cards.append(
            (laid.sighting.length, float(edges / (np.ptp(np.percentile(grey, (1, 99))) + 1)))
        )

    def trouble(self, brightness: float) -> str | None:
        if brightness < DARK:
            return "dark"
        if not self._cards:
            return None
        length, sharpness = np.median(self._cards, axis=0)
        return "far" if length < FAR else "blurred" if sharpness < BLURRED else None
