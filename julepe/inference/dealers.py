"""Keeps a final deal in step with a late answer about the deal before it."""

from collections.abc import Collection
from dataclasses import replace

from referee.doubt import Question, Topic
from referee.evening import Evening
from referee.events import Deal
from referee.order import right_of
from referee.splices import Cause, Splice


def questioned(evening: Evening, place: int, final: Collection[str]) -> Splice | None:
    """Whether all passed or one was alone says who dealt next. If not the one seen, it is asked."""
    game, deal = evening.games[place], evening.entries[place]
    if not (isinstance(deal.event, Deal) and deal.id in final and deal.seen) or deal.in_question:
        return None
    if game.next_dealer in (None, deal.event.dealer):
        return None
    asked = Question(Topic.DEALER, players=right_of(game.active, deal.event.dealer)[::-1])
    return evening.replacing(place, place + 1, [replace(deal, question=asked)], Cause.CAMERA)
