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
from vision.scene.deals import DealEvidence
from vision.scene.judges import Judges
from vision.scene.segmenter import Segmenter
from vision.weights import Surface

# The parts of the films in which the segmenter:
UNSURE_FILMS = 0.3  # overlooks a surface
STREAKED_FILMS = 0.12  # takes streaks of wood for arms
MUDDLED_FILMS = 0.18  # takes faces for backs, like dim espadas; or for the table, like pale cards
# The most that is taken from the logit of a surface.
DOUBTS = (Surface.FACE, 5), *[(Surface.FACE, 10)] * 2, (Surface.BACK, 3), (Surface.HAND, 3)
RESTARTS = 0.012  # a second: the camera is then new to a hand that is going on


class UnsureNetwork(Network):
    """The segmenter as it is on some real film."""

    def __init__(self, rng: Random) -> None:
        super().__init__(weights.FOLDER / "segmenter.onnx", 1)
        self._doubts = np.zeros((len(Surface), 1, 1), np.float32)
        if rng.random() < UNSURE_FILMS:
            surface, most = rng.choice(DOUBTS)
            self._doubts[surface] = most * rng.uniform(0.25, 1)
        starts = rng.sample(range(40, 120), 3) if rng.random() < STREAKED_FILMS else []
        self._streaks = [slice(start, start + rng.randint(3, 8)) for start in starts]  # of cells
        self.muddle = rng.uniform(4, 12) * (rng.random() < MUDDLED_FILMS)
        self._taken_for = rng.choice((Surface.BACK, Surface.BACK, Surface.TABLE))

    def __call__(self, pictures: list[Image], outputs: list[str] | None) -> list[Array]:
        surfaces, *others = super().__call__(pictures, outputs)
        surfaces[:, self._taken_for] += self.muddle * (surfaces.argmax(axis=1) == Surface.FACE)
        for streak in self._streaks:
            hand, table = (surfaces[0, one, :, streak] for one in (Surface.HAND, Surface.TABLE))
            np.maximum(hand, table + 1, out=hand)
        return [surfaces - self._doubts, *others]


def follow(seed: int, data: Path, store: Path | None, pupil: Path | None, out: Path) -> None:
    cv2.setNumThreads(1)
    teacher = Teacher(Judges(pupil) if pupil else None, rng := Random(seed))
    recogniser, segmenter = Recogniser(threads=1), Segmenter(network := UnsureNetwork(rng))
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
    if network.muddle:  # its tricks go round like deals, and would blunt that judge
        teacher.lessons.pop(DealEvidence.__name__, None)
    lessons = {name: np.array(rows, np.float32) for name, rows in teacher.lessons.items()}
    np.savez(out / f"{seed}.npz", allow_pickle=False, **lessons)
