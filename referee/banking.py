"""Chips and money that change hands by the table's word, and not by a hand's result."""

from referee.events import BuyIn, ChipEvent, Fine, Give, Paid, Refund, SetStake, Split
from referee.position import P
from referee.pot import Movement, Reason, moved
from referee.refusal import Phrase, Refusal
from referee.rules import check_chips


def advance(game: P, event: ChipEvent) -> P:
    if isinstance(event, BuyIn | Fine | Refund):
        game.require_seated(event.player)
    match event:
        case BuyIn(player, chips):
            check_chips(chips, Phrase("a buy-in"), least=1)
            return cash(game, Movement(player, chips, Reason.BUY_IN))
        case Fine(player, chips):
            check_chips(chips, Phrase("a fine"), least=1)
            return _entered(game, Movement(player, -chips, Reason.FINE))
        case Refund(player, chips):
            check_chips(chips, Phrase("a refund"), least=1)
            if chips > game.pot:
                raise Refusal(
                    "the pot holds {pot}, so {chips} cannot be refunded",
                    code="pot_too_small",
                    pot=game.pot,
                    chips=chips,
                )
            return _entered(game, Movement(player, chips, Reason.REFUND))
        case Give(payer, payee, chips):
            game.require_seated(payer)
            game.require_seated(payee)
            _check_transfer(event)
            given = Movement(payer, -chips, Reason.GIVE), Movement(payee, chips, Reason.GIVE)
            return _entered(game, *given)
        case SetStake(chips):
            check_chips(chips, Phrase("the stake"), least=1)
            return game._replace(stake=chips)
        case Split():
            each, odd = divmod(game.pot, len(game.seats))
            shares = (Movement(p, each + (n < odd), Reason.SPLIT) for n, p in enumerate(game.seats))
            return _entered(game, *(s for s in shares if s.chips))._replace(stakes_due=True)


def pay(game: P, paid: Paid) -> P:
    """In money, so either may have left, and a hand may be going on."""
    if game.hand is None:
        raise Refusal("nobody owes anything before the first deal", code="no_debts_yet")
    for player in (paid.payer, paid.payee):
        if player not in game.banked:
            raise Refusal(
                "{player} has not played this evening", code="never_seated", player=player
            )
    _check_transfer(paid)
    worth = (paid.payer, paid.chips), (paid.payee, -paid.chips)
    return _entered(game, Movement(paid.payer, 0, Reason.PAID))._replace(
        payments=(*game.payments, paid),
        settled=moved(game.settled, (Movement(*side, Reason.PAID) for side in worth)),
    )


def cash(game: P, movement: Movement) -> P:
    """Chips that come to the table, or leave it."""
    return _entered(game, movement)._replace(brought=moved(game.brought, [movement]))


def _entered(game: P, *movements: Movement) -> P:
    return game._replace(afterwards=(*game.afterwards, *movements))


def _check_transfer(transfer: Give | Paid) -> None:
    check_chips(transfer.chips, Phrase("a payment"), least=1)
    if transfer.payer == transfer.payee:
        raise Refusal("{player} is named twice", code="named_twice", player=transfer.payer)
