"""Adds deals that nobody plays, of which the films have too few. They are cut from played hands."""

from dataclasses import replace
from functools import partial
from operator import add
from random import Random

from benchmarks.tracks import FilmedHand, Report, Tracks
from fitting.scorer.mishaps import retimed
from referee.cards import DECK
from referee.events import Deal
from vision.happenings import Gathered, Happening, Laid, Lifted, Reread
from vision.sighting import NAMES

REDEALT, LEFT_TO_THE_DEALER = 0.12, 0.06  # of the hands
TURN_UP_MISSED = 0.25  # of those
SAME_TURN_UP = 0.3  # as the next deal's: by luck alone, too few would have it to teach anything
DECIDING_S = 3, 25
NEW_TRACKS = 1_000_000  # above any that a film has


def with_unplayed_deals(tracks: Tracks, rng: Random) -> Tracks:
    hands, delay = list[FilmedHand](), 0.0
    for hand in tracks.hands:
        hand, luck = retimed(hand, partial(add, delay)), rng.random()
        turn_up = next((one for one in hand.laid if hand.labels[one.track].turned_up), None)
        if turn_up and hand.rests and hand.told == 1 and luck < REDEALT + LEFT_TO_THE_DEALER:
            hands.append(unplayed := _only_its_deal(hand, turn_up, rng))
            if luck > REDEALT:
                continue
            length = unplayed.reports[-1].time - hand.reports[0].time + 1
            hand, delay = retimed(hand, partial(add, length)), delay + length
        hands.append(hand)
    return tracks._replace(hands=hands)


def _only_its_deal(hand: FilmedHand, turn_up: Laid, rng: Random) -> FilmedHand:
    """With a turn-up of its own, which lies for a while, and no other card."""
    true, track = hand.game.hand, NEW_TRACKS + turn_up.track
    assert true is not None
    assert true.turn_up is not None
    card = true.turn_up if rng.random() < SAME_TURN_UP else rng.choice(DECK)
    chances, names = turn_up.sighting.chances.copy(), list(map(NAMES.index, (true.turn_up, card)))
    chances[names] = chances[names[::-1]]
    seen = replace(turn_up.sighting, chances=chances)
    laid: list[Happening] = [replace(turn_up, track=track, sighting=seen)]
    laid *= rng.random() > TURN_UP_MISSED
    reports = list[Report]()
    for time, happenings, _ in hand.reports:
        reports.append(Report(time, [h for h in happenings if not isinstance(h, Laid | Reread)]))
        if turn_up in happenings:
            break
    gathered: list[Happening] = [Gathered(frozenset()), Lifted(track)]
    reports += [
        Report(time, laid),
        Report(min(time + rng.uniform(*DECIDING_S), hand.reports[-1].time), gathered),
    ]
    unplayed = true._replace(turn_up=card, plays=(), winners=(), players=(), result=())
    return hand._replace(
        events=[Deal(true.dealer, card, true.blind)],
        game=hand.game._replace(hand=unplayed),
        rests=[],
        reports=reports,
        labels={track: hand.labels[turn_up.track]._replace(card=card)},
    )
