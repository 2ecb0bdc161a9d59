"""For a process of the tests: each webcam shows a file, if that is there."""

import os
import time
from pathlib import Path

import cv2


class Webcam:
    def __init__(self, number):
        self._file = Path(os.environ["WEBCAMS"]) / f"{number}.jpg"
        self._allowed = self._file.exists()  # as on a Mac, an opening that was refused stays so

    def grab(self):
        time.sleep(0.08)
        return self._allowed

    def retrieve(self):
        picture = cv2.imread(str(self._file))
        return True, cv2.add(picture, cv2.randu(picture * 0, (0, 0, 0), (4, 4, 4)))

    def set(self, *_):
        pass

    def release(self):
        pass


cv2.VideoCapture = Webcam
