"""Fits one judge: a perceptron with two hidden layers, by Adam."""

import numpy as np

from vision.arrays import Array
from vision.scene.judges import chances_of

WIDTHS = (48, 24)
BATCH, STEPS = 256, 8000
RATE, DECAY = 0.004, 0.2  # frames of one card are much alike, so less decay would overfit
# So that no judge leans on one number, which may be otherwise at a real table:
NOISE = 0.2  # standard deviations
SWAPPED = 0.04  # the chance that a number is another lesson's


def fitted(inputs: Array, answers: Array, kinds: int) -> list[Array]:
    """Its layers, as `chances_of` takes them."""
    rng, mean, spread = np.random.default_rng(0), inputs.mean(axis=0), inputs.std(axis=0) + 0.02
    inputs, wanted = (inputs - mean) / spread, np.eye(kinds, dtype=np.float32)[answers]
    sizes = (inputs.shape[1], *WIDTHS, kinds)
    layers = [
        rng.standard_normal((before + 1, after), np.float32) / np.float32(before**0.5)
        for before, after in zip(sizes, sizes[1:], strict=False)
    ]
    speeds, squares = ([np.zeros_like(layer) for layer in layers] for _ in range(2))
    for step in range(STEPS):
        chosen, others = rng.integers(len(inputs), size=(2, BATCH))
        shape = BATCH, inputs.shape[1]
        batch = np.where(rng.random(shape, np.float32) < SWAPPED, inputs[others], inputs[chosen])
        batch += NOISE * rng.standard_normal(shape, np.float32)
        rate = RATE * min(step / 500, 1 - step / STEPS)
        slopes = _slopes(layers, batch, wanted[chosen])
        for layer, slope, speed, square in zip(layers, slopes, speeds, squares, strict=True):
            speed += 0.1 * (slope - speed)
            square += 0.01 * (slope**2 - square)
            layer -= rate * (speed / (np.sqrt(square) + 1e-7) + DECAY * layer)
    layers[0][:-1] /= spread[:, None]
    layers[0][-1] -= mean @ layers[0][:-1]
    return layers


def _slopes(layers: list[Array], inputs: Array, wanted: Array) -> list[Array]:
    """Of the cross entropy."""
    outputs = [inputs]
    for layer in layers[:-1]:
        outputs.append(np.maximum(outputs[-1] @ layer[:-1] + layer[-1], 0))
    errors = (chances_of(layers[-1:], outputs[-1]) - wanted) / len(inputs)
    slopes = []
    for layer, below in zip(reversed(layers), reversed(outputs), strict=True):
        slopes.append(np.vstack([below.T @ errors, errors.sum(axis=0)]))
        errors = errors @ layer[:-1].T * (below > 0)
    return slopes[::-1]
