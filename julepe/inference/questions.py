"""Finds the entries that the best hypothesis is not sure enough of, and how long each can wait."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import takewhile
from math import inf

from julepe.inference import costs, oddities, omissions
from julepe.inference.hypothesis import Hypothesis, Move, PartialHand, Rival
from julepe.inference.observation import Observation
from julepe.inference.transcript import Transcript
from referee.cards import Card
from referee.doubt import Question, Topic, accusing, rests_on
from referee.entry import Entry
from referee.events import Deal, In, Play
from referee.hand import Hand

# Seconds for which a question is held back, since it may be answered by:
NOW = 0.0  # nothing, or an accusation or a payment rests on it
SOON = 3.0  # a second look, or the next card
A_WHILE = 8.0  # the gathering of the trick, which shows what was no part of it
LATER = 30.0  # the next trick
AT_THE_END = 180.0  # any trick of the hand
AFTERWARDS = inf  # the answer to another question

Query = tuple[Question, float]


def queries(
    transcript: Transcript, best: Hypothesis, idle: Sequence[Observation]
) -> Iterator[tuple[Entry, float]]:
    """Its entries, with their questions and waits."""
    entries, games, asked = transcript.entries, transcript.games, dict[str, Query]()
    hands = transcript.hands
    for partial, hand in zip(best.hands, hands.values(), strict=False):
        asked |= _Doubter(partial, accusing(hand), best, idle).queries()
    last = games[-1].hand
    for place, entry in enumerate(entries):
        hand = hands[games[place + 1].number]
        question, wait = _of_entry(entry, entries[place + 1 :], hand, asked)
        if entry.asks(Topic.MISSED) and wait == SOON and oddities.shaky(best.hands[-1]):
            wait = A_WHILE
        # A missed card is not written until it is asked about, so nothing is paid meanwhile.
        paid = last and last.pays and wait < AFTERWARDS and not entry.asks(Topic.MISSED)
        yield replace(entry, question=question), NOW if paid else wait


def if_accusing(best: Hypothesis) -> dict[str, Question]:
    """What would be asked of each card, were an accusation to rest on it."""
    asked = (_Doubter(hand, set(hand.used), best).doubts() for hand in best.hands)
    return {name: question for doubts in asked for name, question in doubts}


def revived(entries: Sequence[Entry], hand: Hand, dormant: Mapping[str, Question]) -> list[Entry]:
    """Final entries have no rivals any more, but an accusation must still not rest on a guess."""
    guessed = (e for e in entries if e.seen and not e.question and e.id in dormant)
    grave = (e for e in guessed if not isinstance(e.event, Play) or e.event.card in accusing(hand))
    asked = next(grave, None) if hand.violations else None
    if asked is None or any(entry.question and not entry.question.held for entry in entries):
        return list(entries)
    return [replace(e, question=dormant[e.id]) if e is asked else e for e in entries]


def _of_entry(
    entry: Entry, later: Sequence[Entry], hand: Hand, asked: Mapping[str, Query]
) -> tuple[Question | None, float]:
    if entry.asks(Topic.TURN_UP_TAKEN):  # a dealer who took the turn-up will play it
        played = any(laid.card == hand.turn_up for laid in hand.plays)
        return entry.question, NOW if played or rests_on(hand, entry.event) else AT_THE_END
    if entry.asks(Topic.BLIND):  # a fourth trick would say no
        return entry.question, AT_THE_END
    whole = isinstance(entry.event, In)
    about = takewhile(lambda one: not isinstance(one.event, Deal), later) if whole else [entry]
    for question, wait in (asked[one.id] for one in about if one.id in asked):
        if whole != (question.about is Topic.PLAYERS):
            continue
        if entry.question and isinstance(entry.event, Deal):  # the dealer is a guess too
            return replace(question, players=entry.question.players), NOW
        return question, wait
    return entry.question, NOW if entry.asks(Topic.DEALER) else LATER if entry.asks(
        Topic.PLAYERS
    ) else SOON


class _Doubter:
    def __init__(
        self,
        partial: PartialHand,
        grave: set[Card],
        best: Hypothesis,
        idle: Sequence[Observation] = (),
    ) -> None:
        self._hand, self._all = partial, sorted(best.rivals, key=lambda rival: rival.margin)
        self._seats, self._accusing, self._idle = best.seats, grave, idle
        self._clashes = {m.seen.odds.card for m in partial.moves if m.seen and not m.card}

    def queries(self) -> dict[str, Query]:
        hand, asked = self._hand, {}
        if (seen := hand.turn_up.seen) and (query := self._of_turn_up(seen)):
            asked[seen.id] = query
        for number, moves in enumerate([*(trick.moves for trick in hand.tricks), hand.trick]):
            first = all(move.seen or move.final for move in moves)  # a missed card comes first
            for move in moves:
                if move.seen and (query := self._of_play(move, move.seen, moves, number)):
                    (question, wait), apart = query, move.final or query[0].about is Topic.PLAYERS
                    asked[move.seen.id] = (
                        query if first or apart or not wait else (question, AFTERWARDS)
                    )
                    first = first and (apart or wait == LATER)
        # One card's owner says where several people sit, so the others wait for that answer.
        seats = [name for name, (question, _) in asked.items() if question.about is Topic.SEAT]
        urgent = min(seats, key=lambda name: asked[name][1], default=None)
        asked |= {name: (asked[name][0], AFTERWARDS) for name in seats if name != urgent}
        # Any one question holds the accusation back, and its answer may explain the rest. But one
        # about a later card may not be written yet.
        later = takewhile(lambda move: move.card not in self._accusing, reversed(list(hand.moves)))
        unwritten = {move.seen.id for move in later if move.seen and self._accusing}
        if all(wait for name, (_, wait) in asked.items() if name not in unwritten):
            unfit = sorted(self._unfit(), key=lambda doubt: doubt[0] in unwritten)
            asked |= {name: (question, NOW) for name, question in unfit[:1]}
        return asked

    def _unfit(self) -> Iterator[tuple[str, Question]]:
        hand = self._hand
        for seen in (
            *oddities.unfit_to_accuse(hand, self._accusing),
            *oddities.after_the_end(hand),
        ):
            yield seen.id, Question(Topic.CARD, seen.odds.likely)
        for player, _, card, _ in reversed(list(hand.moves)) if self._accusing else ():
            if card and self._seats.out_of_place(player, card):
                yield card.id, Question(Topic.CARD, card.odds.likely)
        if self._accusing and hand.lead and self._others_may_be_in():
            yield hand.lead.id, Question(Topic.PLAYERS, players=hand.players)

    def _others_may_be_in(self) -> bool:
        hand, seats = self._hand, self._seats
        if hand.players != hand.dealt_to and seats.on_one_odd_arm:
            return True
        # One whose first card was missed seems to have passed, and their second to be another's.
        odd_arms = (move.seen and seats.belie(move.player, move.seen) for move in hand.moves)
        odd = hand.players_unproven and any(odd_arms)
        return odd or omissions.of_a_player(hand, self._idle, seats)

    def doubts(self) -> Iterator[tuple[str, Question]]:
        yield from self._unfit()
        for name, (question, _) in self.queries().items():
            whose = question.about is Topic.PLAYERS
            yield name, Question(Topic.SEAT, players=question.players) if whose else question

    def _rivals(self, seen: Observation, grave: bool) -> list[Rival]:
        margin = costs.BEYOND_DOUBT if grave else costs.CLEAR
        return [rival for rival in self._all if rival.seen is seen and rival.margin < margin]

    def _wait(self, rivals: Sequence[Rival], grave: bool, trick: int) -> float:
        toss_up = not rivals or rivals[0].margin < costs.TOSS_UP
        return NOW if grave else SOON if toss_up or len(self._hand.tricks) > trick + 1 else LATER

    def _of_turn_up(self, seen: Observation) -> Query | None:
        """Only its suit is asked about: its rank matters if it is taken, and is then played."""
        hand, grave = self._hand, bool(self._accusing)
        rivals = [
            rival
            for rival in self._rivals(seen, grave)
            if (grave and (rival.move is None or rival.move.player != hand.dealer))
            or (rival.move and rival.move.card and rival.move.card.suit is not hand.trumps)
        ]
        others = oddities.other_turn_ups(hand, self._idle)
        loose = bool(seen.lying) and not seen.by_stock
        stale = oddities.stale_turn_up(hand) and self._seats.turn_ups_stay(seen) is not False
        unfit = hand.odd_deal or loose or stale
        odd = others or oddities.unlike_a_turn_up(seen) or (grave and unfit)
        cards = tuple(dict.fromkeys((seen.odds.card, *others, *seen.odds.likely)))
        query = Question(Topic.CARD, cards), self._wait(rivals, grave, 0)
        return query if rivals or seen.odds.foreign or odd else None

    def _of_play(
        self, move: Move, seen: Observation, moves: Sequence[Move], trick: int
    ) -> Query | None:
        hand, grave = self._hand, move.card in self._accusing
        ripe, rivals = grave or trick < len(hand.tricks), self._rivals(seen, grave)
        named = [r for r in rivals if (r.move.card != move.card if r.move else ripe)]
        if named or move.card is None or (grave and move.card in self._clashes):
            return Question(Topic.CARD, seen.odds.likely), self._wait(named, grave, trick)
        if not ripe:
            return None
        seated = [rival for rival in rivals if rival.move and rival.move.player != move.player]
        owners = [rival.move.player for rival in seated if rival.move]
        wait = self._wait(seated, grave, trick)
        if not set(owners) <= set(hand.players):
            if self._seats.all_known and not grave and len(hand.tricks) < hand.size - 1:
                wait = LATER  # every trick says more of who is in
            asked = Question(Topic.PLAYERS, players=hand.players), wait
            return asked if grave or not trick else None
        after = (other.seen for other in moves[moves.index(move) + 1 :] if other.seen)
        overtaken = any(other.time < seen.time - costs.MOMENT for other in after)
        unvouched = overtaken or oddities.armless(hand, seen)
        if owners or (grave and (unvouched or self._seats.belie(move.player, seen))):
            players = dict.fromkeys([move.player, *(owners or (other.player for other in moves))])
            return Question(Topic.SEAT, players=tuple(players)), wait
        return None
