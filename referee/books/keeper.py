"""Reads the books from the journal, and makes every change to them."""

import hashlib
import threading
from collections.abc import Callable
from contextlib import suppress
from datetime import date, datetime
from typing import Any

from referee import names, taps
from referee.books import digest
from referee.books.account import Account, Payment
from referee.books.books import Books, Page, Pair
from referee.books.bringing import as_evening
from referee.books.digest import Digest
from referee.books.regulars import Renaming
from referee.books.standings import dealt_together
from referee.evening import Evening
from referee.events import Event, Split, Void
from referee.game import Game
from referee.journal import Journal, JournalError
from referee.record import write_record
from referee.refusal import Refusal
from referee.table import Outdated, Table, Writing

MOST_HOUSE_RULES = 30


class Keeper:
    def __init__(self, writer: Writing) -> None:
        self._writer, self._lock = writer, threading.RLock()

    def books(self) -> Books:
        def rows(journal: Journal) -> tuple[Table, Any, list[Any]]:
            stored = [
                (number, started, count, journal.setting(f"digest {number}"))
                + (journal.account(number),)
                for number, started, count in journal.revisions()
            ]
            return self._writer.table, journal.setting("renamings") or (), stored

        with self._lock:  # so that many screens fold an evening once
            table, renamings, stored = self._writer.read(rows)
            pages, unreadable = [], []
            for number, started, revision, kept, account in stored:
                if number == table.number and table.evening:
                    found: Digest | None = digest.digest(table.evening.standing())
                elif kept and kept[:2] == [digest.VERSION, revision]:
                    found = Digest(*kept[2])
                else:
                    found = self._digested(number)
                if found:
                    pages.append(Page(number, started, found, account))
                else:
                    unreadable.append(number)
        return Books(pages, [Renaming(*row) for row in renamings], unreadable)

    def begin(self, start: Game, after: int, price: tuple[str | None, str] | None) -> None:
        """Without a `price`, a chip is worth what it was last time."""
        amendments, (left, evening) = self._writer.amendments, self._writer.table
        last = self._writer.read(lambda journal: journal.account(left))
        account = Account().priced(*price or (last.chip_value, last.currency))
        self._writer.begin(start, after)
        if evening:  # now, since folding it again would be slow
            self._summed_up(left, evening, amendments)
        if account != Account():
            self.price(self._writer.table.number, account.chip_value, account.currency)

    def end(self, number: int, revision: int) -> None:
        """A hand that is not finished is thrown in, and the pot is divided."""

        def job(journal: Journal, table: Table) -> Table:
            if table.number == number and not table.evening:
                return table  # the same request again
            if (number, revision) != (table.number, (evening := table.playing).revision):
                raise Outdated
            if evening.standing(going_on=False).doubtful:
                raise Refusal(
                    "answer the open question before ending the evening", code="end_in_question"
                )
            events: list[Event] = [] if evening.game.between_hands else [Void()]
            if splice := taps.say(evening, events + [Split()] * bool(evening.game.pot)):
                evening.after(splice)  # which may refuse it
                journal.append(number, revision, splice, None)
            journal.keep_account(number, journal.account(number)._replace(ended=True))
            return Table(number)

        self._writer.amend(job)

    def price(self, number: int, value: str | None, currency: str) -> None:
        self._change(number, lambda books, page: page.account.priced(value, currency))

    def pay(self, number: int, name: str, pair: Pair, owed: int, cents: int, carry: bool) -> None:
        """`name` makes a repeat harmless, and `owed` is the debt as it was shown."""

        def change(books: Books, page: Page) -> Account:
            if any(payment.id == name for payment in page.account.payments):
                return page.account
            if not page.account.chip_value:
                raise Refusal("say what a chip is worth first", code="no_chip_value")
            if (books.debts(page) or {}).get(pair) != owed:
                raise Outdated
            if not 0 < cents <= owed:
                raise Refusal(
                    "a payment is above nothing, and no more than what is owed",
                    code="payment_amount",
                )
            payer, payee = map(books.named(page).__getitem__, pair)
            payment = Payment(name, payer, payee, cents, self._next(number) if carry else None)
            return page.account._replace(payments=(*page.account.payments, payment))

        self._change(number, change)

    def withdraw(self, number: int, name: str) -> None:
        def change(_: Books, page: Page) -> Account:
            kept = (payment for payment in page.account.payments if payment.id != name)
            return page.account._replace(payments=tuple(kept))

        self._change(number, change)

    def bring_in(self, text: str, day: date) -> int:
        """Gives the evening's number. The table stays as it is."""
        start, splices = as_evening(text)
        record = write_record(start, (splice.entries[0].event for splice in splices))
        mark = f"record {day} {hashlib.sha256(record.encode()).hexdigest()}"
        summary, numbers = digest.digest(Evening(start, splices).standing(going_on=False)), []

        def job(journal: Journal, table: Table) -> Table:
            if journal.has(mark):
                raise Refusal(
                    "this record has been brought in already, for that day", code="record_twice"
                )
            # It has no hour, and noon is the same day on every screen.
            numbers.append(number := journal.begin(start, datetime(*day.timetuple()[:3], 12)))
            for revision, splice in enumerate(splices):
                journal.append(number, revision, splice, None if revision else mark)
            journal.keep_account(number, Account(ended=True, typed=True))
            journal.remember(f"digest {number}", (digest.VERSION, len(splices), summary))
            journal.make_current(table.number)
            return table

        self._writer.amend(job)
        return numbers[0]

    def delete(self, number: int) -> None:
        """Its files are left to whoever finishes the journal's leftovers."""

        def job(journal: Journal, table: Table) -> Table:
            if any(number == row[0] for row in journal.revisions()):
                journal.delete(number)
            table = Table() if number == table.number else table
            journal.make_current(table.number)
            return table

        with self._lock:
            self._writer.amend(job)

    def rename(self, name: str, new: str, merge: bool) -> None:
        """To `merge`, `new` is another regular; otherwise it must be nobody's."""
        names.check_new(new := names.tidy(new), ())
        with self._lock:
            books = self.books()
            regulars, newest = books.regulars, self._writer.read(Journal.last_number)
            person, other = regulars.find(name), regulars.find(new)
            if person is None and (name, new) in (one[:2] for one in regulars.renamings[-1:]):
                return  # the same request again
            if person is None or (merge and other in (None, person)):
                raise Refusal(
                    "nobody else is called {name}",
                    code="no_other_player",
                    name=new if person else name,
                )
            if other and other != person and not merge:
                raise Refusal(
                    "{name} is somebody's name already: merge the two",
                    code="name_in_use",
                    name=other,
                )
            if other and merge and dealt_together(books, person, other):
                raise Refusal(
                    "{name} and {other} were dealt into one hand, so they are two people",
                    code="two_people",
                    name=person,
                    other=other,
                )
            change = Renaming(person, new, None if merge else newest)
            self._remember("renamings", regulars.with_renaming(change, newest))

    def take_back(self, old: str, new: str) -> None:
        with self._lock:
            renamings = self.books().regulars.renamings
            self._remember("renamings", [one for one in renamings if one[:2] != (old, new)])

    def house_rules(self) -> list[dict[str, Any]]:
        return self._writer.read(lambda journal: journal.setting("house_rules")) or []

    def save_house_rules(self, name: str, rules: dict[str, Any] | None) -> None:
        """In place of any of that name. None deletes them."""
        names.check_new(name := names.tidy(name), ())
        with self._lock:
            kept = [r for r in self.house_rules() if r["name"].casefold() != name.casefold()]
            if rules and len(kept) >= MOST_HOUSE_RULES:
                raise Refusal(
                    "{most} house rules are saved already: delete some",
                    code="too_many_house_rules",
                    most=len(kept),
                )
            self._remember("house_rules", [*kept, {"name": name, **rules}] if rules else kept)

    def _next(self, number: int) -> int:
        """The evening that is being played, if it came later; or else the next to be begun."""
        current, evening = self._writer.table
        later = evening is not None and current > number
        return current if later else self._writer.read(Journal.last_number) + 1

    def _digested(self, number: int) -> Digest | None:
        amendments = self._writer.amendments
        try:
            evening = self._writer.stored(number)
        except JournalError:
            return None
        return self._summed_up(number, evening, amendments) if evening else None

    def _summed_up(self, number: int, evening: Evening, amendments: int) -> Digest:
        """`amendments` is as it was when the evening was read."""
        found = digest.digest(evening.standing(going_on=False))

        def keep(journal: Journal) -> None:
            if amendments == self._writer.amendments:  # or a restore may have replaced it
                journal.remember(f"digest {number}", (digest.VERSION, evening.revision, found))

        with suppress(JournalError):  # on a full disk it is made each time
            self._writer.read(keep)
        return found

    def _change(self, number: int, change: Callable[[Books, Page], Account]) -> None:
        def job(journal: Journal, table: Table) -> Table:
            if amendments != self._writer.amendments:
                raise Outdated
            journal.keep_account(number, account)
            return table

        with self._lock:
            amendments, books = self._writer.amendments, self.books()
            account = change(books, books.page(number))
            self._writer.amend(job)

    def _remember(self, name: str, value: object) -> None:
        def job(journal: Journal, table: Table) -> Table:
            journal.remember(name, value)
            return table

        self._writer.amend(job)
