"""Stands in for the judges while a film is followed, and keeps each question with its answer."""

from collections import Counter, defaultdict
from random import Random
from typing import Any

import numpy as np

from fitting.judges.answers import Answers
from simulator.shoots import Truth
from vision.arrays import Array
from vision.pipeline import Pipeline
from vision.scene.arms import ArmEvidence
from vision.scene.attention import PatchEvidence
from vision.scene.deals import DealEvidence
from vision.scene.evidence import CardEvidence
from vision.scene.judges import Evidence, Judges, numbers
from vision.scene.matching import PairEvidence
from vision.scene.track import Presence, Stage, Track

ANSWERS = {PatchEvidence: 2, PairEvidence: 2, CardEvidence: 3, ArmEvidence: 2, DealEvidence: 2}
FRAMES_OF_A_TRACK = 12  # with one answer, after which ever fewer are kept
KEPT_WAITING, MOST_WAIT_S = 0.3, 8.0  # the part of the cards that the pupil may not report at once
STEADY_HANDS = 0.25  # the part of the held cards that are taught again as if they did not tremble


class Teacher(Judges):
    """The `pupil` answers, so that it meets its own mistakes. Without one, the truth does."""

    _pipeline: Pipeline
    _answers: Answers

    def __init__(self, pupil: Judges | None, rng: Random) -> None:
        self._pupil, self._rng = pupil, rng
        self._repeats, self._waits = Counter[tuple[Track, int]](), dict[Track, float]()
        self.lessons = defaultdict[str, list[list[float]]](list)  # the numbers, then the answer

    def watch(self, pipeline: Pipeline, truth: Truth) -> None:
        self._pipeline, self._answers = pipeline, Answers(pipeline, truth)

    def chances(self, evidence: Evidence, subject: Any = None) -> Array:
        answer = self._answers.to(evidence, subject)
        if answer is not None and not self._is_a_repeat(subject, answer):
            self._keep(evidence, answer)
        if self._pupil is None:
            return np.asarray(np.eye(ANSWERS[type(evidence)])[int(answer or 0)])
        if answer is Presence.LYING and self._is_kept_waiting(subject):
            return np.asarray(np.eye(len(Presence))[Presence.HELD])
        return self._pupil.chances(evidence)

    def _keep(self, evidence: Evidence, answer: int) -> None:
        lessons = self.lessons[type(evidence).__name__]
        lessons.append([*numbers(evidence), answer])
        held = answer is Presence.HELD
        if isinstance(evidence, CardEvidence) and held and self._rng.random() < STEADY_HANDS:
            lessons.append([*numbers(_held_steadily(evidence, self._rng.uniform(0.7, 1))), answer])
        if isinstance(evidence, DealEvidence) and not answer:
            bare = evidence._replace(faces=0)  # and the turn-up or its deal may have gone unseen
            for unseen in bare._replace(since_a_face=0), bare._replace(since_a_deal=0):
                lessons.append([*numbers(unseen), answer])

    def _is_kept_waiting(self, track: Track) -> bool:
        """Or only held cards would grow old unreported, and a card once doubted would be lost."""
        if track not in self._waits:
            waits = self._rng.random() < KEPT_WAITING
            self._waits[track] = self._rng.uniform(0, MOST_WAIT_S) * waits
        view, until = self._pipeline.view, track.first_seen + self._waits[track]
        return track.stage is Stage.NEW and view is not None and view.time < until

    def _is_a_repeat(self, subject: object, answer: int) -> bool:
        """Or one fan that sways for a minute would outweigh a hundred cards."""
        if not isinstance(subject, Track):
            return False
        self._repeats[subject, answer] += 1
        return self._rng.random() * self._repeats[subject, answer] > FRAMES_OF_A_TRACK


def _held_steadily(evidence: CardEvidence, still: float) -> CardEvidence:
    """As by a hand that rests on the table. Stillness alone must never show a card to all."""
    span = evidence.stillness.span
    steady = evidence.stillness._replace(now=still, lately=still, stillest=still * span**0.5)
    return evidence._replace(stillness=steady) if span else evidence
