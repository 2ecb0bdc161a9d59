"""Who is in the hand, worked out from its first trick when nobody said."""

from dataclasses import dataclass, field
from itertools import combinations

from julepe.following.seats import CLEAR, Seats
from referee.cards import Card
from referee.duties import beats
from referee.evening import Question
from referee.hand import Hand
from vision.happenings import Laid

LIKELIER = 2.5  # the lead in cost over any other set of players that needs no question


@dataclass
class FirstTrick:
    hand: Hand  # before anybody was in it
    start: int  # where its entries begin
    seats: Seats
    cards: list[Laid] = field(default_factory=list)

    def owners(self, complete: bool) -> tuple[tuple[str, ...], Question | None]:
        """Who laid the cards so far."""
        ranked = self._ranked(self.cards, complete)
        (least, players), rivals = ranked[0], ranked[1:]
        unclear = rivals and (rivals[0][0] - least < LIKELIER or least > CLEAR + 2 * len(players))
        return players, Question("players", players=players) if complete and unclear else None

    def goes_on_with(self, laid: Laid, played: list[Card]) -> bool:
        """Whether this card belongs to the first trick, rather than leading the second."""
        if len(self.cards) < 2:
            return True
        if len(self.cards) == len(self.hand.dealt_to) or not any(
            card.track in laid.lying for card in self.cards
        ):
            return False
        cost, players = self._ranked(self.cards, complete=True)[0]
        best = 0
        for place, card in enumerate(played):
            best = place if beats(card, played[best], self.hand.turn_up.suit) else best
        leading = cost + self.seats.cost(players[best], laid.bearings)
        return self._ranked([*self.cards, laid], complete=False)[0][0] < leading + CLEAR

    def _ranked(self, cards: list[Laid], complete: bool) -> list[tuple[float, tuple[str, ...]]]:
        order = self.hand.dealt_to
        costs = [
            {player: self.seats.cost(player, card.bearings) for player in order} for card in cards
        ]
        options = [
            (sum(cost[player] for cost, player in zip(costs, players, strict=True)), players)
            for players in combinations(order, len(cards))
            if not (complete and self.hand.postre and self.hand.dealer not in players)
        ]
        return sorted(options, key=lambda option: option[0])  # ties go to those who come first
