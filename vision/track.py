"""One card, from when it is first seen until it leaves the table."""

from dataclasses import replace

import numpy as np

from models.weights import Array
from vision.motion import Motion, differs, share, shifted
from vision.sighting import SURE, Sighting, overlap

ALIKE = 0.8  # likeness from which two sightings may be one card


class Track:
    def __init__(self, number: int, seen: Sighting, motion: Motion) -> None:
        self.number, self.best = number, seen
        self.beneath = motion.background.copy()
        self.home = seen.centre
        self._place(seen, motion)
        self.first_seen, self.landed = motion.time, motion.landed(self._ink)
        self.origins = motion.origins(seen.corners, self.landed)
        self.announced = self.lifted = self.by_stock = False
        self.missing_since: float | None = None

    def _place(self, seen: Sighting, motion: Motion) -> None:
        self.corners, self._look = seen.corners, motion.now
        self.cells = motion.cells(seen.corners)
        darkest = motion.now.min(axis=2)
        paper = np.percentile(darkest[self.cells], 80) if self.cells.any() else 0
        ink = self.cells & (darkest < 0.8 * paper)  # paper alone looks the same as a white cloth
        self._ink = ink if ink.sum() >= 4 else self.cells

    @property
    def sure(self) -> bool:
        return self.best.confidence >= SURE

    @property
    def at_home(self) -> bool:
        strayed = np.linalg.norm(self.corners.mean(axis=0) - self.home) > 0.8 * self.best.length
        return self.missing_since is None and not strayed

    def intact(self, motion: Motion) -> float:
        """The part of its print that looks as when it was last seen."""
        return 1 - share(differs(motion.now, self._look), self._ink)

    def left_no_trace(self, motion: Motion) -> bool:
        marked = self.cells & differs(self._look, self.beneath)
        return (
            marked.sum() >= 4
            and share(differs(motion.now, self.beneath) | ~motion.resting, marked) < 0.2
        )

    def resembles(self, seen: Sighting) -> bool:
        if seen.card == self.best.card:
            return True
        both_sure = self.sure and seen.confidence >= SURE
        return not both_sure and float(seen.likeness @ self.best.likeness) > ALIKE

    def lies_as(self, seen: Sighting) -> float:
        return overlap(seen.corners, self.corners)

    def see_again(self, seen: Sighting, motion: Motion) -> None:
        """Keep the clearest view; views that are equally clear are averaged."""
        if seen.showing > self.best.showing + 0.08:
            self.best = seen
        elif seen.showing > self.best.showing - 0.08 and not self.sure:
            self.best = replace(seen, chances=(seen.chances + self.best.chances) / 2)
        if seen.showing > self.best.showing - 0.08 or self.lies_as(seen) < 0.75:
            self._place(seen, motion)
        self.missing_since, self.lifted = None, False

    def slide(self, cells: Array, motion: Motion) -> None:
        pixels = (cells * motion.cell).astype(np.float32)
        self.home, self.beneath = self.home + pixels, shifted(self.beneath, cells)
        if self.missing_since is None:
            self._place(replace(self.best, corners=self.corners + pixels), motion)
