"""Puts a question on each entry that the story is not sure enough of."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from julepe.following import costs
from julepe.following.sights import Sight
from julepe.following.story import Doubt, Move, Round, Story
from referee.cards import Card
from referee.evening import Entry, Question
from referee.events import Deal, In, Play
from referee.game import Game


def with_questions(game: Game, entries: Sequence[Entry], story: Story) -> list[Entry]:
    """`game` stands before the entries."""
    accusing: set[Card] = set()
    proofs: dict[Card, set[Card]] = {}
    for entry in entries:
        game = game.apply(entry.event)
        if hand := game.hand:
            accusing = proofs.setdefault(hand.turn_up, set())
            tricks = {violation.trick for violation in hand.violations}
            accusing |= {laid.card for laid in hand.plays if laid.trick in tricks}
            accusing |= {violation.proof for violation in hand.violations}
    asked: dict[float, Question] = {}
    for round_ in story.rounds:
        accusing = set().union(*(cards for cards in proofs.values() if cards & round_.used))
        asked |= _of_round(round_, story.doubts, accusing)
    return list(_asking(entries, asked))


def _asking(entries: Sequence[Entry], asked: dict[float, Question]) -> Iterator[Entry]:
    for place, entry in enumerate(entries):
        question = asked.get(entry.time or 0)
        if isinstance(entry.event, In):
            first = (
                asked.get(e.time or 0) for e in entries[place + 1 :][: len(entry.event.players)]
            )
            question = next((q for q in first if q and q.about == "players"), None)
        elif question and isinstance(entry.event, Deal) and entry.question:
            question = replace(question, players=entry.question.players)
        elif entry.question or (question and question.about == "players"):
            question = None
        wanted = question and isinstance(entry.event, Deal | In | Play)
        yield replace(entry, question=question) if wanted else entry


def _of_round(round_: Round, doubts: Sequence[Doubt], accusing: set[Card]) -> dict[float, Question]:
    asked = {}
    if (sight := round_.turn_up.sight) and not round_.turn_up.settled:
        suit = sight.reading.of_suit(round_.trumps)
        rivals = _rivals(sight, doubts, bool(accusing))
        other_suit = any(
            r and r.card and r.card not in suit and r.player == round_.dealer for r in rivals
        )
        if other_suit or sight.reading.foreign:
            asked[sight.time] = Question("card", sight.reading.likely)
    clashes = {m.sight.reading.card for m in round_.moves if m.sight and not m.card}
    tricks = [*(trick.moves for trick in round_.tricks), round_.trick]
    for number, moves in enumerate(tricks):
        for place, move in enumerate(moves):
            if move.sight is None or move.settled:
                continue
            grave, closed = move.card in accusing, number < len(round_.tricks)
            rivals = _rivals(move.sight, doubts, grave)
            owners = tuple(dict.fromkeys(r.player for r in rivals if r and r.player != move.player))
            late = closed and grave and _came_late(move.sight, moves[place + 1 :])
            question = None
            if owners and closed and any(p not in round_.players for p in owners):
                question = Question("players", players=round_.players) if number == 0 else None
            elif late or (owners and (closed or grave)):
                question = Question(
                    "seat", players=(move.player, *(owners or _others(move, moves)))
                )
            if any(rival.card != move.card if rival else closed or grave for rival in rivals) or (
                grave and move.card in clashes
            ):
                question = Question("card", move.sight.reading.likely)
            if question:
                asked[move.sight.time] = question
    return asked


def _rivals(sight: Sight, doubts: Sequence[Doubt], grave: bool) -> list[Move | None]:
    """The card's other meanings, likeliest first."""
    close = [
        d
        for d in doubts
        if d.sight is sight and d.margin < (costs.BEYOND_DOUBT if grave else costs.CLEAR)
    ]
    return [doubt.rival for doubt in sorted(close, key=lambda doubt: doubt.margin)]


def _came_late(sight: Sight, later: Sequence[Move]) -> bool:
    return any(move.sight and move.sight.time < sight.time - costs.MOMENT for move in later)


def _others(move: Move, moves: Sequence[Move]) -> tuple[str, ...]:
    return tuple(other.player for other in moves if other is not move)
