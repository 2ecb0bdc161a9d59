"""Finds the outlines of cards, covered ones too, by counting the locator's votes."""

from typing import NamedTuple

import cv2
import numpy as np

from vision.arrays import Array, Image, Quad
from vision.network import Network
from vision.weights import STRIDE, decode_quads

ON_CARD = 0.4  # a cell's belief that it lies on a card, from which it votes
AGREEMENT = 0.17  # card lengths between corners, within which two votes are for one card
LEAST_SUPPORT = 0.1  # of an outline's cells that must vote for it
MOST_CARDS = 80


class Outline(NamedTuple):
    corners: Quad
    support: float  # about the part of it that shows


class Locator:
    def __init__(self, network: Network) -> None:
        self._network = network

    def __call__(self, picture: Image, scale: float) -> list[Outline]:
        """Outlines in `picture`'s own pixels, found on a copy resized by `scale`."""
        height, width = picture.shape[:2]
        size = (max(1, round(width * scale)), max(1, round(height * scale)))
        small = shrunk(picture, size)
        padded = cv2.copyMakeBorder(
            small, 0, -size[1] % 32, 0, -size[0] % 32, cv2.BORDER_CONSTANT, value=(110,) * 3
        )
        cells = self._network([padded], ["cells"])[0][0]
        back = np.array([width / size[0], height / size[1]], np.float32)
        return [Outline((quad + 0.5) * back - 0.5, support) for quad, support in _elect(cells)]


def shrunk(picture: Image, size: tuple[int, int]) -> Image:
    """As good as INTER_AREA, which is only quick at exactly half size."""
    while picture.shape[1] >= 2 * size[0] and picture.shape[0] >= 2 * size[1]:
        even = picture[: picture.shape[0] & ~1, : picture.shape[1] & ~1]
        picture = cv2.resize(even, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    return cv2.resize(picture, size)


def _elect(cells: Array) -> list[Outline]:
    belief = 1 / (1 + np.exp(-np.clip(cells[0], -20, 20)))
    rows, columns = np.nonzero(belief > ON_CARD)
    said, belief = cells[1:, rows, columns].T, belief[rows, columns]
    quads = decode_quads(said[:, :7], (np.column_stack([columns, rows]) + 0.5) * STRIDE - 0.5)
    weights = belief * np.exp(-2 * said[:, 7])  # the last number is the cell's guess at its error
    order = np.argsort(-weights)
    corners = (quads[..., 0] + 1j * quads[..., 1])[order]
    votes, weights, belief = (
        np.stack([corners, np.roll(corners, 2, axis=1)], 1),
        weights[order],
        belief[order],
    )
    outlines: list[Outline] = []
    for _ in range(6 * MOST_CARDS):
        if len(votes) < 2 or len(outlines) == MOST_CARDS:
            break
        winner, agree = _consensus(votes, weights)
        quad = np.column_stack([winner.real, winner.imag]).astype(np.float32)
        support = float(belief[agree].sum()) * STRIDE**2 / max(cv2.contourArea(quad), 1)
        if support > LEAST_SUPPORT and agree.sum() > 1:
            outlines.append(Outline(quad, support))
        votes, weights, belief = votes[~agree], weights[~agree], belief[~agree]
    return outlines


def _consensus(votes: Array, weights: Array) -> tuple[Array, Array]:
    """The mean of the votes near the first, and which they are. Each comes at both half-turns."""
    winner = votes[0, 0]
    for _ in range(2):
        distances = np.abs(votes - winner).sum(axis=2)
        agree = distances.min(axis=1) < 4 * AGREEMENT * abs(winner[3] - winner[0])
        agree[0] = True
        near = np.flatnonzero(agree)
        if len(near) == 1:
            break
        winner = weights[near] @ votes[near, distances[near].argmin(axis=1)] / weights[near].sum()
    return winner, agree
