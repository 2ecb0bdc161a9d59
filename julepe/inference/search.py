"""Keeps the likeliest hypotheses, so that a later card can settle an earlier one."""

from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from math import inf
from operator import attrgetter
from typing import NamedTuple

from julepe.inference import costs, joining
from julepe.inference.expansion import Expansion
from julepe.inference.hypothesis import Hypothesis, Rival
from julepe.inference.observation import Observation
from referee.events import Play
from referee.game import Game

BEAM_WIDTH = 36
TOO_UNLIKELY = 13.0  # against the best
_COST = attrgetter("cost")


class Search(NamedTuple):
    game: Game  # where every hypothesis starts
    beams: Sequence[Sequence[Hypothesis]]  # before each card, and after the last
    cards: Sequence[Observation] = ()

    def over(self, cards: Sequence[Observation], told: Mapping[str, Play]) -> "Search":
        """Only the cards from the first that is new or changed are gone over."""
        pairs = enumerate(zip(self.cards, cards, strict=False))
        same = next(
            (n for n, (old, new) in pairs if old is not new), min(len(self.cards), len(cards))
        )
        beams = list(self.beams[: same + 1])
        for card in cards[same:]:
            beams.append(_pruned(self._extended(beams[-1], card, told.get(card.id)), cards))
        return Search(self.game, beams, cards)

    def best(self, away: Collection[int]) -> Hypothesis | None:
        """With its rivals. `away` are the tracks that have left their places."""
        ranked = sorted((h for one in self.beams[-1] for h in _as_things_lie(one, away)), key=_COST)
        return _rivalled(ranked, self.cards) if ranked else None

    def _extended(
        self, beam: Sequence[Hypothesis], card: Observation, told: Play | None
    ) -> Iterator[Hypothesis]:
        least = inf
        for parent in beam:
            for longer in Expansion(self.game, parent, card, least + TOO_UNLIKELY).every(told):
                least = min(least, longer.cost)
                yield longer


def _pruned(found: Iterable[Hypothesis], cards: Sequence[Observation]) -> list[Hypothesis]:
    """Of hypotheses that will go on alike, the best is kept and the others become its rivals."""
    ranked, alike = sorted(found, key=_COST), dict[Hashable, list[Hypothesis]]()
    for one in ranked:
        if one.cost > ranked[0].cost + TOO_UNLIKELY or len(alike) == BEAM_WIDTH:
            break
        alike.setdefault(_outlook(one), []).append(one)
    return [_rivalled(group, cards) for group in alike.values()]


def _rivalled(ranked: Sequence[Hypothesis], cards: Sequence[Observation]) -> Hypothesis:
    """The first, with what the others would make of each card."""
    best, *others = ranked
    if not (near := [one for one in others if one.cost - best.cost <= costs.BEYOND_DOUBT]):
        return best
    record, rivals = _record(best), list(best.rivals)
    for other in (one for one in near if _record(one) != record):
        roles, margin = zip(cards, best.roles, other.roles, strict=False), other.cost - best.cost
        rivals += (Rival(card, move, margin) for card, own, move in roles if own != move)
    nearest = {rival[:2]: rival for rival in sorted(rivals, key=lambda rival: -rival.margin)}
    return best._replace(rivals=tuple(nearest.values()))


def _record(hypothesis: Hypothesis) -> object:
    """What would be written. Which of two sights of a card was its play is nobody's question."""
    return [
        (hand.turn_up[:2], len(hand.tricks), bool(hand.spread), [move[:2] for move in hand.moves])
        for hand in hypothesis.hands
    ]


def _outlook(hypothesis: Hypothesis) -> Hashable:
    if not hypothesis.hands:
        return None
    last = hypothesis.hands[-1]
    unsure = frozenset(move.card for move in last.moves if move.seen and not move.seen.odds.sure)
    return last.turn_up, last.trumps, last.turns, len(last.tricks), last.trick, unsure, last.over


def _as_things_lie(hypothesis: Hypothesis, away: Collection[int]) -> Iterator[Hypothesis]:
    """A trick that has been picked up, or played to its end round a gap, is probably complete."""
    last = hypothesis.hands[-1] if hypothesis.hands else None
    seen = [move.seen for move in last.trick if move.seen] if last and not last.over else []
    if last is None or not seen:
        yield hypothesis
        return
    gone = sum(card.track in away for card in seen) / len(seen)  # the camera may miss one go
    still_open = costs.APART * gone**2 if gone > 0.5 else 0
    if last.players and set(last.turns[-2:]) <= {move.player for move in last.trick}:
        still_open += costs.LATE - costs.SKIPPED
    # The last in turn cannot lead: that would take a card which was missed, or is yet to come.
    leaderless = not last.players and [move.player for move in last.trick] == [last.turns[-1]]
    yield hypothesis.then(still_open + costs.SKIPPED * leaderless, last)
    if still_open:
        yield from (hypothesis.then(*closing) for closing in joining.closings(last))
