"""Varies an evening's tracks, so that the scorer also meets slower people and worse cameras."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from math import exp, inf, isfinite, pi
from random import Random
from typing import NamedTuple

import numpy as np

from benchmarks.tracks import FilmedHand, Report, Tracks
from referee.cards import DECK
from vision.happenings import BacksMoved, Dealt, Gathered, Happening, Laid, LastDeal, Lifted, Reread
from vision.sighting import NAMES

GESTURE_S = 0.25, 0.7  # of each interval between two reports, which takes as long at any table


class Rates(NamedTuple):
    """Of one evening."""

    missed: float  # a card is not reported
    doubtful: float  # its name might be another
    armless: float
    wrong_arm: float
    mistimed: float
    out_of_turn: float
    stays: float  # its going is not seen
    put_away: float  # the turn-up is put under the stock before the lead
    deal_unseen: float  # nothing is seen of a hand's backs
    turn_up_missed: float
    turn_up_plain: float  # it lies towards the middle, with no stock beside it
    deal_unreported: float  # though its backs were seen

    @staticmethod
    def drawn(rng: Random) -> "Rates":
        cards = (
            rng.choice((0, 0, most / 3, most)) for most in (0.03, 0.12, 0.1, 0.04, 0.06, 0.04, 0.04)
        )
        hands = (0, 0, 0, 0, 0.3, 1), (0, 0, 0.3, 1), (0, 0, 0.3), (0, 0, 0.5), (0, 0.5)
        return Rates(*cards, *map(rng.choice, hands))


def at_another_pace(tracks: Tracks, rng: Random) -> Tracks:
    reports = [report for hand in tracks.hands for report in hand.reports]
    times = np.array([-1, *(r.time for r in reports if r.happenings), reports[-1].time + 1])
    gaps, pace, gesture = np.diff(times), exp(rng.uniform(-1.2, 1.2)), rng.uniform(*GESTURE_S)
    stretches = [pace * rng.lognormvariate(0, 0.5) for _ in gaps]
    warped = np.cumsum([-1, *(gaps + (gaps - gesture).clip(0) * np.subtract(stretches, 1))])

    def warp(time: float) -> float:
        return float(np.interp(time, times, warped)) if isfinite(time) else time

    return tracks._replace(hands=[retimed(hand, warp) for hand in tracks.hands])


def retimed(hand: FilmedHand, warp: Callable[[float], float]) -> FilmedHand:
    def moved(one: Happening) -> Happening:
        if isinstance(one, Laid):
            one = replace(one, backs=tuple(h._replace(time=warp(h.time)) for h in one.backs))
        return replace(one, time=warp(one.time)) if isinstance(one, Laid | BacksMoved) else one

    return hand._replace(
        start=warp(hand.start),
        rests=[(warp(time), play) for time, play in hand.rests],
        reports=[Report(warp(r.time), list(map(moved, r.happenings))) for r in hand.reports],
    )


def _out_of_turn(hand: FilmedHand, rate: float, rng: Random) -> FilmedHand:
    """Some cards change places with the next of their trick. No lead does."""
    assert hand.game.hand is not None
    plays, swaps = hand.game.hand.plays, dict[int, Laid]()
    laid = {hand.labels[one.track].card: one for one in hand.laid if hand.labels[one.track].played}
    for before, first, second in zip(plays, plays[1:], plays[2:], strict=False):
        pair = [laid[play.card] for play in (first, second) if play.card in laid]
        free = len(pair) == 2 and not any(one.track in swaps for one in pair)
        if before.trick == second.trick and free and rng.random() < rate:
            swaps |= {pair[0].track: pair[1], pair[1].track: pair[0]}

    def swapped(one: Happening) -> Happening:
        if isinstance(one, Laid | Reread) and (other := swaps.get(one.track)):
            one = replace(one, sighting=other.sighting)
            return (
                replace(one, arms=other.arms, place=other.place) if isinstance(one, Laid) else one
            )
        return one

    times = {hand.labels[other.track].card: swaps[other.track].time for other in swaps.values()}
    return hand._replace(
        rests=[(times.get(play.card, time), play) for time, play in hand.rests],
        reports=[r._replace(happenings=list(map(swapped, r.happenings))) for r in hand.reports],
        labels=hand.labels | {track: hand.labels[other.track] for track, other in swaps.items()},
    )


def with_mishaps(tracks: Tracks, rng: Random) -> Tracks:
    rates = Rates.drawn(rng)
    hands = (_out_of_turn(hand, rates.out_of_turn, rng) for hand in tracks.hands)
    spoiled = [hand._replace(reports=list(_Spoiler(hand, rates, rng).reports())) for hand in hands]
    return tracks._replace(hands=spoiled)


class _Spoiler:
    def __init__(self, hand: FilmedHand, rates: Rates, rng: Random) -> None:
        self._hand, self._rates, self._rng = hand, rates, rng
        tracks, turn_ups = (
            list(hand.labels),
            [c for c in hand.laid if hand.labels[c.track].turned_up],
        )
        self._missed = {track for track in tracks if rng.random() < rates.missed}
        self._staying = {track for track in tracks if rng.random() < rates.stays}
        self._put_away, self._put_away_at = {card.track for card in turn_ups}, inf
        if turn_ups and hand.rests and rng.random() < rates.put_away:
            self._put_away_at = rng.uniform(turn_ups[0].time + 1, hand.rests[0][0])
        self._missed |= self._put_away if rng.random() < rates.turn_up_missed else set()
        self._plain = self._put_away if rng.random() < rates.turn_up_plain else set()
        self._backs = rng.random() >= rates.deal_unseen
        self._dealt = self._backs and rng.random() >= rates.deal_unreported
        self._reported: set[int] = set()

    def reports(self) -> Iterator[Report]:
        lying = told = frozenset[int]()
        for report in self._hand.reports:
            happenings, time = list[Happening](), report.time
            for one in report.happenings:
                lying = one.lying if isinstance(one, Gathered) else lying
                lying |= {one.track} if isinstance(one, Laid) else set()
                happenings += self._spoiled(one, time)
            if (now := self._lying(lying, time)) != told or Gathered in map(
                type, report.happenings
            ):
                put_away = (told - now) & self._put_away if time > self._put_away_at else ()
                happenings += [Gathered(told := now), *map(Lifted, put_away)]
            yield Report(time, happenings)

    def _lying(self, lying: frozenset[int], time: float) -> frozenset[int]:
        gone = self._missed | self._put_away if time > self._put_away_at else self._missed
        return (lying | (self._staying & self._reported)) - gone

    def _spoiled(self, one: Happening, time: float) -> list[Happening]:
        if isinstance(one, Dealt | BacksMoved):
            return [one] * (self._dealt if isinstance(one, Dealt) else self._backs)
        if isinstance(one, Gathered) or getattr(one, "track", None) in self._missed:
            return []
        if isinstance(one, Lifted):
            return [one] * (one.track not in self._staying)
        if isinstance(one, Laid):
            one = replace(self._misjudged(one), lying=self._lying(one.lying, time))
            self._reported.add(one.track)
            one = one if self._dealt else replace(one, deal=LastDeal())
            return [one if self._backs else replace(one, backs=())]
        return [one] * (not isinstance(one, Reread) or self._rng.random() < 0.5)

    def _misjudged(self, laid: Laid) -> Laid:
        rng, rates, seen = self._rng, self._rates, laid.sighting
        if rng.random() < rates.doubtful:
            alike = [c for c in DECK if c.suit is seen.card.suit or c.rank == seen.card.rank]
            # So drawn that a name with a given chance is right about that often.
            right, other = rng.betavariate(2, 1), np.zeros_like(seen.chances)
            other[NAMES.index(rng.choice(alike or DECK))] = 1
            laid = replace(
                laid, sighting=replace(seen, chances=right * seen.chances + (1 - right) * other)
            )
        if laid.track in self._plain:
            landing = laid.landing._replace(stock=0, changed=rng.uniform(0.5, 1))
            laid = replace(laid, landing=landing, place=laid.place * rng.random())
        if rng.random() < rates.mistimed:
            laid = replace(laid, time=laid.time + rng.uniform(-1, 0.5))
        if rng.random() < rates.wrong_arm:
            return replace(laid, arms={rng.uniform(-pi, pi): rng.uniform(0.6, 1)})
        return replace(laid, arms={}) if rng.random() < rates.armless else laid
