"""What the pictures of a rehearsal show of the camera's place."""

from collections.abc import Mapping
from math import acos, cos, degrees
from typing import NamedTuple

import numpy as np

from vision.arrays import Quad, axes_of
from vision.cards.reader import straightened
from vision.cards.recogniser import Recogniser
from vision.health.quality import RIM
from vision.pipeline import Pipeline
from vision.scene.moment import Moment
from vision.scene.tracker import PHOTO_ZOOM
from vision.sighting import shared_area
from vision.steady.grid import View, mapped, share

LEGIBLE = 0.5  # the reader's confidence
HAND_OUT_OF_VIEW_LENGTHS = 1.0  # from the picture's edge, within which a card may be held unseen
MIN_FACE_FRACTION = 0.3  # by the segmenter, since the reader can take a striped sleeve for a card
MIN_SHOWN_FRACTION = 0.4  # of the looks: one may catch the next card on its way


class CardSigns(NamedTuple):
    pixels: float  # its length
    size: float  # the same, as a part of the picture's longer side
    tilt: float  # degrees off the vertical, by how squashed it looks
    contrast: float  # the part of the paper's light that its darkest ink takes
    inset: float  # card lengths from the picture's edge

    @staticmethod
    def of(corners: Quad, view: View) -> "CardSigns":
        """The corners are on the table."""
        quad, size = mapped(corners, view.from_table), view.frame.shape[1::-1]
        longest, shortest = np.linalg.svd(axes_of(quad), compute_uv=False).tolist()
        face = straightened(view.frame, quad, PHOTO_ZOOM)[RIM:-RIM, RIM:-RIM]
        # By each colour, since the gold of the oros is dark only in blue.
        ink, paper = np.percentile(face, (1, 99), axis=(0, 1))
        return CardSigns(
            longest,
            longest / max(size),
            degrees(acos(shortest / longest)),
            float(1 - (ink / (paper + 1)).min()),
            float(min(*quad.mean(axis=0), *(size - quad.mean(axis=0))) / longest),
        )


class Strays:
    """Cards that can be read, but were not seen to be laid. No name of one is kept."""

    def __init__(self, recogniser: Recogniser) -> None:
        self._recogniser = recogniser
        self._fans: list[list[float]] = []  # for each look, the bearings of the held ones
        self.missed: CardSigns | None = None  # one that lay on the table at the last look

    def look(self, pipeline: Pipeline, moment: Moment) -> None:
        view, held, self.missed = moment.view, list[float](), None
        for seen in self._recogniser.survey(view.frame):
            corners = mapped(seen.corners, view.to_table)
            if any(shared_area(corners, track.corners) for track in pipeline.lying):
                continue
            signs, cells = CardSigns.of(corners, view), moment.grid.cells(corners)
            if share(moment.scene.faces, cells) < MIN_FACE_FRACTION:
                continue
            in_a_hand = moment.scene.held(cells) > 0.5
            if not (in_a_hand or signs.inset < HAND_OUT_OF_VIEW_LENGTHS):
                self.missed = self.missed or signs
            elif seen.confidence > LEGIBLE:
                held.append(pipeline.compass.of_point(corners.mean(axis=0)))
        self._fans.append(held)

    def holders(self, seats: Mapping[str, float]) -> list[str]:
        """Those whose own cards are mostly in view. `seats` are bearings."""
        shown = dict.fromkeys(seats, 0)
        for bearings in self._fans if seats else ():
            for player in {max(seats, key=lambda p: cos(seats[p] - one)) for one in bearings}:
                shown[player] += 1
        return [p for p, looks in shown.items() if looks > MIN_SHOWN_FRACTION * len(self._fans)]
