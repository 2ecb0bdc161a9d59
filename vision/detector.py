"""Finds and reads the cards that have come to rest. It alone runs the networks."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from vision import approach, tucked
from vision.arrays import Array, Quad
from vision.cards.mirror import Mirror
from vision.cards.recogniser import FACE_UP, Recogniser, distinct
from vision.colours import Colours
from vision.detection import Detection, Detections
from vision.gauge import Gauge
from vision.imprint import WHOLE, Ground, Imprint, Presence, bunched, in_a_hand
from vision.scene.attention import Attention, Scene
from vision.scene.bearings import Arm
from vision.scene.motion import Changes
from vision.scene.track import ALL_THERE, MOSTLY_THERE, SAME_PLACE, VANISHED, Stage, Track
from vision.sighting import BACK, SURE, Sighting, overlap, shared_area
from vision.steady.grid import View, mapped, share

# Set on rendered rooms of the calibration deck. As parts of a card's area:
ON_ITS_WAY = 0.15  # of paper in motion
SOME_PAPER = 0.08  # in an outline, for it to be read
BACK_COLOURED = 0.15  # of one that is not read, for it to count as a back
TRACED = 0.85  # overlap of an outline with a known card that is only being covered
CALM = 0.97  # of a card and its surroundings at rest, for a second look
A_BACK = 0.15  # the chance from which a reading is of one: plain backs look like nothing
A_PART = 0.15  # that of its being a face, from which it may be the end of one
JUST_LAID = 1.5  # seconds
PHOTO_ZOOM = 1.6


class Detector:
    def __init__(self, recogniser: Recogniser, colours: Colours) -> None:
        self._mirror = Mirror(recogniser)
        self._attention, self._colours = Attention(recogniser), colours
        self._gauge = Gauge()

    @property
    def length(self) -> float:
        """Of a card on the table; 0 until one has been seen."""
        return self._gauge.length

    def detect(
        self, view: View, changes: Changes, paper: Array, tracks: Mapping[Track, Presence]
    ) -> Detections:
        """`tracks` are the cards known so far, from the bottom up."""
        lying = {track: there for track, there in tracks.items() if track.gone_since is None}
        scene = Scene(view, changes, lying, self._gauge.length, paper, self._colours.known)
        outlines, glance = self._attention.outlines(scene)
        outlines = [quad for quad in outlines if not _unchanged(quad, outlines, scene)]
        outlines += [track.corners for track in lying if track.overdue]
        sightings = self._read(view, [quad for quad in outlines if glance or _papery(quad, scene)])
        backs = [s.corners for s in sightings if s.chances[BACK] > max(A_BACK, s.face_up)]
        if not glance:
            backs += self._backs([quad for quad in outlines if not _papery(quad, scene)], scene)
        whole = dict(self._untucked(seen, scene) for seen in sightings)
        faces = distinct([seen for seen in whole if _a_face(seen, scene)])
        found = [
            _described(seen, scene, backs + whole[seen], list(tracks), self._mirror)
            for seen in faces
        ]
        self._learn(sightings, found, scene)
        coming = scene.paper_known and np.count_nonzero(scene.sliding) > ON_ITS_WAY * scene.area
        return Detections(found, backs, self._second_looks(scene), bool(coming))

    def check_for_a_mirror(
        self, view: View, laid: Sighting, tracks: Sequence[Track]
    ) -> list[Track]:
        """Gives the tracks that are read anew, if the picture proves to be the other way round."""
        if not self._mirror.weigh(view.frame, mapped(laid.corners, view.from_table)):
            return []
        whole = [track for track in tracks if track.presence.intact > MOSTLY_THERE]
        for track in whole:
            track.best = self._read(view, [track.corners])[0]
        return whole

    def _read(self, view: View, quads: list[Quad]) -> list[Sighting]:
        read = self._mirror.read(view.frame, [mapped(quad, view.from_table) for quad in quads])
        return [replace(seen, corners=mapped(seen.corners, view.to_table)) for seen in read]

    def _untucked(self, seen: Sighting, scene: Scene) -> tuple[Sighting, list[Quad]]:
        """With the part of it that lies under a back, if it is larger than it seemed."""
        view = scene.view
        if seen.face_up > A_PART and tucked.too_small(seen, self._gauge.cards):
            guess = tucked.guess(seen, self._colours.backs(scene.changes.now), view.grid)
            if guess and tucked.borne_out(seen, whole := self._read(view, [guess.whole])[0]):
                return whole, [guess.hidden]
        return seen, []

    def _backs(self, quads: list[Quad], scene: Scene) -> list[Quad]:
        """Told by their colour, without the reader."""
        if not quads:
            return []
        coloured, grid = self._colours.backs(scene.changes.now), scene.view.grid
        return [quad for quad in quads if share(coloured, grid.cells(quad)) > BACK_COLOURED]

    def _learn(self, sightings: list[Sighting], found: list[Detection], scene: Scene) -> None:
        backs = [seen for seen in sightings if seen.chances[BACK] > FACE_UP]
        self._gauge.note([detection.sighting for detection in found], backs)
        for seen in backs:
            if seen.chances[BACK] >= SURE and seen.showing > WHOLE:
                self._colours.learn_back(scene.changes.now, scene.view.grid.cells(seen.corners))
        for detection in found:
            if detection.sighting.face_up >= SURE and not detection.sighting.card.foreign:
                self._colours.learn_face(detection.imprint)

    def _second_looks(self, scene: Scene) -> dict[int, Sighting]:
        view, resting = scene.view, scene.changes.resting
        return {
            track.number: self._read(view, [track.corners])[0]
            for track, presence in scene.lying.items()
            if track.wants_second_look(view.time)
            and presence.intact > MOSTLY_THERE
            and share(resting, track.imprint.halo) > CALM
        }


def _a_face(seen: Sighting, scene: Scene) -> bool:
    """A back can pass for a joker or a blurred face, but it has no paper."""
    named = seen.confidence > FACE_UP and not seen.card.foreign
    return seen.face_up > FACE_UP and (named or _papery(seen.corners, scene))


def _papery(quad: Quad, scene: Scene) -> bool:
    return share(scene.paper, scene.view.grid.cells(quad)) > SOME_PAPER


def _unchanged(quad: Quad, quads: Sequence[Quad], scene: Scene) -> bool:
    """Whether it outlines a known card, as it was or with another of the outlines on top."""
    covered = any(0 < overlap(quad, other) < SAME_PLACE for other in quads)
    return any(
        track.stage is not Stage.NEW
        and track.sure
        and (
            (there.intact > ALL_THERE and overlap(quad, track.corners) > SAME_PLACE)
            or (covered and there.intact > VANISHED and overlap(quad, track.corners) > TRACED)
        )
        for track, there in scene.lying.items()
    )


def _described(
    seen: Sighting, scene: Scene, backs: Sequence[Quad], tracks: Sequence[Track], mirror: Mirror
) -> Detection:
    view, changes = scene.view, scene.changes
    stock = [back for back in backs if shared_area(seen.corners, back)]
    imprint = Imprint(changes, seen.corners, seen.showing, stock)
    ground = Ground(changes)
    for track in tracks:  # the last may have come too lately to be background
        if track.gone_since is None and view.time - track.first.landed < JUST_LAID:
            ground.look.take(track.imprint.look, track.imprint.cells)
    cards = np.zeros_like(changes.resting)
    for track in tracks:
        cards |= track.imprint.halo
    landed = approach.landed(changes, imprint.ink)
    # The hand that lays a turn-up may be on it or on the stock.
    held = np.mean([seen.centre, *(back.mean(axis=0) for back in stock[:1])], axis=0)
    ways = approach.ways(changes, seen.corners + (held - seen.centre), landed, imprint.paper, cards)
    return Detection(
        seen,
        landed,
        tuple(Arm(held, towards) for towards in ways),
        bool(stock),
        in_a_hand(changes, imprint, ground),
        scene.paper_known and not stock and bunched(changes, imprint, ground, scene.paper),
        changes.is_new(imprint.cells),
        mirror.photo(view.frame, mapped(seen.corners, view.from_table), PHOTO_ZOOM),
        imprint,
        ground,
    )
