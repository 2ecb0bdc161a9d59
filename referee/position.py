"""Where a game stands: its seats, chips and hand, and what can be read from them."""

from collections.abc import Mapping
from typing import NamedTuple, TypeVar

from referee import order
from referee.events import Event, Paid
from referee.hand import Hand
from referee.pot import Movement, Settlement, moved, settle
from referee.refusal import Refusal
from referee.rules import Rules


class Position(NamedTuple):
    rules: Rules
    stake: int
    seats: tuple[str, ...]  # in playing order
    banked: Mapping[str, int]  # everybody's chips before `paid_in`, leavers' too
    brought: Mapping[str, int]  # chips bought, less those taken away
    carried: int = 0  # the pot before `paid_in`
    away: tuple[str, ...] = ()
    number: int = 0  # of the current deal, from 1
    hand: Hand | None = None
    paid_in: tuple[Movement, ...] = ()  # this hand's stakes and widows
    afterwards: tuple[Movement, ...] = ()  # what moved once it was settled
    closed: bool = False  # whether the table has moved on from `hand`
    stakes_due: bool = True  # at the next deal, unless `hand` decides it
    fell_before: tuple[str, ...] = ()
    deal_from: str | None = None  # the deal is this seat's, or the next active one's
    payments: tuple[Paid, ...] = ()  # one for each such line in `afterwards`
    settled: Mapping[str, int] = {}  # the chips' worth that each has paid in money, less received
    unclosed: "Position | None" = None  # as it was just before it closed, and
    since: tuple[Event, ...] = ()  # what has happened since

    @property
    def played_for(self) -> int:
        """The pot of the current hand, before it is settled."""
        return self.carried + sum(movement.to_pot for movement in self.paid_in)

    @property
    def settlement(self) -> Settlement:
        return settle(self.hand, self.played_for) if self.hand else Settlement()

    @property
    def ledger(self) -> tuple[Movement, ...]:
        """Every movement of chips since the cards were last dealt."""
        shares, falls = self.settlement
        return (*self.paid_in, *shares, *falls, *self.afterwards)

    @property
    def pot(self) -> int:
        return self.carried + sum(movement.to_pot for movement in self.ledger)

    @property
    def chips(self) -> dict[str, int]:
        purses = moved(self.banked, self.ledger)
        return {player: purses[player] for player in self.seats}

    @property
    def active(self) -> tuple[str, ...]:
        return tuple(p for p in self.seats if p not in self.away) if self.away else self.seats

    @property
    def between_hands(self) -> bool:
        return self.hand is None or self.hand.over

    @property
    def seeks_dealer(self) -> bool:
        return self.hand is None and self.deal_from is None

    @property
    def next_dealer(self) -> str | None:
        """Who should deal next; None until the first dealer is found."""
        if (seat := self._dealing_seat) is None:
            return None
        return next((p for p in order.starting_at(self.seats, seat) if p not in self.away), None)

    @property
    def _dealing_seat(self) -> str | None:
        if self.hand is None or self.closed:
            return self.deal_from
        return order.deals_next(self.seats, self.hand.dealer, self.hand.redeal)

    @property
    def widow_price(self) -> int:
        return self.stake if self.rules.widow_price is None else self.rules.widow_price

    @property
    def widow_order(self) -> list[str]:
        """Who is offered the widow, in order; nobody when it is not on offer."""
        if self.hand is None or self.hand.lone is None or self.closed:
            return []
        passed = [p for p in self.hand.dealt_to if p not in (self.hand.lone, *self.hand.declined)]
        return sorted(passed, key=lambda player: player not in self.fell_before)

    def require_seated(self, player: str) -> None:
        if player not in self.seats:
            raise Refusal("{player} is not at the table", code="not_seated", player=player)


P = TypeVar("P", bound=Position)
