"""Keeps the tracks of the faces, and says when one is let go on the table, or lifted from it."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from vision.arrays import Array, Image
from vision.cards.reader import straightened
from vision.happenings import Gathered, Happening, Lifted, Reread
from vision.scene import matching
from vision.scene.arms import ArmHistory
from vision.scene.evidence import Company, faded
from vision.scene.judges import Judges
from vision.scene.moment import Moment
from vision.scene.motion import SETTLED_S, STAYING_S
from vision.scene.sizes import CardSizes
from vision.scene.snapshot import Snapshot
from vision.scene.track import (
    COVERING_FRACTION,
    MAX_OBSCURED_FRACTION,
    NUDGE_LENGTHS,
    Detection,
    Presence,
    Stage,
    Track,
)
from vision.sighting import ON_TOP, SURE, WHOLE, Sighting, overlap
from vision.steady.grid import mapped, share

# The judge's chances:
HELD = 0.075  # of its being held, below which it is reported once its stillness is known
THERE, GONE = 0.2, 0.85  # of its being gone: below which it is there, and from which it has left

# Card lengths from the picture's edge to a card's middle. Nearer, its hand may be out of view.
MIN_INSET = 0.45

LIFTED_S = 0.5  # that a card is waited for when it seems gone, in case it is only moved or covered
REMEMBERED_S = 4.0
WATCHED_S = 2.0  # for which a new card is judged in every frame
FINGERS_S = 1.0  # that a raised card is given to be let go, or it is reported as such
PHOTO_ZOOM = 1.6


class Tracker:
    def __init__(
        self, numbers: Iterator[int], judges: Judges, arms: ArmHistory, middle: Array
    ) -> None:
        self._numbers, self._judges, self._arms = numbers, judges, arms
        self._sizes = CardSizes(middle)
        self.table = Snapshot()  # as it looks with nothing on it
        self.tracks: list[Track] = []  # from the bottom up
        self._lying: frozenset[int] = frozenset()

    @property
    def in_view(self) -> list[Track]:
        return [track for track in self.tracks if track.gone_since is None]

    @property
    def at_home(self) -> frozenset[int]:
        """The cards that were reported, and lie where they were laid."""
        laid = (track for track in self.in_view if track.stage is Stage.LAID)
        return frozenset(t.number for t in laid if t.lengths_from(t.home) < NUDGE_LENGTHS)

    def follow(self, moment: Moment) -> None:
        """Call first for each frame."""
        bare = (moment.changes.still_for > 2 * SETTLED_S) & ~moment.scene.covers
        for track in self.tracks:
            track.follow(moment)
            if track.stage is not Stage.LIFTED:
                bare &= ~track.reach
        self.table.take(moment, bare)

    def take(self, detections: Sequence[Detection], moment: Moment) -> Iterator[Reread]:
        reported = [track for track in self.tracks if track.stage is not Stage.NEW]
        for detection in sorted(detections, key=lambda found: found.sighting.showing):
            track = self._unreported(detection.sighting)
            if track and detection.changed > COVERING_FRACTION:
                track.put_down(detection, moment)
            if track := track or matching.known(detection, reported, moment, self._judges):
                yield from self.read_again(track, detection.sighting, moment)
            else:
                self._add(detection, moment)

    def take_again(self, track: Track, detection: Detection, moment: Moment) -> Iterator[Reread]:
        """A second look at a card's place may show another card, which lies squarely on it."""
        if matching.known(detection, [track], moment, self._judges):
            return self.read_again(track, detection.sighting, moment)
        return self.take([detection], moment)

    def _unreported(self, seen: Sighting) -> Track | None:
        """Of that name, in that place."""
        new = (t for t in self.tracks if t.stage is Stage.NEW and t.best.card == seen.card)
        return next((track for track in new if overlap(track.corners, seen.corners) > ON_TOP), None)

    def read_again(self, track: Track, seen: Sighting, moment: Moment) -> Iterator[Reread]:
        before, was_plain, as_clear = track.best, track.plain, track.as_clear(seen)
        track.read_again(seen)
        moved = overlap(seen.corners, track.corners) < ON_TOP
        if seen.card == track.best.card and (as_clear or (moved and seen.confidence >= SURE)):
            track.move_to(seen.corners, moment)
        if track.best is not before:
            track.photo = _photo(seen, moment)
        if track.stage is Stage.LIFTED:
            track.stage, track.gone_since = Stage.LAID, None
        no_news = was_plain and track.plain and track.best.card == before.card
        if track.stage is Stage.LAID and track.best is not before and not no_news:
            yield Reread(track.number, track.best)

    def _add(self, detection: Detection, moment: Moment) -> None:
        track, seen = Track(next(self._numbers), detection, moment), detection.sighting
        track.photo = _photo(seen, moment)
        covers = [old for old in self.in_view if _lies_on(old, seen, moment)]
        if covers:  # it came before them, unseen
            track.landed, track.changed = min(old.landed for old in covers) - LIFTED_S / 2, 0
        else:
            track.approaches = self._arms.approaches(seen.corners, track.landed)
        self.tracks.insert(self.tracks.index(covers[0]) if covers else len(self.tracks), track)

    def judge(self, moment: Moment) -> list[Track]:
        """Goes over the cards from the top down. Gives those just let go, in order of landing."""
        above, public = np.zeros_like(moment.scene.faces), np.zeros_like(moment.scene.faces)
        for track in (track for track in reversed(self.tracks) if track.stage is not Stage.LIFTED):
            if _is_in_doubt(track, moment):
                self._judge(track, moment, above)
            if track.gone_since is None and track.stage is Stage.LAID:
                public |= track.as_remembered(moment) & ~above & ~moment.scene.held_faces
                track.in_the_clear = share(~public, track.cells) < MAX_OBSCURED_FRACTION
            if track.chances[Presence.GONE] < 0.5:
                above |= track.cells
        let_go = [track for track in self.in_view if _is_let_go(track)]
        for track in let_go:
            self._sizes.note(track.corners)
        return sorted(let_go, key=lambda track: track.landed)

    def _judge(self, track: Track, moment: Moment, above: Array) -> None:
        place, in_view = self.tracks.index(track), self.in_view
        earlier, later = (
            [other for other in some if other in in_view and other.best.card == track.best.card]
            for some in (self.tracks[:place], self.tracks[place + 1 :])
        )
        laid = (other for other in in_view if other is not track and other.stage is Stage.LAID)
        new = (other for other in in_view if other.stage is Stage.NEW)
        better = (other for other in new if other.best.confidence > track.best.confidence)
        company = Company(
            share(above, track.cells),
            _most_overlap(track, earlier),
            _most_overlap(track, laid),
            _most_overlap(track, better),
            bool(later),
        )
        evidence = track.measure(moment, above, self.table.look(moment), company, self._sizes)
        track.judged(self._judges.chances(evidence, track), moment.time)
        if track.chances[Presence.GONE] < THERE:
            track.gone_since = None
        elif track.chances[Presence.GONE] > GONE and track.gone_since is None:
            track.gone_since = moment.time

    def departures(self, time: float) -> Iterator[Happening]:
        if (lying := self.at_home) != self._lying:
            yield Gathered(lying)
        self._lying = lying
        away = {t: time - t.gone_since for t in self.tracks if t.gone_since is not None}
        for track, seconds in away.items():
            if seconds > LIFTED_S and track.stage is Stage.LAID:
                yield Lifted(track.number)
                track.stage = Stage.LIFTED
            elif seconds > (LIFTED_S if track.stage is Stage.NEW else REMEMBERED_S):
                self.tracks.remove(track)


def _is_let_go(track: Track) -> bool:
    """A held card that is reported may be shown to all, so there must be little doubt."""
    if track.stage is not Stage.NEW or track.chances[Presence.GONE] > THERE:
        return False
    evidence = track.evidence
    if track.landing.raised and evidence.arrival.age > faded(FINGERS_S):
        return False
    by_the_stock = evidence.own.now.backs + evidence.rim.now.backs > MAX_OBSCURED_FRACTION
    limit = HELD * evidence.stillness.span  # while that is short, the next frames will tell
    return bool(track.held < limit and (by_the_stock or evidence.inset >= MIN_INSET))


def _is_in_doubt(track: Track, moment: Moment) -> bool:
    """A card that is plainly there is not judged again until something stirs on it."""
    new = track.stage is Stage.NEW
    if moment.time - track.seen_at <= (WATCHED_S if new else 0):
        return True
    stirred = share(moment.changes.still_for < STAYING_S, track.reach if new else track.cells)
    letting_go = new and track.held > track.chances[Presence.HELD]
    going = track.chances[Presence.GONE] > THERE / 4 or track.evidence.shows_another
    return bool(stirred > MAX_OBSCURED_FRACTION / 2 or letting_go or going)


def _most_overlap(track: Track, others: Iterable[Track]) -> float:
    return max((overlap(track.corners, other.corners) for other in others), default=0)


def _lies_on(track: Track, seen: Sighting, moment: Moment) -> bool:
    partly_hidden = track.stage is Stage.LAID and seen.showing < WHOLE < track.best.showing
    return partly_hidden and track.overlaps(seen.corners) and track.unchanged(moment)


def _photo(seen: Sighting, moment: Moment) -> Image:
    view = moment.view
    return straightened(view.frame, mapped(seen.corners, view.from_table), PHOTO_ZOOM)
