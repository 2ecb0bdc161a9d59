"""Where each player sits, as a chance for each bearing. Only their order is known beforehand."""

from cmath import phase
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from itertools import accumulate
from math import exp, pi
from typing import Any, NamedTuple, TypeVar

import numpy as np

from julepe.inference import bearings
from julepe.inference.bearings import RING
from julepe.inference.observation import Observation
from julepe.inference.ritual import Ritual
from vision.arrays import Array

EVENNESS = 7  # the shape of the gamma distribution of the gap between two neighbours
MIRRORED = 0.1  # the chance that play goes clockwise in the picture
MEMORY = 0.9  # the weight that is left to a player's earlier cards by each new one
REMEMBERED = 8  # places of each player's cards
SPOT_LENGTHS = 0.45  # by which those differ
T = TypeVar("T")


class Fit(NamedTuple):
    """Of a card to a player."""

    arm: float  # a cost: 0 would be an arm from the very bearing of a seat that is known
    side: float  # the logarithm of how well its place suits their bearing
    spot: float  # from 0 to 1: how near it lies to their other cards
    known: float  # whether they have any


@dataclass(frozen=True, eq=False)
class Seats:
    """A value, because each hypothesis learns the seats in its own way."""

    players: Sequence[str]
    placed: Mapping[str, float]
    view: int = 0
    ritual: Ritual = field(default_factory=Ritual)
    learned: Array = field(default_factory=lambda: np.zeros(1))  # logarithms, by player and bearing
    spots: Mapping[str, tuple[complex, ...]] = field(default_factory=dict)

    def with_card(self, player: str, seen: Observation) -> "Seats":
        def made() -> Seats:
            seats = self._for(seen)
            if seen.adrift:  # whose it is can only be guessed
                return seats
            spots = (*seats.spots.get(player, ()), seen.laid.place)[-REMEMBERED:]
            seats = seats._with(player, bearings.of_the_player(seen.laid))
            return replace(seats, spots={**seats.spots, player: spots})

        return self._once(made, "card", player, seen.id)

    def with_dealer(self, dealer: str, seen: Observation, turn_up: bool = True) -> "Seats":
        """`seen` is the turn-up, or else the first card after the deal."""

        def made() -> Seats:
            return self._for(seen)._with(dealer, _of_the_dealer(seen, turn_up))

        return self._once(made, "dealer", dealer, seen.id, turn_up)

    def forgotten(self) -> "Seats":
        """Without anything that the cards have shown."""
        return self._once(lambda: Seats(self.players, self.placed, self.view, self.ritual), "none")

    def fits(self, seen: Observation) -> dict[str, Fit]:
        def made() -> dict[str, Fit]:
            seats, place = self._for(seen), seen.laid.place
            arm = bearings.of_the_player(seen.laid)
            arms = np.log(arm.max() / (seats._chances @ arm)).tolist()
            sides = np.log(seats._chances @ bearings.of_the_place(place)).tolist()
            return {
                p: Fit(
                    arms[n], sides[n], _nearness(place, seats.spots.get(p, ())), p in seats.spots
                )
                for n, p in enumerate(self.players)
            }

        return self._once(made, "fits", seen.id)

    def dealers(self, seen: Observation) -> dict[str, float]:
        """The cost of each one's having dealt this turn-up: 0 for the likeliest."""
        fits = self._for(seen)._chances @ _of_the_dealer(seen, turn_up=True)
        return dict(zip(self.players, np.log(fits.max() / fits).tolist(), strict=True))

    def shares(self, backs: Iterable[tuple[complex, float]]) -> dict[str, float]:
        """How much of these areas, each at its place, lies in front of each player."""

        def made() -> dict[str, float]:
            shares = np.zeros(len(self.players))
            for place, area in backs:
                fits = self._chances @ bearings.of_the_place(place)
                shares += area * fits**2 / (fits**2).sum()
            return dict(zip(self.players, shares.round(1).tolist(), strict=True))

        return self._once(made, "shares", backs := tuple(backs))

    @property
    def likeliest(self) -> dict[str, float]:
        """Everybody's bearing; none until a card has been played."""
        return {player: phase(self.way_to(player)) for player in self.players if self.spots}

    def way_to(self, player: str) -> complex:
        """The mean of their bearings: 1 long if there is no doubt."""
        return complex(self._chances[self.players.index(player)] @ np.exp(1j * RING))

    def _for(self, seen: Observation) -> "Seats":
        """With the ritual up to that card. Nothing holds from before the table was lost."""

        def made() -> Seats:
            seats = self if seen.view == self.view else Seats(self.players, self.placed, seen.view)
            return replace(seats, ritual=seen.ritual)

        return self if seen.ritual is self.ritual else self._once(made, "ritual", seen.id)

    def _with(self, player: str, likelihood: Array) -> "Seats":
        learned, row = self.learned + np.zeros((len(self.players), len(RING))), self.players.index
        if player in self.players:
            learned[row(player)] = MEMORY * learned[row(player)] + np.log(likelihood)
        return replace(self, learned=learned)

    @cached_property
    def _chances(self) -> Array:
        """The seats are a closed chain, so each one's chances come from a product round it."""
        learned = self.learned + self.ritual.at_a_heap
        likelihoods = np.exp(learned - learned.max(axis=-1, keepdims=True))
        likelihoods = likelihoods * np.ones((len(self.players), len(RING)))
        for row, player in zip(likelihoods, self.players, strict=True):
            if player in self.placed:
                row *= bearings.bump(self.placed[player], bearings.PLACED, 0.999)
        link = _gaps(len(self.players)) * self.ritual.neighbours
        links = likelihoods[:, None, :, None] * np.array([link, link.T])  # either way round
        before = [np.eye(len(RING)), *accumulate(links[:-1], np.matmul)]
        after = list(accumulate(links[::-1], lambda rest, link: link @ rest))[::-1]
        rounds = [(a * b.swapaxes(-1, -2)).sum(axis=-1) for a, b in zip(after, before, strict=True)]
        chances = np.array((1 - MIRRORED, MIRRORED)) @ np.array(rounds) + 1e-300
        return np.asarray(chances / chances.sum(axis=1, keepdims=True))

    @cached_property
    def _made(self) -> dict[Hashable, Any]:
        return {}

    def _once(self, make: Callable[[], T], *key: Hashable) -> T:
        """Hypotheses share their seats, and a search goes over the same cards again."""
        made: T = self._made[key] if key in self._made else self._made.setdefault(key, make())
        return made


@cache
def _gaps(players: int) -> Array:
    gaps = (RING - RING[:, None]) % (2 * pi) * players / (2 * pi)
    return np.asarray(gaps ** (EVENNESS - 1) * np.exp(-EVENNESS * gaps))


def _of_the_dealer(seen: Observation, turn_up: bool) -> Array:
    dealing = bearings.of_the_dealing(seen.laid)
    return dealing * bearings.of_the_turn_up(seen.laid) if turn_up else dealing


def _nearness(place: complex, spots: Sequence[complex]) -> float:
    nearness = sum(exp(-((abs(place - spot) / SPOT_LENGTHS) ** 2) / 2) for spot in spots)
    return nearness / max(1, len(spots))
