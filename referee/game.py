"""The table between and during hands. A game is a value: `apply` returns the next one."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import reduce
from typing import NamedTuple

from referee import banking, decisions, names, order, seating
from referee.events import Afterword, ChipEvent, Deal, Event, HandEvent, Paid, SeatEvent, Widow
from referee.hand import Hand, Mishap, Notice
from referee.pot import Movement, Reason, Settlement, moved, settle
from referee.refusal import Phrase, Refusal
from referee.rules import PRESETS, Rules, check_chips

_MISHAPS = {
    Mishap.OUT_OF_TURN: Phrase("out of turn"),
    Mishap.SEEN_TWICE: Phrase("seen twice"),
    Mishap.FOREIGN: Phrase("foreign"),
}


class Game(NamedTuple):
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
    unclosed: "Game | None" = None  # as it was just before it closed, and
    since: tuple[Event, ...] = ()  # what has happened since

    @staticmethod
    def start(
        players: Sequence[str], stake: int, chips: int = 0, rules: Rules = PRESETS["julepe"]
    ) -> "Game":
        rules.check_players(len(players))
        for place, player in enumerate(players):
            names.check_new(player, players[:place])
        check_chips(stake, Phrase("the stake"), least=1)
        check_chips(chips, Phrase("the starting chips"))
        purses = dict.fromkeys(players, chips)
        return Game(rules, stake, tuple(players), purses, purses)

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

    def allows(self, event: Event) -> bool:
        try:
            self.apply(event)
        except Refusal:
            return False
        return True

    def apply(self, event: Event) -> "Game":
        """The game after `event`. Raises `Refusal` if it cannot happen."""
        if isinstance(event, HandEvent):
            return self._in_hand(event)
        if isinstance(event, Paid):
            return banking.pay(self, event)._noting(event)
        if self.hand and not self.hand.over:
            raise Refusal("the hand is not finished: {cause}", cause=_waiting(self.hand))
        if isinstance(event, Deal):
            return self._deal(event)
        game = self._close()._replace(unclosed=self) if self.hand and not self.closed else self
        if isinstance(event, SeatEvent):
            return seating.advance(game, event)._noting(event)
        return banking.advance(game, event)._noting(event)

    def require_seated(self, player: str) -> None:
        if player not in self.seats:
            raise Refusal("{player} is not at the table", player=player)

    def _noting(self, event: SeatEvent | ChipEvent | Paid) -> "Game":
        return self._replace(since=(*self.since, event)) if self.closed else self

    def _in_hand(self, event: HandEvent) -> "Game":
        if self.unclosed and isinstance(event, Afterword):
            # Whatever came after the hand went by its old result, so it is done again.
            return reduce(Game.apply, self.since, self.unclosed.apply(event))
        if self.hand is None or self.closed:
            raise Refusal("no hand is being played: a deal comes first")
        if (player := getattr(event, "player", None)) is not None:
            self.require_seated(player)
        game = self._replace(hand=decisions.advance(self.hand, event))
        if isinstance(event, Widow):
            price = Movement(event.player, -self.widow_price * event.count, Reason.WIDOW)
            return game._replace(paid_in=(*self.paid_in, price))
        return game

    def _close(self) -> "Game":
        if self.hand is None or self.closed:
            return self
        game = self._replace(closed=True, deal_from=self._dealing_seat, stakes_due=False)
        if self.hand.redeal:
            return game
        settlement = self.settlement
        paid_out = bool(settlement.shares) and not settlement.falls
        return game._replace(stakes_due=paid_out, fell_before=settlement.fallen)

    def _deal(self, deal: Deal) -> "Game":
        hand, game, ledger = self._dealt(deal), self._close(), self.ledger
        if game.next_dealer not in (None, deal.dealer):
            wrong = Notice(Mishap.WRONG_DEALER, deal.dealer, deal.turn_up, 1)
            hand = hand._replace(notices=(wrong,))
        return game._replace(
            banked=moved(self.banked, ledger),
            carried=self.carried + sum(movement.to_pot for movement in ledger),
            number=self.number + 1,
            hand=hand,
            paid_in=game._stakes(deal.dealer),
            afterwards=(),
            closed=False,
            payments=(),
            unclosed=None,
            since=(),
        )

    def _dealt(self, deal: Deal) -> Hand:
        self.require_seated(deal.dealer)
        if deal.dealer in self.away:
            raise Refusal("{player} is sitting out and cannot deal", player=deal.dealer)
        if deal.turn_up and deal.turn_up.foreign:
            raise Refusal(
                "the turn-up {card} does not belong to the forty-card deck", card=deal.turn_up
            )
        active, most = self.active, self.rules.most_players
        if not 2 <= len(active) <= most:
            raise Refusal(
                "a hand is dealt to 2 to {most} players, not {count}", most=most, count=len(active)
            )
        dealt_to = order.dealt_to(active, deal.dealer, self.rules)
        hand = Hand(self.rules, deal.dealer, deal.turn_up, deal.blind, dealt_to, stake=self.stake)
        return hand._replace(players=dealt_to, decided=True) if deal.blind else hand

    def _stakes(self, dealer: str) -> tuple[Movement, ...]:
        if self.rules.ante == "dealer":
            return (Movement(dealer, -self.stake, Reason.STAKE),)
        twice = dealer if self.rules.ante == "double" else None
        payers = order.right_of(self.active, dealer) if self.stakes_due else ()
        return tuple(Movement(p, -self.stake * (1 + (p == twice)), Reason.STAKE) for p in payers)


def by_hand(games: Iterable[Game]) -> Iterator[Game]:
    """Of a game's successive states, the last of each deal, and the one before the first deal."""
    last = None
    for game in games:
        if last is not None and game.number != last.number:
            yield last
        last = game
    if last is not None:
        yield last


def _waiting(hand: Hand) -> Refusal:
    if not hand.decided:
        return Refusal("nobody said who is in")
    if hand.turn_up is None:
        return Refusal("nobody gave its 'tricks'")
    turn = Refusal(
        "it is {player}'s turn in trick {trick}", player=hand.turn, trick=len(hand.winners) + 1
    )
    for mishap, player, card, _ in hand.notices:
        if mishap in _MISHAPS:
            return Refusal(
                "{turn}; {player}'s {card} did not count ({why})",
                turn=turn,
                player=player,
                card=card,
                why=_MISHAPS[mishap],
            )
    return turn
