"""Which known card a sighting is of, or whether it is enough for a new one."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.arrays import Quad
from vision.scene.attention import Detection
from vision.scene.moment import Moment
from vision.scene.track import PLAIN_CONFIDENCE, Stage, Track
from vision.sighting import A_FACE, ON_TOP, SURE, WHOLE, Sighting, overlap, shared_area
from vision.steady.grid import share

TOGETHER_S = 0.2  # between two landings that are one
LATER_S = 1.0  # between two that are surely not
MIN_NAME_CHANCE = 0.25
SAME_PLACE_OVERLAP = 0.68
PUT_DOWN_LENGTHS = 0.2  # by which a held card moves, to come anew
# As parts of a card's area:
MIN_SHOWING_FRACTION = 0.3
MIN_DOUBTFUL_FRACTION = 0.38  # the same, if it is not read for sure
MIN_LANDED_FRACTION = 0.06  # that is new, for it to have been seen to land
PLAINLY_LANDED_FRACTION = 0.25
MOST_FRACTION = 0.8


def known(detection: Detection, tracks: Sequence[Track], moment: Moment) -> Track | None:
    """The card that this is another sight of: where it lay, or nudged."""
    seen = detection.sighting
    nearest = sorted(tracks, key=lambda track: -overlap(seen.corners, track.corners))
    for track in (track for track in nearest if track.best.card == seen.card):
        if _plainly_landed(detection) and _later(detection, track) and not track.sure:
            continue  # the doubtful one has only borrowed this card's name
        there = overlap(seen.corners, track.corners) > SAME_PLACE_OVERLAP
        if there or (track.stage is not Stage.LIFTED and track.near(seen.centre)):
            return track
    in_view = (track for track in nearest if track.gone_since is None)
    return next((track for track in in_view if _misread(track, detection, moment)), None)


def put_down(track: Track, detection: Detection) -> bool:
    """Whether a card that was held has now gone elsewhere, so that its landing is a new one."""
    seen = detection.sighting
    moved = np.linalg.norm(seen.centre - track.corners.mean(axis=0)) / seen.length
    return bool(moved > PUT_DOWN_LENGTHS and track.stage is Stage.NEW and _later(detection, track))


def credible(detection: Detection, moment: Moment) -> bool:
    """The less sure the reader is, the more the segmenter and the motion must agree."""
    seen, scene = detection.sighting, moment.scene
    cells = moment.grid.cells(seen.corners)
    faces = share(scene.faces, cells)
    if _plainly_landed(detection) and faces > MOST_FRACTION and seen.confidence > MIN_NAME_CHANCE:
        return True
    if seen.face_up < A_FACE or seen.showing < MIN_SHOWING_FRACTION:
        return False
    on_top = seen.showing + share(scene.covers, cells) > ON_TOP
    if seen.confidence >= (SURE if faces > MIN_SHOWING_FRACTION else PLAIN_CONFIDENCE):
        return on_top or not seen.card.foreign  # part of a 6 looks like a 9
    a_face = on_top and min(seen.showing, faces) > MIN_DOUBTFUL_FRACTION
    under_the_stock = share(scene.backs, cells) > MIN_SHOWING_FRACTION
    named = seen.confidence > MIN_NAME_CHANCE or under_the_stock
    return a_face and named and detection.changed >= MIN_LANDED_FRACTION


def lies_on(track: Track, seen: Sighting, moment: Moment) -> bool:
    partly_hidden = seen.showing < WHOLE < track.best.showing
    return partly_hidden and track.overlaps(seen.corners) and track.unchanged(moment)


def _plainly_landed(detection: Detection) -> bool:
    return detection.changed > PLAINLY_LANDED_FRACTION and detection.sighting.showing > ON_TOP


def _later(detection: Detection, track: Track) -> bool:
    return detection.landed - track.first_seen > LATER_S


def _misread(track: Track, detection: Detection, moment: Moment) -> bool:
    """Whether a sighting is of this card, though under another name."""
    seen = detection.sighting
    if _is_a_part(seen.corners, track.corners) and seen.confidence <= PLAIN_CONFIDENCE:
        return True  # the end of a turn-up that shows from under the stock
    shared = overlap(seen.corners, track.corners)
    both_sure = track.sure and seen.confidence >= SURE and seen.showing > WHOLE
    if shared < SAME_PLACE_OVERLAP / 2 or both_sure:
        return False
    if seen.confidence < SURE and seen.showing < ON_TOP:
        return True  # an outline across it and something else
    one_landing = detection.landed < track.first_seen + TOGETHER_S
    if not track.sure and (one_landing or detection.changed < MIN_LANDED_FRACTION):
        return True
    return shared > SAME_PLACE_OVERLAP and (seen.showing < ON_TOP or track.unchanged(moment))


def _is_a_part(quad: Quad, whole: Quad) -> bool:
    area = cv2.contourArea(quad)
    smaller = area < MOST_FRACTION * cv2.contourArea(whole)
    return smaller and shared_area(quad, whole) > MOST_FRACTION * area
