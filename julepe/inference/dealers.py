"""Keeps a final deal in step with a late answer about the deal before it."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

from julepe.inference.observation import Observation
from referee.corrections import correct
from referee.doubt import Question, Topic
from referee.entry import Source
from referee.evening import Evening
from referee.events import Deal
from referee.order import right_of
from referee.refusal import Refusal
from referee.splices import Cause, Splice


def passed_on(evening: Evening, place: int, final: Mapping[str, Observation]) -> Splice | None:
    """Whether all passed or one was alone says who dealt next, unless an arm said otherwise."""
    game, deal = evening.games[place], evening.entries[place]
    if not (isinstance(deal.event, Deal) and deal.id in final and deal.seen) or (
        deal.question and not deal.moot
    ):
        return None
    if not (due := game.next_dealer) or due == deal.event.dealer:
        return None
    if not final[deal.id].laid.arms:
        with suppress(Refusal):
            if splice := correct(evening, place, [replace(deal.event, dealer=due)]):
                evening.after(splice)  # later hands may refuse it
                own = (
                    replace(e, source=Source.CAMERA) if e.id == deal.id else e
                    for e in splice.entries
                )
                return splice._replace(entries=tuple(own), cause=Cause.CAMERA)
    asked = Question(Topic.DEALER, players=right_of(game.active, deal.event.dealer)[::-1])
    return evening.replacing(place, place + 1, [replace(deal, question=asked)], Cause.CAMERA)
