from random import Random

import numpy as np
import pytest

from benchmarks.marking import followed
from fitting.scorer.descent import fitted, joined, loss
from fitting.scorer.lessons import Term, Traced, TracingScorer, lessons_of, terms_of
from fitting.scorer.mishaps import at_another_pace, with_mishaps
from fitting.scorer.saved import tracks_of_saved
from julepe.following.loop import FrameLoop
from julepe.inference import questions
from julepe.inference.scorer import Scorer
from julepe.replays.keeping import Replays
from tests.julepe.scene import Scene
from tests.julepe.tracks import FOLDER, load
from tests.vision.films import FELT, filmed, slid
from vision import weights
from vision.network import stored_arrays

EVENINGS = sorted(path.name.removesuffix(".json.gz") for path in FOLDER.iterdir())


def test_a_cost_remembers_its_terms():
    first, second = (Term("Turn", (n,), 0, 2) for n in range(2))
    one, other = Traced.of(2, first), Traced.of(2, second)
    total = 0.5 + one + other + 1 + one
    assert (total, terms_of(total)) == (7.5, {first: 2, second: 1})


@pytest.mark.slow
def test_a_scorer_that_is_fitted_from_nothing_follows_the_evenings_that_taught_it():
    evenings, fit, lessons = list(map(load, EVENINGS)), {}, []
    for depth in (1, 3):
        lessons += [lessons_of(one, TracingScorer(fit), depth, Random(depth)) for one in evenings]
        fit = fitted(lessons, epochs=60)
    untaught = {name: np.zeros_like(layer) for name, layer in fit.items()}
    assert loss(fit, joined(lessons)) < 0.1 * loss(untaught, joined(lessons))
    marks = [mark for one in evenings[:2] for mark in followed(one, Scorer(fit)).marks()]
    assert sum(m["plays right"] for m in marks) > 0.9 * sum(m["plays"] for m in marks)


@pytest.mark.slow
def test_a_fit_goes_on_from_a_prior_that_lacks_the_newest_feature():
    shipped = stored_arrays(weights.FOLDER / "scorer.npz")
    prior = shipped | {
        name: np.delete(shipped[name], -2, axis=0) for name in ("Turn.hidden", "Turn.last")
    }
    first, second = (
        lessons_of(load(name), TracingScorer(prior), 3, Random(0)) for name in EVENINGS[:2]
    )
    fit, afresh = fitted([first], 200, prior), fitted([first], 200)
    assert {name: fit[name].shape for name in fit} == {n: shipped[n].shape for n in shipped}
    assert loss(fit, first) < loss(shipped, first)
    assert loss(fit, second) < 0.5 * loss(shipped | afresh, second)


@pytest.mark.slow
def test_an_evening_with_mishaps_still_has_a_true_hypothesis_to_its_end():
    scorer, plain = TracingScorer(stored_arrays(weights.FOLDER / "scorer.npz")), load(EVENINGS[0])
    for rng in map(Random, range(3)):
        varied = with_mishaps(at_another_pace(plain, rng), rng)
        cards = sum(len(hand.laid) for hand in varied.hands)
        assert lessons_of(varied, scorer, 1, rng).choice.max() > 0.6 * cards


@pytest.mark.slow
def test_a_saved_hand_gives_lessons(recogniser, tmp_path, monkeypatch):
    for odds in ("ACCUSATION", "MARKED", "PAYMENT"):  # two cards are too few to be sure of
        monkeypatch.setattr(questions, odds, 0.5)
    scene = Scene("deal D 7O; in A B C D")
    loop, replays = FrameLoop(scene.writer, recogniser), Replays(scene.writer, tmp_path)
    for time, frame in filmed([slid("1O", 2, 0j), slid("4O", 4, 2 + 0j, 2 - 6j)], 7, FELT):
        loop.see(frame, time)
        if moment := replays.moment(frame, time, loop, {}):
            replays.recorder.keep(moment)
    (saved := tmp_path / "hand.zip").write_bytes(b"".join(replays.saved(1, scene.evening, 1)))
    (tracks,) = tracks_of_saved(saved, recogniser)
    (hand,) = tracks.hands
    played = {label.card for label in hand.labels.values() if label.played}
    assert played == {play.card for _, play in hand.rests} != set()
    assert lessons_of(tracks, TracingScorer({}), 1, Random(0)).true.any()
