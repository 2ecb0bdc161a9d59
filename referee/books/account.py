"""What an evening has besides its record: a chip's value, money that moved, and its end."""

import re
from collections.abc import Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import Any, NamedTuple

from referee.refusal import Refusal

_VALUE = re.compile(r"[0-9]{1,8}([.,][0-9]{1,6})?")


class Named(NamedTuple):
    """A person, by a name that they played under, which no later change of name disturbs."""

    evening: int
    name: str


class Payment(NamedTuple):
    id: str
    payer: Named
    payee: Named
    cents: int
    into: int | None = None  # if it is carried and not paid: the first evening that may take it


class Account(NamedTuple):
    chip_value: str | None = None  # a decimal
    currency: str = "EUR"
    payments: tuple[Payment, ...] = ()
    ended: bool = False
    typed: bool = False  # brought in as a record

    @staticmethod
    def stored(facts: Mapping[str, Any] | None) -> "Account":
        account = Account(**(facts or {}))
        return account._replace(
            payments=tuple(
                Payment(name, Named(*payer), Named(*payee), cents, into)
                for name, payer, payee, cents, into in account.payments
            )
        )

    def priced(self, value: str | None, currency: str) -> "Account":
        if value is not None:
            if not (_VALUE.fullmatch(value) and (exact := Decimal(value.replace(",", ".")))):
                raise Refusal(
                    "a chip's value is a sum above nothing, such as 0.10", code="chip_value"
                )
            value = f"{exact:f}"
        if not re.fullmatch("[A-Z]{3}", currency):
            raise Refusal("a currency is three capital letters, such as EUR", code="currency")
        if self.payments and (value is None or currency != self.currency):
            raise Refusal(
                "money has been paid or carried in {currency}: remove that first",
                code="money_has_moved",
                currency=self.currency,
            )
        return self._replace(chip_value=value, currency=currency)


def in_cents(chips: Mapping[str, int], value: str, seated: Sequence[str]) -> dict[str, int]:
    """They sum to zero, as the chips do. Odd cents fall on the `seated`, and so on no leaver."""
    worth = Fraction(value) * 100
    if worth.denominator == 1:
        return {player: count * worth.numerator for player, count in chips.items()}
    cents = {player: round(count * worth) for player, count in chips.items()}
    while odd := sum(cents.values()):
        step = 1 if odd > 0 else -1
        favoured = {p: step * (cents[p] - chips[p] * worth) for p in seated}
        cents[max(favoured, key=favoured.__getitem__)] -= step
    return cents
