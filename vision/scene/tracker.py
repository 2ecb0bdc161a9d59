"""Ties sightings to cards, and says when one is let go on the table, or lifted from it."""

from collections.abc import Iterator, Sequence
from math import inf

import cv2
import numpy as np

from vision.arrays import Array, Image, Quad
from vision.cards.reader import straightened
from vision.happenings import Gathered, Happening, Lifted, Reread
from vision.scene.arms import ArmHistory
from vision.scene.attention import Detection
from vision.scene.letting_go import lies
from vision.scene.moment import Moment
from vision.scene.snapshot import Snapshot
from vision.scene.track import MAX_OBSCURED_FRACTION, PLAIN_CONFIDENCE, SAME_PATTERN, Stage, Track
from vision.sighting import A_FACE, ON_TOP, SURE, WHOLE, Sighting, overlap, shared_area
from vision.steady.grid import mapped, share

PUT_DOWN_LENGTHS = 0.2  # by which a held card moves, to come anew
LIFTED_S = 0.5  # that a card is waited for when it has left its place, in case it is being moved
REMEMBERED_S = 4.0
TOGETHER_S = 0.2  # between two landings that are one
BARE_S = 1.5  # for which a place without a known card keeps still, to count as the table
MIN_NAME_CHANCE = 0.25
MIN_SHOWING_FRACTION = 0.3
MIN_LANDED_FRACTION = 0.06  # of a card that is new, for it to have been seen to land
PLAINLY_LANDED_FRACTION = 0.25
PART_FRACTION = 0.8
NUDGE_S = 1.0
SAME_PLACE_OVERLAP = 0.68
NUDGE_LENGTHS = 0.7  # from further, a card may have been played out of a hand
PHOTO_ZOOM = 1.6


class Tracker:
    def __init__(self, numbers: Iterator[int]) -> None:
        self._arms = ArmHistory()
        self._numbers, self.table = numbers, Snapshot()
        self.tracks: list[Track] = []  # from the bottom up
        self._lying: frozenset[int] = frozenset()
        self._time = 0.0
        self._began: float | None = None

    @property
    def in_view(self) -> list[Track]:
        return [track for track in self.tracks if track.gone_since is None]

    @property
    def at_home(self) -> frozenset[int]:
        """The cards that were reported, and lie where they were laid."""
        laid = (track for track in self.in_view if track.stage is Stage.LAID)
        return frozenset(
            track.number for track in laid if _near(track.home, track.corners, track.best)
        )

    def check(self, moment: Moment) -> None:
        """Goes over the places of the known cards, from the top one down."""
        self._arms.note(moment)
        self._began = moment.time if self._began is None else self._began
        above, public = np.zeros_like(moment.scene.faces), np.zeros_like(moment.scene.faces)
        bare = (moment.changes.still_for > BARE_S) & ~moment.scene.covers
        for track in reversed(self.tracks):
            track.follow(moment)
            if track.gone_since is None:
                track.check(moment, above, self.table.look(moment))
            if track.gone_since is None and track.stage is Stage.LAID:
                public |= track.as_remembered(moment) & ~above
                track.in_the_clear = share(~public, track.cells) < MAX_OBSCURED_FRACTION
            if track.gone_since is None:
                above |= track.cells
            if track.stage is not Stage.LIFTED:
                bare &= ~track.reach
        self.table.take(moment, bare)

    def take(self, detections: Sequence[Detection], moment: Moment) -> Iterator[Reread]:
        for detection in sorted(detections, key=lambda found: found.sighting.showing):
            track = self._known(detection, moment)
            if track and _put_down(track, detection):
                self.tracks.remove(track)
                self._add(detection, moment)
            elif track:
                yield from self.read_again(track, detection.sighting, moment)
            elif _credible(detection, moment):
                self._add(detection, moment)

    def read_again(self, track: Track, seen: Sighting, moment: Moment) -> Iterator[Reread]:
        before, as_clear = track.best, track.as_clear(seen)
        track.read_again(seen)
        nudged = (
            seen.confidence >= SURE and overlap(seen.corners, track.corners) < SAME_PLACE_OVERLAP
        )
        if seen.card == track.best.card and (as_clear or nudged):
            track.move_to(seen.corners, moment)
        if track.best is not before:
            track.photo = _photo(seen, moment)
        if track.gone_since is not None:
            self._bring_back(track, moment.time)
        if seen.showing > WHOLE and seen.confidence >= SURE:  # so nothing lies on it any longer
            for other in self.tracks[self.tracks.index(track) + 1 :]:
                if other.overlaps(seen.corners) and other.pattern_kept(moment) < SAME_PATTERN:
                    other.leave(moment.time)
        news = track.best.card != before.card or track.sure != (before.confidence >= SURE)
        if track.stage is Stage.LAID and (news or (track.best is not before and not track.sure)):
            yield Reread(track.number, track.best)

    def _bring_back(self, track: Track, time: float) -> None:
        """With the cards beneath it that seemed to go when it did."""
        left = track.gone_since or time
        for other in self.tracks[: self.tracks.index(track) + 1]:
            if abs((other.gone_since or -inf) - left) < LIFTED_S and other.overlaps(track.corners):
                other.come_back(time)

    def _known(self, detection: Detection, moment: Moment) -> Track | None:
        """The card that this is another sight of: where it lay, or nudged."""
        seen = detection.sighting
        nearest = sorted(self.tracks, key=lambda track: -overlap(seen.corners, track.corners))
        landed = detection.changed > PLAINLY_LANDED_FRACTION and seen.showing > ON_TOP
        for track in (track for track in nearest if track.best.card == seen.card):
            if landed and not track.sure and detection.landed - track.first_seen > NUDGE_S:
                continue  # the doubtful one has only borrowed this card's name
            there = overlap(seen.corners, track.corners) > SAME_PLACE_OVERLAP
            if there or (
                track.stage is not Stage.LIFTED and _near(seen.centre, track.corners, seen)
            ):
                return track
        in_view = (track for track in nearest if track.gone_since is None)
        return next((track for track in in_view if _misread(track, detection, moment)), None)

    def _add(self, detection: Detection, moment: Moment) -> None:
        seen, changed, landed = detection
        for old in self.tracks:  # one that seemed to go just as this came down on it has not gone
            if (
                (old.gone_since or -inf) > landed - LIFTED_S
                and old.overlaps(seen.corners)
                and old.best.card != seen.card
            ):
                old.come_back(moment.time)
        for old in self.in_view:
            moved = old.best.card == seen.card or (
                old.stage is Stage.NEW and old.overlaps(seen.corners) and not old.sure
            )
            if moved and old.pattern_kept(moment) < SAME_PATTERN:
                old.leave(moment.time)
        track = Track(next(self._numbers), seen, landed, moment)
        track.photo = _photo(seen, moment)
        track.found_there = changed < MIN_LANDED_FRACTION or landed < (self._began or 0)
        covers = [old for old in self.in_view if _lies_on(old, seen, moment)]
        if covers:  # it came before them, unseen
            track.landed, track.found_there = min(old.landed for old in covers) - LIFTED_S / 2, True
        if not track.found_there:
            track.approaches = self._arms.approaches(seen.centre, seen.length, landed)
        self.tracks.insert(self.tracks.index(covers[0]) if covers else len(self.tracks), track)

    def departures(self, time: float) -> Iterator[Happening]:
        if (lying := self.at_home) != self._lying:
            yield Gathered(lying)
        self._lying = lying
        away = {t: time - t.gone_since for t in self.tracks if t.gone_since is not None}
        for track, seconds in away.items():
            if seconds > LIFTED_S and track.stage is Stage.LAID:
                yield Lifted(track.number)
                track.stage = Stage.LIFTED
            elif seconds > REMEMBERED_S or track.stage is Stage.NEW:
                self.tracks.remove(track)

    def let_go(self, moment: Moment) -> list[Track]:
        """The new cards that have now come to lie on the table, in the order of their landing."""
        elapsed, self._time = moment.time - self._time, moment.time
        new = [track for track in self.in_view if track.stage is Stage.NEW]
        return sorted(
            (track for track in new if lies(track, moment, elapsed)), key=lambda t: t.landed
        )


def _put_down(track: Track, detection: Detection) -> bool:
    seen = detection.sighting
    moved = (
        np.linalg.norm(seen.centre - track.corners.mean(axis=0)) > PUT_DOWN_LENGTHS * seen.length
    )
    return bool(
        moved and track.stage is Stage.NEW and detection.landed - track.first_seen > NUDGE_S
    )


def _misread(track: Track, detection: Detection, moment: Moment) -> bool:
    """Whether a sighting is of this card, though under another name."""
    seen = detection.sighting
    shared = overlap(seen.corners, track.corners)
    if _is_a_part(seen.corners, track.corners) and not (seen.confidence > PLAIN_CONFIDENCE):
        return True  # the end of a turn-up that shows from under the stock
    if shared < SAME_PLACE_OVERLAP / 2 or (
        track.sure and seen.confidence >= SURE and seen.showing > WHOLE
    ):
        return False
    nothing_new = (
        detection.changed < MIN_LANDED_FRACTION or detection.landed < track.first_seen + TOGETHER_S
    )
    if nothing_new and not track.sure:
        return True
    return shared > SAME_PLACE_OVERLAP and (seen.showing < ON_TOP or track.unchanged(moment))


def _is_a_part(quad: Quad, whole: Quad) -> bool:
    area = cv2.contourArea(quad)
    return (
        area < PART_FRACTION * cv2.contourArea(whole)
        and shared_area(quad, whole) > PART_FRACTION * area
    )


def _credible(detection: Detection, moment: Moment) -> bool:
    """One that was not seen to land, or lies under another face, must be read for sure."""
    seen, cells = detection.sighting, moment.grid.cells(detection.sighting.corners)
    if seen.face_up < A_FACE or seen.showing < MIN_SHOWING_FRACTION:
        return False
    if seen.confidence < SURE and share(moment.scene.faces, cells) < MIN_SHOWING_FRACTION:
        return False
    under_backs, under_hands = (
        share(mask, cells) for mask in (moment.scene.backs, moment.scene.arms)
    )
    if detection.changed < MIN_LANDED_FRACTION or seen.showing + under_backs + under_hands < ON_TOP:
        return seen.confidence >= SURE and not seen.card.foreign  # part of a 6 looks like a 9
    return (
        seen.confidence > MIN_NAME_CHANCE
        or min(under_backs, detection.changed) > MIN_SHOWING_FRACTION
    )


def _lies_on(track: Track, seen: Sighting, moment: Moment) -> bool:
    partly_hidden = seen.showing < WHOLE < track.best.showing
    return partly_hidden and track.overlaps(seen.corners) and track.unchanged(moment)


def _near(point: Array, corners: Quad, seen: Sighting) -> bool:
    return bool(np.linalg.norm(point - corners.mean(axis=0)) < NUDGE_LENGTHS * seen.length)


def _photo(seen: Sighting, moment: Moment) -> Image:
    view = moment.view
    return straightened(view.frame, mapped(seen.corners, view.from_table), PHOTO_ZOOM)
