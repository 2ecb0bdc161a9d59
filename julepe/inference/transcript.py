"""Turns a hypothesis into entries, with a stand-in for each card that is not known."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from itertools import takewhile, zip_longest
from math import inf

from julepe.inference import widow
from julepe.inference.hypothesis import Hypothesis, Move, PartialHand, Trick
from julepe.inference.observation import Observation
from julepe.inference.scorer import Scorer
from referee import gaps
from referee.cards import Card, Suit
from referee.doubt import Question, Topic
from referee.endings import unfinished
from referee.entry import Entry, Source
from referee.events import Deal, Event, In, Play, Spread, Widow
from referee.game import Game
from referee.hand import Hand
from referee.order import deals_next, may_win_alone, right_of, starting_at, winning_place
from referee.splices import unused

OUT_OF_TURN_S = 2.0  # for which a card waits for the one before it
SPREADING_S = 4.0  # after a card is spread, in which the others' may follow
DECIDING_S = 60.0  # in which a lead may yet come to a bare table
GATHERED_S = 15.0  # after a hand's last card, from which a cleared table means that it has ended
SURE_OF_WIDOW = 0.9  # the chance from which its being taken, or not, goes unasked


class Transcript:
    """Its only questions are those that no rival hypothesis could raise."""

    def __init__(
        self,
        game: Game,
        time: float,
        lifted: Mapping[int, float],
        final_ids: Collection[str],
        scorer: Scorer,
    ) -> None:
        self._time, self._lifted, self._final_ids, self._scorer = time, lifted, final_ids, scorer
        self._game = game
        self.hands: list[list[Entry]] = []  # for each of the hypothesis's, as far as is written
        self.due = inf  # when the same hypothesis would be written otherwise
        self._foreign: list[Observation] = []  # 8s, 9s and jokers still to announce
        self._taken: set[Card] = set()  # cards of this hand, which no stand-in may be

    def write(self, best: Hypothesis, idle: Sequence[Observation]) -> None:
        self._foreign = [seen for seen in idle if seen.odds.foreign]
        for hand, following in zip_longest(best.hands, best.hands[1:]):
            self.hands.append([])
            if hand.ended:
                continue
            if not self._hand(hand, best):
                return
            if self._game.between_hands:
                continue
            if self._time >= (end := -inf if following else self._end(hand)):
                self._abandon(hand, following)
            else:
                self.due = min(self.due, end)

    def _add(
        self, event: Event, seen: Observation | None = None, question: Question | None = None
    ) -> None:
        self._game = self._game.apply(event)
        name = seen.id if seen else unused(name_of(self._game.number, event), self._final_ids)
        time = seen.time if seen else None
        self.hands[-1].append(Entry(event, None, time, question, Source.CAMERA, name))

    def _hand(self, hand: PartialHand, best: Hypothesis) -> bool:
        """False if the rest cannot be written yet."""
        if hand.only_backs:
            self._add(Deal(hand.dealer))
            return True
        turn_up = _turn_up(hand)
        if not hand.turn_up.final:
            question = self._of_the_deal(hand, set(best.seats.placed))
            self._add(Deal(hand.dealer, turn_up, hand.blind), hand.turn_up.seen, question)
            dealt = min(move.seen.time for move in (hand.turn_up, *hand.moves) if move.seen)
            self._foreign = [foreign for foreign in self._foreign if foreign.time > dealt]
        self._taken = {*hand.used, turn_up, *(move.card for move in hand.spread if move.card)}
        if hand.begun and not self._who_is_in(hand, best):
            return False
        if not all(self._trick(trick, hand.trumps) for trick in hand.tricks):
            return False
        self._open_trick(hand)
        self._announce_foreign(inf)
        return True

    def _of_the_deal(self, hand: PartialHand, placed: set[str]) -> Question | None:
        """An arm is enough to find a dealer, but not to overrule whose turn it was."""
        seen, due = hand.turn_up.seen, self._game.next_dealer
        if seen is None:  # one trick does not show that this is a hand at all
            return Question(Topic.MISSED, held=len(hand.tricks) < 2)
        found = set(hand.dealt_to) <= placed and seen.laid.arms
        guessed = not found if seen.adrift or due is None else due != hand.dealer
        dealers = right_of(self._game.active, hand.dealer)[::-1] * guessed
        if seen.odds.foreign:
            return Question(Topic.CARD, seen.odds.likely, dealers)
        return Question(Topic.DEALER, players=dealers) if guessed else None

    def _who_is_in(self, hand: PartialHand, best: Hypothesis) -> bool:
        """Until the first trick is complete, those still to come count as in."""
        turns, played = hand.turns, {move.player for move in hand.trick}
        last, known = max(map(turns.index, played), default=0), {*played, *hand.staying}
        players = hand.players or tuple(p for n, p in enumerate(turns) if p in known or n > last)
        if len(players) < 2:
            return False
        if hand.right and self._game.allows(hand.right):
            self._add(hand.right)
        if self._game.hand and not self._game.hand.decided:
            self._add_players(players, widow.chances(hand, best.seats, self._scorer))
        return True

    def _add_players(self, players: tuple[str, ...], widows: Mapping[str | None, float]) -> None:
        taker, chance = next(iter(widows.items()), (None, 1))
        asked = (
            Question(Topic.WIDOW, players=players, held=True) if chance < SURE_OF_WIDOW else None
        )
        self._add(In(tuple(player for player in players if player != taker)), None, asked)
        if taker:
            self._add(Widow(taker))

    def _trick(self, trick: Trick, trumps: Suit) -> bool:
        """Whether there are stand-ins that give it to the player who led the next."""
        winner = [move.player for move in trick.moves].index(trick.winner)
        cards = gaps.fitting([self._choices(move, trumps) for move in trick.moves], trumps, winner)
        for move, card in zip(trick.moves, cards, strict=True):
            self._play(move, card)
        return winning_place(cards, trumps) == winner

    def _open_trick(self, hand: PartialHand) -> None:
        played = {move.player: move for move in hand.trick}
        turns = hand.turns if hand.tricks or not self._game.hand else self._game.hand.players
        for move in map(played.pop, takewhile(played.__contains__, turns)):
            self._play(move, self._choices(move, hand.trumps)[0])
        # With two cards waiting, it is likelier that the camera missed one.
        for player, card, seen, _ in played.values() if len(played) == 1 else ():
            if card and seen and seen.odds.sure and self._time < seen.time + OUT_OF_TURN_S:
                self.due = seen.time + OUT_OF_TURN_S
            elif card and seen and seen.odds.sure:
                self._add(Play(player, card), seen)

    def _play(self, move: Move, card: Card) -> None:
        play, seen = Play(move.player, card), move.seen
        self._taken.add(card)
        if seen and not move.final:
            self._announce_foreign(seen.time)
            self._add(play, seen)
        elif not move.final:
            gap = gaps.gap(self._game, play)
            self.hands[-1].append(replace(gap, id=unused(gap.id, self._final_ids)))
            self._game = self._game.apply(play)

    def _announce_foreign(self, before: float) -> None:
        while self._foreign and self._foreign[0].time < before:
            seen = self._foreign.pop(0)
            if self._game.hand and self._game.hand.turn and seen.odds.foreign:
                self._add(Play(self._game.hand.turn, seen.odds.foreign), seen)

    def _choices(self, move: Move, trumps: Suit) -> list[Card]:
        if move.card:
            return [move.card]
        cards, seen = gaps.harmless(trumps, self._taken), move.seen
        return sorted(cards, key=lambda card: -seen.odds.chances[card]) if seen else cards

    def _end(self, hand: PartialHand) -> float:
        """When it is over, if nothing follows the spread, or the gathering of its last cards."""
        lifted, last = self._lifted.get(hand.shown.track) if hand.shown else None, hand.last_seen
        if last and hand.spread:
            return last.time + SPREADING_S
        going = [self._lifted.get(move.seen.track, inf) for move in hand.trick if move.seen]
        if going and len(hand.tricks) == hand.size - 1:  # no later trick will show that it is over
            return max(going) + GATHERED_S
        if lifted is None or hand.trick:
            return inf
        if last is None:
            return lifted + DECIDING_S
        if lifted > last.time:
            return last.time + GATHERED_S
        # The dealer took it, so its going says nothing.
        return last.time + DECIDING_S if last.track in self._lifted else inf

    def _abandon(self, partial: PartialHand, following: PartialHand | None) -> None:
        """Nobody played, it ended early, or its very last card was missed."""
        hand = self._game.hand
        assert hand is not None
        if not hand.decided:
            alone = may_win_alone(hand.dealt_to, hand.dealer, hand.rules)
            due = deals_next(self._game.active, hand.dealer, redeal=False)
            again = following is None or following.dealer != due
            known = following is not None and (again or len(alone) == 1)
            asked = None if known else Question(Topic.UNPLAYED, players=alone)
            self._add(In(() if again else alone[:1]), None, asked)
        elif hand.size * len(hand.players) - len(hand.plays) > 1:
            guess = unfinished(self._with_spread(partial))
            self._add(guess.event, None, guess.question)
        while self._game.hand and (turn := self._game.hand.turn):
            self._play(Move(turn), self._choices(Move(turn), partial.trumps)[0])

    def _with_spread(self, partial: PartialHand) -> Hand:
        """Whose each card is goes by an arm alone, so that is asked before it proves a breach."""
        for player, card, seen in partial.on_show:
            owners = starting_at(partial.players, player)
            asked = Question(Topic.SEAT, players=owners, held=True, moot=True)
            if self._game.allows(spread := Spread(player, card)):
                self._add(spread, seen, asked)
        assert self._game.hand is not None
        return self._game.hand


def name_of(hand: int, event: Event) -> str:
    """The id of an entry that has no card of its own."""
    return f"{hand}/{type(event).__name__.lower()}"


def _turn_up(hand: PartialHand) -> Card:
    """Half hidden, its rank is often unclear; the cards played since may tell."""
    _, card, seen, final = hand.turn_up
    if card and final:
        return card
    own = {move.card for move in hand.moves if move.player == hand.dealer and hand.right}
    cards = seen.odds.in_suit(hand.trumps) if seen else gaps.harmless(hand.trumps, ())
    possible = [
        card
        for card in cards
        if card.suit is hand.trumps and hand.right in (None, hand.right_to(card))
    ]
    played_out = len(hand.tricks) == hand.size
    return min(possible, key=lambda c: (c in hand.used - own, played_out and c not in own))
