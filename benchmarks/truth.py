"""What was truly on the table in one frame of a rendered film, in the pipeline's coordinates."""

from functools import cached_property
from math import cos, inf
from typing import NamedTuple

import numpy as np

from models.render.arms import reaching
from referee.cards import Card
from simulator.shoots import Truth
from simulator.stage import Actor
from vision.arrays import Array, Quad
from vision.scene.bearings import Compass
from vision.sighting import Sighting, overlap
from vision.steady.grid import View, mapped, share
from vision.weights import Surface

NEAR_S = 1.3  # between a true time and the camera's for it
SOON_S = 0.15
STILL_LENGTHS = 0.05  # that a card moves in that time, or is above the table, when it lies there


class TrueCard(NamedTuple):
    actor: Actor
    card: Card
    corners: Quad
    cells: Array  # on which no other card lies
    showing: float
    lies: bool
    held: bool  # in the air, and not about to land


class TrueFrame:
    def __init__(self, truth: Truth, view: View, compass: Compass) -> None:
        self._truth, self.view, self._compass = truth, view, compass

    @cached_property
    def faces(self) -> list[TrueCard]:
        """From the top down."""
        view, faces = self.view, list[TrueCard]()
        above = np.zeros(view.grid.size[::-1], bool)
        for actor, pose, pixels, surface in reversed(
            self._truth.camera.outlines(self._truth.actors, view.time)
        ):
            corners = mapped(pixels, view.to_table)
            cells = view.grid.cells(corners, 1)
            if surface is Surface.FACE and isinstance(card := actor.card, Card):
                soon = actor.pose(view.time + SOON_S) or pose
                lies = max(pose.height * 2, abs(soon.at - pose.at)) < STILL_LENGTHS
                held = (actor.pose(view.time + 2 * SOON_S) or pose).height > 0 and pose.height > 0
                faces.append(
                    TrueCard(actor, card, corners, cells & ~above, share(~above, cells), lies, held)
                )
            above |= cells
        return faces

    def face(self, card: Card) -> TrueCard | None:
        return next((face for face in self.faces if face.card == card), None)

    def seen_in(self, seen: Sighting) -> TrueCard | None:
        """The card that it is named as, if that is about there; or the one that it outlines."""
        fits = [
            (overlap(seen.corners, face.corners), face)
            for face in self.faces
            if face.showing > 0.15
        ]
        named = (face for fit, face in fits if fit > 0.3 and face.card == seen.card)
        return next(named, None) or next((face for fit, face in fits if fit > 0.6), None)

    def owner(self, bearing: float) -> str:
        """Whose shoulder is nearest to it."""
        return self._shoulders[max(self._shoulders, key=lambda one: cos(one - bearing))]

    def arm_at(self, point: Array, time: float) -> str | None:
        """Whose hand or forearm was there then."""
        players, gaps = list(self._truth.shoulders), dict[float, str]()
        for actor in self._truth.actors:
            if actor.shoulder is not None and (pose := actor.pose(time)):
                tip, elbow, *_ = reaching(actor.shoulder, pose.at, actor.flare)
                bone = np.linspace(self._on_table(tip), self._on_table(elbow), 16)
                gaps[float(np.linalg.norm(bone - point, axis=1).min())] = players[actor.seat]
        return gaps[min(gaps)] if gaps else None

    def mover(self, spot: complex, length: float, time: float, came: bool) -> str | None:
        """Who brought a card or a back to about this place and time, or took one from it."""
        found = []
        for actor in (actor for actor in self._truth.actors if len(actor.movers) > (not came)):
            taken, player = actor.movers[0 if came else -1]
            rests = (
                then for then, pose in zip(actor.times, actor.poses, strict=True) if not pose.height
            )
            then = next(rests, inf) if came else taken
            if abs(then - time) < NEAR_S and (pose := actor.pose(then)):
                gap = abs(complex(*self._on_table(pose.at)) - spot) / length
                found += [(gap + abs(then - time), player)] * (gap < 1)
        return min(found)[1] if found else None

    @cached_property
    def _shoulders(self) -> dict[float, str]:
        return {
            self._compass.of_point(self._on_table(shoulder)): player
            for player, shoulders in self._truth.shoulders.items()
            for shoulder in shoulders
        }

    def _on_table(self, spot: complex) -> Array:
        return mapped(self._truth.camera.pixel(spot, self.view.time), self.view.to_table)
