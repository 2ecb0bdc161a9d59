"""How well a card fits each player: by where its arm came from, and by where it lies."""

import cmath
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from math import cos, exp, log, pi, radians, sqrt
from statistics import median

from julepe.inference.observation import Observation
from julepe.inference.spacing import Spacing, spacing

REMEMBERED = 8  # cards of each player
ARM, PLACED = radians(12), radians(20)  # how far a bearing strays from another, or from its seat
UNEVEN = 0.3  # how far a seat strays from an even spacing, as a part of that spacing
MIRRORED = 0.1  # the chance that play goes clockwise in the picture
STRAY_ARM, STRAY_CARD = 0.05, 0.15  # the chance that a bearing, or a place, says nothing
ELSEWHERE = 2.5  # the cost from which a bearing is plainly not a player's
ANOTHERS = 2.2  # or by which it fits somebody else better: at a full table, a neighbour is near
BY_ITS_PLACE = 0.1  # the weight of where a turn-up lies, when its arm was not seen
FEW = 5  # players; among more, that place may as well be a neighbour's
SPOT, TABLE = 0.45, 20  # a player's place, in card lengths, and the table, in their squares
REACH = 1.3  # card lengths from a player's others, beyond which one is out of place


@dataclass(frozen=True, eq=False)
class Seats:
    """A value, because each hypothesis learns the seats in its own way.

    A cost is minus the logarithm of how much likelier the card is from that player than from
    anywhere: below zero for a good fit, and zero when there is no telling.
    """

    players: Sequence[str]
    placed: Mapping[str, float]
    view: int = 0
    cards: Mapping[str, tuple[Observation, ...]] = field(default_factory=dict)
    turn_ups: Mapping[str, Observation] = field(default_factory=dict)
    belied: int = 0  # turn-ups in a row whose arm was plainly not their dealer's

    def with_card(self, player: str, card: Observation) -> "Seats":
        seats = self._for(card)
        if card.adrift:  # whose it is can only be guessed
            return seats
        cards = (*seats.cards.get(player, ()), card)[-REMEMBERED:]
        return replace(seats, cards={**seats.cards, player: cards})

    def with_turn_up(
        self, dealer: str, card: Observation, arms: Mapping[str, float] | None = None
    ) -> "Seats":
        """`arms` are the costs of its bearing, unless the table has named the dealer."""
        seats, arm = self._for(card), arms.get(dealer, 0) if arms else 0
        odd = arms and (arm > ELSEWHERE or arm - min(arms.values()) > ANOTHERS)
        # One arm may mislead; but not if the card also lies on its side of the table.
        borne_out = card.side is not None and any(cos(b - card.side) > 0.9 for b in card.bearings)
        belied = seats.belied + 1 + borne_out if odd else 0
        return replace(seats, turn_ups={**seats.turn_ups, dealer: card}, belied=belied)

    def _for(self, card: Observation) -> "Seats":
        """What was learned before the table was lost says nothing afterwards."""
        return self if card.view == self.view else Seats(self.players, self.placed, card.view)

    @property
    def astray(self) -> bool:
        """Until a card is played, one odd arm is enough: every seat would be learned from it."""
        return self.belied > bool(self.cards or self.placed)

    def turn_ups_stay(self, this: Observation | None) -> bool | None:
        """Some tables put them under the stock before they play. None if no other is known."""
        stayed = [c.outlasts for c in self.turn_ups.values() if not (this and this.id == c.id)]
        return 2 * sum(stayed) >= len(stayed) if stayed else None

    @property
    def on_one_odd_arm(self) -> bool:
        """They are all counted from one turn-up, which lies across the table from its arm."""
        if self.placed or len(self.turn_ups) != 1:
            return False
        (card,) = self.turn_ups.values()
        across = [card.side is not None and cos(arm - card.side) < 0 for arm in card.bearings]
        return bool(across) and all(across)

    @property
    def all_known(self) -> bool:
        return all(player in self.placed or self._bearings(player) for player in self.players)

    def bearings(self, heaps: tuple[float, ...]) -> dict[str, float]:
        """Everybody's likeliest; none until somebody's is known."""
        seen = {player: self._bearings(player) for player in self.players}
        guesses = self._guesses(seen, spacing(heaps, len(self.players)))
        guessed = {p: max(some, key=lambda bump: bump[2])[0] for p, some in guesses.items() if some}
        return guessed | {player: _mean(samples) for player, samples in seen.items() if samples}

    def costs(self, card: Observation) -> tuple[dict[str, float], dict[str, float]]:
        """For each player: that of the card's bearing, and that of its place."""
        seats = self._for(card)
        return seats._arm_costs(card), seats._place_costs(card)

    def belie(self, player: str, card: Observation) -> bool:
        """Whether its arm came from elsewhere than the player's other cards did."""
        others = tuple(one for one in self.cards.get(player, ()) if one is not card)
        seats = replace(self, cards={**self.cards, player: others})
        return seats._for(card)._arm_costs(card)[player] > ELSEWHERE

    def out_of_place(self, player: str, card: Observation) -> bool:
        """Whether it lies far from most of the player's other cards."""
        others = [one for one in self._for(card).cards.get(player, ()) if one is not card]
        far = [abs(other.spot - card.spot) / other.length for other in others]
        return bool(far) and median(far) > REACH

    def _bearings(self, player: str) -> list[tuple[float, float]]:
        """Each with its weight: a card with one bearing says more than one with several."""
        cards = self.cards.get(player, ())
        if turn_up := self.turn_ups.get(player):
            cards = (turn_up, *cards)
        arms = [(b, len(seen.bearings) ** -2) for seen in cards for b in seen.bearings]
        if not arms and turn_up and turn_up.side is not None and len(self.players) <= FEW:
            return [(turn_up.side, BY_ITS_PLACE)]
        return arms

    def _arm_costs(self, card: Observation) -> dict[str, float]:
        if not (bearings := card.bearings):
            return dict.fromkeys(self.players, 0.0)
        seen = {player: self._bearings(player) for player in self.players}
        few = {player for player in self.players if len(seen[player]) < 4}
        spaced = spacing(card.heaps, len(self.players))
        guesses = self._guesses(seen, spaced) if few - set(self.placed) else {}
        costs = {}
        for player, samples in seen.items():
            bumps = [(seat, ARM, weight) for seat, weight in samples]
            if player in self.placed:
                bumps.append((self.placed[player], PLACED, 1))
            elif player in few:
                bumps += guesses[player]
            total = sum(weight for *_, weight in bumps)
            fit = sum(w * _bump(b - seat, stray) for seat, stray, w in bumps for b in bearings)
            fit = fit / total / len(bearings) if total else 1
            costs[player] = -log(STRAY_ARM * len(bearings) + (1 - STRAY_ARM) * fit)
        return costs

    def _guesses(
        self, seen: Mapping[str, list[tuple[float, float]]], spaced: Spacing
    ) -> dict[str, list[tuple[float, float, float]]]:
        """Where each would sit, going by the others and by how the seats are spaced."""
        step, ways = 2 * pi / len(self.players), {}
        seats = {
            n: self.placed.get(player, _mean(seen[player]))
            for n, player in enumerate(self.players)
            if seen[player] or player in self.placed
        }
        stray = ARM + (0 if spaced.found else UNEVEN * step / 2)
        for way, chance in ((1, 1 - MIRRORED), (-1, MIRRORED)):
            # Where the first player sits by each one's account, were the seats evenly spaced.
            firsts = {
                n: cmath.rect(1, (spaced.place(b) - way * n) * step) for n, b in seats.items()
            }
            mean = cmath.phase(sum(firsts.values()))
            for first in firsts.values():
                chance *= 0.1 + _bump(cmath.phase(first) - mean, stray)
            ways[way] = firsts, chance
        total = 3 * sum(chance for _, chance in ways.values())  # worth a third of a card
        return {
            player: [
                (spaced.bearing(cmath.phase(sum(others)) / step + way * n), stray, chance / total)
                for way, (firsts, chance) in ways.items()
                if (others := [first for k, first in firsts.items() if k != n])
            ]
            for n, player in enumerate(self.players)
        }

    def _place_costs(self, card: Observation) -> dict[str, float]:
        fits, spread = {}, SPOT * card.length
        for player, cards in self.cards.items():
            near = [abs(other.spot - card.spot) / spread for other in cards]
            fits[player] = sum(exp(-far * far / 2) for far in near) / len(near)
        if not fits:
            return dict.fromkeys(self.players, 0.0)
        peak, anybody = TABLE / (2 * pi * SPOT**2), sum(fits.values()) / len(fits)
        return {
            player: -log(STRAY_CARD + peak * (0.7 * fits[player] + 0.15 * anybody))
            if player in fits
            else -log(0.6 + 0.4 * peak * anybody)
            for player in self.players
        }


def _mean(bearings: Sequence[tuple[float, float]]) -> float:
    return cmath.phase(sum(cmath.rect(weight, bearing) for bearing, weight in bearings))


def _bump(angle: float, stray: float) -> float:
    """A bell curve round the table, whose mean is one."""
    off = ((angle + pi) % (2 * pi) - pi) / stray
    return sqrt(2 * pi) / stray * exp(-off * off / 2)
