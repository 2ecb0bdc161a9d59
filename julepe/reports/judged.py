"""A judged game, for people."""

from collections.abc import Iterator
from decimal import MAX_EMAX, MAX_PREC, Context, Decimal

from referee.doubt import Standing
from referee.game import Game
from referee.hand import Hand, Ruling
from referee.verdict import explain, spoken

_EXACT = Context(prec=MAX_PREC, Emax=MAX_EMAX)


def report(
    standing: Standing, ledger: bool = False, chip_value: Decimal | None = None
) -> Iterator[str]:
    for game in standing.hands:
        if hand := game.hand:
            dealt = f"turns up the {spoken(hand.turn_up)}" if hand.turn_up else "deals"
            yield f"Hand {game.number}: {hand.dealer} {dealt}."
            yield from (f"  {line}" for line in _hand_lines(standing, game, hand))
        for line, paid in standing.lines(game) if ledger else ():
            if paid:
                yield f"    {paid.payer}: paid {paid.payee} for {paid.chips} chips"
            else:
                yield f"    {line.player}: {line.chips:+} ({line.reason.replace('_', '-')})"
    chips = ", ".join(f"{player} {chips}" for player, chips in standing.chips.items())
    yield f"Chips: {chips}. Pot: {standing.pot}."
    if transfers := standing.debts or []:
        divided = ", with the pot divided equally" if standing.pot else ""
        yield f"If the evening ends here{divided}:"
    for payer, payee, owed in transfers:
        money = f" ({_EXACT.multiply(owed, chip_value):f})" if chip_value else ""
        yield f"  {payer} pays {payee} {owed} chips{money}"


def _hand_lines(standing: Standing, game: Game, hand: Hand) -> Iterator[str]:
    yield from map(explain, hand.notices)
    if hand.redeal:
        yield "Dealt again."
        return
    if hand.plays or hand.result:
        yield "Tricks: " + ", ".join(f"{player} {won}" for player, won in hand.tricks.items()) + "."
    for violation in hand.violations:
        label = (
            "Waived"
            if hand.ruling(violation) is Ruling.WAIVED
            else "Possible violation"
            if game.number in standing.doubtful
            else "Violation"
        )
        yield f"{label}: {explain(violation)}"
    yield from (f"Remark: {explain(remark)}" for remark in hand.remarks)
    if hand.over and not standing.paid(game):
        yield (
            "Not paid while "
            + ("it" if game.number in standing.doubtful else "an earlier hand")
            + " is in doubt."
        )
        return
    shares, falls = game.settlement
    outcome = [f"{share.player} wins {share.chips}" for share in shares]
    outcome += [f"{fall.player} falls and pays {-fall.chips}" for fall in falls]
    yield ("; ".join(outcome) or ("The pot stays" if hand.over else "Not finished")) + "."
