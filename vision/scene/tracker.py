"""Ties sightings to cards, and says when one is laid or lifted. It sees no pixels."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import count

import cv2
import numpy as np

from vision.dealing import Dealing
from vision.detection import Detection, Detections
from vision.happenings import Gathered, Happening, Laid, Lifted, Reread
from vision.imprint import Presence
from vision.scene.bearings import Compass
from vision.scene.track import ALL_THERE, MOVED, SAME_PLACE, THERE, VANISHED, Stage, Track
from vision.sighting import A_FACE, ON_TOP, SURE, Sighting, shared_area
from vision.sizes import Sizes

# Set on rendered rooms of the calibration deck. In seconds:
PATIENCE = 0.45  # for fingers to leave a doubtful card before it is reported
HELD_UP = 1.0  # after which a card that seems to be in the air is no longer read at each frame
A_PAIR = 2.0  # for cards that land together to stay: they may be a hand being shown
GONE = 0.5  # a card that has left its place is waited for this long, in case it is being moved
REMEMBERED = 4.0  # and for this long in case it was only hidden
JUST_BEFORE = 0.2  # its cover, when a card landed that was covered at once
TOGETHER = 0.15  # between the landings of a bunch
# As the part of a card that shows:
UNCOVERED = 0.95
GLIMPSED = 0.3  # the least for one that is read for sure, or lies under the stock
SLACK = 0.4  # how much more of it may seem to show than a card on top of it allows
# As chances:
NAMED, WELL_NAMED = 0.25, 0.5  # its likeliest name, to be tracked and to be measured
# As overlaps with a known card, for a sighting that is:
LIKE_IT, UNCHANGED, TRACED, UNMOVED = 0.25, 0.4, 0.8, 0.9
NUDGED = 0.7  # card lengths; from further, it may have been played out of a hand
CARD_SIZED = (0.55, 1.7)  # against the usual length
SAME_HEIGHT = 0.92  # of the length of a held card, for another in its place to be held too
MOST_BEARINGS = 3  # more arms than this say nothing


class Tracker:
    def __init__(self, compass: Compass, numbers: Iterator[int] | None = None) -> None:
        self._compass, self._numbers = compass, numbers or count()
        self.tracks: list[Track] = []  # bottom to top
        self._sizes, self._dealing = Sizes(), Dealing(compass)
        self._dealt = False  # once a face has been seen, backs are no longer looked for
        self._lying: frozenset[int] = frozenset()

    @property
    def in_view(self) -> list[Track]:
        return [track for track in self.tracks if track.gone_since is None]

    def update(
        self, time: float, presences: Mapping[Track, Presence], detections: Detections
    ) -> list[Happening]:
        happenings: list[Happening] = []
        self._dealing.note(detections.backs, time)
        for track, presence in presences.items():
            track.check(presence, time)
            second_look = detections.second_looks.get(track.number)
            if second_look and track.confirm(second_look):
                happenings.append(Reread(track.number, track.best))
        for detection in sorted(detections.found, key=lambda found: found.sighting.showing):
            happenings += self._take(detection, detections.found, time)
        return [*happenings, *self._departures(time), *self._arrivals(time)]

    def _take(
        self, detection: Detection, found: Sequence[Detection], time: float
    ) -> Iterator[Happening]:
        if track := self._known(detection, found, time):
            was_sure = track.sure
            track.see_again(detection, time)
            if track.stage is Stage.LAID and track.sure != was_sure:
                yield Reread(track.number, track.best)
        elif self._credible(detection) and not self._impossible(detection.sighting):
            self.tracks = [t for t in self.tracks if not t.was(detection.sighting)]
            for track in self.tracks:
                track.cover_with(detection)
            track = Track(next(self._numbers), detection, time)
            if fan := self._fan(detection.sighting):
                track.ground = fan.ground  # by now, the arm has become background
                track.hold()
            self.tracks.append(track)

    def _fan(self, seen: Sighting) -> Track | None:
        """The held card that this one was held with."""
        held = (track for track in self.tracks if track.stage is Stage.HELD)
        alike = (track for track in held if seen.length > SAME_HEIGHT * track.best.length)
        return next((track for track in alike if track.lies_as(seen) > LIKE_IT), None)

    def _known(self, detection: Detection, found: Sequence[Detection], time: float) -> Track | None:
        """The card that this is another sight of: where it lay, or nudged."""
        seen = detection.sighting
        for track in sorted(self.tracks, key=lambda track: -track.lies_as(seen)):
            place, intact = track.lies_as(seen), track.presence.intact
            if track.was(seen) and place > UNMOVED:
                return track
            if _misnamed(track, seen, found):
                continue
            if seen.card == track.best.card and intact < MOVED and track.stage is not Stage.LIFTED:
                if np.linalg.norm(seen.centre - track.corners.mean(axis=0)) < NUDGED * seen.length:
                    return track
                track.leave(time)  # it is laid anew
            if track.gone_since is not None:
                continue
            if place > TRACED and detection.landed < track.first.landed + TOGETHER:
                return track  # nothing has landed there since, whatever it reads as
            if track.unlike(seen):
                continue
            poor = seen.showing < ON_TOP  # half a 7 is a sure 5
            if (
                (place > LIKE_IT and track.resembles(seen))
                or (place > SAME_PLACE and (intact > THERE or poor))
                or (place > UNCHANGED and intact > THERE and not track.sure)  # another try at it
            ):
                return track
        return None

    def _credible(self, detection: Detection) -> bool:
        seen = detection.sighting
        if seen.card.foreign and seen.showing < ON_TOP and not detection.by_stock:
            return False  # part of a 6 or a 7 looks like an 8 or a 9
        if not (detection.new or (seen.confidence > WELL_NAMED and not seen.card.foreign)):
            return False  # a flower on the cloth, or a box's label, with a back beside it
        if seen.showing >= GLIMPSED and detection.by_stock:
            return seen.face_up > A_FACE  # or it is an ornate back, among others
        whole = seen.showing >= ON_TOP and seen.confidence > NAMED
        glimpsed = seen.showing >= GLIMPSED and (seen.confidence >= SURE or not self.in_view)
        return seen.face_up > A_FACE and (whole or glimpsed)

    def _impossible(self, seen: Sighting) -> bool:
        """Of no card's size, or hiding print that is plainly still there."""
        least, most = (part * self._sizes.length for part in CARD_SIZED)
        if most and self.in_view and not least < seen.length < most:
            return True
        hidden = (1 + SLACK - seen.showing) * cv2.contourArea(seen.corners)
        return any(
            shared_area(seen.corners, track.corners) > hidden and track.presence.intact > ALL_THERE
            for track in self.in_view
            if not track.unlike(seen)
        )

    def _departures(self, time: float) -> Iterator[Happening]:
        lying = self._at_home()
        if lying != self._lying:
            yield Gathered(lying)
        self._lying = lying
        away = {t: time - t.gone_since for t in self.tracks if t.gone_since is not None}
        for track, seconds in away.items():
            if seconds > GONE and track.stage is Stage.LAID:
                yield Lifted(track.number)
                track.lift()
        self.tracks = [
            track
            for track in self.tracks
            if away.get(track, 0) <= (GONE if track.stage is Stage.NEW else REMEMBERED)
        ]

    def _arrivals(self, time: float) -> Iterator[Happening]:
        new = [track for track in self.in_view if track.stage in (Stage.NEW, Stage.HELD)]
        for track in sorted(new, key=lambda track: track.first.landed):
            bunch = [
                other
                for other in new
                if abs(other.first.landed - track.first.landed) < TOGETHER
                and shared_area(other.corners, track.corners)
            ]
            bunched, age = track.first.bunched or len(bunch) > 2, time - track.first_seen
            held, in_a_hand = track.stage is Stage.HELD, track.presence.in_a_hand
            in_the_air = in_a_hand and (held or self._sizes.too_large(track.corners))
            clear = track.sure or track.best.showing > UNCOVERED
            wait = A_PAIR if sum(other.sure for other in bunch) > 1 else 0 if clear else PATIENCE
            if in_the_air and not held and track.presence.intact < VANISHED:
                track.leave(time)  # withdrawn before it touched the table
            elif in_the_air and age > HELD_UP:
                track.hold()
            elif in_the_air or (held and track.presence.intact < THERE):
                continue
            elif not clear and any(map(track.lies_under, self.in_view)):
                self.tracks.remove(track)  # probably a poor sight of the card on top
            elif age >= wait:
                yield self._laid(track, bunched)
                track.lay()

    def _laid(self, track: Track, bunched: bool) -> Laid:
        heaps: tuple[float, ...] = ()
        if not self._dealt:
            heaps, self._dealt = self._dealing.end(track.corners, track.first.landed), True
            self._sizes.note_deal(self._dealing.backs(track.first.landed), track.corners)
        raised = self._sizes.too_large(track.corners)
        if track.best.showing > ON_TOP and track.best.confidence > WELL_NAMED and not bunched:
            self._sizes.note(track.corners)
        first, seen = track.first, track.first.sighting
        arms, landed = first.arms if len(first.arms) <= MOST_BEARINGS else (), first.landed
        if covers := [other for other in self.in_view if track.lies_under(other)]:
            # It came before them, unseen, and the arm that brought it to light may be anybody's.
            arms, landed = (), min(other.first.landed for other in covers) - JUST_BEFORE
            self.tracks.remove(track)
            self.tracks.insert(self.tracks.index(covers[0]), track)
        return Laid(
            track.number,
            landed,
            track.best,
            track.photo,
            tuple(self._compass.of_arm(arm, seen.corners) for arm in arms),
            first.by_stock,
            self._at_home(),
            self._compass.of_card(seen),
            heaps,
            bunched,
            raised,
            found_there=not first.new,
        )

    def _at_home(self) -> frozenset[int]:
        return frozenset(track.number for track in self.tracks if track.at_home)


def _misnamed(track: Track, seen: Sighting, found: Sequence[Detection]) -> bool:
    """Whether a doubtful card still lies in its place, while the true owner of its name is seen."""
    namesake = seen.card == track.best.card and seen.confidence >= SURE and not track.sure
    elsewhere = track.stage is Stage.LAID and track.lies_as(seen) < SAME_PLACE
    return namesake and elsewhere and any(track.lies_as(one.sighting) > TRACED for one in found)
