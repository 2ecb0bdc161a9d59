"""Who sits where, and under which rules. It all changes between hands."""

from dataclasses import replace

from referee import banking, names, order
from referee.cards import Suit
from referee.events import Cut, Dealer, Join, Leave, SeatEvent, SetRules, SetSeats, SitIn, SitOut
from referee.position import P
from referee.pot import Movement, Reason, moved
from referee.refusal import Phrase, Refusal
from referee.rules import MOST_SEATS, check_chips, preset


def advance(game: P, event: SeatEvent) -> P:
    if isinstance(event, Cut | Dealer | Leave | SitOut | SitIn):
        game.require_seated(event.player)
    match event:
        case Cut() | Dealer() if not game.seeks_dealer:
            raise Refusal("the first dealer is already found", code="dealer_found")
        case Dealer(player):
            return game._replace(deal_from=player)
        case Cut(player, card):
            return game._replace(deal_from=player) if card.suit is Suit.OROS and card.rank else game
        case SitOut(player):
            if player in game.away:
                raise Refusal("{player} is already sitting out", code="already_out", player=player)
            return game._replace(away=(*game.away, player))
        case SitIn(player):
            if player not in game.away:
                raise Refusal("{player} is not sitting out", code="not_out", player=player)
            return game._replace(away=tuple(p for p in game.away if p != player))
        case Join():
            return _join(game, event)
        case Leave(player):
            return _leave(game, player)
        case SetSeats(players):
            return _reseat(game, players)
        case SetRules():
            return _change_rules(game, event)


def _join(game: P, join: Join) -> P:
    leavers = {p.casefold(): p for p in game.banked if p not in game.seats}
    join = replace(join, player=leavers.get(join.player.casefold(), join.player))
    names.check_new(join.player, game.seats)
    check_chips(join.chips, Phrase("a buy-in"))
    if len(game.seats) >= MOST_SEATS:
        raise Refusal("a table seats {most} at most", code="table_full", most=len(game.seats))
    if join.after is not None:
        game.require_seated(join.after)
    place = len(game.seats) if join.after is None else game.seats.index(join.after) + 1
    seats, deal_from = (*game.seats[:place], join.player, *game.seats[place:]), game.deal_from
    dealer = game.hand.dealer if game.hand and not game.hand.redeal else None
    if dealer in game.seats and deal_from == order.right_of(game.seats, dealer)[0]:
        deal_from = order.right_of(seats, dealer)[0]
    banked = moved(game.banked, [Movement(join.player, 0, Reason.BUY_IN)])
    game = game._replace(seats=seats, banked=banked, deal_from=deal_from)
    return banking.cash(game, Movement(join.player, join.chips, Reason.BUY_IN))


def _leave(game: P, player: str) -> P:
    if len(game.seats) == 1:
        raise Refusal("the last player cannot leave the table", code="last_player")
    passed_on = order.right_of(game.seats, player)[0]
    return banking.cash(game, Movement(player, -game.chips[player], Reason.LEFT))._replace(
        seats=tuple(p for p in game.seats if p != player),
        away=tuple(p for p in game.away if p != player),
        deal_from=passed_on if player == game.deal_from else game.deal_from,
    )


def _reseat(game: P, players: tuple[str, ...]) -> P:
    for player in players:
        game.require_seated(player)
    names.check_everybody(players, game.seats)
    return game._replace(seats=tuple(players), deal_from=game.next_dealer or game.deal_from)


def _change_rules(game: P, change: SetRules) -> P:
    rules = game.rules if change.preset is None else preset(change.preset)
    rules = rules.with_options(dict(change.options))
    if (count := len(game.active)) > rules.most_players:  # too few may yet be joined
        rules.check_players(count)
    return game._replace(rules=rules)
