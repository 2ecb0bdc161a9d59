from random import Random

import numpy as np
import pytest

from fitting.judges.teacher import ANSWERS, Teacher
from simulator.shoots import Shoot, takes
from vision.happenings import Dealt, Laid
from vision.pipeline import Pipeline
from vision.scene.judges import Judges, chances_of


@pytest.mark.slow
def test_its_answers_alone_follow_a_hand_and_the_shipped_judges_mostly_agree(recogniser):
    teacher = Teacher(None, Random(0))
    pipeline = Pipeline(recogniser, judges=teacher)
    take = next(takes(Shoot(5, hands=1, rate=10, size=(800, 450))))
    teacher.watch(pipeline, take.truth)
    found = [one for time, frame in take.frames for one in pipeline.see(frame, time).happenings]
    laid = [one.sighting.card for one in found if isinstance(one, Laid)]
    assert {play.card for _, play in take.rests} <= set(laid)
    assert found.count(Dealt()) == 1
    for kind in ANSWERS:
        lessons = np.array(teacher.lessons[kind.__name__])
        said = chances_of(Judges().layers[kind.__name__], lessons[:, :-1]).argmax(axis=1)
        assert np.mean(said == lessons[:, -1]) > 0.8, kind
