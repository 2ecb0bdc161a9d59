"""Follows one rendered evening with the teacher, and keeps what was asked."""

from pathlib import Path
from random import Random

import cv2
import numpy as np

from fitting.films import shoot_of
from fitting.judges.teacher import Teacher
from simulator.shoots import takes
from vision import weights
from vision.arrays import Array, Image
from vision.cards.recogniser import Recogniser
from vision.network import Network
from vision.pipeline import Pipeline
from vision.scene.judges import Judges
from vision.scene.segmenter import Segmenter
from vision.weights import Surface

UNSURE_FILMS = 0.3
RESTARTS = 0.012  # a second: the camera is then new to a hand that is going on


class UnsureNetwork(Network):
    """The segmenter as it is on some real film: it overlooks faces, backs or hands."""

    def __init__(self, rng: Random) -> None:
        super().__init__(weights.FOLDER / "segmenter.onnx", 1)
        self._doubts = np.zeros((len(Surface), 1, 1), np.float32)
        if rng.random() < UNSURE_FILMS:
            surface = rng.choice((Surface.FACE, Surface.FACE, Surface.BACK, Surface.HAND))
            self._doubts[surface] = rng.uniform(1, 6 if surface is Surface.FACE else 3)

    def __call__(self, pictures: list[Image], outputs: list[str] | None) -> list[Array]:
        surfaces, *others = super().__call__(pictures, outputs)
        return [surfaces - self._doubts, *others]


def follow(seed: int, data: Path, store: Path | None, pupil: Path | None, out: Path) -> None:
    cv2.setNumThreads(1)
    teacher = Teacher(Judges(pupil) if pupil else None, rng := Random(seed))
    recogniser, segmenter = Recogniser(threads=1), Segmenter(UnsureNetwork(rng))
    pipeline, last = Pipeline(recogniser, segmenter, teacher), -1.0

    def wanted(time: float) -> bool:
        return time - last >= pipeline.interval

    for take in takes(shoot_of(seed, data), store, wanted):
        assert take.truth is not None
        teacher.watch(pipeline, take.truth)
        for time, frame in take.frames:
            if rng.random() < RESTARTS * (time - last):
                pipeline = Pipeline(recogniser, segmenter, teacher)
                teacher.watch(pipeline, take.truth)
            pipeline.see(frame, last := time)
    lessons = {name: np.array(rows, np.float32) for name, rows in teacher.lessons.items()}
    np.savez(out / f"{seed}.npz", allow_pickle=False, **lessons)
