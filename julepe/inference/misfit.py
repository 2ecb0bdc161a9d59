"""When no account of a hand fits well, says so once, in place of its many questions."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from julepe.inference import oddities, omissions
from julepe.inference.hypothesis import PartialHand
from julepe.inference.observation import Observation
from referee.doubt import Question, Topic
from referee.entry import Entry, Source
from referee.evening import MOST_QUESTIONS
from referee.events import Deal, Play, Tricks
from referee.hand import Hand

MOST_STRAYS = 2


def name_of(deal: Entry) -> str:
    """By which the question is dismissed, once the table has answered it."""
    return f"{deal.id}/{Topic.UNCLEAR}"


def questioned(
    entries: Sequence[Entry],
    hands: Iterable[tuple[PartialHand, Hand]],
    cards: Collection[Observation],
    dismissed: Collection[str],
) -> Iterator[Entry]:
    """`hands` are those of the entries, each as seen and as written. The deal asks."""
    deals = [place for place, entry in enumerate(entries) if isinstance(entry.event, Deal)]
    yield from entries[: deals[0] if deals else None]
    for (hand, written), (start, stop) in zip(
        hands, pairwise([*deals, len(entries)]), strict=False
    ):
        deal, *rest = entries[start:stop]
        decided = any(isinstance(e.event, Tricks) and e.source is Source.TABLE for e in rest)
        asked = sum(_stands_alone(entry.question) for entry in entries[start:stop])
        unclear = asked > MOST_QUESTIONS or hand.strays > MOST_STRAYS
        if written.violations:
            unclear |= oddities.out_of_step(hand) or omissions.of_a_play(hand, cards)
        asks = deal.asks(Topic.UNSEEN) or (deal.question and deal.source is Source.TABLE)
        if unclear and not (decided or asks or name_of(deal) in dismissed):
            dealers = deal.question.players if deal.question else ()
            deal = replace(deal, question=Question(Topic.UNCLEAR, players=dealers))
        yield from (deal, *rest)


def withdrawn(final: Sequence[Entry]) -> list[Entry]:
    """The table entered the deal; while no card is final, a better account may yet be found."""
    if any(isinstance(entry.event, Play) for entry in final):
        return list(final)
    bare = Question(Topic.UNCLEAR)
    return [
        replace(e, question=None) if e.source is Source.TABLE and e.question == bare else e
        for e in final
    ]


def _stands_alone(question: Question | None) -> bool:
    return question is not None and not question.held
