"""The true answer to each question that the judges are asked."""

from dataclasses import replace
from math import inf
from typing import Any

import numpy as np

from benchmarks.truth import TrueCard, TrueFrame
from referee.cards import Card
from simulator.shoots import Truth
from vision.arrays import Array, Quad, span_of
from vision.happenings import MIN_CHANGED_FRACTION
from vision.pipeline import Pipeline
from vision.scene.arms import ArmEvidence
from vision.scene.attention import PatchEvidence
from vision.scene.bearings import Line
from vision.scene.evidence import CardEvidence
from vision.scene.judges import Evidence
from vision.scene.matching import PairEvidence
from vision.scene.track import NUDGE_LENGTHS, Presence, Stage, Track
from vision.scene.tracker import MIN_INSET
from vision.sighting import ON_TOP, Sighting, overlap
from vision.steady.grid import View

FITTING_OVERLAP = 0.62  # below which a card is no longer where its track is
HALF_HIDDEN = 0.35  # the least that shows of a turn-up
# As parts of a deal. Its first cards must not count, or any back on a bare table would be one.
NOT_YET_A_DEAL, PLAINLY_A_DEAL = 0.15, 0.35


class Answers:
    """For one pipeline, in one hand."""

    _frame: TrueFrame

    def __init__(self, pipeline: Pipeline, truth: Truth) -> None:
        self._pipeline, self._truth = pipeline, truth
        self._cards: dict[Track, Card | None] = {}
        self._mover: tuple[Quad | None, str | None] = None, None  # of the last card asked about
        self._view: View | None = None

    def to(self, evidence: Evidence, subject: Any) -> int | None:
        """None where there is no right one."""
        if (view := self._pipeline.view) and view is not self._view:
            self._view, self._frame = view, TrueFrame(self._truth, view, self._pipeline.compass)
        match evidence:
            case PatchEvidence():
                return self._has_a_new_card(subject)
            case PairEvidence():
                return self._are_one_card(*subject)
            case CardEvidence():
                return self._presence(subject)
            case ArmEvidence():
                return self._is_the_players(evidence, *subject)
            case _:
                return self._is_dealing()

    def _card_of(self, track: Track) -> Card | None:
        """As of its last sighting, in whose frame it is always asked about."""
        if track not in self._cards or track.seen_at == self._frame.view.time:
            true = self._frame.seen_in(replace(track.best, corners=track.corners))
            self._cards[track] = true and true.card
        return self._cards[track]

    def _tracks_of(self, true: TrueCard) -> list[Track]:
        tracks = self._pipeline.observer.tracker.in_view
        return [track for track in tracks if self._card_of(track) == true.card]

    def _has_a_new_card(self, patch: Array) -> bool | None:
        """One that is mostly hidden may be found or not."""
        new = [
            true
            for true in self._frame.faces
            if true.lies
            and np.count_nonzero(patch & true.cells) > MIN_CHANGED_FRACTION * true.cells.sum()
            and not any(_fits(track, true) for track in self._tracks_of(true))
        ]
        return any(map(self._matters, new)) or (None if new else False)

    def _matters(self, true: TrueCard) -> bool:
        return true.showing > (HALF_HIDDEN if self._is_the_turn_up(true) else ON_TOP)

    def _is_the_turn_up(self, true: TrueCard) -> bool:
        return true.actor.times[1] == self._truth.turned_up_at

    def _are_one_card(self, track: Track, seen: Sighting) -> bool | None:
        true, card = self._frame.seen_in(seen), self._card_of(track)
        return true and card and true.card == card

    def _presence(self, track: Track) -> Presence | None:
        card = self._card_of(track)
        true = card and self._frame.face(card)
        if track.stage is not Stage.NEW:
            return card and _presence_once_reported(track, true)
        if not (true and _fits(track, true)):
            return Presence.GONE
        if not true.lies:  # in a film without arms, nothing shows that a card is held
            arms = any(actor.shoulder for actor in self._truth.actors)
            return Presence.HELD if true.held and arms else None
        if track.evidence.inset < MIN_INSET and not self._is_the_turn_up(true):
            return Presence.HELD  # it is no play, and looks like a fan whose hand is out of view
        near = (t for t in self._tracks_of(true) if t.lengths_from(track.home) < NUDGE_LENGTHS)
        rivals = [other for other in near if other.stage is Stage.LAID or _fits(other, true)]
        if max([track, *rivals], key=_standing) is not track:
            return Presence.GONE  # it is another track's card over again
        return Presence.LYING if track.best.card == card or self._matters(true) else Presence.GONE

    def _is_the_players(
        self, seen: ArmEvidence, line: Line, hand: Array, card: Quad, time: float
    ) -> bool | None:
        frame, came = self._frame, bool(seen.came)
        if self._mover[0] is not card:
            self._mover = card, frame.mover(complex(*card.mean(axis=0)), span_of(card), time, came)
        if (mover := self._mover[1]) is None:
            return None
        if seen.of_a_hand:
            return mover == frame.arm_at(hand, time + seen.time)
        return mover == frame.owner(self._pipeline.compass.of_line(line, card))

    def _is_dealing(self) -> bool | None:
        start, end = self._truth.dealing_from, self._truth.turned_up_at
        part = (self._frame.view.time - start) / (end - start)
        if NOT_YET_A_DEAL < part < PLAINLY_A_DEAL or end < self._frame.view.time < end + 1:
            return None
        return PLAINLY_A_DEAL <= part <= 1


def _fits(track: Track, true: TrueCard) -> bool:
    return overlap(track.corners, true.corners) > FITTING_OVERLAP


def _presence_once_reported(track: Track, true: TrueCard | None) -> Presence | None:
    away = track.lengths_from(true.corners.mean(axis=0)) if true else inf
    if true is None or away > NUDGE_LENGTHS:
        return Presence.GONE
    # Nothing tells a card that was nudged, or is under an unknown face, from one that has gone.
    return None if track.evidence.shows_another or away > NUDGE_LENGTHS / 2 else Presence.LYING


def _standing(track: Track) -> tuple[bool, float]:
    return track.stage is Stage.LAID, track.best.confidence
