"""Keeps the cells that have changed, until a card explains them or they are given up."""

from collections.abc import Iterator

import cv2
import numpy as np

from vision.arrays import Array
from vision.happenings import MIN_CHANGED_FRACTION
from vision.scene.moment import Moment
from vision.scene.motion import RESTING_S, SETTLED_S, STAYING_S
from vision.scene.snapshot import CellTimes, Snapshot
from vision.steady.grid import morphed, share

WAITING_S = 3.0  # after which a change is given up


class Unexplained:
    def __init__(self) -> None:
        self.examined = Snapshot()  # each cell as it was when it was last searched
        self._stopped = CellTimes()  # when each changed cell did
        self._tried = CellTimes()  # when it was searched in vain, if that was only once
        self._bare = CellTimes()  # when it last showed the table, if it has not been searched since

    def patches(self, moment: Moment, table: Snapshot) -> Iterator[Array]:
        """Those that are due a search: lying faces, held faces, and whatever else came and stays.

        That last kind is there because the segmenter can miss a face.
        """
        scene, changes, time = moment.scene, moment.changes, moment.time
        stopped, tried = self._stopped.on(moment.grid), self._tried.on(moment.grid)
        neither = ~(scene.arms | scene.faces)
        others = neither & (changes.still_for > STAYING_S) & table.changed(moment)
        things, bare = scene.faces | others, neither & ~others
        changed = changes.faintly_since(self.examined.look(moment)) | self._new_faces(moment)
        changed &= things & changes.resting
        stopped[changed & np.isnan(stopped)] = time - RESTING_S  # if too faint to be seen moving
        np.fmax(stopped, time - changes.still_for, out=stopped, where=changed)
        stopped[changes.resting & bare] = np.nan
        self.forget(moment, (changes.settled & bare) | (stopped < time - WAITING_S))
        self._bare.on(moment.grid)[neither & ~scene.backs] = time
        due = (changed | (tried < time - SETTLED_S)) & ~np.isnan(stopped)
        if np.count_nonzero(due) <= MIN_CHANGED_FRACTION * moment.card_area:
            return
        # With its gaps closed: on a cloth as white as the card, only its print changes.
        due = morphed(due, cv2.MORPH_CLOSE, 5)
        for kind in (scene.faces & ~scene.held_faces, scene.held_faces, others):
            for patch in moment.patches(due & kind, MIN_CHANGED_FRACTION):
                if share(~np.isnan(stopped), patch) > MIN_CHANGED_FRACTION:  # even now
                    yield patch

    def _new_faces(self, moment: Moment) -> Array:
        """A card of the cloth's own colour, with a thin print, changes hardly a cell."""
        new = moment.scene.faces & ~np.isnan(self._bare.on(moment.grid))
        return morphed(new, cv2.MORPH_OPEN, 5)

    def tried(self, moment: Moment, cells: Array) -> float:
        """The part of them that has been searched once, a while ago."""
        return share(self._tried.on(moment.grid) < moment.time - STAYING_S, cells)

    def landing(self, moment: Moment, cells: Array) -> tuple[float, float]:
        """The part of them that has changed, and when that stopped."""
        times = self._stopped.on(moment.grid)[cells]
        changed = times[~np.isnan(times)]
        landed = float(np.median(changed)) if len(changed) else moment.time
        return len(changed) / max(1, len(times)), landed

    def searched(self, moment: Moment, cells: Array, for_the_last_time: bool) -> None:
        self.examined.take(moment, cells)
        self._bare.on(moment.grid)[cells] = np.nan
        self._tried.on(moment.grid)[cells] = np.nan if for_the_last_time else moment.time

    def forget(self, moment: Moment, cells: Array) -> None:
        self.searched(moment, cells, for_the_last_time=True)
        self._stopped.on(moment.grid)[cells] = np.nan
