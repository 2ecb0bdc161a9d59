"""Keeps the tracks of the faces, and says when one is let go on the table, or lifted from it."""

from collections.abc import Iterator, Sequence
from math import inf

import numpy as np

from vision.arrays import Image
from vision.cards.reader import straightened
from vision.happenings import Gathered, Happening, Lifted, Reread
from vision.scene import matching
from vision.scene.arms import ArmHistory
from vision.scene.attention import Detection
from vision.scene.letting_go import lies
from vision.scene.moment import Moment
from vision.scene.snapshot import Snapshot
from vision.scene.track import MAX_OBSCURED_FRACTION, SAME_PATTERN, Stage, Track
from vision.sighting import SURE, WHOLE, Sighting, overlap
from vision.steady.grid import mapped, share

LIFTED_S = 0.5  # that a card is waited for when it has left its place, in case it is being moved
REMEMBERED_S = 4.0
BARE_S = 1.5  # for which a place without a known card keeps still, to count as the table
PHOTO_ZOOM = 1.6


class Tracker:
    def __init__(self, numbers: Iterator[int]) -> None:
        self._arms = ArmHistory()
        self._numbers, self.table = numbers, Snapshot()
        self.tracks: list[Track] = []  # from the bottom up
        self._lying: frozenset[int] = frozenset()
        self._time = 0.0

    @property
    def in_view(self) -> list[Track]:
        return [track for track in self.tracks if track.gone_since is None]

    @property
    def at_home(self) -> frozenset[int]:
        """The cards that were reported, and lie where they were laid."""
        laid = (track for track in self.in_view if track.stage is Stage.LAID)
        return frozenset(track.number for track in laid if track.near(track.home))

    def check(self, moment: Moment) -> None:
        """Goes over the places of the known cards, from the top one down."""
        self._arms.note(moment)
        above, public = np.zeros_like(moment.scene.faces), np.zeros_like(moment.scene.faces)
        bare = (moment.changes.still_for > BARE_S) & ~moment.scene.covers
        for track in reversed(self.tracks):
            track.follow(moment)
            if track.gone_since is None:
                track.check(moment, above, self.table.look(moment))
            if track.gone_since is None and track.stage is Stage.LAID:
                public |= track.as_remembered(moment) & ~above & ~moment.scene.held_faces
                track.in_the_clear = share(~public, track.cells) < MAX_OBSCURED_FRACTION
            if track.gone_since is None:
                above |= track.cells
            if track.stage is not Stage.LIFTED:
                bare &= ~track.reach
        self.table.take(moment, bare)

    def take(self, detections: Sequence[Detection], moment: Moment) -> Iterator[Reread]:
        for detection in sorted(detections, key=lambda found: found.sighting.showing):
            track = matching.known(detection, self.tracks, moment)
            if track and matching.put_down(track, detection):
                self.tracks.remove(track)
                self._add(detection, moment)
            elif track:
                yield from self.read_again(track, detection.sighting, moment)
            elif matching.credible(detection, moment):
                self._add(detection, moment)

    def read_again(self, track: Track, seen: Sighting, moment: Moment) -> Iterator[Reread]:
        before, as_clear = track.best, track.as_clear(seen)
        track.read_again(seen)
        moved = overlap(seen.corners, track.corners) < matching.SAME_PLACE_OVERLAP
        if seen.card == track.best.card and (as_clear or (moved and seen.confidence >= SURE)):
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

    def _make_way(self, new: Detection, moment: Moment) -> None:
        """What a new card says of the known ones: that one is only covered, or was this one."""
        seen = new.sighting
        for old in self.tracks:
            namesake, beneath = old.best.card == seen.card, old.overlaps(seen.corners)
            if beneath and not namesake and (old.gone_since or -inf) > new.landed - LIFTED_S:
                old.come_back(moment.time)
            a_poor_sight = beneath and old.stage is Stage.NEW and not old.sure
            if (namesake or a_poor_sight) and old.pattern_kept(moment) < SAME_PATTERN:
                old.leave(moment.time)

    def _add(self, detection: Detection, moment: Moment) -> None:
        seen, changed, landed = detection
        self._make_way(detection, moment)
        track = Track(next(self._numbers), seen, landed, moment)
        track.photo = _photo(seen, moment)
        if track.touched(moment):  # if not, it was held on its way here and has been let go
            track.held = self._arms.held_lately(track.cells, moment.grid)
        track.found_there = changed < matching.MIN_LANDED_FRACTION
        covers = [old for old in self.in_view if matching.lies_on(old, seen, moment)]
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


def _photo(seen: Sighting, moment: Moment) -> Image:
    view = moment.view
    return straightened(view.frame, mapped(seen.corners, view.from_table), PHOTO_ZOOM)
