"""Asks only what could change who wins, falls, pays or is accused. Other doubts are only marked."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from math import inf

from julepe.inference.doubts import Doubts, Fact, plays
from julepe.inference.hypothesis import PartialHand
from julepe.inference.search import Reading
from referee import gaps
from referee.doubt import Question, Topic, rests_on
from referee.entry import Entry, Source, folded
from referee.evening import MOST_QUESTIONS
from referee.events import Deal, In, Play, Right, Spread, Tricks
from referee.game import Game
from referee.hand import Hand
from referee.order import may_win_alone, right_of

# The chance of being wrong, from which:
PAYMENT = 0.05  # a result is asked about
ACCUSATION = 0.005  # so is a breach
MARKED = 0.01  # any line is marked
TRUMPS = 0.25  # the turn-up is asked about at once, since the whole hand is shown by it
LOST = 0.7  # the hand's result is asked for, in place of its many questions

PATIENCE_S = 8.0  # for which a question is held back, since the next cards may answer it


def unclear_name(deal: Entry) -> str:
    """By which that question is dismissed, once the table has answered it."""
    return f"{deal.id}/{Topic.UNCLEAR}"


def unclear(entries: Sequence[Entry]) -> list[Entry]:
    """These entries of a hand, whose deal asks for its result unless the table has given that."""
    deal, *rest = entries
    given = any(isinstance(e.event, Tricks) and e.source is Source.TABLE for e in rest)
    if given or deal.asks(Topic.UNSEEN) or (deal.question and deal.source is Source.TABLE):
        return list(entries)
    dealers = deal.question.players if deal.question and deal.in_question else ()
    return [replace(deal, question=Question(Topic.UNCLEAR, players=dealers)), *rest]


class Doubter:
    """Of one hand. `game` stands before its `entries`, of which the first `final` are."""

    def __init__(
        self,
        game: Game,
        entries: Sequence[Entry],
        final: int,
        hand: PartialHand,
        readings: Sequence[Reading],
    ) -> None:
        self._entries, self._final, self._hand = gaps.blameless(game, entries), final, hand
        self._games = folded(game, self._entries)
        written = self._games[-1].hand
        assert written is not None
        self._written: Hand = written
        self._doubts, self._moves = Doubts(hand, written, readings), plays(hand)
        self._grave = self._gravest()

    def questioned(self, may_be_unclear: bool) -> list[Entry]:
        entries = list(self._entries[: self._final])
        for place in range(self._final, len(self._entries)):
            entries.append(replace(self._entries[place], question=self._question(place)))
        asked = [e for e in entries if e.in_question]
        stated = {fact for place in range(self._final, len(entries)) for fact in self._facts(place)}
        lost = self._doubts.at_stake.total() > LOST or len(asked) > MOST_QUESTIONS
        unaskable = self._grave and not (asked or self._grave & stated)
        if self._written.pays:
            return unclear(entries) if (lost or unaskable) and may_be_unclear else entries
        unaskable = unaskable and self._doubts.accusing.total() > ACCUSATION
        return unclear(entries) if unaskable and may_be_unclear else entries

    def _gravest(self) -> set[Fact]:
        """The facts that are worth a question."""
        doubts, grave = self._doubts, set[Fact]()
        for chances, least in (doubts.at_stake, PAYMENT), (doubts.accusing, ACCUSATION):
            if chances.total() > least:
                grave |= {fact for fact in chances if chances[fact] > least}
                grave.add(chances.ranked()[0])
        return grave

    def _facts(self, place: int) -> list[Fact]:
        """Those that an entry states."""
        before, after = self._games[place].hand, self._games[place + 1].hand
        match self._entries[place].event:
            case Deal():
                return [Fact(Topic.DEALER), Fact(Topic.CARD), Fact(Topic.BLIND)]
            case In():
                return [Fact(Topic.PLAYERS if self._hand.begun else Topic.UNPLAYED)]
            case Play(player) if before and after and len(after.plays) > len(before.plays):
                return [Fact(Topic.CARD, len(before.winners) + 1, player)]
            case event:
                return [Fact(Topic.TURN_UP_TAKEN)] * isinstance(event, Right)

    def _question(self, place: int) -> Question | None:
        entry, doubts = self._entries[place], self._doubts.of_fact
        own, facts = entry.question, self._facts(place)
        fact = max(facts, key=lambda one: (one in self._grave, doubts[one]), default=None)
        if fact is None or (isinstance(entry.event, Play) and fact not in self._moves):
            return own
        if isinstance(entry.event, Deal) and self._doubts_trumps:
            return replace(self._about(Fact(Topic.CARD)), players=own.players if own else ())
        # Who is in is asked before the widow, and a missed card only if it matters.
        outranked = entry.asks(Topic.WIDOW) and fact in self._grave
        if own and not (outranked or (own.about is Topic.MISSED and fact.trick)):
            return own
        # Any question on which a breach rests is put, so one that is sure enough must have none.
        sure = rests_on(self._written, entry.event, moot=True)
        sure &= self._doubts.accusing.total() <= ACCUSATION
        if fact in self._grave and (self._written.pays or not sure):
            # No payment would ever open a question about a redeal.
            return replace(self._about(fact), held=fact.about is not Topic.UNPLAYED)
        if outranked:
            return own
        nameless = fact.trick and self._moves[fact].card is None
        if nameless or (doubts[fact] - self._doubts.elsewhere[fact] > MARKED and not sure):
            return replace(self._about(fact), held=True, moot=True)
        return None

    @property
    def _doubts_trumps(self) -> bool:
        seen, doubt = self._hand.turn_up.seen, self._doubts.of_fact[Fact(Topic.CARD)]
        return bool(seen and min(doubt, 1 - seen.odds.suits[self._hand.trumps]) > TRUMPS)

    def _about(self, fact: Fact) -> Question:
        hand, written = self._hand, self._written
        move, owners = self._moves.get(fact, hand.turn_up), self._doubts.owners[fact]
        doubt = max(self._doubts.of_fact[fact], self._doubts.accusing[fact])
        match fact.about:
            case Topic.DEALER:
                return Question(
                    fact.about, players=right_of(self._games[0].active, hand.dealer)[::-1]
                )
            case Topic.PLAYERS:
                return Question(fact.about, players=written.players)
            case Topic.UNPLAYED:
                alone = may_win_alone(hand.dealt_to, hand.dealer, hand.rules)
                return Question(fact.about, players=alone)
            case Topic.CARD if move.seen is None:
                return Question(Topic.MISSED)
            case Topic.CARD if owners.total() > doubt / 2:
                return Question(Topic.SEAT, players=(move.player, *owners.ranked()))
            case Topic.CARD if move.seen:
                return Question(Topic.CARD, move.seen.odds.likely)
        return Question(fact.about)


def ripe(
    game: Game, entries: Sequence[Entry], since: Mapping[str, float], time: float
) -> tuple[list[Entry], dict[str, float]]:
    """The entries to write now; and since when each that raises a question has been known.

    A question is first held, and a card that would open it at once is kept back.
    """
    written, raising, held = list[Entry](), dict[str, float](), list[Entry]()
    said = max((n for n, entry in enumerate(entries) if entry.source is Source.TABLE), default=-1)
    for place, entry in enumerate(entries):
        game, question = game.apply(entry.event), entry.question
        held = [] if isinstance(entry.event, Deal) else held
        held += [entry] if question else []
        opened = [
            one.id
            for one in held
            if one.question and game.hand and rests_on(game.hand, one.event, one.question.moot)
        ]
        for name in (*opened[:1], *([entry.id] if question and not question.held else [])):
            raising[name] = since.get(name, time)
        if opened and place > said and time < raising[opened[0]] + PATIENCE_S:
            while written and written[-1].seen and isinstance(written[-1].event, Spread):
                written.pop()  # they may be shown only with the question that ends their hand
            break
        if question and not question.held and time < raising[entry.id] + PATIENCE_S / 2:
            entry = replace(entry, question=replace(question, held=True))
        written.append(entry)
    return written, raising


def next_due(raising: Mapping[str, float], time: float) -> float:
    ends = (then + wait for then in raising.values() for wait in (PATIENCE_S / 2, PATIENCE_S))
    return min((end for end in ends if end > time), default=inf)
