"""Small fitted networks, one for each kind of evidence, that give the chance of each answer."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from vision import weights
from vision.arrays import Array
from vision.network import stored_arrays

Evidence = tuple[Any, ...]  # a named tuple of numbers, or of more such


class Judges:
    def __init__(self, path: Path = weights.FOLDER / "judges.npz") -> None:
        self.layers: dict[str, list[Array]] = {}  # by the name of the evidence
        for name, layer in sorted(stored_arrays(path).items()):
            self.layers.setdefault(name.partition(".")[0], []).append(layer)

    def chances(self, evidence: Evidence, subject: object = None) -> Array:
        """`subject` is what the evidence is of, which matters only while judges are fitted."""
        return chances_of(self.layers[type(evidence).__name__], np.array([*numbers(evidence)]))

    def chance(self, evidence: Evidence, subject: object = None) -> float:
        """Of a yes."""
        return float(self.chances(evidence, subject)[1])


def numbers(evidence: Evidence) -> Iterator[float]:
    for part in evidence:
        yield from numbers(part) if isinstance(part, tuple) else (part,)


def chances_of(layers: list[Array], inputs: Array) -> Array:
    """The last row of each layer is its bias."""
    for layer in layers[:-1]:
        inputs = np.maximum(inputs @ layer[:-1] + layer[-1], 0)
    logits = inputs @ layers[-1][:-1] + layers[-1][-1]
    powers = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return np.asarray(powers / powers.sum(axis=-1, keepdims=True))
