"""Changes to the books, worked out in full before any is stored."""

import hashlib
from collections import Counter
from typing import NamedTuple

from referee.books.account import Account, Party, Payment
from referee.books.books import Books, Carried, Page
from referee.books.digest import NO_PLAY
from referee.books.owing import Pair
from referee.refusal import Refusal


class Difference(NamedTuple):
    """In what one person owes another."""

    payer: str
    payee: str
    currency: str
    before: int
    after: int


class Unagreed(Refusal):
    """The change would alter debts, and the table has not been shown how."""

    def __init__(self, differences: list[Difference]) -> None:
        super().__init__("this changes what people owe: confirm it to go ahead", code="unagreed")
        self.differences = differences
        self.token = hashlib.sha256(repr(differences).encode()).hexdigest()[:16]


class Draft:
    def __init__(self, books: Books) -> None:
        self.before, self.people = books, books.people
        self.pages = dict[int, Page]()  # those that have changed

    def after(self) -> Books:
        every = self.before.every | self.pages
        return Books(every.values(), self.people, self.before.tonight)

    def account(self, number: int) -> Account:
        return self._page(number).account

    def put(self, number: int, account: Account) -> None:
        self.pages[number] = self._page(number)._replace(account=account)

    def record(self, page: Page, name: str, pair: Pair, cents: int, into: int | None) -> None:
        """A payment between any two people; or with `into`, a debt that is carried."""
        payer, payee = (self._party(page, person) for person in pair)
        if payer == payee:
            raise Refusal("{player} is named twice", code="named_twice", player=pair[0])
        payments = (*page.account.payments, self._bound(Payment(name, payer, payee, cents), into))
        self.put(page.id, page.account._replace(payments=payments))

    def pin_carried(self) -> None:
        """Once an evening has a hand or a payment, no other may take the debts that it took."""
        for page in self.before.own:
            for source, payment in self.before.carried_into(page.id):
                if payment.into != page.id and (
                    page.digest.hands or self.account(page.id).payments
                ):
                    self._replace(source.id, payment.id, payment._replace(into=page.id))

    def pay_carried(self, carried: Carried, name: str, cents: int, into: int | None) -> None:
        """So much of it is paid where it arose. The rest goes on `into` that evening."""
        payment = carried.payment
        paid = payment._replace(id=name, cents=cents, into=None)
        rest = self._bound(payment._replace(cents=payment.cents - cents), into)
        self._replace(carried.source.id, payment.id, *(one for one in (paid, rest) if one.cents))

    def withdraw(self, number: int, name: str) -> None:
        self._replace(number, name)

    def delete(self, page: Page, into: int) -> None:
        """What it carried on stays owed. So does what was carried into it, and is unpaid."""
        # An open question would hide its debts, so they go by the last pot that was paid.
        debts = self.before.debts(page._replace(digest=page.digest._replace(waits=False)))
        untouched = debts != {} and not (page.account.payments or page.digest.paid)
        owes, due = Counter[str](), Counter[str]()
        for (payer, payee), cents in (debts or {}).items():
            owes[payer] += cents
            due[payee] += cents
        for carried in self.before.carried_into(page.id):
            (payer, payee), cents = self.before.carried_pair(carried), carried.payment.cents
            left = cents if untouched else min(cents, owes[payer], due[payee])
            owes[payer] -= left
            due[payee] -= left
            self.pay_carried(carried, f"{carried.payment.id}/{page.id}", cents - left, into)
        kept = tuple(
            one._replace(payer=page.id_of(one.payer), payee=page.id_of(one.payee))
            for one in page.account.payments
            if one.into is not None
        )
        remains = Account(None, page.account.currency, kept, ended=True, deleted=page.started)
        self.pages[page.id] = Page(page.id, page.started, NO_PLAY, remains)

    def differences(self) -> list[Difference]:
        before, after = self.before, self.after()
        touched = [
            number
            for number in before.every
            if number in self.pages
            or self.people is not before.people
            or before.carried_into(number) != after.carried_into(number)
        ]
        was, now = (_owed(books, touched) for books in (before, after))
        return [
            Difference(*key, was[key], now[key])
            for key in sorted({*was, *now})
            if was[key] != now[key]
        ]

    def _page(self, number: int) -> Page:
        return self.pages.get(number) or self.before.every[number]

    def _bound(self, payment: Payment, into: int | None) -> Payment:
        taker = self.before.every.get(into or 0)
        return payment._replace(
            into=into, after_leavers=len(taker.digest.departures) if taker else 0
        )

    def _party(self, page: Page, person: str) -> Party:
        """By the spelling that the debt has, so that it follows if that is separated again."""
        books = self.before
        parties: list[Party] = [*page.digest.winnings]
        for source, payment in books.carried_into(page.id):
            parties += map(source.id_of, (payment.payer, payment.payee))
        for party in (*parties, *page.account.parties):
            if books.person(page, party).name == person:
                return party
        if found := books.regulars.find(person):
            return found.id
        raise Refusal("nobody called {name} has played", code="no_such_player", name=person[:40])

    def _replace(self, number: int, name: str, *others: Payment) -> None:
        account = self.account(number)
        payments = (
            new for old in account.payments for new in (others if old.id == name else [old])
        )
        self.put(number, account._replace(payments=tuple(payments)))


def _owed(books: Books, evenings: list[int]) -> Counter[tuple[str, str, str]]:
    """In those evenings, with all that waits for the next."""
    owed = Counter[tuple[str, str, str]]()
    for debt in books.open_debts(books.every[number] for number in evenings):
        owed[*debt.pair, debt.page.account.currency] += debt.cents
    return owed
