"""The turn-up: a new deal, a redeal, and the dealer's taking it."""

from dataclasses import replace

import numpy as np

from julepe.following import doubts
from julepe.following.evidence import Evidence
from julepe.following.readings import read
from julepe.following.seats import CLEAR
from referee.cards import FIGURES
from referee.evening import Entry, Question, Splice
from referee.events import Cut, Deal, Force, In, Postre
from referee.hand import Hand
from referee.table import Table
from vision.happenings import Laid

LEAST_DEAL = 3.0  # seconds; two turn-ups closer than this are one deal


class Dealing:
    def __init__(self, table: Table, evidence: Evidence) -> None:
        self._table, self._evidence = table, evidence
        self.cutting = False  # cards go round face up, to find the first dealer
        self._cleared_after: int | None = None  # the number of the finished hand that was put away
        self._tapped: tuple[int, Laid] | None = None  # the sight of a turn-up that was typed in

    def cleared(self) -> None:
        game = self._table.evening.game
        if game.between_hands:
            self._cleared_after = game.number

    def is_turn_up(self, laid: Laid) -> bool:
        """Whether this is the current hand's turn-up, played or seen again."""
        game = self._table.evening.game
        return bool(
            game.hand and not game.between_hands and laid.sighting.card == game.hand.turn_up
        )

    def deals(self, laid: Laid) -> bool:
        """Record a deal if this card is one. True if the card needs nothing more."""
        evening = self._table.evening
        game, hand = evening.game, evening.game.hand
        if hand is None or hand.over:
            if self.cutting and game.next_dealer is None:
                cuts = sum(isinstance(entry.event, Cut) for entry in evening.entries)
                cut = Cut(game.seats[cuts % len(game.seats)], laid.sighting.card)
                self._table.commit(evening.adding(self._evidence.entry(cut, laid)))
                self.cutting = evening.game.next_dealer is None
            elif self._starts_a_hand(laid):
                self._deal(laid, len(evening.entries))
            return True
        if self.is_turn_up(laid):
            return not self._dealer_plays_it(laid, hand)
        turn_up = self._turn_up()
        if hand.plays or hand.decided or turn_up is None or turn_up.track in laid.lying:
            return False
        seats = self._evidence.seats(evening)
        costs = {player: seats.cost(player, laid.bearings) for player in game.seats}
        in_its_place = (
            np.linalg.norm(laid.sighting.centre - turn_up.sighting.centre)
            < 0.8 * laid.sighting.length
        )
        from_dealer = costs[hand.dealer] < min(costs.values()) + CLEAR
        if not (laid.by_stock or in_its_place) or not from_dealer or hand.postre:
            return False
        start = evening.hand_span().start
        if laid.time - turn_up.time < LEAST_DEAL or (laid.by_stock and not turn_up.by_stock):
            self._deal(laid, start)
        else:
            self._table.commit(evening.adding(Entry(In(()))))
            self._deal(laid, len(evening.entries))
        return True

    def note_taking(self, laid: Laid) -> None:
        """At the first lead: a turn-up that is gone, and could be taken, probably was."""
        evening = self._table.evening
        hand, turn_up = evening.game.hand, self._turn_up()
        if not hand or hand.decided or not turn_up or turn_up.track in laid.lying:
            return
        if evening.game.allows(right := _right(hand)):
            asked = Entry(
                right,
                evening.entries[evening.hand_span().start].photo,
                None,
                Question("turn_up_taken"),
            )
            self._table.commit(evening.adding(asked))

    def _starts_a_hand(self, laid: Laid) -> bool:
        evening = self._table.evening
        game = evening.game
        if game.hand is None:
            cutting = evening.entries and isinstance(evening.entries[-1].event, Cut)
            return not (cutting and (game.next_dealer is None or laid.lying))
        if self._cleared_after == game.number or laid.by_stock and not laid.lying:
            return True
        entries = [evening.entries[place] for place in doubts.counted(evening)]
        last_trick = {
            self._evidence.track(entry) for entry in entries[-max(1, len(game.hand.players)) :]
        }
        return not (last_trick & laid.lying) and laid.sighting.card not in map(
            doubts.card_of, entries
        )

    def _deal(self, laid: Laid, start: int) -> None:
        evening = self._table.evening
        game = evening.games[start]
        card, question = read(laid.sighting, ())
        if card.foreign:
            card, question = read(replace(laid.sighting, chances=laid.sighting.chances / 2), ())
        dealer = game.next_dealer
        if dealer is None:
            seats = self._evidence.seats(evening)
            active = [player for player in reversed(game.seats) if player not in game.away]
            dealer = min(active, key=lambda player: seats.cost(player, laid.bearings))
            if len(seats.known) < len(active) or not laid.bearings:
                question = question or Question("dealer", players=tuple(reversed(active)))
        if game.allows(deal := Deal(dealer, card)):
            entry = self._evidence.entry(deal, laid, question)
            self._table.commit(evening.splicing(Splice(start, len(evening.entries), (entry,))))

    def _turn_up(self) -> Laid | None:
        evening = self._table.evening
        if self._tapped and self._tapped[0] == evening.game.number:
            return self._tapped[1]
        return self._evidence.of(evening.entries[evening.hand_span().start])

    def _dealer_plays_it(self, laid: Laid, hand: Hand) -> bool:
        """The turn-up played on the dealer's turn proves that it was taken."""
        evening, turn_up = self._table.evening, self._turn_up()
        dealers_turn = hand.turn == hand.dealer or (hand.plays and not hand.winners)
        near = (
            turn_up
            and np.linalg.norm(laid.sighting.centre - turn_up.sighting.centre)
            < 0.5 * laid.sighting.length
        )
        played = any(play.card == hand.turn_up for play in hand.plays)
        if not hand.plays:
            self._tapped = evening.game.number, laid
        if played or not hand.plays or laid.by_stock:
            return False
        place = evening.hand_span().start + 1
        if hand.postre or hand.forced:
            if dealers_turn and evening.entries[place].question:
                doubts.rewrite(self._table, place, replace(evening.entries[place], question=None))
            return True
        if near or not dealers_turn or not evening.games[place].allows(_right(hand)):
            return False
        try:
            self._table.commit(
                evening.splicing(
                    Splice(place, place, (Entry(_right(hand), question=Question("turn_up_taken")),))
                )
            )
        except ValueError:
            return False
        return True


def _right(hand: Hand) -> Postre | Force:
    return Force() if hand.turn_up.rank in FIGURES else Postre()
