"""Which of the tracked cards a sighting is of, if any."""

from collections.abc import Sequence
from math import log
from typing import NamedTuple

import cv2

from vision.scene.evidence import Reading, faded, log_odds
from vision.scene.judges import Judges
from vision.scene.moment import Moment
from vision.scene.track import NUDGE_LENGTHS, Detection, Stage, Track, reading_of
from vision.sighting import BACK, overlap, shared_area


class PairEvidence(NamedTuple):
    """Of a sighting and a track. Are they one card?"""

    seen: Reading
    known: Reading
    same_name: float  # the log odds
    named_alike: float  # whether their likeliest names agree
    likeness: float
    distance: float  # in card lengths
    overlap: float
    within: float  # the part of the sighting that is in the track's outline
    size: float  # the logarithm of its area against the track's
    changed: float
    later: float  # by how long it landed after the track began, as `faded`
    kept: float  # the part of the track's pattern that is still there
    lifted: float


def known(
    detection: Detection, tracks: Sequence[Track], moment: Moment, judges: Judges
) -> Track | None:
    """The one that this is another sight of: where it lay, or nudged."""
    seen = detection.sighting
    chances = {
        track: judges.chance(_evidence(detection, track, moment), (track, seen))
        for track in tracks
        if track.lengths_from(seen.centre) < NUDGE_LENGTHS
    }
    best = max(chances, key=chances.__getitem__, default=None)
    return best if best and chances[best] > 0.5 else None


def _evidence(detection: Detection, track: Track, moment: Moment) -> PairEvidence:
    seen, best = detection.sighting, track.best
    area, known_area = (max(1, cv2.contourArea(quad)) for quad in (seen.corners, track.corners))
    return PairEvidence(
        reading_of(seen),
        reading_of(best),
        log_odds(float(seen.chances[:BACK] @ best.chances[:BACK])),
        seen.card == best.card,
        float(seen.likeness @ best.likeness),
        track.lengths_from(seen.centre),
        overlap(seen.corners, track.corners),
        shared_area(seen.corners, track.corners) / area,
        log(area / known_area),
        detection.changed,
        faded(detection.landed - track.first_seen),
        track.pattern_kept(moment, moment.scene.arms),
        track.stage is Stage.LIFTED,
    )
