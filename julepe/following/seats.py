"""Where each player sits, as a bearing from the middle of the picture."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations
from math import pi, radians

import numpy as np

# How far a card's bearing strays from its seat's, by what is known of the seat.
LEARNED, SEEN_ONCE, PLACED, GUESSED = radians(10), radians(14), radians(19), radians(30)
WORST = 9.0  # the cost of a bearing that has nothing to do with the seat
CLEAR = 6.0  # the lead in cost that settles who played, even against the turn


class Seats:
    def __init__(
        self,
        players: Sequence[str],
        placed: Mapping[str, float],
        seen: Iterable[tuple[str, Sequence[float]]],
    ) -> None:
        """`seen` pairs a player with the possible bearings of one of their cards."""
        samples: dict[str, list[Sequence[float]]] = {player: [] for player in players}
        for player, bearings in seen:
            if bearings and player in samples:
                samples[player].append(bearings)
        self._seats = {player: (placed[player], PLACED) for player in players if player in placed}
        for player, cards in samples.items():
            if len(cards) > (1 if player in self._seats else 0):
                self._seats[player] = _consensus(cards[-12:])
        # Seats that fall together were learned from where a pile lies, not from who threw.
        pairs = combinations((seat for seat, _ in self._seats.values()), 2)
        if any(abs(_turn(one - other)) < 0.25 * 2 * pi / len(players) for one, other in pairs):
            self._seats = {
                player: (placed[player], PLACED) for player in players if player in placed
            }
        self.known = frozenset(self._seats)
        self._guess_the_rest(list(players))

    def cost(self, player: str, bearings: Sequence[float]) -> float:
        """How badly the bearings fit a player, in strays squared; 0 if there is no telling."""
        if not bearings or player not in self._seats:
            return 0
        seat, stray = self._seats[player]
        return min(
            WORST, float(min(abs(_turn(bearing - seat)) for bearing in bearings) / stray) ** 2
        )

    def _guess_the_rest(self, players: list[str]) -> None:
        """Those not yet seen sit evenly between those who are."""
        places = [place for place, player in enumerate(players) if player in self._seats]
        known = [self._seats[players[place]][0] for place in places]
        # Play passes to the right, which is anticlockwise unless the camera shows a mirror image.
        laps = sum(
            (b - a) % (2 * pi) for a, b in zip(known, known[1:] + known[:1], strict=True)
        ) / (2 * pi)
        way = -1 if len(known) > 2 and laps > len(known) / 2 + 0.1 else 1
        for n, place in enumerate(places):
            steps = (places[(n + 1) % len(places)] - place) % len(players) or len(players)
            arc = (way * (known[(n + 1) % len(known)] - known[n])) % (2 * pi) or 2 * pi
            for step in range(1, steps):
                self._seats[players[(place + step) % len(players)]] = (
                    known[n] + way * arc * step / steps,
                    GUESSED,
                )


def _turn(angle: float) -> float:
    return (angle + pi) % (2 * pi) - pi


def _consensus(cards: list[Sequence[float]]) -> tuple[float, float]:
    """The bearing that most of a player's cards share, and how far they stray from it."""

    def misses(seat: float) -> list[float]:
        return [min((_turn(bearing - seat) for bearing in bearings), key=abs) for bearings in cards]

    def misfit(seat: float) -> float:  # a card with one bearing says more than one with several
        return sum(
            min(abs(miss), 0.5) / len(bearings)
            for miss, bearings in zip(misses(seat), cards, strict=True)
        )

    seat = min((bearing for bearings in cards for bearing in bearings), key=misfit)
    seat += float(np.median(misses(seat)))
    if len(cards) < 3:
        least = SEEN_ONCE if any(len(bearings) == 1 for bearings in cards) else GUESSED * 2
        return seat, max(least, *np.abs(misses(seat)))
    return seat, max(LEARNED, 1.5 * float(np.median(np.abs(misses(seat)))))
