"""Adds a deck that one player lays out in rows before a deal, to see that it is whole."""

from cmath import rect
from dataclasses import replace
from functools import partial
from math import exp, pi
from operator import add
from random import Random

import numpy as np

from benchmarks.tracks import FilmedHand, Label, Report, Tracks
from fitting.scorer.mishaps import retimed
from referee.cards import DECK
from vision.happenings import Gathered, Happening, Laid, Lifted
from vision.sighting import NAMES

LAID_OUT = 0.1  # of the evenings
NEW_TRACKS = 2_000_000  # above any that a film has
ROW = 10  # cards


def with_a_deck_laid_out(tracks: Tracks, rng: Random) -> Tracks:
    place = rng.randrange(len(tracks.hands))
    hand = tracks.hands[place]
    plays = [laid for laid in hand.laid if hand.labels[laid.track].played and laid.arms]
    if rng.random() > LAID_OUT or not plays or hand.told > 1:
        return tracks
    reports, labels = _laying_out(plays, hand, rng)
    delay = reports[-1].time - hand.reports[0].time + rng.uniform(1, 10)
    hand, *later = (retimed(one, partial(add, delay)) for one in tracks.hands[place:])
    hand = hand._replace(reports=reports + hand.reports, labels=labels | hand.labels)
    return tracks._replace(hands=[*tracks.hands[:place], hand, *later])


def _laying_out(
    plays: list[Laid], hand: FilmedHand, rng: Random
) -> tuple[list[Report], dict[int, Label]]:
    """Each card lands as one of the `plays` did."""
    time, beat, turned = (
        hand.reports[0].time,
        exp(rng.uniform(-0.5, 2)),
        rect(1, rng.uniform(0, pi)),
    )
    arm, reports, labels = max(plays[0].arms), list[Report](), dict[int, Label]()
    for n, card in enumerate(rng.sample(DECK, rng.randint(ROW, 3 * ROW))):
        model, time = rng.choice(plays), time + beat * rng.uniform(0.7, 1.3)
        chances = np.roll(
            model.sighting.chances[: len(NAMES)],
            NAMES.index(card) - NAMES.index(model.sighting.card),
        )
        seen = replace(
            model.sighting, chances=np.append(chances, model.sighting.chances[len(NAMES) :])
        )
        laid = Laid(
            NEW_TRACKS + n, time, seen, model.photo, {arm + rng.gauss(0, 0.12): 0.98},
            frozenset(labels), place=turned * complex(0.7 * (n % ROW) - 3, 1.1 * (n // ROW) - 1),
            landing=model.landing,
        )  # fmt: skip
        reports.append(Report(time, [laid]))
        labels[laid.track] = Label(card)
    gathered: list[Happening] = [Gathered(frozenset()), *map(Lifted, labels)]
    return [*reports, Report(time + rng.uniform(2, 30), gathered)], labels
