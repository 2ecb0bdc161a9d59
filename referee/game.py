"""The table between and during hands. A game is a value: `apply` returns the next one."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from referee import decisions, names, order
from referee.cards import Suit
from referee.events import (
    BuyIn,
    Cut,
    Deal,
    Event,
    HandEvent,
    Join,
    Leave,
    SeatEvent,
    SitIn,
    SitOut,
    Widow,
)
from referee.hand import Hand, Mishap, Notice
from referee.pot import Movement, Reason, Settlement, settle
from referee.refusal import Refusal
from referee.rules import MAX_CHIPS, MOST_SEATS, PRESETS, Rules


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

    @staticmethod
    def start(
        players: Sequence[str], stake: int, chips: int = 0, rules: Rules = PRESETS["julepe"]
    ) -> "Game":
        if not 2 <= len(players) <= rules.most_players:
            raise Refusal(
                f"{rules.cards} cards serve 2 to {rules.most_players} players, not {len(players)}"
            )
        for place, player in enumerate(players):
            names.check_new(player, players[:place])
        _check_chips(stake, "the stake", least=1)
        _check_chips(chips, "the starting chips")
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
        if self.hand and not self.hand.over:
            raise Refusal(_unfinished(self.hand))
        return self._deal(event) if isinstance(event, Deal) else self._close()._reseat(event)

    def _in_hand(self, event: HandEvent) -> "Game":
        if self.hand is None or self.closed:
            raise Refusal("no hand is being played: a deal comes first")
        if (player := getattr(event, "player", None)) is not None:
            self._require_seated(player)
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
        self._require_seated(deal.dealer)
        if deal.dealer in self.away:
            raise Refusal(f"{deal.dealer} is sitting out and cannot deal")
        if deal.turn_up.foreign:
            raise Refusal(f"the turn-up {deal.turn_up} does not belong to the forty-card deck")
        dealt_to = order.dealt_to(self.seats, self.away, deal.dealer)
        if not 2 <= len(dealt_to) <= self.rules.most_players:
            raise Refusal(
                f"a hand is dealt to 2 to {self.rules.most_players} players, not {len(dealt_to)}"
            )
        game, ledger = self._close(), self.ledger
        hand = Hand(self.rules, deal.dealer, deal.turn_up, deal.blind, dealt_to)
        if deal.blind:
            hand = hand._replace(players=dealt_to, decided=True)
        if game.next_dealer not in (None, deal.dealer):
            hand = hand._replace(
                notices=(Notice(Mishap.WRONG_DEALER, deal.dealer, deal.turn_up, 1),)
            )
        payers = (
            (deal.dealer,) if self.rules.ante == "dealer" else dealt_to if game.stakes_due else ()
        )
        return game._replace(
            banked=moved(self.banked, ledger),
            carried=self.carried + sum(movement.to_pot for movement in ledger),
            number=self.number + 1,
            hand=hand,
            paid_in=tuple(Movement(player, -self.stake, Reason.STAKE) for player in payers),
            afterwards=(),
            closed=False,
        )

    def _reseat(self, event: SeatEvent) -> "Game":
        if isinstance(event, Join):
            return self._join(event)
        if (player := getattr(event, "player", None)) is not None:
            self._require_seated(player)
        match event:
            case Cut(player, card):
                if not self.seeks_dealer:
                    raise Refusal("the first dealer is already found")
                return (
                    self._replace(deal_from=player)
                    if card.suit is Suit.OROS and card.rank
                    else self
                )
            case SitOut(player):
                if player in self.away:
                    raise Refusal(f"{player} is already sitting out")
                return self._replace(away=(*self.away, player))
            case SitIn(player):
                if player not in self.away:
                    raise Refusal(f"{player} is not sitting out")
                return self._replace(away=tuple(p for p in self.away if p != player))
            case BuyIn(player, chips):
                _check_chips(chips, "a buy-in", least=1)
                return self._cash(Movement(player, chips, Reason.BUY_IN))
            case Leave(player):
                return self._leave(player)
            case _:
                return self._split()

    def _join(self, join: Join) -> "Game":
        names.check_new(
            join.player, (p for p in self.banked if p in self.seats or p != join.player)
        )
        _check_chips(join.chips, "a buy-in")
        if len(self.seats) >= MOST_SEATS:
            raise Refusal(f"a table seats {len(self.seats)} at most")
        if join.after is not None:
            self._require_seated(join.after)
        place = len(self.seats) if join.after is None else self.seats.index(join.after) + 1
        seats = (*self.seats[:place], join.player, *self.seats[place:])
        game = self._replace(
            seats=seats, banked=moved(self.banked, [Movement(join.player, 0, Reason.BUY_IN)])
        )
        if self.hand and not self.hand.redeal and self.hand.dealer in seats:
            game = game._replace(deal_from=order.right_of(seats, self.hand.dealer)[0])
        return game._cash(Movement(join.player, join.chips, Reason.BUY_IN))

    def _leave(self, player: str) -> "Game":
        if len(self.seats) == 1:
            raise Refusal("the last player cannot leave the table")
        return self._cash(Movement(player, -self.chips[player], Reason.LEFT))._replace(
            seats=tuple(p for p in self.seats if p != player),
            away=tuple(p for p in self.away if p != player),
            deal_from=order.right_of(self.seats, player)[0]
            if player == self.deal_from
            else self.deal_from,
        )

    def _split(self) -> "Game":
        each, odd = divmod(self.pot, len(self.seats))
        shares = (
            Movement(p, each + (place < odd), Reason.SPLIT) for place, p in enumerate(self.seats)
        )
        return self._replace(
            afterwards=(*self.afterwards, *(s for s in shares if s.chips)), stakes_due=True
        )

    def _cash(self, movement: Movement) -> "Game":
        return self._replace(
            afterwards=(*self.afterwards, movement), brought=moved(self.brought, [movement])
        )

    def _require_seated(self, player: str) -> None:
        if player not in self.seats:
            raise Refusal(f"{player} is not at the table")


def moved(purses: Mapping[str, int], movements: Iterable[Movement]) -> dict[str, int]:
    after = dict(purses)
    for player, chips, _ in movements:
        after[player] = after.get(player, 0) + chips
    return after


def by_hand(games: Iterable[Game]) -> Iterator[Game]:
    """Of a game's successive states, the last of each deal, and the one before the first deal."""
    last = None
    for game in games:
        if last is not None and game.number != last.number:
            yield last
        last = game
    if last is not None:
        yield last


def _check_chips(chips: int, what: str, least: int = 0) -> None:
    if not least <= chips <= MAX_CHIPS:
        raise Refusal(f"{what} must be from {least} to {MAX_CHIPS}")


def _unfinished(hand: Hand) -> str:
    waiting = (
        f"it is {hand.turn}'s turn in trick {len(hand.winners) + 1}"
        if hand.decided
        else "nobody said who is in"
    )
    for notice in hand.notices:
        if notice.mishap is not Mishap.WRONG_DEALER:
            waiting += (
                f"; {notice.player}'s {notice.card} did not count "
                f"({notice.mishap.replace('_', ' ')})"
            )
            break
    return f"the hand is not finished: {waiting}"
