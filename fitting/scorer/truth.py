"""Which hypotheses are true of a filmed evening, and a search that keeps only those."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from benchmarks.tracks import FilmedHand, Tracks
from benchmarks.truth import NEAR_S
from julepe.inference.expansion import Expansion, Said
from julepe.inference.features import Role
from julepe.inference.hypothesis import Hypothesis, Move, PartialHand
from julepe.inference.observation import MISREAD, Observation, Odds
from julepe.inference.scorer import Scorer
from julepe.inference.search import Search
from julepe.inference.tricks import names
from referee.cards import Card
from referee.events import Right
from referee.game import Game
from referee.hand import Hand
from vision.happenings import Laid


class Meaning(NamedTuple):
    hand: int
    role: Role = Role.IDLE
    card: Card | None = None


class Truth:
    """A play may be reported twice, and then either sight may be its own."""

    def __init__(self, tracks: Tracks) -> None:
        self.hands: list[Hand] = [filmed.game.hand for filmed in tracks.hands if filmed.game.hand]
        self._rights = [
            next((event for event in filmed.events if isinstance(event, Right)), None)
            for filmed in tracks.hands
        ]
        self._rests = [[time for time, _ in filmed.rests] for filmed in tracks.hands]
        self.meanings: dict[int, Meaning] = {}  # by track
        self._deadlines: dict[Meaning, int] = {}  # the track by which each must have been counted
        for number, filmed in enumerate(tracks.hands):
            for laid in filmed.laid:
                self._note(number, filmed, laid)

    def _note(self, number: int, filmed: FilmedHand, laid: Laid) -> None:
        hand, label = self.hands[number], filmed.labels[laid.track]
        card, rests = label.card or laid.sighting.card, {p.card: time for time, p in filmed.rests}
        timely = card in rests and abs(rests[card] - laid.time) < NEAR_S
        shown = hand.result and laid.time > max(rests.values(), default=0) and label.card
        meaning = Meaning(number)
        if label.played or (timely and not label.turned_up):
            meaning = Meaning(number, Role.PLAY, card)
            self._deadlines |= {meaning: laid.track} if timely else {}
        elif label.turned_up and laid.landing.found_there and not laid.landing.by_stock:
            pass
        elif label.turned_up and Odds(laid.sighting, hand.rules).suits[card.suit] > MISREAD:
            self._deadlines.setdefault(meaning := Meaning(number, Role.TURN_UP), laid.track)
        elif shown and label.lies and card not in (hand.turn_up, *(p.card for p in hand.plays)):
            self._deadlines.setdefault(meaning := Meaning(number, Role.SPREAD, card), laid.track)
        self.meanings[laid.track] = meaning

    def number(self, hand: PartialHand) -> int | None:
        """Of the true hand that it is an account of."""
        seen = hand.turn_up.seen or hand.lead
        return 0 if hand.turn_up.final else self.meanings[seen.track].hand if seen else None

    def tricks_by(self, time: float, number: int) -> int:
        hand, to_come = self.hands[number], sum(then > time for then in self._rests[number])
        return (len(hand.plays) - to_come) // max(1, len(hand.players))

    def allows(self, hypothesis: Hypothesis) -> bool:
        """Only its last hands are looked at: the others were allowed when they were last."""
        hands, last = hypothesis.hands, -1
        for place, hand in enumerate(hands):
            number = last + 1 if (own := self.number(hand)) is None else own
            if not (last < number < len(self.hands) or not place):
                return False
            if place >= len(hands) - 3 and not self._allows_hand(hand, number):
                return False
            last = number
        return True

    def has_counted(self, hypothesis: Hypothesis, seen: Observation) -> bool:
        """Whether it has made of this card what it had to."""
        meaning, hand = self.meanings[seen.track], hypothesis.hand
        if self._deadlines.get(meaning) != seen.track:
            return True
        if hand is None or self.number(hand) != meaning.hand:
            return meaning.role is Role.SPREAD
        if meaning.role is Role.SPREAD:
            possible = 0 < len(hand.tricks) < hand.size - 1 and seen.odds.card not in hand.used
            return hand.last_seen is seen or not possible
        if meaning.role is Role.TURN_UP:
            return not self._skips_a_deal(hypothesis, seen)
        return meaning in (self.meanings[move.seen.track] for move in hand.moves if move.seen)

    def _skips_a_deal(self, hypothesis: Hypothesis, turn_up: Observation) -> bool:
        """One that nobody played, and of which only the backs were seen."""
        if len(hypothesis.hands) < 2 or (last := hypothesis.hands[-2]).deals_since(turn_up) < 2:
            return False
        return self.number(last) == self.meanings[turn_up.track].hand - 2

    def _allows_hand(self, hand: PartialHand, number: int) -> bool:
        true, turn_up = self.hands[number], hand.turn_up
        if hand.dealer != true.dealer or hand.only_backs:
            return hand.dealer == true.dealer and not true.plays
        if turn_up.seen and not turn_up.final and self._role(turn_up) is not Role.TURN_UP:
            return False
        right = self._rights[number] if turn_up.card else None
        kind = not hand.begun or (hand.blind, hand.right) == (true.blind, right)
        winners = tuple(trick.winner for trick in hand.tricks)
        tricks = [*(trick.moves for trick in hand.tricks), hand.trick]
        return (
            kind
            and true.trumps in hand.suits
            and hand.players in ((), true.players)
            and winners == true.winners[: len(winners)]
            and all(self._role(move) is Role.SPREAD for move in hand.spread)
            and all(
                self._allows_move(hand, move, number, trick)
                for trick, moves in enumerate(tricks, 1)
                for move in moves
            )
        )

    def _allows_move(self, hand: PartialHand, move: Move, number: int, trick: int) -> bool:
        plays = self.hands[number].plays
        card = next((p.card for p in plays if (p.player, p.trick) == (move.player, trick)), None)
        meaning = Meaning(number, Role.PLAY, card)
        if move.final or not move.seen:
            return move.final or (card is not None and meaning not in self._deadlines)
        if self.meanings[move.seen.track] != meaning:
            return False
        if move.card == card:
            return True
        offered = [name for _, name in names(hand._replace(used=frozenset()), move.seen)]
        return card not in offered and (move.card is None or None not in offered)

    def _role(self, move: Move) -> Role | None:
        return self.meanings[move.seen.track].role if move.seen else None


class _TrueExpansion(Expansion):
    """It leaves out only what the truth would refuse, to save time."""

    def __init__(self, game: Game, scorer: Scorer, seen: Observation, truth: Truth) -> None:
        super().__init__(game, scorer, seen, Said())
        self._truth, self._meaning = truth, truth.meanings[seen.track]

    def _plays(self, before: Hypothesis, cost: float) -> Iterator[Hypothesis]:
        if self._meaning.role is Role.PLAY:
            yield from super()._plays(before, cost)

    def _turn_ups(self, before: Hypothesis, cost: float) -> Iterator[Hypothesis]:
        if self._meaning.role is Role.TURN_UP:
            yield from super()._turn_ups(before, cost)

    def _leads_unseen_deal(self, before: Hypothesis, cost: float) -> Iterator[Hypothesis]:
        if not before.hand or self._truth.number(before.hand) != self._meaning.hand:
            yield from super()._leads_unseen_deal(before, cost)


@dataclass(frozen=True, kw_only=True)
class TrueSearch(Search):
    truth: Truth

    def right_at(self, time: float, away: Collection[int]) -> list[Hypothesis]:
        """A trick is complete from when its last card has landed, seen or not."""
        allowed = list(filter(self.truth.allows, self.as_things_lie(away)))
        if not (hand := allowed and allowed[0].hand) or (number := self.truth.number(hand)) is None:
            return allowed
        complete = self.truth.tricks_by(time, number)
        gaps = [abs(len(one.hands[-1].tricks) - complete) for one in allowed]
        return [one for one, gap in zip(allowed, gaps, strict=True) if gap == min(gaps)]

    def _extended(
        self, beam: Sequence[Hypothesis], seen: Observation, said: Said
    ) -> Iterator[Hypothesis]:
        expansion = _TrueExpansion(self.game, self.scorer, seen, self.truth)
        for longer in (longer for parent in beam for longer in expansion.of(parent)):
            if self.truth.has_counted(longer, seen) and self.truth.allows(longer):
                yield longer
