"""Fits all the scorer's networks together, so that the true hypotheses get the most chance."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from fitting.scorer.lessons import ANSWERS, Lessons
from julepe.inference.scorer import costs_of
from vision.arrays import Array

WIDTHS = {"Signs": 24, "Context": 12}  # of the hidden layers
USUAL_WIDTH = 6
BATCHES = 48
RATE = 0.03
DECAY, STRAIGHT_DECAY = 0.15, 0.02  # the second is of the weights that skip the hidden layer
PRIOR_RATE, PRIOR_DECAY = 0.01, 8.0  # where a fit goes on from an earlier one, and decays to that
NOISE = 0.25  # standard deviations, so that no network leans on the fine detail of one feature
# Costs that are shifted from one network to another give the same chances. This pushes them to the
# card's role, which is asked first, so that the search can give up on a hypothesis sooner.
THRIFT, ROLES = 0.004, ("Signs", "Context")


class Layers(NamedTuple):
    hidden: Array
    last: Array


def fitted(
    lessons: Sequence[Lessons], epochs: int = 25, prior: Mapping[str, Array] | None = None
) -> dict[str, Array]:
    """The weights of a `Scorer`. They stay near those of a `prior` where the lessons say little."""
    rng, whole = np.random.default_rng(0), joined(lessons)
    scales = {name: (x.mean(axis=0), x.std(axis=0) + 0.1) for name, x in whole.inputs.items()}
    order = rng.permutation(len(lessons))
    batches = [
        joined([lessons[n] for n in order[first::BATCHES]])
        for first in range(min(BATCHES, len(order)))
    ]
    networks = {name: _first(len(mean), name, rng) for name, (mean, _) in scales.items()}
    if prior:
        networks = {name: _scaled(prior, name, *scale) for name, scale in scales.items()}
    layers = [layer for network in networks.values() for layer in network]
    anchors = [layer.copy() if prior else np.zeros_like(layer) for layer in layers]
    decays = [decay for network in networks.values() for decay in _decays(network, bool(prior))]
    speeds, squares = ([np.zeros_like(layer) for layer in layers] for _ in range(2))
    steps = np.concatenate([rng.permutation(len(batches)) for _ in range(epochs)])
    for step, batch in enumerate(batches[n] for n in steps):
        inputs = {}
        for name, rows in batch.inputs.items():
            noise = NOISE * rng.standard_normal(rows.shape, np.float32)
            inputs[name] = _with_ones((rows - scales[name][0]) / scales[name][1] + noise)
        rate = (PRIOR_RATE if prior else RATE) * min(step / 50, 1 - step / len(steps))
        slopes = _slopes(networks, inputs, batch)
        for layer, slope, speed, square in zip(layers, slopes, speeds, squares, strict=True):
            speed += 0.1 * (slope - speed)
            square += 0.01 * (slope**2 - square)
            layer -= rate * speed / (np.sqrt(square) + 1e-5)
        for layer, anchor, decay in zip(layers, anchors, decays, strict=True):
            layer -= rate * decay * (layer - anchor)
    return dict(prior or {}) | {
        f"{name}.{part}": _unscaled(layer, *scales[name])
        for name, network in networks.items()
        for part, layer in network._asdict().items()
    }


def loss(weights: Mapping[str, Array], lessons: Lessons, temperature: float = 1) -> float:
    """The mean cost of the truth, in a choice."""
    costs = {
        name: costs_of(weights[f"{name}.hidden"], weights[f"{name}.last"], _with_ones(rows))
        for name, rows in lessons.inputs.items()
    }
    chances = _chances(_summed(costs, lessons) / temperature, lessons.choice)
    return float(-np.log(np.bincount(lessons.choice, chances * lessons.true) + 1e-12).mean())


def joined(lessons: Sequence[Lessons]) -> Lessons:
    inputs, terms = ({name: list[Array]() for name in ANSWERS} for _ in range(2))
    choices, hypotheses, rows, first = list[Array](), 0, dict.fromkeys(ANSWERS, 0), 0
    for one in lessons:
        for name in one.inputs:
            inputs[name].append(one.inputs[name])
            terms[name].append(one.terms[name] + (hypotheses, rows[name], 0, 0))
            rows[name] += len(one.inputs[name])
        choices.append(one.choice + first)
        hypotheses, first = hypotheses + len(one.choice), first + one.choice.max(initial=-1) + 1
    return Lessons(
        {name: np.vstack(rows) for name, rows in inputs.items() if rows},
        {name: np.vstack(rows) for name, rows in terms.items() if rows},
        np.concatenate(choices),
        np.concatenate([one.fixed for one in lessons]),
        np.concatenate([one.true for one in lessons]),
    )


def _first(count: int, name: str, rng: np.random.Generator) -> Layers:
    width = WIDTHS.get(name, USUAL_WIDTH)
    hidden = rng.standard_normal((count + 1, width), np.float32) / np.float32(count**0.5)
    last = np.zeros((width + count + 1, ANSWERS[name]), np.float32)
    last[-1] = 4 * (name in ROLES)
    return Layers(hidden, last)


def _decays(network: Layers, from_prior: bool) -> Layers:
    """The weights of a feature that is new to the prior are 0, and as free as in a first fit."""
    hidden, last = (np.full_like(layer, DECAY) for layer in network)
    last[hidden.shape[1] : -1], last[-1] = STRAIGHT_DECAY, 0
    if from_prior:
        hidden[network.hidden != 0] = last[network.last != 0] = PRIOR_DECAY
    return Layers(hidden, last)


def _slopes(
    networks: Mapping[str, Layers], inputs: Mapping[str, Array], batch: Lessons
) -> list[Array]:
    costs = {name: costs_of(*networks[name], rows) for name, rows in inputs.items()}
    sums = _summed(costs, batch)
    true = _chances(np.where(batch.true, sums, 1e9), batch.choice)
    pulls = true - _chances(sums, batch.choice)
    slopes = list[Array]()
    for name, (hidden, last) in networks.items():
        if name not in inputs:
            slopes += np.zeros_like(hidden), np.zeros_like(last)
            continue
        (hypothesis, row, answer, count), rows, cost = (
            batch.terms[name].T,
            inputs[name],
            costs[name],
        )
        pull = (pulls + THRIFT * (name not in ROLES) * true)[hypothesis] * count
        pulled = np.bincount(row * cost.shape[1] + answer, pull, cost.size)
        errors = pulled.reshape(cost.shape).astype(np.float32) * -np.expm1(-cost)
        below = np.maximum(rows @ hidden, 0)
        back = errors @ last[: hidden.shape[1]].T * (below > 0)
        slopes += rows.T @ back, np.vstack([below.T @ errors, rows.T @ errors])
    return slopes


def _summed(costs: Mapping[str, Array], lessons: Lessons) -> Array:
    sums = lessons.fixed.copy()
    for name, terms in lessons.terms.items():
        hypothesis, row, answer, count = terms.T
        sums += np.bincount(hypothesis, costs[name][row, answer] * count, len(sums))
    return sums


def _chances(costs: Array, choice: Array) -> Array:
    """Of each hypothesis, among those of its choice."""
    least = np.minimum.reduceat(costs, np.flatnonzero(np.diff(choice, prepend=-1)))
    odds = np.exp(least[choice] - costs)
    return np.asarray(odds / np.bincount(choice, odds)[choice])


def _with_ones(rows: Array) -> Array:
    return np.column_stack([rows, np.ones(len(rows), np.float32)])


def _unscaled(layer: Array, mean: Array, spread: Array) -> Array:
    """Its last rows take the features, and then the 1."""
    layer, features = layer.copy(), slice(-len(mean) - 1, -1)
    layer[features] /= spread[:, None]
    layer[-1] -= mean @ layer[features]
    return layer


def _scaled(prior: Mapping[str, Array], name: str, mean: Array, spread: Array) -> Layers:
    """It undoes `_unscaled`. Features that were added at the end since then get weights of 0."""
    new = [-1] * (len(mean) + 1 - len(prior[f"{name}.hidden"]))
    layers = (np.insert(prior[f"{name}.{part}"], new, 0, axis=0) for part in Layers._fields)
    return Layers(*(_unscaled(layer, -mean / spread, 1 / spread) for layer in layers))
