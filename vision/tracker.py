"""Frames in, happenings out. The networks run only where something has changed and stopped."""

from itertools import count
from math import atan2

import cv2
import numpy as np

from models.weights import CARD_ASPECT, Array, Image, Quad
from vision import search
from vision.happenings import Bumped, Cleared, Gathered, Happening, Laid, Lifted, Reread
from vision.motion import Motion, differs, share, slide
from vision.reader import straightened
from vision.recogniser import FACE_UP, Recogniser, distinct
from vision.sighting import BACK, SURE, Sighting, overlap, shared_area
from vision.sizes import Sizes
from vision.track import Track

# Set on filmed games of the calibration deck. In seconds:
BETWEEN_LOOKS = 0.09
PATIENCE = 0.45  # for fingers to leave a doubtful card before it is reported
HELD_UP = 4.0  # a card that seems to be in the air is believed after this long
GONE = 0.5  # a card that has left its place is waited for this long, in case it is being moved
CARRIED = 2.5  # and is remembered for this long
AFTER_A_BUMP = 0.3  # the whole table is looked at, since a card may have landed in it
BETWEEN_SEARCHES = 4.0  # for cards of any size, in case the camera was moved nearer or farther
# As the part of a card that shows:
UNCOVERED = 0.95
ON_TOP = 0.78  # the least for one that has just been played
GLIMPSED = 0.3  # the least for one that is read for sure, or lies under the stock

SAME_PLACE = 0.68  # overlap
NUDGED = 1.5  # card lengths
LEAST_PRINT = 0.18  # of a card's area, newly at rest, to look at once and not when all is quiet
MOST_AT_ONCE = 2  # more new cards in one bunch are a hand being shown
MOST_BEARINGS = 3  # more arms than this say nothing


class Tracker:
    def __init__(self, recogniser: Recogniser) -> None:
        self._recogniser = recogniser
        self._numbers = count()
        self._tracks: list[Track] = []  # bottom to top
        self._sizes = Sizes()
        self._lying: frozenset[int] = frozenset()
        self.motion: Motion | None = None
        self._examined: Image = np.zeros(0)  # the table as it was when last looked at
        self._explained: Image = np.zeros(0)  # and when last found quiet
        self._looked_at = self._searched_at = -np.inf
        self._look_all_over_at = np.inf

    @property
    def in_view(self) -> list[tuple[Quad, Sighting]]:
        return [(track.corners, track.best) for track in self._tracks if track.gone_since is None]

    def see(self, frame: Image, time: float) -> list[Happening]:
        if self.motion is None or self.motion.shape != frame.shape:
            turned, self.motion = self.motion is not None, Motion(frame, time)
            self._examined = self.motion.now ^ 128  # so that all of it is new
            self._explained, self._tracks, self._sizes = self.motion.now.copy(), [], Sizes()
            return [Bumped()] if turned else []
        motion = self.motion
        motion.see(frame, time)
        if time - self._looked_at < BETWEEN_LOOKS:
            return []
        self._looked_at = time
        happenings: list[Happening] = []
        if motion.resting.mean() > 0.9 and (shift := slide(self._examined, motion.now)) is not None:
            self._look_all_over_at = time + AFTER_A_BUMP
            happenings.append(Bumped())
            for track in self._tracks:
                track.slide(shift, motion)
            motion.background[:] = self._explained[:] = self._examined[:] = motion.now
        happenings += self._look(frame, motion) + self._look_again(frame, motion)
        happenings += self._confirm(frame, motion)
        return happenings + self._miss(motion) + self._announce(frame, motion)

    def _card_cells(self, motion: Motion) -> float:
        return float(CARD_ASPECT * (self._sizes.length / motion.cell) ** 2)

    def _look(self, frame: Image, motion: Motion) -> list[Happening]:
        fresh = motion.resting & differs(motion.now, self._examined)
        as_before = fresh & ~differs(motion.now, motion.background) & ~motion.settled
        self._examined[as_before] = motion.now[as_before]
        fresh = fresh & ~as_before
        if motion.time >= self._look_all_over_at:
            fresh, self._look_all_over_at = motion.resting, np.inf
        for track in self._tracks:
            if not track.announced and track.gone_since is None:
                fresh = fresh | track.cells
        # The middle of a moving sleeve also looks new and still, but it has no print. On a cloth
        # of the cards' own colour, a few pips are all that changes.
        inked = fresh & motion.printed
        if self._sizes.length:
            inked = search.thick(inked, self._sizes.length / motion.cell, LEAST_PRINT)
        if inked.sum() < 5:
            # Left as it was, a stock that has gone would make the next one look like a bump.
            cv2.copyTo(motion.now, motion.settled.view(np.uint8), self._examined)
            return []
        if not self._sizes.length or (
            not self.in_view and motion.time - self._searched_at > BETWEEN_SEARCHES
        ):
            self._searched_at, found = motion.time, search.anywhere(self._recogniser, frame)
        else:
            found = search.around(self._recogniser, frame, motion, inked, self._sizes.length)
        examined, quads = motion.resting, []
        for quad in found:
            cells = motion.cells(quad)
            if share(fresh, cells) >= 0.05 and share(motion.resting, cells) < 0.8:
                examined = examined & ~cells  # come back when it has stopped
            elif share(fresh, cells) >= 0.05:
                quads.append(quad)
        cv2.copyTo(motion.now, examined.view(np.uint8), self._examined)
        return self._read(frame, motion, quads)

    def _look_again(self, frame: Image, motion: Motion) -> list[Happening]:
        """Once the arm has gone, study any card-sized change that no sure card explains."""
        size, happenings = self._card_cells(motion), []
        quiet = cv2.erode(motion.resting.view(np.uint8), np.ones((7, 7), np.uint8)).view(bool)
        changed = differs(motion.now, self._explained)
        if (changed & quiet).sum() < 0.1 * size:
            return []
        for patch in search.patches(changed, 0.15 * size, np.inf) if size else ():
            if share(quiet, patch) < 1:
                quiet = quiet & ~patch
                continue
            known = np.zeros_like(patch)
            for track in self._tracks:
                if track.gone_since is None and track.sure and track.intact(motion) > 0.85:
                    known |= motion.cells(track.corners, 1.15)
            rest = patch & ~known
            if 0.2 * size < rest.sum() < 2.2 * size and (rest & motion.printed).sum() > 0.05 * size:
                quads = search.around(
                    self._recogniser, frame, motion, rest, self._sizes.length, again=True
                )
                quads = [quad for quad in quads if share(rest, motion.cells(quad)) > 0.15]
                if any(
                    track.gone_since is None and (track.cells & rest).any()
                    for track in self._tracks
                ):
                    quads += search.guesses(motion, rest, self._sizes.length)
                happenings += self._read(frame, motion, quads)
        cv2.copyTo(motion.now, quiet.view(np.uint8), self._explained)
        return happenings

    def _confirm(self, frame: Image, motion: Motion) -> list[Happening]:
        """A card is first read with fingers and their shadow on it; a later look is clearer."""
        happenings: list[Happening] = []
        for track in self._tracks:
            if track.worth_confirming(motion):
                (seen,) = self._recogniser.read(frame, [track.corners])
                happenings += [Reread(track.number, track.best)] if track.confirm(seen) else []
        return happenings

    def _read(self, frame: Image, motion: Motion, quads: list[Quad]) -> list[Happening]:
        unread = [
            quad
            for quad in quads
            if not any(_unchanged(track, quad, motion) for track in self._tracks)
        ]
        sightings = self._recogniser.read(frame, unread)
        backs = [seen for seen in sightings if seen.chances[BACK] > 0.5]
        happenings: list[Happening] = []
        for seen in sorted(
            distinct([s for s in sightings if s.face_up > FACE_UP]), key=lambda s: s.showing
        ):
            if track := self._known(seen, motion):
                doubtful = track.announced and not track.sure
                track.see_again(seen, motion)
                happenings += [Reread(track.number, track.best)] if doubtful and track.sure else []
                continue
            by_stock = any(shared_area(seen.corners, back.corners) > 0 for back in backs)
            whole = seen.showing >= ON_TOP and seen.face_up > 0.8 and seen.confidence > 0.25
            alone_or_sure = seen.face_up > 0.8 and (seen.confidence >= SURE or not self.in_view)
            glimpsed = seen.showing >= GLIMPSED and (by_stock or alone_or_sure)
            if (whole or glimpsed) and not self._impossible(seen, motion):
                self._tracks.append(Track(next(self._numbers), seen, motion, self._tracks, backs))
        return happenings

    def _known(self, seen: Sighting, motion: Motion) -> Track | None:
        """The card that this is another sight of: where it lay, or nudged."""
        for track in sorted(self._tracks, key=lambda track: -track.lies_as(seen)):
            place, intact, here = (
                track.lies_as(seen),
                track.intact(motion),
                track.gone_since is None,
            )
            if seen.card == track.best.card and intact < 0.6 and (here or not track.lifted):
                if np.linalg.norm(seen.centre - track.corners.mean(axis=0)) < NUDGED * seen.length:
                    return track
                track.gone_since = track.gone_since or motion.time  # it is laid anew
                continue
            if here and place > 0.25 and track.resembles(seen):
                return track
            if (
                here
                and place > SAME_PLACE
                and (intact > 0.8 or (seen.showing < ON_TOP and seen.confidence < SURE))
            ):
                return track
            if here and place > 0.4 and not track.sure and intact > 0.85:
                return track  # nothing has changed, so it is a better or worse try at the same card
        return None

    def _impossible(self, seen: Sighting, motion: Motion) -> bool:
        """Of no card's size, or hiding print that is plainly still there."""
        if (
            self._sizes.length
            and self.in_view
            and not 0.55 < seen.length / self._sizes.length < 1.7
        ):
            return True
        most = (1.4 - seen.showing) * cv2.contourArea(seen.corners)
        return any(
            track.gone_since is None
            and shared_area(seen.corners, track.corners) > most
            and track.intact(motion) > 0.9
            for track in self._tracks
        )

    def _miss(self, motion: Motion) -> list[Happening]:
        happenings: list[Happening] = []
        above, away = np.zeros_like(motion.resting), {}
        for track in reversed(self._tracks):
            track.check(motion, above)
            if track.gone_since is None:
                above |= track.cells
            else:
                away[track] = motion.time - track.gone_since
        lying = frozenset(
            track.number for track in self._tracks if track.announced and track.at_home
        )
        if self._lying != lying:
            happenings.append(Gathered(lying))
        self._lying = lying
        for track, seconds in away.items():
            if seconds > GONE and not track.lifted:
                track.lifted = True
                happenings += [Lifted(track.number)] if track.announced else []
        if self._tracks and all(track.lifted for track in self._tracks):
            self._tracks.clear()
            happenings.append(Cleared())
        self._tracks = [track for track in self._tracks if away.get(track, 0) < CARRIED]
        return happenings

    def _announce(self, frame: Image, motion: Motion) -> list[Happening]:
        new = [track for track in self._tracks if not track.announced and track.gone_since is None]
        happenings: list[Happening] = []
        for track in sorted(new, key=lambda track: track.landed):
            bunch = [
                t
                for t in new
                if abs(t.landed - track.landed) < 0.15 and shared_area(t.corners, track.corners)
            ]
            if len(bunch) > MOST_AT_ONCE:
                for other in bunch:
                    other.announced = True
            in_the_air = self._sizes.too_large(track.corners) and track.in_a_hand(motion)
            clear = track.sure or track.best.showing > UNCOVERED
            if not track.announced and track.intact(motion) < 0.3 and in_the_air:
                track.gone_since = motion.time  # withdrawn before it touched the table
                continue
            if track.announced or motion.time - track.first_seen < (
                HELD_UP if in_the_air else 0 if clear else PATIENCE
            ):
                continue
            if track.best.showing > ON_TOP and track.best.confidence > 0.5:
                self._sizes.note(track.corners)
            happenings.append(self._laid(track, frame))
            track.announced = True
        return happenings

    def _laid(self, track: Track, frame: Image) -> Laid:
        lying = [other for other in self._tracks if other.announced and other.at_home]
        middle = np.array(frame.shape[1::-1]) / 2
        origins = track.origins if len(track.origins) <= MOST_BEARINGS else []
        off_centre = np.linalg.norm(track.home - middle) > 0.6 * track.best.length
        return Laid(
            track.number,
            track.landed,
            track.best,
            straightened(frame, track.corners, zoom=1.6),
            tuple(_bearing(origin - middle) for origin in origins),
            track.by_stock,
            frozenset(other.number for other in lying),
            _bearing(track.home - middle) if off_centre else None,
        )


def _unchanged(track: Track, quad: Quad, motion: Motion) -> bool:
    settled = track.announced and track.sure and track.gone_since is None
    return settled and overlap(quad, track.corners) > SAME_PLACE and track.intact(motion) > 0.9


def _bearing(offset: Array) -> float:
    return atan2(-offset[1], offset[0])
