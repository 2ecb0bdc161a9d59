"""Goes over the places of the known cards in each thumbnail, from the top card down."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.arrays import Array
from vision.imprint import Ground, Place, Presence, in_a_hand, presence
from vision.scene.motion import Changes
from vision.scene.track import Stage, Track
from vision.steady.grid import morphed

CALM = 7  # cells across: the middle of a passing sleeve also seems to keep still


class Census:
    def __init__(self) -> None:
        self._table: Ground | None = None  # with no cards on it

    def take(
        self, tracks: Sequence[Track], changes: Changes, paper: Array
    ) -> dict[Track, Presence]:
        """`tracks` are from the bottom up, and so is the result."""
        table = self._table = self._table or Ground(changes)
        table.follow(changes)
        above, free, found = (
            np.zeros_like(paper),
            morphed(changes.settled, cv2.MORPH_ERODE, CALM),
            {},
        )
        for track in reversed(tracks):
            imprint, ground = track.imprint, track.ground
            imprint.follow(changes)
            ground.follow(changes)
            found[track] = there = presence(changes, Place(imprint, ground, table, above, paper))
            if track.stage in (Stage.NEW, Stage.HELD):
                found[track] = there._replace(in_a_hand=in_a_hand(changes, imprint, ground))
            if track.gone_since is None and not there.bare:
                above = above | imprint.cells
            if track.stage is not Stage.LIFTED:
                free &= ~imprint.halo
        table.look.take(changes.now, free)
        return dict(reversed(found.items()))
