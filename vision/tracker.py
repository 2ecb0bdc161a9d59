"""Frames in, happenings out. The networks run only where something has changed and stopped."""

from collections import deque
from itertools import count
from math import atan2

import cv2
import numpy as np

from models.weights import Array, Image, Quad
from vision.happenings import Bumped, Cleared, Gathered, Happening, Laid, Lifted, Reread
from vision.motion import Motion, differs, share, slide
from vision.reader import straightened
from vision.recogniser import FACE_UP, Recogniser, distinct
from vision.sighting import BACK, SURE, Sighting, length_of, overlap, shared_area
from vision.track import Track

# Seconds. Set on filmed games of the calibration deck.
BETWEEN_LOOKS = 0.09
PATIENCE = 0.8  # a doubtful card is looked at this long before it is reported
HELD_UP = 3.0  # a card that seems to be in the air is believed after this long
GONE = 0.5  # out of sight for this long, a card has left its place
CARRIED = 2.5  # seen elsewhere within this time, it is the same card moved
FORGOTTEN = 30.0
BETWEEN_SEARCHES = 4.0  # for cards of any size, in case the camera was moved nearer or farther

ON_TOP = 0.72  # least part of a card that shows when it has just been played
GLIMPSED = 0.3  # the same for a card that is read for sure, or lies under the stock
NEARER = 1.11  # how much larger than its neighbours a card in the air looks
SAME_PLACE = 0.68  # overlap
WORKING_LENGTH = 62  # pixels that a card is resized to for the locator
MOST_AT_ONCE = 2  # more new cards in one bunch are a hand being shown


class Tracker:
    def __init__(self, recogniser: Recogniser) -> None:
        self._recogniser = recogniser
        self._numbers = count()
        self._tracks: list[Track] = []  # bottom to top
        self._sizes: deque[tuple[Array, float]] = deque(maxlen=40)  # of cards that lay on the table
        self._lying: frozenset[int] = frozenset()
        self.motion: Motion | None = None
        self._examined: Image = np.zeros(0)
        self._looked_at = self._searched_at = -np.inf

    @property
    def in_view(self) -> list[tuple[Quad, Sighting]]:
        return [
            (track.corners, track.best) for track in self._tracks if track.missing_since is None
        ]

    def see(self, frame: Image, time: float) -> list[Happening]:
        if self.motion is None or self.motion.shape != frame.shape:
            turned = self.motion is not None
            self.motion, self._examined = Motion(frame, time), np.zeros(0)
            self._tracks.clear()
            self._sizes.clear()
            return [Bumped()] if turned else []
        motion = self.motion
        motion.see(frame, time)
        if time - self._looked_at < BETWEEN_LOOKS:
            return []
        self._looked_at = time
        happenings: list[Happening] = []
        fresh = motion.resting
        if self._examined.size:
            if (
                motion.resting.mean() > 0.9
                and (shift := slide(self._examined, motion.now)) is not None
            ):
                happenings.append(Bumped())
                for track in self._tracks:
                    track.slide(shift, motion)
                self._sizes.clear()
            fresh = fresh & differs(motion.now, self._examined)
        else:
            self._examined = motion.now.copy()
        fresh = cv2.morphologyEx(
            fresh.view(np.uint8), cv2.MORPH_OPEN, np.ones((2, 2), np.uint8)
        ).view(bool)
        for track in self._tracks:
            if not track.announced and track.missing_since is None:
                fresh = fresh | track.cells
        if fresh.sum() >= max(6, 0.06 * (self._card_length() / motion.cell) ** 2):
            happenings += self._look(frame, motion, fresh)
        happenings += self._miss(motion)
        return happenings + self._announce(frame, motion)

    def _card_length(self) -> float:
        return float(np.median([size for _, size in self._sizes])) / 0.8 if self._sizes else 0

    def _look(self, frame: Image, motion: Motion, fresh: Array) -> list[Happening]:
        examined, quads = motion.resting, []
        for quad in self._outlines(frame, motion, fresh):
            cells = motion.cells(quad)
            if share(fresh, cells) < 0.08:
                continue
            if share(motion.resting, cells) < 0.8:
                examined = examined & ~cells  # come back when it has stopped
            elif not any(self._unchanged(track, quad, motion) for track in self._tracks):
                quads.append(quad)
        self._examined[examined] = motion.now[examined]
        sightings = self._recogniser.read(frame, quads)
        faces = distinct([seen for seen in sightings if seen.face_up > FACE_UP])
        backs = [seen for seen in sightings if seen.chances[BACK] > 0.5]
        happenings: list[Happening] = []
        for seen in sorted(faces, key=lambda seen: seen.showing):
            if track := self._known(seen, motion):
                doubtful = track.announced and not track.sure
                track.see_again(seen, motion)
                if doubtful and track.sure:
                    happenings.append(Reread(track.number, track.best))
                continue
            by_stock = any(shared_area(seen.corners, back.corners) > 0 for back in backs)
            plain = seen.confidence >= SURE or (by_stock and seen.confidence > 0.3)
            whole = seen.showing >= ON_TOP and seen.face_up > 0.8
            if (whole or (plain and seen.showing >= GLIMPSED)) and not self._part_of_known(
                seen, motion
            ):
                self._tracks.append(Track(next(self._numbers), seen, motion))
                self._tracks[-1].by_stock = by_stock
        return happenings

    def _outlines(self, frame: Image, motion: Motion, fresh: Array) -> list[Quad]:
        length = self._card_length()
        if not length or (not self.in_view and motion.time - self._searched_at > BETWEEN_SEARCHES):
            self._searched_at = motion.time
            return self._recogniser.outlines(
                frame, [side / max(frame.shape[:2]) for side in (640, 288)]
            )
        x, y, width, height = np.array(cv2.boundingRect(fresh.view(np.uint8))) * motion.cell
        left, top = int(max(0, x - length)), int(max(0, y - length))
        part = frame[top : int(y + height + length), left : int(x + width + length)]
        found = self._recogniser.outlines(part, [min(1.0, WORKING_LENGTH / length)])
        return [quad + np.array([left, top], np.float32) for quad in found]

    def _unchanged(self, track: Track, quad: Quad, motion: Motion) -> bool:
        return (
            track.announced
            and track.sure
            and overlap(quad, track.corners) > SAME_PLACE
            and track.intact(motion) > 0.9
        )

    def _known(self, seen: Sighting, motion: Motion) -> Track | None:
        """The card that this is another sight of: where it lay, nudged, or carried elsewhere."""
        for track in sorted(self._tracks, key=lambda track: -track.lies_as(seen)):
            place, intact = track.lies_as(seen), track.intact(motion)
            away = 0 if track.missing_since is None else motion.time - track.missing_since
            if track.lifted:
                continue
            if place > SAME_PLACE and (track.resembles(seen) or intact > 0.8):
                return track
            if place > 0.25 and track.resembles(seen) and away < CARRIED:
                return track
            if seen.card == track.best.card and intact < 0.6 and away < CARRIED:
                return track
            if place > SAME_PLACE and not away and seen.showing < ON_TOP:
                return track
        return None

    def _part_of_known(self, seen: Sighting, motion: Motion) -> bool:
        """A card that hides print which is plainly still there is not a card."""
        area = cv2.contourArea(seen.corners)
        if (
            (length := self._card_length())
            and self.in_view
            and not 0.55 < seen.length / length < 1.7
        ):
            return True
        return any(
            track.missing_since is None
            and shared_area(seen.corners, track.corners) > (1.35 - seen.showing) * area
            and track.intact(motion) > 0.85
            for track in self._tracks
        )

    def _miss(self, motion: Motion) -> list[Happening]:
        happenings: list[Happening] = []
        above = np.zeros_like(motion.resting)
        for track in reversed(self._tracks):
            intact = track.intact(motion)
            here = track.missing_since is None
            if not track.lifted and (
                intact > (0.4 if here else 0.8) or (here and share(above, track.cells) > 0.4)
            ):
                track.missing_since = None
                above |= track.cells
                continue
            if track.missing_since is None:
                track.missing_since = motion.time
            if (
                not track.lifted
                and motion.time - track.missing_since > GONE
                and track.left_no_trace(motion)
            ):
                track.lifted = True
                happenings += [Lifted(track.number)] if track.announced else []
        away = {
            track.number: motion.time - (track.missing_since or motion.time)
            for track in self._tracks
        }
        gone = {
            track.number
            for track in self._tracks
            if not track.at_home and not 0 < away[track.number] < GONE
        }
        if self._lying & gone:
            happenings.append(Gathered(self._lying - gone))
        self._lying = frozenset(
            t.number for t in self._tracks if t.announced and t.number not in gone
        )
        if self._tracks and all(
            track.lifted or away[track.number] > 2 * GONE for track in self._tracks
        ):
            self._tracks.clear()
            happenings.append(Cleared())
        self._tracks = [
            t for t in self._tracks if away[t.number] < (FORGOTTEN if t.announced else GONE)
        ]
        return happenings

    def _announce(self, frame: Image, motion: Motion) -> list[Happening]:
        new = [
            track for track in self._tracks if not track.announced and track.missing_since is None
        ]
        happenings: list[Happening] = []
        for track in sorted(new, key=lambda track: track.landed):
            bunch = [other for other in new if shared_area(track.corners, other.corners) > 0]
            wait = HELD_UP if self._in_the_air(track) else 0 if track.sure else PATIENCE
            if len(bunch) > MOST_AT_ONCE and all(
                abs(other.landed - track.landed) < 0.15 for other in bunch
            ):
                for other in bunch:
                    other.announced = True
            if track.announced or motion.time - track.first_seen < wait:
                continue
            track.announced = True
            self._sizes.append((track.best.centre, _size(track.corners)))
            lying = frozenset(
                t.number for t in self._tracks if t.announced and t.at_home and t is not track
            )
            photo = straightened(frame, track.corners, zoom=1.6)
            bearings = _bearings(track, frame)
            happenings.append(
                Laid(track.number, track.landed, track.best, photo, bearings, track.by_stock, lying)
            )
        return happenings

    def _in_the_air(self, track: Track) -> bool:
        """Larger than a card on the table would be there, by a plane through those seen so far."""
        if not self._sizes:
            return False
        places = np.array([centre for centre, _ in self._sizes])
        sizes = np.log([size for _, size in self._sizes])
        offsets = (places - places.mean(axis=0)) / self._card_length()
        slope = np.linalg.solve(offsets.T @ offsets + np.eye(2), offsets.T @ (sizes - sizes.mean()))
        here = (track.corners.mean(axis=0) - places.mean(axis=0)) / self._card_length()
        unknown = 0.06 * np.linalg.norm(offsets - here, axis=1).min()  # far from any card seen
        return bool(
            np.log(_size(track.corners)) > sizes.mean() + slope @ here + np.log(NEARER) + unknown
        )


def _size(quad: Quad) -> float:
    return float(np.sqrt(max(1, cv2.contourArea(quad))))


def _bearings(track: Track, frame: Image) -> tuple[float, ...]:
    """By the arm or the trail; failing both, by where the card lies, if that is off centre."""
    middle = np.array(frame.shape[1::-1]) / 2
    points = track.origins
    if not points and np.linalg.norm(track.home - middle) > 0.9 * length_of(track.corners):
        points = [track.home]
    return tuple(atan2(middle[1] - y, x - middle[0]) for x, y in points)
