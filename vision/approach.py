"""When a card landed, and from which side it came."""

import cv2
import numpy as np

from vision.arrays import Array, Quad
from vision.scene.light import CHANGE, FAINT
from vision.scene.motion import REST, Changes
from vision.steady.grid import mapped, morphed, share

# Set on rendered rooms of the calibration deck.
LANDING = 0.6  # of a card's print that differs from now, before it has landed
NEW = 0.15  # of its print that is not yet background, to judge by that part
LONG_AGO = 1.5  # seconds, for a card that has only now been noticed
ARRIVAL = 0.2  # seconds before that in which its arm is looked for
FLIGHT = 0.6  # and in which its own trail is
PAPER = 26  # steps of whiteness within which a passing thing may be the card
WAYS = 120  # directions tried
NEAR, FAR = 0.7, 3.0  # card lengths from its middle, between which the card itself is looked for
LONGEST = 5.0  # card lengths of arm
LEAST_TRAIL = 0.45  # of a direction's score, out of two
RIVAL = 0.85  # of the best score, from which another direction is as good
FOOT = 0.7  # of it, down to which neighbouring directions are one trail
SMOOTH = 2  # directions on each side

_ANGLES = np.linspace(0, 2 * np.pi, WAYS, endpoint=False)
_STEPS = np.linspace(NEAR, LONGEST, 40)
_RAYS = np.exp(1j * _ANGLES)[:, None] * _STEPS


def landed(changes: Changes, ink: Array) -> float:
    """When these cells came to look as they do now."""
    new = ink & changes.recent[-1].foreground
    ink = new if share(new, ink) > NEW else ink  # much of it may look like what lay there
    time = _last_change(changes, ink, CHANGE)
    if time is not None and changes.time - time > LONG_AGO:  # that may have been an earlier arm
        time = _last_change(changes, ink, FAINT)
    noticed = max(changes.recent[0].time, changes.time - REST)  # if it is too faint to tell
    return noticed if time is None else time


def _last_change(changes: Changes, ink: Array, steps: int) -> float | None:
    time = changes.time
    for moment in reversed(changes.recent):
        if share(moment.picture.differs(changes.now, steps), ink) > LANDING:
            return time
        time = moment.time
    return None


def ways(changes: Changes, quad: Quad, time: float, paper: float, cards: Array) -> list[Array]:
    """Points on the table, a card's length away, on the lines along which it may have come.

    Arms and thrown cards go straight, so each direction is scored by how much of it was covered
    just before: by anything, and by something as white as the card. `cards` lay there already.
    """
    arm, flight = np.zeros_like(cards), np.zeros_like(cards)
    for then, picture, foreground in changes.recent:
        if time - FLIGHT <= then <= time:
            passing = foreground & picture.differs(changes.now)
            flight |= passing & (picture.whiteness() > paper - PAPER)
            arm |= passing | (foreground & ~cards & (then >= time - ARRIVAL))
    corners = mapped(quad, changes.grid.from_table)
    centre, length = corners.mean(axis=0), 1.24 * cv2.contourArea(corners) ** 0.5
    points = complex(*centre) + length * _RAYS
    x, y = points.real.astype(np.float32), points.imag.astype(np.float32)

    def along(mask: Array) -> Array:
        return cv2.remap(mask.view(np.uint8), x, y, cv2.INTER_NEAREST)

    inside = along(np.ones_like(cards))
    near = _STEPS < FAR
    scores = along(morphed(arm, cv2.MORPH_CLOSE, 5)).sum(axis=1) / (inside.sum(axis=1) + 2)
    scores += along(morphed(flight, cv2.MORPH_CLOSE, 5))[:, near].sum(axis=1) / (
        inside[:, near].sum(axis=1) + 2
    )
    ways = [centre + length * np.array([np.cos(a), np.sin(a)]) for a in _peaks(scores)]
    return [mapped(way, changes.grid.to_table) for way in ways]


def _peaks(scores: Array) -> list[float]:
    """The middle of each run of directions that stands out."""
    scores = np.mean([np.roll(scores, n) for n in range(-SMOOTH, SMOOTH + 1)], axis=0)
    scores -= np.median(scores)
    order = np.roll(np.arange(WAYS), -int(scores.argmin()))
    heights = np.maximum(scores[order] - FOOT * scores.max(), 0)
    runs = np.split(np.arange(WAYS), np.flatnonzero(heights == 0))
    least = max(LEAST_TRAIL, RIVAL * scores.max())
    return [
        float(np.angle(heights[run] @ np.exp(1j * _ANGLES[order[run]])))
        for run in runs
        if len(run) and scores[order[run]].max() > least
    ]
