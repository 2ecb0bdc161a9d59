"""Runs the locator and the reader only where a card is likely to have come to the table."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import cv2
import numpy as np

from vision.arrays import Array, Quad
from vision.cards.recogniser import FACE_UP, Recogniser, distinct
from vision.evidence import Region, faded
from vision.scene.bearings import Compass
from vision.scene.judges import Judges
from vision.scene.light import correlation
from vision.scene.moment import Moment
from vision.scene.motion import RESTING_S, STAYING_S
from vision.scene.search import Search
from vision.scene.snapshot import CellTimes, Snapshot
from vision.scene.track import Detection, Track
from vision.sighting import ON_TOP, SURE, WHOLE, Sighting, overlap
from vision.steady.grid import mapped, morphed, share

WORTH_A_LOOK = 0.05  # the chance of a new card
MIN_CHANGED_FRACTION = 0.06  # of a card's area
STEADY = 0.75  # the correlation of a card with itself a frame before, if it has stopped
WAITING_S = 3.0  # for which a change that no card explains is kept in mind


class PatchEvidence(NamedTuple):
    """Of some cells that have changed. Is a card lying there that has no track?"""

    own: Region
    rim: Region
    around: Region
    area: float  # the logarithm, in cards
    still: float  # for how long, as `faded`
    tried: float  # the part that has been searched once already
    known: float  # the part that is on known cards
    as_examined: float  # its pattern's correlation with the last look at it
    as_the_table: float  # with the bare table
    steady: float  # and with the last frame


class Attention:
    def __init__(self, recogniser: Recogniser, judges: Judges, compass: Compass) -> None:
        self._recogniser, self._judges = recogniser, judges
        self._search = Search(recogniser, compass)
        self._examined = Snapshot()  # each cell as it was when it was last looked at
        # Of the cells whose change no card has explained:
        self._stopped, self._tried = CellTimes(), CellTimes()
        self._first = True

    def detect(self, moment: Moment, known: Sequence[Track], table: Snapshot) -> list[Detection]:
        """`table` is how it looks with nothing on it."""
        if self._first:
            return self._at_first_sight(moment)
        found, stopped, tried = [], self._stopped.on(moment.grid), self._tried.on(moment.grid)
        for patch in self._patches(moment, table):
            evidence = self._evidence(moment, patch, known, table)
            chance = self._judges.chance(evidence, patch)
            if chance < WORTH_A_LOOK / 10 and evidence.still < faded(STAYING_S):
                self._explain(moment, patch)
            if chance < WORTH_A_LOOK:
                continue
            # If a quick search finds nothing, a wider one follows when the hand may have gone.
            again = evidence.tried > 0.5
            quads = (self._search.thorough if again else self._search.quick)(moment, patch)
            self._examined.take(moment, patch)
            tried[patch] = np.nan if again else moment.time
            worth = [quad for quad in quads if _has_stopped_on(patch, quad, moment)]
            for seen in self._faces(moment, worth, known):
                times = stopped[moment.grid.cells(seen.corners)]
                changed = ~np.isnan(times)
                landed = float(np.median(times[changed])) if changed.any() else moment.time
                found.append(Detection(seen, changed.sum() / max(1, len(changed)), landed))
                if seen.showing > ON_TOP and seen.confidence >= SURE:
                    self._explain(
                        moment, moment.grid.cells(seen.corners, 1.15) & ~moment.scene.arms
                    )
        return found

    def read(self, moment: Moment, quads: Sequence[Quad]) -> list[Sighting]:
        view = moment.view
        read = self._recogniser.read(view.frame, [mapped(quad, view.from_table) for quad in quads])
        return [replace(seen, corners=mapped(seen.corners, view.to_table)) for seen in read]

    def _at_first_sight(self, moment: Moment) -> list[Detection]:
        self._first = False
        self._examined.look(moment)
        patches = moment.patches(moment.scene.faces, MIN_CHANGED_FRACTION)
        quads = [quad for patch in patches for quad in self._search.quick(moment, patch)]
        return [Detection(seen, 0, moment.time) for seen in self._faces(moment, quads, [])]

    def _patches(self, moment: Moment, table: Snapshot) -> Iterator[Array]:
        """The segmenter can miss a face, so whatever else comes and stays is a candidate too."""
        scene, changes, time = moment.scene, moment.changes, moment.time
        stopped, tried = self._stopped.on(moment.grid), self._tried.on(moment.grid)
        others = (
            ~(scene.arms | scene.faces) & (changes.still_for > STAYING_S) & table.changed(moment)
        )
        things = scene.faces | others
        changed = changes.faintly_since(self._examined.look(moment)) & things & changes.resting
        stopped[changed & np.isnan(stopped)] = time - RESTING_S  # if too faint to be seen moving
        np.fmax(stopped, time - changes.still_for, out=stopped, where=changed)
        stopped[changes.resting & ~things & ~scene.arms] = np.nan
        self._explain(
            moment, (changes.settled & ~things & ~scene.arms) | (stopped < time - WAITING_S)
        )
        due = (changed | (tried < time - 2 * STAYING_S)) & ~np.isnan(stopped)
        if np.count_nonzero(due) > MIN_CHANGED_FRACTION * moment.card_area:
            # With its gaps closed: on a cloth as white as the card, only its print changes.
            due = morphed(due, cv2.MORPH_CLOSE, 5)
            for kind in (scene.faces & ~scene.held_faces, scene.held_faces, others):
                for patch in moment.patches(due & kind, MIN_CHANGED_FRACTION):
                    if share(~np.isnan(stopped), patch) > MIN_CHANGED_FRACTION:
                        yield patch

    def _explain(self, moment: Moment, cells: Array) -> None:
        self._examined.take(moment, cells)
        self._stopped.on(moment.grid)[cells] = self._tried.on(moment.grid)[cells] = np.nan

    def _evidence(
        self, moment: Moment, patch: Array, known: Sequence[Track], table: Snapshot
    ) -> PatchEvidence:
        changes, length = moment.changes, moment.card_length
        near, far = (morphed(patch, cv2.MORPH_DILATE, round(n * length) | 1) for n in (0.5, 2))
        pattern, clear = changes.now.pattern(patch), near & ~moment.scene.arms
        return PatchEvidence(
            moment.region(patch),
            moment.region(near & ~patch),
            moment.region(far & ~near),
            np.log(np.count_nonzero(patch) / moment.card_area),
            faded(changes.still_for[patch].mean()),
            share(self._tried.on(moment.grid) < moment.time - STAYING_S, patch),
            share(np.any([patch & False, *(track.cells for track in known)], axis=0), patch),
            correlation(pattern, self._examined.look(moment).pattern(patch)),
            correlation(pattern, table.look(moment).pattern(patch)),
            correlation(changes.now.pattern(clear), changes.before.pattern(clear)),
        )

    def _faces(self, moment: Moment, quads: list[Quad], known: Sequence[Track]) -> list[Sighting]:
        """From the top down. A card that was plainly read, and is as it was, is not read again."""
        plain = [track for track in known if track.plain]
        new = [
            quad
            for quad in quads
            if not any(overlap(quad, t.corners) > WHOLE and t.unchanged(moment) for t in plain)
        ]
        faces = distinct([seen for seen in self.read(moment, new) if seen.face_up > FACE_UP])
        return sorted(faces, key=lambda seen: -seen.showing)


def _has_stopped_on(patch: Array, quad: Quad, moment: Moment) -> bool:
    """On a white cloth, or on a pile, few cells show that a card slides; but its pattern does."""
    cells, changes = moment.grid.cells(quad), moment.changes
    clear = cells & ~moment.scene.arms
    steady = correlation(changes.now.pattern(clear), changes.before.pattern(clear)) > STEADY
    return steady and share(patch, cells) > MIN_CHANGED_FRACTION / 2
