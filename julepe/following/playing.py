"""Decides where one trick ends and the next begins."""

from dataclasses import replace

from julepe.following import doubts
from julepe.following.evidence import Evidence
from julepe.following.open_trick import OpenTrick
from julepe.following.seats import CLEAR
from referee.table import Table
from vision.happenings import Laid, Reread
from vision.sighting import SURE

OUT_OF_TURN = 2.0  # seconds that a card waits for the one before it, before the table is told
NOT_GATHERED = 3.0  # the cost of a lead made while the last trick still lies there
MOST_CARDS = 16  # in one trick, smudges included


class Playing:
    def __init__(self, table: Table, evidence: Evidence) -> None:
        self._table, self._evidence = table, evidence
        self._trick: OpenTrick | None = None
        self._lifted: set[int] = set()
        self._lying: frozenset[int] = frozenset()
        self._evening = table.number

    def catch_up(self, time: float) -> None:
        trick = self._trick
        if trick and (self._evening != self._table.number or not trick.survives_taps()):
            trick = self._trick = None
        self._evening = self._table.number
        for _, card in trick.waiting if trick else ():
            if trick and time - card.time > OUT_OF_TURN and card.sighting.confidence >= SURE:
                trick.told.add(card.track)
                trick.write()

    def claims(self, laid: Laid) -> bool:
        """Take a card into the open trick if it belongs there; if not, that trick is over."""
        trick = self._trick
        if trick is None:
            return False
        self._lying = laid.lying
        given = [card for card in trick.given if card]
        if trick.swept(laid.lying) and (len(given) > 1 or trick.full):
            return self._close(trick)
        trick.hidden = {card.track for card in trick.cards} - laid.lying
        staying = [card for card in trick.cards if card.track not in self._lifted]
        if trick.full or (len(given) > 1 and not trick.scribe.hand.decided):
            joining = trick.rank([*staying, laid], complete=trick.full)[0].cost
            if joining >= trick.rank(trick.cards, complete=True)[0].cost + self._cost_of_leading(
                trick, laid
            ):
                return self._close(trick)
        trick.cards = [*staying, laid][-MOST_CARDS:]
        trick.write()
        return True

    def lead(self, laid: Laid) -> None:
        """Open a trick with this card."""
        hand, seats = self._table.evening.game.hand, self._evidence.seats(self._table.evening)
        if hand and hand.turn:
            costs = {player: seats.cost(player, laid.bearings) for player in hand.players}
            leader = min(costs, key=costs.__getitem__)
            if costs[leader] + CLEAR < costs[hand.turn]:
                doubts.give_lead_to(self._table, leader)
        self._trick = OpenTrick(self._table, self._evidence)
        self._trick.cards, self._lifted, self._lying = [laid], set(), laid.lying
        self._trick.write()

    def holds(self, track: int | None) -> bool:
        return bool(self._trick and any(card.track == track for card in self._trick.cards))

    def reread(self, reread: Reread) -> None:
        if trick := self._trick:
            trick.cards = [
                replace(c, sighting=reread.sighting) if c.track == reread.track else c
                for c in trick.cards
            ]
            trick.write(complete=trick.full)

    def lifted(self, track: int) -> None:
        self._lifted.add(track)
        trick = self._trick
        if trick and not trick.full and self.holds(track):
            alone = sum(map(bool, trick.given)) < 2
            if alone or not trick.swept(self._lying - self._lifted):
                trick.cards = [card for card in trick.cards if card.track != track]
                trick.write()

    def gathered(self, lying: frozenset[int]) -> None:
        """An arm over the trick looks the same, so what is written here can still be rewritten."""
        self._lying, trick = lying, self._trick
        if trick and trick.swept(lying) and sum(map(bool, trick.given)) > 1:
            trick.hidden = set()
            if not trick.scribe.hand.decided or trick.waiting:
                trick.write(complete=True)

    def finish(self) -> None:
        """The table is bare, or the film has ended."""
        if self._trick and self._trick.swept(self._lying) and sum(map(bool, self._trick.given)) > 1:
            self._close(self._trick)

    def _close(self, trick: OpenTrick) -> bool:
        trick.hidden = set()
        trick.write(complete=True)
        self._trick = None
        return False

    def _cost_of_leading(self, trick: OpenTrick, laid: Laid) -> float:
        """That this card leads the next trick or, after the last, is no play at all."""
        hand = self._table.evening.game.hand
        assert hand is not None
        winner = hand.best.player if hand.best else hand.turn
        if winner is None:
            return NOT_GATHERED
        return NOT_GATHERED + trick.seats.cost(winner, laid.bearings)
