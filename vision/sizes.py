"""How a card looks where, learned from those that have lain on the table."""

from collections import deque

import numpy as np

from vision.arrays import Array, Quad, axes_of

# As logarithms, set on rendered rooms of the calibration deck.
NEARER = 0.075  # how much larger than expected a card in the air looks, one way at least
UNKNOWN = 0.025  # more, for each card length from any that has been seen


class Sizes:
    def __init__(self) -> None:
        self._cards: deque[tuple[Array, Array]] = deque(maxlen=40)
        self.length = 0.0  # of a usual card, in pixels; 0 until one has been seen

    def note(self, quad: Quad) -> None:
        self._cards.append((quad.mean(axis=0), _stretch(quad)))
        self.length = float(np.exp(np.median([np.trace(one) / 2 for _, one in self._cards])))

    def too_large(self, quad: Quad) -> bool:
        """Against a plane through the shapes so far, which allows for a tilted camera.

        A card that is tipped up in a hand may cover less of the picture, but it is still wider.
        """
        if not self._cards:
            return False
        places = np.array([centre for centre, _ in self._cards]) / self.length
        shapes, here = np.array([one for _, one in self._cards]), quad.mean(axis=0) / self.length
        flat = _excess(shapes - _fitted(places, shapes, places)) < NEARER  # some were held
        places, shapes = (places[flat], shapes[flat]) if flat.any() else (places, shapes)
        unknown = UNKNOWN * np.linalg.norm(places - here, axis=1).min()
        return bool(_excess(_stretch(quad) - _fitted(places, shapes, here)) > NEARER + unknown)


def _stretch(quad: Quad) -> Array:
    """The logarithm of the map from the table to the picture, whichever way the card is turned."""
    axes = axes_of(quad)
    squares, ways = np.linalg.eigh(axes @ axes.T)
    return np.asarray(ways @ np.diag(np.log(squares.clip(1)) / 2) @ ways.T)


def _fitted(places: Array, shapes: Array, at: Array) -> Array:
    middle, mean = places.mean(axis=0), shapes.mean(axis=0)
    offsets = places - middle
    slope = np.linalg.solve(
        offsets.T @ offsets + np.eye(2), offsets.T @ (shapes - mean).reshape(-1, 4)
    )
    return np.asarray(mean + ((at - middle) @ slope).reshape(*at.shape[:-1], 2, 2))


def _excess(stretches: Array) -> Array:
    return np.asarray(np.linalg.eigvalsh(stretches)[..., -1])
