"""Keeps the likeliest hypotheses, so that a later card can settle an earlier one."""

from bisect import insort
from collections.abc import Collection, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from math import exp, inf, log
from operator import attrgetter
from typing import NamedTuple, Self

from julepe.inference import features, tricks
from julepe.inference.expansion import Expansion, Said
from julepe.inference.hypothesis import Hypothesis
from julepe.inference.observation import Observation
from julepe.inference.scorer import Scorer
from referee.game import Game

BEAM_WIDTH = 24
TOO_UNLIKELY = 10.0  # a cost, above that of the best


class Reading(NamedTuple):
    chance: float
    hypothesis: Hypothesis


@dataclass(frozen=True)
class Search:
    game: Game  # where every hypothesis starts
    scorer: Scorer
    beams: Sequence[Sequence[Hypothesis]]  # before each card, and after the last
    cards: Sequence[Observation] = ()

    def over(self, cards: Sequence[Observation], said: Said) -> Self:
        """Only the cards from the first that is new or changed are gone over."""
        same = 0
        while same < min(len(cards), len(self.cards)) and cards[same] is self.cards[same]:
            same += 1
        beams = list(self.beams[: same + 1])
        for seen in cards[same:]:
            beams.append(pruned(self._extended(beams[-1], seen, said)))
        return replace(self, beams=beams, cards=cards)

    def as_things_lie(self, away: Collection[int]) -> Iterator[Hypothesis]:
        """An open trick may be complete. `away` are the tracks that have left their places."""
        for one in self.beams[-1]:
            if not ((hand := one.hand) and not hand.over and any(m.seen for m in hand.trick)):
                yield one
                continue
            thrown = {} if hand.players else features.thrown_in(hand, hand.lead, one.seats)
            still_open, complete = self.scorer(pending := features.pending(hand, away, thrown))
            yield one.then(still_open, hand)
            # While the trick lies there, a card that is wanting may yet come.
            if hand.players and not pending.gone:
                continue
            for closed in tricks.closings(one.then(complete, hand), self.scorer):
                if pending.gone or len(closed.hands[-1].tricks[-1].moves) == len(hand.trick):
                    yield closed

    def readings(self, away: Collection[int]) -> list[Reading]:
        """Likeliest first. Their chances sum to one."""
        ranked = pruned(self.as_things_lie(away), 2 * BEAM_WIDTH)
        odds = [exp((ranked[0].cost - one.cost) / self.scorer.temperature) for one in ranked]
        return [Reading(odd / sum(odds), one) for odd, one in zip(odds, ranked, strict=True)]

    def _extended(
        self, beam: Sequence[Hypothesis], seen: Observation, said: Said
    ) -> Iterator[Hypothesis]:
        expansion, least = Expansion(self.game, self.scorer, seen, said), list[float]()
        for parent in beam:
            for longer in expansion.of(parent) if parent.cost < expansion.limit else ():
                if longer.cost < expansion.limit:
                    insort(least, longer.cost)
                    expansion.limit = min([least[0] + TOO_UNLIKELY, *least[BEAM_WIDTH:][:1]])
                    yield longer


def pruned(found: Iterable[Hypothesis], width: int = BEAM_WIDTH) -> list[Hypothesis]:
    """Best first. Of those that would write the same, the best stands for them all."""
    ranked, alike = sorted(found, key=attrgetter("cost")), dict[Hashable, list[Hypothesis]]()
    limit = ranked[0].cost + TOO_UNLIKELY if ranked else inf
    for one in ranked:
        if one.cost > limit or len(alike) == width:
            break
        alike.setdefault(tuple(hand.record for hand in one.hands), []).append(one)
    return sorted(map(_merged, alike.values()), key=attrgetter("cost"))


def _merged(alike: Sequence[Hypothesis]) -> Hypothesis:
    best, *others = alike
    odds = sum(exp(best.cost - other.cost) for other in others)
    return best._replace(cost=best.cost + log(1 / (1 + odds))) if others else best
