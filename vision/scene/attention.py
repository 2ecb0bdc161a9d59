"""Runs the locator and the reader only where a card is likely to have come to the table."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import cv2
import numpy as np

from vision.arrays import Array, Quad
from vision.cards.recogniser import FACE_UP, Recogniser, distinct
from vision.happenings import MIN_CHANGED_FRACTION
from vision.scene.bearings import Compass
from vision.scene.evidence import Region, faded
from vision.scene.judges import Judges
from vision.scene.light import correlation
from vision.scene.moment import Moment
from vision.scene.motion import STAYING_S
from vision.scene.search import Search
from vision.scene.snapshot import Snapshot
from vision.scene.track import Detection, Track
from vision.scene.unexplained import Unexplained
from vision.sighting import ON_TOP, SURE, WHOLE, Sighting, overlap
from vision.steady.grid import mapped, morphed, share

# The judge's chance of a new card:
WORTH_A_LOOK = 0.02
WORTH_A_LAST_LOOK = 0.003  # at a change that has stayed, of which waiting will show no more

STEADY = 0.75  # the steadiness of a card that has stopped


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
        self._unexplained, self._first = Unexplained(), True

    def detect(self, moment: Moment, known: Sequence[Track], table: Snapshot) -> list[Detection]:
        """`table` is how it looks with nothing on it."""
        if self._first:
            return self._at_first_sight(moment)
        found = list[Detection]()
        for patch in self._unexplained.patches(moment, table):
            evidence = self._evidence(moment, patch, known, table)
            stayed = evidence.still < faded(STAYING_S)
            least = WORTH_A_LAST_LOOK if stayed else WORTH_A_LOOK
            if self._judges.chance(evidence, patch) >= least:
                found += self._detections(moment, patch, known, again=evidence.tried > 0.5)
            elif stayed:
                self._unexplained.forget(moment, patch)
        return found

    def look_again(self, moment: Moment, track: Track) -> Detection | None:
        """The face that shows in its place."""
        (seen,) = self._read(moment, [track.corners])
        return self._detection(moment, seen) if seen.face_up > FACE_UP else None

    def _detection(self, moment: Moment, seen: Sighting) -> Detection:
        return Detection(seen, *self._unexplained.landing(moment, moment.grid.cells(seen.corners)))

    def _read(self, moment: Moment, quads: Sequence[Quad]) -> list[Sighting]:
        view = moment.view
        read = self._recogniser.read(view.frame, [mapped(quad, view.from_table) for quad in quads])
        return [replace(seen, corners=mapped(seen.corners, view.to_table)) for seen in read]

    def _at_first_sight(self, moment: Moment) -> list[Detection]:
        self._first = False
        self._unexplained.examined.look(moment)
        patches = moment.patches(moment.scene.faces, MIN_CHANGED_FRACTION)
        quads = [quad for patch in patches for quad in self._search.quick(moment, patch)]
        return [Detection(seen, 0, moment.time) for seen in self._faces(moment, quads, [])]

    def _detections(
        self, moment: Moment, patch: Array, known: Sequence[Track], again: bool
    ) -> Iterator[Detection]:
        """If a quick search finds nothing, a wider one follows when the hand may have gone."""
        grid, searched, stopped = moment.grid, patch.copy(), list[Quad]()
        for quad in (self._search.thorough if again else self._search.quick)(moment, patch):
            if share(patch, cells := grid.cells(quad)) < MIN_CHANGED_FRACTION / 2:
                continue
            if moment.steadiness(cells) > STEADY:
                stopped.append(quad)
            elif not again:
                searched &= ~cells
        self._unexplained.searched(moment, searched, for_the_last_time=again)
        for seen in self._faces(moment, stopped, known):
            yield self._detection(moment, seen)
            if seen.showing > ON_TOP and seen.confidence >= SURE:
                with_its_shadow = grid.cells(seen.corners, 1.15)
                self._unexplained.forget(moment, with_its_shadow & ~moment.scene.arms)

    def _evidence(
        self, moment: Moment, patch: Array, known: Sequence[Track], table: Snapshot
    ) -> PatchEvidence:
        changes, length = moment.changes, moment.card_length
        near, far = (morphed(patch, cv2.MORPH_DILATE, round(n * length) | 1) for n in (0.5, 2))
        pattern, on_cards = changes.now.pattern(patch), np.zeros_like(patch)
        for track in known:
            on_cards |= track.cells
        return PatchEvidence(
            moment.region(patch),
            moment.region(near & ~patch),
            moment.region(far & ~near),
            np.log(np.count_nonzero(patch) / moment.card_area),
            faded(changes.still_for[patch].mean()),
            self._unexplained.tried(moment, patch),
            share(on_cards, patch),
            correlation(pattern, self._unexplained.examined.look(moment).pattern(patch)),
            correlation(pattern, table.look(moment).pattern(patch)),
            moment.steadiness(near),
        )

    def _faces(self, moment: Moment, quads: list[Quad], known: Sequence[Track]) -> list[Sighting]:
        """From the top down. A card that was plainly read, and is as it was, is not read again."""
        plain = [track for track in known if track.plain]
        new = [
            quad
            for quad in quads
            if not any(overlap(quad, t.corners) > WHOLE and t.unchanged(moment) for t in plain)
        ]
        faces = distinct([seen for seen in self._read(moment, new) if seen.face_up > FACE_UP])
        return sorted(faces, key=lambda seen: -seen.showing)
