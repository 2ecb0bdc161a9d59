import numpy as np

from fitting.judges import perceptron
from vision.scene.judges import chances_of


def test_it_learns_what_no_line_divides_and_takes_numbers_as_they_come(monkeypatch):
    monkeypatch.setattr(perceptron, "STEPS", 1200)
    points = np.random.default_rng(1).uniform(-1, 1, (3000, 2)).astype(np.float32)
    answers = (points[:, 0] * points[:, 1] > 0).astype(int)
    inputs = points * np.float32([50, 0.5]) + np.float32([200, -3])
    layers = perceptron.fitted(inputs[:2000], answers[:2000], 2)
    assert np.mean(chances_of(layers, inputs[2000:]).argmax(axis=1) == answers[2000:]) > 0.95
