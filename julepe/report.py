"""A judged game, for people."""

from collections.abc import Collection, Iterator, Sequence
from decimal import Decimal

from referee.debts import who_pays_whom
from referee.game import Game
from referee.hand import Hand
from referee.verdict import explain, spoken


def report(
    hands: Sequence[Game],
    ledger: bool = False,
    chip_value: Decimal | None = None,
    doubtful: Collection[int] = (),
) -> Iterator[str]:
    for game in hands:
        if game.hand:
            yield (
                f"Hand {game.number}: {game.hand.dealer} turns up the {spoken(game.hand.turn_up)}."
            )
            yield from (
                f"  {line}" for line in _hand_lines(game, game.hand, game.number in doubtful)
            )
        if ledger:
            yield from (
                f"    {m.player}: {m.chips:+} ({m.reason.replace('_', '-')})" for m in game.ledger
            )
    last = hands[-1]
    yield (
        "Chips: "
        + ", ".join(f"{player} {chips}" for player, chips in last.chips.items())
        + f". Pot: {last.pot}."
    )
    if transfers := who_pays_whom(last):
        yield "If the evening ends here" + (", with the pot divided equally:" if last.pot else ":")
    for payer, payee, chips in transfers:
        yield f"  {payer} pays {payee} {chips} chips" + (
            f" ({chips * chip_value})" if chip_value else ""
        )


def _hand_lines(game: Game, hand: Hand, doubtful: bool) -> Iterator[str]:
    yield from map(explain, hand.notices)
    if hand.redeal:
        yield "Dealt again."
        return
    if hand.plays:
        yield "Tricks: " + ", ".join(f"{player} {won}" for player, won in hand.tricks.items()) + "."
    for violation in hand.violations:
        label = (
            "Waived"
            if violation.player in hand.waived
            else "Possible violation"
            if doubtful
            else "Violation"
        )
        yield f"{label}: {explain(violation)}"
    yield from (f"Remark: {explain(remark)}" for remark in hand.remarks)
    shares, falls = game.settlement
    outcome = [f"{share.player} wins {share.chips}" for share in shares]
    outcome += [f"{fall.player} falls and pays {-fall.chips}" for fall in falls]
    yield ("; ".join(outcome) or ("The pot stays" if hand.over else "Not finished")) + "."
