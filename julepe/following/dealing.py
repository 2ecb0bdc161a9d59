"""The turn-up: a new deal, a redeal, and the dealer's taking it."""

from dataclasses import replace

import numpy as np

from julepe.following import doubts
from julepe.following.evidence import Evidence
from julepe.following.readings import read_turn_up
from julepe.following.seats import CLEAR
from referee.cards import DECK, FIGURES
from referee.corrections import unseen
from referee.evening import Entry, Question, Splice
from referee.events import Concede, Cut, Deal, Force, In, Play, Postre
from referee.hand import Hand
from referee.table import Table
from vision.happenings import Laid
from vision.sighting import SURE

LEAST_DEAL = 3.0  # seconds; two turn-ups closer than this are one deal
IN_ITS_PLACE = 0.7  # card lengths


class Dealing:
    def __init__(self, table: Table, evidence: Evidence) -> None:
        self._table, self._evidence = table, evidence
        self.cutting = False  # cards go round face up, to find the first dealer
        self._cleared_after: tuple[int, int] | None = None
        self._left_unfinished: tuple[tuple[int, int], int] | None = None  # and at which revision
        self._sight: tuple[tuple[int, int], Laid] | None = None  # of the turn-up, and in which deal

    @property
    def _deal_number(self) -> tuple[int, int]:
        return self._table.number, self._table.evening.game.number

    @property
    def put_away(self) -> bool:
        """Whether the last hand's cards have all left the table."""
        return self._cleared_after == self._deal_number and self._table.evening.game.between_hands

    @property
    def _turn_up(self) -> Laid | None:
        return self._sight[1] if self._sight and self._sight[0] == self._deal_number else None

    def cleared(self) -> None:
        if self._table.evening.game.between_hands:
            self._cleared_after = self._deal_number
        elif self._turn_up:
            self._left_unfinished = self._deal_number, self._table.evening.revision

    def ends_unfinished_hand(self, laid: Laid) -> None:
        """A bare table, then a turn-up: the hand was conceded, or its last cards were missed."""
        evening = self._table.evening
        hand = evening.game.hand
        if self._left_unfinished != (self._deal_number, evening.revision) or hand is None:
            return
        if not (hand.plays and laid.by_stock) or hand.postre or hand.forced:
            return
        if self._not_from(hand.dealt_to[0], laid):
            return
        if hand.size - len(hand.winners) > 1:
            asked = Question("unfinished", players=hand.players)
            self._table.commit(evening.adding(Entry(Concede(hand.players[0]), question=asked)))
        while evening.game.hand and (turn := evening.game.hand.turn):
            guess = Entry(Play(turn, unseen(evening)[0]), question=Question("missed"))
            self._table.commit(evening.adding(guess))
        self.cleared()

    def at_the_stock(self, laid: Laid) -> bool:
        """Whether a card lies where the turn-up was seen."""
        turn_up, seen = self._turn_up, laid.sighting
        return bool(
            turn_up
            and np.linalg.norm(seen.centre - turn_up.sighting.centre) < IN_ITS_PLACE * seen.length
        )

    def between_hands(self, laid: Laid) -> bool:
        """Record a cut or a deal. True if this card is a lead, so that the turn-up was missed."""
        evening = self._table.evening
        game = evening.game
        if self.cutting and game.next_dealer is None:
            cuts = sum(isinstance(entry.event, Cut) for entry in evening.entries)
            cut = Cut(game.seats[cuts % len(game.seats)], laid.sighting.card)
            self._table.commit(evening.adding(self._evidence.entry(cut, laid)))
            self.cutting = evening.game.next_dealer is None
        elif self._starts_a_hand(laid):
            dealer = game.next_dealer
            if (
                dealer
                and not laid.by_stock
                and laid.sighting.showing > 0.85
                and self._not_from(dealer, laid)
            ):
                guess = next(
                    card for card in reversed(DECK) if card.rank == 2 and card != laid.sighting.card
                )
                self._table.commit(
                    evening.adding(Entry(Deal(dealer, guess), question=Question("missed")))
                )
                return True
            self._deal(laid, len(evening.entries))
        return False

    def _not_from(self, dealer: str, laid: Laid) -> bool:
        evening = self._table.evening
        seats = self._evidence.seats(evening)
        costs = {player: seats.cost(player, laid.bearings) for player in evening.game.seats}
        return dealer in seats.known and costs[dealer] > min(costs.values()) + CLEAR

    def explains(self, laid: Laid) -> bool:
        """During a hand: whether this is the turn-up seen again, or another that replaces it."""
        hand, turn_up, seen = self._table.evening.game.hand, self._turn_up, laid.sighting
        if hand is None or hand.over:
            return False
        there = self.at_the_stock(laid)
        elsewhere = turn_up and turn_up.track in laid.lying and not there
        if turn_up and elsewhere and seen.card == hand.turn_up and seen.confidence >= SURE:
            return not self._rename(turn_up)
        if hand.plays:
            if seen.card == hand.turn_up:
                still_by_stock = laid.by_stock and (there or not (hand.postre or hand.forced))
                return still_by_stock or not self._dealer_plays_it(hand, there)
            return there and seen.confidence < SURE
        perhaps = seen.confidence < SURE and (
            laid.by_stock or hand.turn_up in dict(seen.readings(5))
        )
        if seen.card == hand.turn_up or (turn_up is None and perhaps):
            self._sight = self._deal_number, laid
            return True
        if turn_up is None or not (there or laid.by_stock):
            return False
        if turn_up.track in laid.lying or hand.decided or hand.postre:
            return there and seen.confidence < SURE
        return self._deals_again(laid, hand, turn_up)

    def note_taking(self, laid: Laid) -> None:
        """At the first lead: a turn-up that is gone, and could be taken, probably was."""
        evening = self._table.evening
        hand, turn_up = evening.game.hand, self._turn_up
        if (
            hand
            and turn_up
            and turn_up.track not in laid.lying
            and evening.game.allows(_right(hand))
        ):
            self._table.commit(
                evening.adding(Entry(_right(hand), question=Question("turn_up_taken")))
            )

    def _starts_a_hand(self, laid: Laid) -> bool:
        evening = self._table.evening
        game = evening.game
        if game.hand is None:
            cutting = evening.entries and isinstance(evening.entries[-1].event, Cut)
            return not (cutting and (game.next_dealer is None or laid.lying))
        if self.put_away or not laid.lying:
            return self.put_away or laid.by_stock or laid.sighting.card != game.hand.turn_up
        entries = [evening.entries[place] for place in doubts.counted(evening)]
        last_trick = entries[-max(1, len(game.hand.players)) :]
        still_there = {self._evidence.track(entry) for entry in last_trick} & laid.lying
        plain = laid.sighting.confidence >= SURE or laid.by_stock
        turn_up_there = self._turn_up is not None and self._turn_up.track in laid.lying
        new = laid.sighting.card not in map(doubts.card_of, entries)
        return plain and new and not still_there and not turn_up_there

    def _rename(self, turn_up: Laid) -> bool:
        """The card that the turn-up was taken for has been played while it lies there."""
        evening = self._table.evening
        place, suit = evening.hand_span().start, turn_up.sighting.card.suit
        return turn_up.sighting.confidence < SURE and any(
            doubts.rewrite(self._table, place, doubts.with_card(evening.entries[place], card))
            for card, _ in turn_up.sighting.readings(10)
            if card.suit is suit and card in unseen(evening)
        )

    def _deals_again(self, laid: Laid, hand: Hand, turn_up: Laid) -> bool:
        evening = self._table.evening
        if self._not_from(hand.dealer, laid):
            return False
        if laid.time - turn_up.time < LEAST_DEAL or (laid.by_stock and not turn_up.by_stock):
            self._deal(laid, evening.hand_span().start)
        else:
            self._table.commit(evening.adding(Entry(In(()))))
            self._deal(laid, len(evening.entries))
        return True

    def _deal(self, laid: Laid, start: int) -> None:
        evening = self._table.evening
        game = evening.games[start]
        card, question = read_turn_up(laid.sighting)
        dealer = game.next_dealer
        if dealer is None:
            seats = self._evidence.seats(evening)
            active = [player for player in reversed(game.seats) if player not in game.away]
            dealer = min(active, key=lambda player: seats.cost(player, laid.bearings))
            if len(seats.known) < len(active) or not laid.bearings:
                question = replace(question or Question("dealer"), players=tuple(reversed(active)))
        entry = self._evidence.entry(Deal(dealer, card), laid, question)
        self._table.commit(evening.splicing(Splice(start, len(evening.entries), (entry,))))
        self._sight = self._deal_number, laid

    def _dealer_plays_it(self, hand: Hand, where_it_lay: bool) -> bool:
        """The turn-up in a trick proves that it was taken."""
        evening = self._table.evening
        place = evening.hand_span().start + 1
        if any(play.card == hand.turn_up for play in hand.plays):
            return False
        if hand.postre or hand.forced:
            if evening.entries[place].question and hand.winners:
                doubts.rewrite(self._table, place, replace(evening.entries[place], question=None))
            return True
        if (
            where_it_lay
            or hand.turn != hand.dealer
            or not evening.games[place].allows(_right(hand))
        ):
            return False
        taken = Entry(_right(hand), question=Question("turn_up_taken"))
        self._table.commit(evening.splicing(Splice(place, place, (taken,))))
        return True


def _right(hand: Hand) -> Postre | Force:
    return Force() if hand.turn_up.rank in FIGURES else Postre()
