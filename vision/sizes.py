"""How a card looks where, learned from those that have lain on the table."""

from collections import deque
from collections.abc import Sequence

import numpy as np

from vision.arrays import Array, Quad, axes_of

LEAST_CARDS, MOST_FACES, MOST_BACKS = 6, 40, 24
# As logarithms, set on rendered rooms of the calibration deck.
NEARER = 0.1  # how much larger than expected a card in the air looks, one way at least
UNKNOWN = 0.025  # more, for each card length from any that has been seen
SLANT = 0.6  # more again, times the foreshortening, while too few have been seen to fit a plane
FLAT = 0.3, 0.15, 0.1  # how far from the others' fit a card may be and count, in each round


class Sizes:
    def __init__(self) -> None:
        self._faces: deque[tuple[Array, Array]] = deque(maxlen=MOST_FACES)
        self._backs: list[tuple[Array, float]] = []
        self.length = 0.0  # of a usual card, in pixels; 0 until one has been seen

    def note(self, face: Quad) -> None:
        self._faces.append((face.mean(axis=0), _stretch(face)))
        self.length = float(np.median([np.exp(_size(shape)) for _, shape in self._faces]))

    def note_deal(self, backs: Sequence[Quad], first_face: Quad) -> None:
        """They lie all round the table before anything is held. Tiles can pass for them."""
        size = _size(_stretch(first_face))
        cards = [(back.mean(axis=0), _size(_stretch(back))) for back in backs]
        alike = [card for card in cards if abs(card[1] - size) < FLAT[0]]
        self._backs = alike[:: 1 + len(alike) // MOST_BACKS]

    def too_large(self, quad: Quad) -> bool:
        """Against a plane through the shapes so far, which allows for a tilted camera.

        A card that is tipped up in a hand may cover less of the picture, but it is still wider.
        """
        if not self.length:
            return False
        cards = self._known()
        places = np.array([centre for centre, _ in cards]) / self.length
        shapes, here = np.array([one for _, one in cards]), quad.mean(axis=0) / self.length
        usual = np.median(shapes, axis=0)
        if len(shapes) < LEAST_CARDS:
            slope = UNKNOWN + SLANT * np.ptp(np.linalg.eigvalsh(usual))
            return _exceeds(quad, usual, slope * np.linalg.norm(places - here, axis=1).max())
        for most in FLAT:
            flat = np.linalg.norm(shapes - usual, axis=(1, 2)) < most
            if np.count_nonzero(flat) < LEAST_CARDS:
                return False
            usual = _fitted(places[flat], shapes[flat], places)
        far = np.linalg.norm(places[flat] - here, axis=1).min()
        return _exceeds(quad, _fitted(places[flat], shapes[flat], here), UNKNOWN * far)

    def _known(self) -> list[tuple[Array, Array]]:
        """Backs only stand in, and only by their size: a steep camera gets their outlines wrong."""
        if len(self._faces) >= LEAST_CARDS:
            return list(self._faces)
        slant = np.median([shape - _size(shape) * np.eye(2) for _, shape in self._faces], axis=0)
        return [*self._faces, *((centre, slant + size * np.eye(2)) for centre, size in self._backs)]


def _exceeds(quad: Quad, expected: Array, slack: float) -> bool:
    return bool(np.linalg.eigvalsh(_stretch(quad) - expected)[-1] > NEARER + slack)


def _stretch(quad: Quad) -> Array:
    """The logarithm of the map from the table to the picture, whichever way the card is turned."""
    axes = axes_of(quad)
    squares, ways = np.linalg.eigh(axes @ axes.T)
    return np.asarray(ways @ np.diag(np.log(squares.clip(1)) / 2) @ ways.T)


def _size(stretch: Array) -> float:
    return float(np.trace(stretch) / 2)


def _fitted(places: Array, shapes: Array, at: Array) -> Array:
    middle, mean = places.mean(axis=0), shapes.mean(axis=0)
    offsets = places - middle
    slope = np.linalg.solve(
        offsets.T @ offsets + np.eye(2), offsets.T @ (shapes - mean).reshape(-1, 4)
    )
    return np.asarray(mean + ((at - middle) @ slope).reshape(*at.shape[:-1], 2, 2))
