"""What to move before playing. No advice means that the set-up is good."""

from collections.abc import Mapping, Sequence
from statistics import median
from typing import NamedTuple

from julepe.rehearsal.round import Round, goes_round, misfits
from julepe.rehearsal.signs import CardSigns
from vision.health.quality import FAR

MIN_SIZE, MAX_SIZE = 1 / 18, 1 / 7
MAX_TILT_DEGREES = 66
MIN_CONTRAST = 0.4
MIN_INSET_LENGTHS = 0.9


class Advice(NamedTuple):
    about: str
    players: Sequence[str] = ()


def of_the_camera(cards: Mapping[str, CardSigns], holders: Sequence[str]) -> list[Advice]:
    """`holders` are the players whose own cards are in view."""
    if not cards:
        return []
    usual = CardSigns(*map(median, zip(*cards.values(), strict=True)))
    near = usual.size > MAX_SIZE
    faults = {
        "far": usual.size < MIN_SIZE or usual.pixels < FAR,
        "near": near,
        "low": usual.tilt > MAX_TILT_DEGREES,
    }
    players = {
        "glare": [p for p, card in cards.items() if card.contrast < MIN_CONTRAST],
        "edge": [p for p, card in cards.items() if card.inset < MIN_INSET_LENGTHS and not near],
        "fan": holders,
    }
    return [Advice(about) for about, found in faults.items() if found] + _naming(players)


def of_the_seats(played: Round) -> list[Advice]:
    if played.unseen:
        return [Advice("unseen", [played.unseen])]
    arms = played.arms
    out_of_order = misfits(arms)
    clockwise = not (out_of_order or goes_round(list(arms.values())))
    armless = [player for player in played.players if player not in arms]
    return _naming({"arm": armless, "order": out_of_order}) + [Advice("clockwise")] * clockwise


def _naming(players: Mapping[str, Sequence[str]]) -> list[Advice]:
    return [Advice(about, some) for about, some in players.items() if some]
