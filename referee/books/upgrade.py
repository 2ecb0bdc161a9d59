"""From journal format 3, in which a person was a name and a list of renamings."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from referee.books.account import Named, Party
from referee.books.books import Books, Page
from referee.books.changes import Draft
from referee.books.people import People
from referee.names import name_key, tidy

_ANY_LATER_EVENING = 2**63
_key = cache(name_key)


class Renaming(NamedTuple):
    old: str
    new: str
    until: int | None  # the last evening, after which the old name is free; None for a merging


def upgraded(pages: Sequence[Page], renamings: Sequence[Renaming]) -> tuple[list[Page], People]:
    """With the same standings and debts."""
    register = _Register(Books(pages, People()).pages, renamings)
    for renaming in renamings:
        if renaming.until is None:
            register.id_of(Named(_ANY_LATER_EVENING, renaming.old))
    books = Books([_with_ids(page, register) for page in pages], register.people)
    draft = Draft(books)
    draft.pin_carried()
    return list(draft.after().every.values()), register.people


def _with_ids(page: Page, register: "_Register") -> Page:
    def party(named: Party) -> Party:
        if not isinstance(named, Named):
            return named
        here = named.evening == page.id and named.name in page.digest.winnings
        return named.name if here else register.id_of(named)

    account = page.account._replace(
        people={name: register.id_of(Named(page.id, name)) for name in page.digest.winnings},
        payments=tuple(
            one._replace(payer=party(one.payer), payee=party(one.payee))
            for one in page.account.payments
        ),
        leavers_held=not page.digest.departures,
    )
    return page._replace(account=account)


class _Register:
    def __init__(self, pages: Sequence[Page], renamings: Sequence[Renaming]) -> None:
        """`pages` are from the oldest on, and the last use of a name gives its capitals."""
        self._renamings, self._ids, self.people = renamings, dict[object, int](), People()
        seen = (Named(page.id, name) for page in pages for name in page.digest.winnings)
        self._spelled = {_key(name): name for name in map(self._last_name, seen)}

    def id_of(self, named: Named) -> int:
        name = self._last_name(named)
        if (key := _key(name)) not in self._ids:
            self._ids[key] = self.people.add(tidy(self._spelled.get(key, name)))
        number = self._ids[key]
        for step in reversed(list(self._steps(named))):
            if step.until is not None:
                self.people.note_former_name(number, step.old)
                continue
            if (step, number) not in self._ids:
                self._ids[step, number] = self.people.add(step.old, merged_into=number)
            number = self._ids[step, number]
        return number

    def _last_name(self, named: Named) -> str:
        return [named.name, *(step.new for step in self._steps(named))][-1]

    def _steps(self, named: Named) -> Iterator[Renaming]:
        name = named.name
        for step in self._renamings:
            if _key(name) == _key(step.old) and (step.until is None or named.evening <= step.until):
                name = step.new
                yield step
