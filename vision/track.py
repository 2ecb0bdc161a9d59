"""One card, from when it is first seen until it leaves the table."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import cv2
import numpy as np

from models.weights import Array
from vision.motion import Motion, differs, share, shifted
from vision.sighting import SURE, Sighting, overlap, shared_area

ALIKE = 0.8  # likeness from which two sightings may be one card
PLAIN = 0.985  # confidence from which a card is not read a second time
LATER = 0.4  # seconds between the two readings, at least
UNSEEN = 3.0  # seconds that its place may show something else, at rest, before it counts as gone


class Track:
    def __init__(
        self,
        number: int,
        seen: Sighting,
        motion: Motion,
        under: Iterable["Track"],
        backs: Sequence[Sighting],
    ) -> None:
        self.number, self.best, self.home = number, seen, seen.centre
        self.beneath = motion.background.copy()  # its place just before it came
        self._bare = self.beneath.copy()  # and with no cards at all
        taken = np.zeros_like(motion.resting)
        for other in under:
            wide = motion.cells(other.corners, 1.25)
            self._bare[wide] = other._bare[wide]
            taken |= wide
        self._stock = [back.corners for back in backs if shared_area(seen.corners, back.corners)]
        self.by_stock = bool(self._stock)
        self._place(seen, motion)
        self.first_seen, self.landed = motion.time, motion.landed(self._ink)
        self.origins = motion.origins(seen.corners, self.landed, taken)
        self.announced = self.lifted = self._confirmed = False
        self.gone_since: float | None = None

    def _place(self, seen: Sighting, motion: Motion) -> None:
        self.corners, self._look, self._there_at = seen.corners, motion.now, motion.time
        self.cells = motion.cells(seen.corners)
        for back in self._stock if seen.showing < 0.85 else ():  # it stays when the card is taken
            if (showing := self.cells & ~motion.cells(back, 1.1)).sum() > 0.2 * self.cells.sum():
                self.cells = showing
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
        return self.gone_since is None and not strayed

    def intact(self, motion: Motion) -> float:
        """The part of its print that looks as when it was last seen."""
        return 1 - share(differs(motion.now, self._look), self._ink)

    def check(self, motion: Motion, above: Array) -> None:
        """Only the table showing through proves a card gone: an arm or a card may just hide it."""
        intact = self.intact(motion)
        if self.gone_since is not None and intact > 0.85 and not self.lifted:
            self.gone_since = None
        if (
            intact > 0.7
            or share(above, self.cells) > 0.3
            or share(motion.resting, self.cells) < 0.9
        ):
            self._there_at = motion.time
        if intact < 0.7 and self.gone_since is None:
            undone = self._shows(self.beneath, motion, motion.resting)
            bare = self._shows(self._bare, motion, self.cells)
            if undone or bare or motion.time - self._there_at > UNSEEN:
                self.gone_since = motion.time

    def _shows(self, earlier: Array, motion: Motion, within: Array) -> bool:
        marked = self.cells & differs(self._look, earlier)
        return bool(
            marked.sum() >= 4 and share(within & ~differs(motion.now, earlier), marked) > 0.7
        )

    def in_a_hand(self, motion: Motion) -> bool:
        """Whether something new to the table reaches out from it, as an arm does."""
        new = (differs(motion.now, self.beneath) | self.cells).view(np.uint8)
        labels = cv2.connectedComponents(
            cv2.morphologyEx(new, cv2.MORPH_OPEN, np.ones((2, 2), np.uint8))
        )[1]
        joined = np.isin(labels, labels[self.cells]) & (labels > 0)
        return bool((joined & ~motion.cells(self.corners, 1.5)).sum() > 0.3 * self.cells.sum())

    def resembles(self, seen: Sighting) -> bool:
        if seen.card == self.best.card:
            return True
        both_sure = self.sure and seen.confidence >= SURE
        return not both_sure and float(seen.likeness @ self.best.likeness) > ALIKE

    def lies_as(self, seen: Sighting) -> float:
        return overlap(seen.corners, self.corners)

    def see_again(self, seen: Sighting, motion: Motion) -> None:
        """Keep the clearest view; views that are equally clear are averaged."""
        as_clear = seen.showing > self.best.showing - 0.08
        if seen.showing > self.best.showing + 0.08 and (seen.confidence >= SURE or not self.sure):
            self.best = seen
        elif as_clear and not self.sure:
            self.best = replace(seen, chances=(seen.chances + self.best.chances) / 2)
        if as_clear or (self.lies_as(seen) < 0.6 and seen.confidence >= SURE):
            self._place(seen, motion)
            self.gone_since = None

    def worth_confirming(self, motion: Motion) -> bool:
        if self._confirmed or not self.announced or self.best.confidence >= PLAIN:
            return False
        if self.gone_since is not None or motion.time - self.first_seen < LATER:
            return False
        calm = share(motion.resting, motion.cells(self.corners, 1.2)) > 0.97
        return calm and self.intact(motion) > 0.7

    def confirm(self, seen: Sighting) -> bool:
        """Whether the second reading has changed anything. If the two disagree, both count."""
        self._confirmed = True
        if seen.face_up < 0.5 or seen.showing < self.best.showing - 0.08:
            return False
        if seen.card != self.best.card:
            self.best = replace(seen, chances=(seen.chances + self.best.chances) / 2)
        elif seen.confidence > self.best.confidence:
            self.best = seen
        return True

    def slide(self, cells: Array, motion: Motion) -> None:
        pixels = (cells * motion.cell).astype(np.float32)
        self.home, self._stock = self.home + pixels, [back + pixels for back in self._stock]
        self.beneath, self._bare = shifted(self.beneath, cells), shifted(self._bare, cells)
        if self.gone_since is None:
            self._place(replace(self.best, corners=self.corners + pixels), motion)
