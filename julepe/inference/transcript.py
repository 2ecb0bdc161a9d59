"""Turns a hypothesis into entries, with a guess for each card that is not known."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from itertools import takewhile, zip_longest
from math import inf

from julepe.inference import blind, turn_ups
from julepe.inference.hypothesis import Hypothesis, Move, PartialHand, Trick
from julepe.inference.observation import Observation
from julepe.inference.seats import Seats
from referee import gaps
from referee.cards import Card, Suit
from referee.doubt import Question, Topic
from referee.endings import unfinished
from referee.entry import Entry, Source
from referee.events import Deal, Event, Force, In, Play
from referee.game import Game, by_hand
from referee.hand import Hand
from referee.order import deals_next, right_of, winning_place
from referee.splices import unused

OUT_OF_TURN = 2.0  # seconds that a card waits for the one before it
SPREADING = 4.0  # after a card is spread, in which the others' may follow
QUIET = 2.5  # or after any card soon after that, which may show that the hand goes on
DECIDING = 60.0  # in which a lead may yet come to a bare table
GATHERED = 15.0  # after a hand's last card, from which a cleared table means that it has ended


class Transcript:
    def __init__(
        self,
        game: Game,
        time: float,
        dismissed: Collection[str],
        lifted: Mapping[int, float],
        waits: Mapping[str, float],
        final_ids: Collection[str],
    ) -> None:
        self._final_ids = final_ids
        self._time, self._dismissed, self._lifted, self._waits = time, dismissed, lifted, waits
        self.entries, self.games = list[Entry](), [game]  # before each entry, and after the last
        self.due = inf  # when the same hypothesis would be written otherwise
        self._foreign: list[Observation] = []  # 8s, 9s and jokers still to announce
        self._landings: list[float] = []  # of the cards that mean nothing
        self._taken: set[Card] = set()  # cards of this hand, which no guess may be

    @property
    def _game(self) -> Game:
        return self.games[-1]

    @property
    def hands(self) -> dict[int, Hand]:
        """By number, as far as each is written."""
        return {game.number: game.hand for game in by_hand(self.games) if game.hand}

    def write(self, best: Hypothesis, idle: Sequence[Observation]) -> None:
        self._foreign = [seen for seen in idle if seen.odds.foreign]
        self._landings = [seen.time for seen in idle]
        for hand, following in zip_longest(best.hands, best.hands[1:]):
            if hand.ended:
                continue
            end = -inf if following else self._end(hand)
            if not self._hand(hand, best.seats, ended := self._time >= end):
                return
            if self._game.between_hands:
                continue
            if ended:
                self._abandon(hand, following)
            else:
                self.due = min(self.due, end)

    def _add(
        self, event: Event, seen: Observation | None, question: Question | None = None
    ) -> None:
        self.games.append(self._game.apply(event))
        name, time = (seen.id, seen.time) if seen else (self._name(event), None)
        self.entries.append(Entry(event, None, time, question, Source.CAMERA, name))

    def _name(self, event: Event) -> str:
        return unused(name_of(self._game, event), self._final_ids)

    def _hand(self, hand: PartialHand, seats: Seats, ended: bool) -> bool:
        """False if the rest cannot be written until a question is answered."""
        if hand.only_backs:
            self._add(Deal(hand.dealer), None)
            return True
        turn_up, seen = turn_ups.named(hand), hand.turn_up.seen
        if not hand.turn_up.final:
            question = None if seen else Question(Topic.MISSED)
            if seen and self._dealer_is_a_guess(hand, seen, set(seats.placed)):
                likely = right_of(self._game.active, hand.dealer)[::-1]
                question = Question(Topic.DEALER, players=likely)
            # Until a spread has ended the hand, it may prove to be a trick that was swept aside.
            claimed = ended and bool(hand.spread)
            deal = Deal(hand.dealer, turn_up, blind.seems(hand, turn_up, self._waits, claimed))
            if deal.blind:
                question = blind.question(hand, self._waits, question)
            self._add(deal, seen, question)
            dealt = min(move.seen.time for move in (hand.turn_up, *hand.moves) if move.seen)
            self._foreign = [foreign for foreign in self._foreign if foreign.time > dealt]
        self._taken = {*hand.used, turn_up}
        if hand.begun and not self._who_is_in(hand, turn_up, seats):
            return False
        if not all(self._trick(trick, hand.trumps) for trick in hand.tricks):
            return False
        if not self._game.between_hands:  # as it is after the three tricks of a blind hand
            self._open_trick(hand)
        self._announce_foreign(inf)
        return True

    def _dealer_is_a_guess(self, hand: PartialHand, seen: Observation, placed: set[str]) -> bool:
        """One arm is enough to find a dealer, but not to overrule whose turn it was."""
        if seen.adrift or self._game.next_dealer is None:
            return not (set(hand.dealt_to) <= placed and seen.bearings)
        return hand.odd_dealer or self._game.next_dealer != hand.dealer

    def _who_is_in(self, hand: PartialHand, turn_up: Card, seats: Seats) -> bool:
        """Until the first trick is complete, those still to come count as in."""
        if self._game.hand and self._game.hand.decided:
            return True
        turns, played = hand.turns, {move.player for move in hand.trick}
        last, known = max(map(turns.index, played), default=0), {*played, *hand.staying}
        players = hand.players or tuple(p for n, p in enumerate(turns) if p in known or n > last)
        if len(players) < 2:
            return False
        right = hand.right_to(turn_up)
        if (
            right
            and turn_ups.fits(hand._replace(players=players), right)
            and self._game.allows(right)
        ):
            forced = isinstance(right, Force) and turn_ups.plainly_forced(hand, seats)
            asked = None if forced else Question(Topic.TURN_UP_TAKEN)
            if any(move[:2] == (hand.dealer, turn_up) for move in hand.moves):
                self._add(right, None, None if turn_ups.plainly_taken(hand, turn_up) else asked)
            elif self._name(right) not in self._dismissed and turn_ups.seems_taken(hand):
                self._add(right, None, asked)
        if self._game.hand and not self._game.hand.decided:
            unsure = blind.but_for_one(hand, self._waits)
            self._add(
                In(players), None, Question(Topic.PLAYERS, players=players) if unsure else None
            )
        return True

    def _trick(self, trick: Trick, trumps: Suit) -> bool:
        """Whether there are guesses that give it to the player who led the next."""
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
            if card and seen and seen.odds.sure and self._time < seen.time + OUT_OF_TURN:
                self.due = seen.time + OUT_OF_TURN
            elif card and seen and seen.odds.sure:
                self._add(Play(player, card), seen)

    def _play(self, move: Move, card: Card) -> None:
        play, seen = Play(move.player, card), move.seen
        self._taken.add(card)
        if seen and not move.final:
            self._announce_foreign(seen.time)
            self._add(play, seen, None if move.card else Question(Topic.CARD, seen.odds.likely))
        elif not move.final:
            gap = gaps.gap(self._game, play)
            self.entries.append(replace(gap, id=unused(gap.id, self._final_ids)))
            self.games.append(self._game.apply(play))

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
        """When it is over, if nothing follows the spread or the gathering of its turn-up."""
        lifted, last = self._lifted.get(hand.shown.track) if hand.shown else None, hand.last_seen
        if last and hand.spread:
            due = last.time + SPREADING
            return max([due, *(time + QUIET for time in self._landings if time < due)])
        if lifted is None or hand.trick:
            return inf
        if last is None:
            return lifted + DECIDING
        if lifted > last.time:
            return last.time + GATHERED
        # The dealer took it, so its going says nothing.
        return last.time + DECIDING if last.track in self._lifted else inf

    def _abandon(self, partial: PartialHand, following: PartialHand | None) -> None:
        """Nobody played, it ended early, or its very last card was missed."""
        hand = self._game.hand
        assert hand is not None
        if not hand.decided:
            # A dealer who has cards must play against anybody else who is alone.
            alone = (hand.dealer,) if hand.dealer in hand.dealt_to else hand.dealt_to
            due = deals_next(self._game.seats, hand.dealer, redeal=False)
            again = following is None or following.dealer != due
            self._add(In(() if again else alone[:1]), None, Question(Topic.UNPLAYED, players=alone))
        elif hand.size * len(hand.players) - len(hand.plays) > 1:
            guess = unfinished(hand, _shown(partial))
            self._add(guess.event, None, guess.question)
        while self._game.hand and (turn := self._game.hand.turn):
            self._play(Move(turn), self._choices(Move(turn), partial.trumps)[0])


def name_of(game: Game, event: Event) -> str:
    """The id of an entry that has no card of its own."""
    return f"{game.number}/{type(event).__name__.lower()}"


def _shown(hand: PartialHand) -> dict[str, list[Card]]:
    owners = {card: player for player, card, *_ in hand.spread if card and card in hand.rules.deck}
    return {player: [c for c in owners if owners[c] == player] for player in hand.players}
