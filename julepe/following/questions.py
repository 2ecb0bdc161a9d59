"""Finds the entries that the story is not sure enough of, and what to ask about each."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from enum import Enum, auto
from typing import NamedTuple

from julepe.following import costs
from julepe.following.sights import Sight
from julepe.following.story import Doubt, Move, Round, Story
from referee.cards import Card
from referee.evening import Entry, Question
from referee.events import Deal, Force, In, Play, Postre
from referee.game import Game
from referee.hand import Hand


class When(Enum):
    NOW = auto()  # an accusation or a payment rests on it
    SOON = auto()
    LATER = auto()  # the next trick may well answer it
    AT_THE_END = auto()  # so may any trick of the hand
    AFTERWARDS = auto()  # or the answer to another question, which is put first


class Query(NamedTuple):
    question: Question
    when: When

    def afterwards(self) -> "Query":
        return self if self.when is When.NOW else Query(self.question, When.AFTERWARDS)


def queries(game: Game, entries: Sequence[Entry], story: Story) -> list[tuple[Entry, When]]:
    """The entries with their questions. `game` stands before them."""
    hands, takings = {game.number: game.hand}, {}
    for entry in entries:
        game = game.apply(entry.event)
        hands[game.number] = game.hand
        if entry.question and entry.question.about == "turn_up_taken":
            takings[game.number] = entry.time or 0, entry.question
    asked = {time: Query(about, _of_taking(hands[n])) for n, (time, about) in takings.items()}
    for round_, hand in zip(story.rounds, filter(None, hands.values()), strict=False):
        asked |= _Doubter(round_, hand, story).queries()
    paid = bool(game.hand and game.hand.over and game.hand.winners)
    return [
        (entry, When.NOW if paid and when is not When.AFTERWARDS else when)
        for entry, when in _asking(entries, asked)
    ]


def _of_taking(hand: Hand | None) -> When:
    """A dealer who took the turn-up will play it."""
    if hand is None or hand.over or hand.violations:
        return When.NOW
    played = any(play.card == hand.turn_up for play in hand.plays)
    return When.NOW if played else When.AT_THE_END


def _asking(entries: Sequence[Entry], asked: dict[float, Query]) -> Iterator[tuple[Entry, When]]:
    for place, entry in enumerate(entries):
        query = asked.get(entry.time or 0)
        if isinstance(entry.event, In):
            trick = entries[place + 1 :][: len(entry.event.players)]
            found = (asked.get(other.time or 0) for other in trick)
            query = next((q for q in found if q and q.question.about == "players"), None)
        elif query and query.question.about == "players":
            query = None
        if query is None or not isinstance(entry.event, Deal | In | Play | Postre | Force):
            yield entry, When.SOON
        elif entry.question and isinstance(entry.event, Deal):  # the dealer is a guess too
            question = replace(query.question, players=entry.question.players)
            yield replace(entry, question=question), When.NOW
        else:
            yield replace(entry, question=query.question), query.when


class _Doubter:
    def __init__(self, round_: Round, hand: Hand, story: Story) -> None:
        self._round, self._doubts = round_, sorted(story.doubts, key=lambda doubt: doubt.margin)
        self._seats_known = story.seats.all_known
        self._accusing = _accusing(hand)
        self._clashes = {m.sight.reading.card for m in round_.moves if m.sight and not m.card}

    def queries(self) -> dict[float, Query]:
        round_, asked = self._round, {}
        if (sight := round_.turn_up.sight) and (query := self._of_turn_up(sight)):
            asked[sight.time] = query
        for number, moves in enumerate([*(trick.moves for trick in round_.tricks), round_.trick]):
            first = all(move.sight or move.settled for move in moves)  # a missed card comes first
            for move in moves:
                if move.sight and (query := self._of_play(move, move.sight, moves, number)):
                    apart = move.settled or query.question.about == "players"
                    asked[move.sight.time] = query if first or apart else query.afterwards()
                    first = first and (apart or query.when is When.LATER)
        return asked

    def _rivals(self, sight: Sight, grave: bool) -> list[Doubt]:
        margin = costs.BEYOND_DOUBT if grave else costs.CLEAR
        return [doubt for doubt in self._doubts if doubt.sight is sight and doubt.margin < margin]

    def _when(self, doubts: Sequence[Doubt], grave: bool, trick: int) -> When:
        if grave:
            return When.NOW
        toss_up = not doubts or doubts[0].margin < costs.TOSS_UP
        return When.SOON if toss_up or len(self._round.tricks) > trick + 1 else When.LATER

    def _of_turn_up(self, sight: Sight) -> Query | None:
        """Only its suit is asked about: its rank matters if it is taken, and is then played."""
        round_, grave = self._round, bool(self._accusing)
        doubts = [
            doubt
            for doubt in self._rivals(sight, grave)
            if (grave and (doubt.rival is None or doubt.rival.player != round_.dealer))
            or (doubt.rival and doubt.rival.card and doubt.rival.card.suit is not round_.trumps)
        ]
        if not doubts and not sight.reading.foreign:
            return None
        return Query(Question("card", sight.reading.likely), self._when(doubts, grave, 0))

    def _of_play(self, move: Move, sight: Sight, moves: Sequence[Move], trick: int) -> Query | None:
        round_, grave = self._round, move.card in self._accusing
        ripe, rivals = grave or trick < len(round_.tricks), self._rivals(sight, grave)
        named = [d for d in rivals if (d.rival.card != move.card if d.rival else ripe)]
        if named or move.card is None or (grave and move.card in self._clashes):
            return Query(Question("card", sight.reading.likely), self._when(named, grave, trick))
        if not ripe:
            return None
        seated = [doubt for doubt in rivals if doubt.rival and doubt.rival.player != move.player]
        owners = dict.fromkeys(doubt.rival.player for doubt in seated if doubt.rival)
        when = self._when(seated, grave, trick)
        if not set(owners) <= set(round_.players):
            if self._seats_known and not grave and len(round_.tricks) < round_.size - 1:
                when = When.LATER  # every trick says more of who is in
            return None if trick else Query(Question("players", players=round_.players), when)
        if owners or (grave and _came_late(sight, moves[moves.index(move) + 1 :])):
            players = dict.fromkeys([move.player, *(owners or (other.player for other in moves))])
            return Query(Question("seat", players=tuple(players)), when)
        return None


def _accusing(hand: Hand) -> set[Card]:
    """Each wrong card, those played before it in its trick, and the card that proves it."""
    cards = set()
    for violation in hand.violations:
        trick = [laid.card for laid in hand.plays if laid.trick == violation.trick]
        cards |= {*trick[: trick.index(violation.card) + 1], violation.proof}
    return cards


def _came_late(sight: Sight, later: Sequence[Move]) -> bool:
    return any(move.sight and move.sight.time < sight.time - costs.MOMENT for move in later)
