"""All the evenings side by side, by person, and the debts that pass from one to the next."""

from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from referee.books.account import Account, Named, Payment, in_cents
from referee.books.digest import Digest
from referee.books.regulars import Regulars, Renaming
from referee.debts import settling
from referee.refusal import Refusal

Pair = tuple[str, str]  # who pays, and whom


class Page(NamedTuple):
    """One evening in the books."""

    id: int
    started: str
    digest: Digest
    account: Account


class Carried(NamedTuple):
    source: Page
    payment: Payment


class Books:
    def __init__(
        self, pages: Sequence[Page], renamings: Sequence[Renaming], unreadable: Sequence[int] = ()
    ) -> None:
        self.pages = sorted(pages, key=lambda page: (_universal(page.started), page.id))
        self.unreadable = unreadable
        seen = (Named(page.id, name) for page in self.pages for name in page.digest.winnings)
        self.regulars = Regulars(renamings, seen)
        self._by_id = {page.id: page for page in sorted(pages, key=lambda page: page.id)}
        self._carried: dict[int | None, list[Carried]] = {}
        own = [page for page in self._by_id.values() if not page.account.typed]
        # One that was begun by mistake, and left, takes no debt.
        takers = [p for p in own if p.account.chip_value and (p.digest.hands or p is own[-1])]
        for page in self._by_id.values():
            currency = page.account.currency
            for payment in page.account.payments:
                if payment.into is not None:
                    later = (p for p in takers if p.id >= payment.into)
                    taker = next((p.id for p in later if p.account.currency == currency), None)
                    self._carried.setdefault(taker, []).append(Carried(page, payment))

    def page(self, evening: int) -> Page:
        if evening not in self._by_id:
            raise Refusal("there is no such evening", code="no_such_evening")
        return self._by_id[evening]

    def by_person(self, page: Page, amounts: Mapping[str, int]) -> dict[str, int]:
        totals = Counter[str]()
        for name, amount in amounts.items():
            totals[self.regulars.person(page.id, name)] += amount
        return dict(totals)

    def chips(self, page: Page) -> dict[str, int]:
        return self.by_person(page, page.digest.winnings)

    def cents(self, page: Page) -> dict[str, int] | None:
        return self._in_money(page, page.digest.winnings) if page.account.chip_value else None

    def winners(self, page: Page) -> list[str]:
        chips = self.chips(page)
        most = max(chips.values())
        return [person for person in chips if chips[person] == most > 0]

    def pair(self, payment: Payment) -> Pair:
        return self.regulars.person(*payment.payer), self.regulars.person(*payment.payee)

    def carried_into(self, evening: int | None) -> list[Carried]:
        """With None, the debts that wait for an evening in their currency."""
        return self._carried.get(evening, [])

    def named(self, page: Page) -> dict[str, Named]:
        """Everybody whom its debts can concern."""
        moved = [*(one.payment for one in self.carried_into(page.id)), *page.account.payments]
        names = [side for payment in moved for side in (payment.payer, payment.payee)]
        names += [Named(page.id, name) for name in page.digest.winnings]
        return {self.regulars.person(*name): name for name in names}

    def debts(self, page: Page) -> dict[Pair, int] | None:
        """What is left to pay: in cents, or in chips that have no value. None while a pot waits."""
        digest = page.digest
        if digest.waits:
            return None
        left = {name: won + digest.settled.get(name, 0) for name, won in digest.winnings.items()}
        if not page.account.chip_value:
            return _plan(self.by_person(page, left))
        balances, apart = self._in_money(page, left), Counter[Pair]()
        plan: dict[Pair, int] | None = None
        moves = [(one.payment, -one.payment.cents) for one in self.carried_into(page.id)]
        for payment, cents in moves + [(one, one.cents) for one in page.account.payments]:
            payer, payee = pair = self.pair(payment)
            if not (payer in balances and payee in balances):  # nobody pays for the absent
                apart[pair] -= cents
                apart[payee, payer] += cents
                continue
            if plan is None and cents > 0:
                plan = _plan(balances)
            if plan and plan.get(pair, 0) >= cents:  # so that paying one debt moves no other
                plan[pair] -= cents
            else:
                plan = None
            balances[payer] += cents
            balances[payee] -= cents
        debts = (_plan(balances) if plan is None else plan) | apart
        return {pair: cents for pair, cents in debts.items() if cents > 0}

    def _in_money(self, page: Page, chips: Mapping[str, int]) -> dict[str, int]:
        value, seated = page.account.chip_value or "", page.digest.table["players"]
        return self.by_person(page, in_cents(chips, value, seated))


def _universal(started: str) -> datetime:
    """An hour of local time comes twice when summer time ends. A typed evening has no zone."""
    moment = datetime.fromisoformat(started)
    return moment.replace(tzinfo=None) - (moment.utcoffset() or timedelta())


def _plan(balances: Mapping[str, int]) -> dict[Pair, int]:
    return {(payer, payee): amount for payer, payee, amount in settling(balances)}
