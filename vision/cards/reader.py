"""Reads located cards: each look straightens the outline for the next, half a turn round."""

from dataclasses import dataclass, field, replace
from typing import Protocol

import cv2
import numpy as np

from referee.cards import SHOP_DECK, Card
from vision.arrays import Array, Image, Quad
from vision.cards.locator import shrunk
from vision.network import Network
from vision.sighting import BACK, PLAIN, SURE, Sighting, length_of, shared_area
from vision.weights import CORNER_UNIT, CROP_QUAD, CROP_SIZE, Kind

# The temperature for each part of a card that shows: see the model card.
SHOWING, TEMPERATURES = (0.6, 0.88, 0.95), (1.2, 1.0, 0.65)
# A strip of a figure can pass for a joker, so that keeps only a part of its chance:
JOKER_BY_SHOWING = (0.5, 0.7), (0.5, 1)
MOST_LOOKS = 4
SETTLED = 0.97  # confidence at which two looks are enough
NOT_WORTH_A_LOOK = 0.03  # chance of being a face, below which one look is enough
_BATCH = 4  # crops at a time, which bounds memory
BY_THE_FIT = (0, 5), (0.1, 1)  # from the print's logit for being a card, to the scores' weight
SAY_BY_THE_FIT = (0, 5), (0.5, 1)  # from the same, to the deck's share in a reading
NO_FACE = 4.0  # logits by which it may then hold, at most, that a matching print is no face
CLOSE_FIT = 9.5  # that logit, at the correlation that nine in ten of the hardest cards reach
CUT_OFF = 0.3  # of an outline's length, that is looked for beyond either end
OF_A_STRANGE_DECK = 0.15  # the weight of the reader's own opinion


class Familiar(Protocol):
    """A learned deck. Its answers are logits to add, one for each card of a shop deck."""

    @property
    def strangeness(self) -> float:
        """From 0 to 1, for a deck that the reader cannot name unaided, however sure it seems."""

    def by_likeness(self, likeness: Array) -> Array: ...

    def by_print(self, crop: Image, chances: Array) -> tuple[Array, float]:
        """And the logit to add for its being a card at all."""


@dataclass
class _Study:
    quad: Quad
    looks: list[Array] = field(default_factory=list)  # kind, rank and suit logits, side by side
    likenesses: list[Array] = field(default_factory=list)
    showing: float = 0

    def unaided(self) -> Sighting:
        return self.weighed(None)[0]

    def weighed(
        self, familiar: Familiar | None, crop: Image | None = None
    ) -> tuple[Sighting, float]:
        """With its fit: the print's logit for being a card, or 0 if it was not compared."""
        fit = 0.0
        weights = [0.4] + [1] * (len(self.looks) - 1)  # the first look is the worst framed
        logits = np.average(self.looks, axis=0, weights=weights)
        likeness = _unit(np.average(self.likenesses, axis=0, weights=weights))
        scores = np.add.outer(logits[16:], logits[4:16]).ravel() / temperature(self.showing)
        if familiar is not None:  # examples are whole cards, and say little of a covered one
            weight = np.interp(self.showing, SHOWING, (0.1, 0.8, 1))
            scores *= OF_A_STRANGE_DECK**familiar.strangeness
            scores += weight * familiar.by_likeness(likeness)
            if crop is not None:
                cards, fit = familiar.by_print(crop, _softmax(scores))
                scores += weight * cards
                # With no numerals to go by, the nearest example is a guess unless its print fits.
                scores *= np.interp(fit, *BY_THE_FIT) ** familiar.strangeness
                if fit and familiar.strangeness:  # the reader may be as sure that it is no card
                    logits[Kind.FACE] = max(logits[Kind.FACE], logits[:4].max() - NO_FACE)
                logits[Kind.FACE] += fit
        kind, faces = _softmax(logits[:4]), _softmax(scores)
        joker = kind[Kind.JOKER] * np.interp(self.showing, *JOKER_BY_SHOWING)
        faces = faces * kind[Kind.FACE] + (kind[Kind.JOKER] - joker) / len(faces)
        chances = np.array([*faces, joker, kind[Kind.BACK], kind[Kind.OTHER]])
        return Sighting(self.quad, chances, self.showing, likeness), fit

    def wants_another_look(self, strange: bool) -> bool:
        seen = self.unaided()
        if seen.face_up < NOT_WORTH_A_LOOK and not (strange and len(self.looks) < 2):
            return False
        if not cv2.isContourConvex(self.quad):
            return False
        return len(self.looks) < (2 if seen.confidence > SETTLED else MOST_LOOKS)


class Reader:
    def __init__(self, network: Network) -> None:
        self._network = network
        self.familiar: Familiar | None = None

    def likeness(self, crops: list[Image]) -> Array:
        """Of straightened views of one card."""
        return _unit(self._network(crops, ["likeness"])[0].mean(axis=0))

    def name(self, crop: Image) -> Card | None:
        """Of a straightened card, unaided; None if it seems to be no Spanish face."""
        views = [crop, cv2.rotate(crop, cv2.ROTATE_180)]
        kind, rank, suit = (a.mean(axis=0) for a in self._network(views, ["kind", "rank", "suit"]))
        return SHOP_DECK[np.add.outer(suit, rank).argmax()] if kind.argmax() == Kind.FACE else None

    def __call__(self, picture: Image, quads: list[Quad]) -> list[Sighting]:
        strange = bool(self.familiar and self.familiar.strangeness)
        conclude = self._of_the_whole_card if strange else self._conclusion
        return [conclude(picture, study)[0] for study in self._studied(picture, quads, strange)]

    def unaided(self, picture: Image, quads: list[Quad]) -> list[Sighting]:
        """Whatever deck has been learned."""
        return [study.unaided() for study in self._studied(picture, quads, True)]

    def _studied(self, picture: Image, quads: list[Quad], strange: bool) -> list[_Study]:
        studies = pending = [_Study(quad) for quad in quads]
        while pending:
            for start in range(0, len(pending), _BATCH):
                self._look(picture, pending[start : start + _BATCH])
            pending = [study for study in pending if study.wants_another_look(strange)]
        return studies

    def _of_the_whole_card(self, picture: Image, study: _Study) -> tuple[Sighting, float]:
        """A shadow can cut an outline short, and without numerals most of a 7 is a 6."""
        seen, fit = self._conclusion(picture, study)
        if fit >= CLOSE_FIT or seen.face_up < NOT_WORTH_A_LOOK or seen.showing < SHOWING[0]:
            return seen, fit
        for longer in self._studied(picture, _lengthened(study.quad), True):
            other, its_fit = self._conclusion(picture, longer)
            if its_fit > fit and _takes_in(longer.quad, study.quad):
                seen, fit = other, its_fit
        return seen, fit

    def _conclusion(self, picture: Image, study: _Study) -> tuple[Sighting, float]:
        seen, fit = study.weighed(self.familiar)
        whole = seen.showing > SHOWING[0] and cv2.isContourConvex(study.quad)
        if self.familiar is None or not whole:
            return seen, fit
        unaided = study.unaided()
        agreed = (
            unaided.card == seen.card and unaided.confidence >= SURE and seen.confidence > PLAIN
        )
        if (agreed or seen.chances[BACK] > PLAIN) and not self.familiar.strangeness:
            return seen, fit
        seen, fit = study.weighed(self.familiar, straightened(picture, study.quad))
        # The deck that was chosen may not be the one on the table, so it counts as its print fits.
        say = 1 if self.familiar.strangeness == 1 else np.interp(fit, *SAY_BY_THE_FIT)
        return replace(seen, chances=say * seen.chances + (1 - say) * unaided.chances), fit

    def _look(self, picture: Image, studies: list[_Study]) -> None:
        crops = [straightened(picture, study.quad) for study in studies]
        said = self._network(crops, ["kind", "rank", "suit", "corners", "showing", "likeness"])
        for study, kind, rank, suit, corners, showing, likeness in zip(studies, *said, strict=True):
            study.looks.append(np.concatenate([kind, rank, suit]))
            study.likenesses.append(likeness)
            shown = (
                float(np.mean(1 / (1 + np.exp(-np.clip(showing, -20, 20)))))
                * CROP_SIZE[0]
                * CROP_SIZE[1]
            )
            found = CROP_QUAD + corners.reshape(4, 2) * CORNER_UNIT
            study.showing = min(1.0, shown / max(cv2.contourArea(found), 1))
            back = cv2.getPerspectiveTransform(CROP_QUAD, study.quad)
            study.quad = np.roll(cv2.perspectiveTransform(found[None], back)[0], 2, axis=0)


def temperature(showing: float) -> float:
    return float(np.interp(showing, SHOWING, TEMPERATURES))


def straightened(picture: Image, quad: Quad, zoom: float = 1) -> Image:
    """The card upright, with a margin, as the reader takes it."""
    size = (round(CROP_SIZE[0] * zoom), round(CROP_SIZE[1] * zoom))
    # Large cards are drawn large and shrunk, or thin frame lines would drop out.
    over = int(np.clip(2 ** np.round(np.log2(max(length_of(quad), 1) / (140 * zoom)) + 0.15), 1, 8))
    view = cv2.getPerspectiveTransform(quad, (CROP_QUAD * zoom + 0.5) * over - 0.5)
    crop = cv2.warpPerspective(
        picture, view, (size[0] * over, size[1] * over), borderValue=(110,) * 3
    )
    return shrunk(crop, size)


def _lengthened(quad: Quad) -> list[Quad]:
    outwards = CUT_OFF * (quad - quad[::-1])
    return [quad + outwards * np.array(end, np.float32)[:, None] for end in np.eye(2).repeat(2, 1)]


def _takes_in(longer: Quad, quad: Quad) -> bool:
    """Or it has slid on to a neighbour."""
    return shared_area(longer, quad) > 0.85 * cv2.contourArea(quad)


def _unit(vector: Array) -> Array:
    return np.asarray(vector / (np.linalg.norm(vector) + 1e-9))


def _softmax(logits: Array) -> Array:
    powers = np.exp(logits - logits.max())
    return np.asarray(powers / powers.sum())
