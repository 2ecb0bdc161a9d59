"""Keeps the likeliest stories of the cards seen, so that a later card can settle an earlier one."""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from math import inf

from julepe.following import costs, tricks
from julepe.following.meanings import Meanings
from julepe.following.sights import Sight
from julepe.following.story import Doubt, Story
from referee.events import Play
from referee.game import Game

MOST_STORIES = 36
TOO_UNLIKELY = 13.0  # against the best story


class Search:
    def __init__(self, game: Game, start: Story) -> None:
        self._game = game
        self._sights: list[Sight] = []
        self._beams = [[start]]  # before each card, and after the last

    def best(
        self, sights: Sequence[Sight], changed: set[Sight], told: Mapping[Sight, Play]
    ) -> Story | None:
        """With its doubts. Only the cards from the first that is new or changed are gone over."""
        same = 0
        for old, new in zip(self._sights, sights, strict=False):
            if old is not new or new in changed:
                break
            same += 1
        self._sights = list(sights)
        del self._beams[same + 1 :]
        for sight in sights[same:]:
            self._beams.append(self._pruned(self._extended(sight, told.get(sight))))
        ranked = sorted((end for s in self._beams[-1] for end in _as_things_lie(s)), key=_cost)
        if not ranked:
            return None
        best = ranked[0]
        for rival in ranked[1:]:
            best = self._doubting(best, rival)
        return best

    def _extended(self, sight: Sight, told: Play | None) -> Iterator[Story]:
        least = inf
        for story in self._beams[-1]:
            arms, places = story.seats.costs(sight)
            meanings = Meanings(self._game, story, sight, arms, places, least + TOO_UNLIKELY)
            for longer in meanings.every(told):
                least = min(least, longer.cost)
                yield longer

    def _pruned(self, stories: Iterable[Story]) -> list[Story]:
        """Of stories that will go on alike, the best is kept and the others become its doubts."""
        ranked, kept = sorted(stories, key=_cost), dict[Hashable, Story]()
        for story in ranked:
            if story.cost > ranked[0].cost + TOO_UNLIKELY or len(kept) == MOST_STORIES:
                break
            key = _outlook(story)
            kept[key] = self._doubting(kept[key], story) if key in kept else story
        return list(kept.values())

    def _doubting(self, story: Story, rival: Story) -> Story:
        if (margin := rival.cost - story.cost) > costs.BEYOND_DOUBT:
            return story
        roles = zip(self._sights, story.roles, rival.roles, strict=False)
        doubts = [Doubt(sight, other, margin) for sight, own, other in roles if own != other]
        known = {doubt[:2]: doubt for doubt in sorted([*story.doubts, *doubts], key=_certainty)}
        return story._replace(doubts=tuple(known.values()))


def _cost(story: Story) -> float:
    return story.cost


def _certainty(doubt: Doubt) -> float:
    return -doubt.margin


def _outlook(story: Story) -> Hashable:
    if not story.rounds:
        return None
    last = story.rounds[-1]
    unsure = frozenset(m.card for m in last.moves if m.sight and not m.sight.reading.sure)
    return last.turn_up, last.trumps, last.turns, len(last.tricks), last.trick, unsure


def _as_things_lie(story: Story) -> Iterator[Story]:
    """A trick that has been picked up, or played to its end round a gap, is probably complete."""
    last = story.rounds[-1] if story.rounds else None
    seen = [move.sight for move in last.trick if move.sight] if last and not last.over else []
    if last is None or not seen:
        yield story
        return
    gone = sum(sight.left is not None for sight in seen) / len(seen)  # the camera may miss one go
    still_open = costs.APART * gone**2 if gone > 0.5 else 0
    if last.players and set(last.turns[-2:]) <= {move.player for move in last.trick}:
        still_open += costs.LATE - costs.SKIPPED
    yield story._replace(cost=story.cost + still_open)
    if still_open:
        yield from (story.then(*closing) for closing in tricks.closings(last))
