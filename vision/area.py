"""The part of the table on which tricks are played."""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from vision.arrays import Array, Quad, axes_of

LEAST_PLAYS = 8
MARGIN = 0.9  # card lengths beyond the middles of the cards
STRAY = 1.5  # card lengths from every other play
_ROUND = np.exp(2j * np.pi * np.arange(16) / 16).view(float).reshape(-1, 2)


class Area(NamedTuple):
    corners: Quad  # on the table
    placed: bool = False  # by the table. One that is learned may leave out a player who passed
    outline: Array | None = None  # within the corners, which is where people hold their cards

    def holds(self, spot: complex) -> bool:
        points = self.corners if self.outline is None else self.outline
        hull = cv2.convexHull(points.astype(np.float32))
        return cv2.pointPolygonTest(hull, (spot.real, spot.imag), False) >= 0


def learned(plays: Sequence[Quad], players: Sequence[str]) -> Area | None:
    return around(plays, players) if len(plays) >= LEAST_PLAYS else None


def around(plays: Sequence[Quad], players: Sequence[str]) -> Area:
    """The cards' shapes show how a tilted camera squashes the margin."""
    squares, ways = np.linalg.eigh(np.median([a @ a.T for a in map(axes_of, plays)], axis=0))
    to_table = ways * np.sqrt(squares.clip(1))
    middles = np.mean(plays, axis=1) @ np.linalg.inv(to_table).T
    middles = _without_strays(middles, players)
    reach = (middles[:, None] + MARGIN * _ROUND).reshape(-1, 2).astype(np.float32)
    outline = cv2.convexHull(reach)[:, 0]
    return Area(cv2.boxPoints(cv2.minAreaRect(outline)) @ to_table.T, outline=outline @ to_table.T)


def _without_strays(middles: Array, players: Sequence[str]) -> Array:
    """One held card that passed for a play would bring its whole fan into the area."""
    near = np.linalg.norm(middles[:, None] - middles, axis=2) < STRAY
    kept = (near.sum(axis=1) > 1) | [players.count(player) == 1 for player in players]
    return middles[kept] if kept.any() else middles
