"""Searches an evening with the scorer so far, and keeps the true hypotheses beside their rivals."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from random import Random
from typing import Any, NamedTuple

import numpy as np

from benchmarks.tracks import Report, Tracks
from fitting.scorer.truth import TrueSearch, Truth
from julepe.inference import features, opening, widow
from julepe.inference.expansion import Said
from julepe.inference.hypothesis import Hypothesis
from julepe.inference.observations import Observations
from julepe.inference.scorer import Features, Scorer
from julepe.inference.search import Search, pruned
from julepe.inference.seats import Seats
from referee import taps
from referee.evening import Evening
from referee.events import Dealer, Event, Widow
from vision.arrays import Array
from vision.happenings import Gathered, Laid, Lifted

ANSWERS = {
    "Signs": len(features.Role), "Context": len(features.Role), "Beginning": 3,
    "Turn": 1, "Name": 1, "Opening": len(features.Start),
    "Closing": 1, "Pending": 2, "Redeal": 2, "Widowed": 2,
}  # fmt: skip
RIVALS = 12
LOOKING = 0.12  # the chance that a lesson is taken when a card comes or goes


class Term(NamedTuple):
    """One answer of one network."""

    name: str
    numbers: Features
    answer: int
    cost: float


class Traced(float):
    """A cost that remembers what it is the sum of."""

    __slots__ = ("parts",)
    parts: tuple[Any, ...]

    @staticmethod
    def of(cost: float, *parts: object) -> "Traced":
        traced = Traced(cost)
        traced.parts = parts
        return traced

    def __add__(self, other: float) -> "Traced":
        return Traced.of(float.__add__(self, other), self, other)

    __radd__ = __add__


def terms_of(cost: float) -> Counter[Term]:
    found, waiting = list[Term](), list[object]([cost])
    while waiting:
        if isinstance(part := waiting.pop(), Traced):
            waiting += part.parts
        elif isinstance(part, Term):
            found.append(part)
    return Counter(found)


class TracingScorer(Scorer):
    """Without weights, every answer costs the same. Features newer than they are do not count."""

    def _worked_out(self, name: str, numbers: Features) -> Sequence[float]:
        costs: Sequence[float] = [1.0] * ANSWERS[name]
        if (hidden := self._weights.get(f"{name}.hidden")) is not None:
            costs = super()._worked_out(name, numbers[: len(hidden) - 1])
        return [Traced.of(cost, Term(name, numbers, n, cost)) for n, cost in enumerate(costs)]


class Lessons(NamedTuple):
    """Choices between hypotheses. The cost of each is its `fixed` part and its terms."""

    inputs: dict[str, Array]  # the rows of features, for each network
    terms: dict[str, Array]  # likewise: the hypothesis, the row, the answer, and how often
    choice: Array  # for each hypothesis, that to which it belongs
    fixed: Array
    true: Array


class _Notebook:
    def __init__(self) -> None:
        self._rows = {name: dict[Features, int]() for name in ANSWERS}
        self._terms = {name: list[tuple[int, ...]]() for name in ANSWERS}
        self._hypotheses: list[tuple[int, float, bool]] = []
        self._choices = 0

    def note(self, true: Sequence[float], wrong: Sequence[float]) -> None:
        """The terms that all have in common are left out."""
        if not (true and wrong):
            return
        costs = [*true, *wrong]
        terms = list(map(terms_of, costs))
        common = terms[0].copy()
        for some in terms[1:]:
            common &= some
        for place, (cost, own) in enumerate(zip(costs, terms, strict=True)):
            fixed = cost - costs[0]
            for (name, numbers, answer, part), count in (own - common).items():
                row = self._rows[name].setdefault(numbers, len(self._rows[name]))
                self._terms[name].append((len(self._hypotheses), row, answer, count))
                fixed -= count * part
            self._hypotheses.append((self._choices, fixed, place < len(true)))
        self._choices += 1

    def lessons(self) -> Lessons:
        choice, fixed, true = np.reshape(self._hypotheses, (-1, 3)).T
        return Lessons(
            {name: np.array(list(rows), np.float32) for name, rows in self._rows.items() if rows},
            {name: np.array(terms, np.int32) for name, terms in self._terms.items() if terms},
            choice.astype(int),
            fixed,
            true.astype(bool),
        )


def lessons_of(tracks: Tracks, scorer: TracingScorer, depth: int, rng: Random) -> Lessons:
    """Rivals part from the truth at most `depth` cards back, and never before a final hand."""
    truth, notebook, seen = Truth(tracks), _Notebook(), Observations()
    evening, rules = _as_told(tracks, rng), tracks.start.rules
    hand = opening.hand_so_far(evening, len(evening.entries), {})
    start = Hypothesis(0, (hand,) if hand else (), Seats(tracks.start.seats, {}))
    true = TrueSearch(evening.game, scorer, [[start]], truth=truth)
    free = Search(evening.game, scorer, true.beams)
    for filmed in tracks.hands:
        for report in filmed.reports:
            for one in report.happenings:
                if isinstance(one, Laid):
                    seen.add(one, rules)
                else:
                    seen.note(one, rules, report.time)
            if not (report is filmed.reports[-1] or rng.random() < _worth(report, seen)):
                continue
            true = true.over(cards := seen.all, Said())
            if not (right := pruned(true.right_at(report.time, seen.left))):
                return _in_hindsight(true, notebook)  # no hypothesis could say what happened
            first = max(_first_open(true, right[0]), len(cards) - depth)
            if free.beams[0] is not true.beams[first]:
                free = Search(evening.game, scorer, [true.beams[first]])
            free = free.over(cards[first:], Said())
            wrong = _others(pruned(free.as_things_lie(seen.left)), right)
            notebook.note([one.cost for one in right], [one.cost for one in wrong[:RIVALS]])
        _note_widow(notebook, right[0], filmed.events, scorer)
    return _in_hindsight(true, notebook)


def _worth(report: Report, seen: Observations) -> float:
    """The chance that a lesson is taken now. The last card's going says much, and is soon past."""
    lifted = [one.track for one in report.happenings if isinstance(one, Lifted)]
    if lifted and seen.all and seen.all[-1].track in lifted:
        return 1 if len(lifted) == 1 else 3 * LOOKING
    return LOOKING * any(isinstance(one, Laid | Gathered) for one in report.happenings)


def _in_hindsight(true: Search, notebook: _Notebook) -> Lessons:
    """With a lesson for each card, from the truth before it, when all is known of how it went."""
    for seen, before, after in zip(true.cards, true.beams, true.beams[1:], strict=False):
        wrong = _others(
            Search(true.game, true.scorer, [before]).over([seen], Said()).beams[1], after
        )
        notebook.note([one.cost for one in after], [one.cost for one in wrong[:RIVALS]])
    return notebook.lessons()


def _as_told(tracks: Tracks, rng: Random) -> Evening:
    """The table enters the first deal, or names only its dealer."""
    first, evening = tracks.hands[0], Evening(tracks.start)
    said = first.events[: first.told]
    if first.told == 1 and first.game.hand and rng.random() < 0.6:
        said = [Dealer(first.game.hand.dealer)]
    return evening.after(taps.say(evening, said))


def _first_open(search: Search, true: Hypothesis) -> int:
    """Once a hand has had two tricks, the hands before it are final."""
    played = [hand for hand in true.hands if len(hand.tricks) > 1]
    first = played and len(true.hands) > 1 and (played[-1].turn_up.seen or played[-1].lead)
    earlier = [seen.time < first.time for seen in search.cards] if first else []
    return sum(earlier)


def _others(found: Iterable[Hypothesis], right: Sequence[Hypothesis]) -> list[Hypothesis]:
    def record(one: Hypothesis) -> Hashable:
        return tuple(hand.record for hand in one.hands)

    true = set(map(record, right))
    return [one for one in found if record(one) not in true]


def _note_widow(
    notebook: _Notebook, true: Hypothesis, events: Sequence[Event], scorer: Scorer
) -> None:
    taker = next((event.player for event in events if isinstance(event, Widow)), None)
    costs = widow.costs(true.hand, true.seats, scorer) if true.hand else {}
    if taker in costs:
        notebook.note([costs.pop(taker)], list(costs.values()))
