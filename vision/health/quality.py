"""Advice from how the last cards looked, while the picture is poor but can still be followed."""

from collections import deque

import cv2
import numpy as np

from vision.arrays import Image

DIM = 55  # grey level of a card's paper
FAR = 58  # pixels of a card's length
SOFT = 0.095  # a card's steepest edges against its contrast; a sharp one gives 0.15 to 0.4
RIM = 24  # pixels of a card's photograph


class Quality:
    def __init__(self) -> None:
        self._cards: deque[tuple[float, float, float]] = deque(maxlen=3)
        self.advice: str | None = None

    def note(self, photo: Image, length: float) -> None:
        grey = cv2.cvtColor(photo, cv2.COLOR_BGR2GRAY)[RIM:-RIM, RIM:-RIM].astype(np.float32)
        edges, (ink, paper) = (
            np.percentile(np.hypot(*np.gradient(grey)), 99),
            np.percentile(grey, (1, 99)),
        )
        self._cards.append((paper, length, float(edges / (paper - ink + 1))))
        paper, length, sharpness = np.median(self._cards, axis=0)
        faults = {"dark": paper < DIM, "far": length < FAR, "blurred": sharpness < SOFT}
        self.advice = next((fault for fault, found in faults.items() if found), None)
