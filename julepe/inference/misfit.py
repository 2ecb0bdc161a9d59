"""When no account of a hand fits well, says so once, in place of its many questions."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from julepe.inference.hypothesis import PartialHand
from referee.doubt import Question, Topic
from referee.entry import Entry, Source
from referee.evening import MOST_QUESTIONS
from referee.events import Deal, Tricks

MOST_STRAYS = 2


def name_of(deal: Entry) -> str:
    """By which the question is dismissed, once the table has answered it."""
    return f"{deal.id}/{Topic.UNCLEAR}"


def questioned(
    entries: Sequence[Entry], hands: Sequence[PartialHand], dismissed: Collection[str]
) -> Iterator[Entry]:
    """`hands` are those whose deals are among the entries. The deal asks."""
    deals = [place for place, entry in enumerate(entries) if isinstance(entry.event, Deal)]
    yield from entries[: deals[0] if deals else None]
    for hand, (start, stop) in zip(hands, pairwise([*deals, len(entries)]), strict=False):
        deal, *rest = entries[start:stop]
        decided = any(isinstance(e.event, Tricks) and e.source is Source.TABLE for e in rest)
        asked = sum(_stands_alone(entry.question) for entry in entries[start:stop])
        unclear = asked > MOST_QUESTIONS or hand.strays > MOST_STRAYS
        if unclear and not (decided or deal.asks(Topic.UNSEEN) or name_of(deal) in dismissed):
            dealers = deal.question.players if deal.question else ()
            deal = replace(deal, question=Question(Topic.UNCLEAR, players=dealers))
        yield from (deal, *rest)


def _stands_alone(question: Question | None) -> bool:
    return question is not None and not question.held
