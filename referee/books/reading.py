"""Reads the books from the journal: only what has changed, and in short turns of its queue."""

import gc
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from referee.books import digest
from referee.books.books import Books, Page
from referee.books.digest import NO_PLAY, Digest
from referee.books.identities import identified
from referee.books.people import People
from referee.books.upgrade import Renaming, upgraded
from referee.evening import Evening
from referee.journal import Journal, JournalError, Row
from referee.table import Outdated, Revisit, Table, Writing

AT_A_TIME = 20  # evenings that are read in one turn of the queue


class _Mark(NamedTuple):
    """How far the journal had got. While it stays the same, so do the books."""

    restores: int
    changes: Counter[int]
    amendments: int
    table: int


class Reading:
    """Not for use by two threads at once."""

    def __init__(self, writer: Writing) -> None:
        self._writer, self._books = writer, Books((), People())
        self._mark: _Mark | None = None
        self._restores = 0

    def books(self, for_a_change: bool = False) -> Books:
        """On a full disk they can still be read, but no change may rest on them."""
        while True:
            with suppress(Outdated):  # a restore has come between two turns
                return self._read(for_a_change)

    def store(self, journal: Journal, pages: Iterable[Page], people: People | None) -> None:
        """For a job in the writer's queue, within a transaction."""
        self._check(journal)
        for page in pages:
            ended = journal.account(page.id).ended  # the table may have reopened it meanwhile
            journal.keep_account(page.id, page.account._replace(ended=ended))
        if people is not None:
            journal.remember("people", people.to_store())
            journal.forget("renamings")

    def _read(self, for_a_change: bool) -> Books:
        def look(journal: Journal) -> tuple[_Mark, Table, Revisit | None]:
            writer, changes = self._writer, journal.changes.copy()
            mark = _Mark(journal.restores, changes, writer.amendments, writer.table.number)
            return mark, writer.table, writer.revisit

        (mark, table, revisit), last = self._writer.read(look), self._mark
        if mark == last:
            return self._books
        self._mark, self._restores = None, mark.restores
        if last and last.restores == mark.restores:
            # The evening in play is summed up differently, since its widow may yet be taken.
            numbers = {*(mark.changes - last.changes), last.table, mark.table}
            pages = {n: page for n, page in self._books.every.items() if n not in numbers}
        else:
            numbers, pages = set(self._writer.read(Journal.accounted)), {}
        read = {page.id: page for page in self._pages(sorted(numbers), table)}
        fresh, people, people_changed = self._identified(list(read.values()))
        changed = [page for page in fresh if page.account != read[page.id].account]
        tonight = revisit.tonight if revisit else table.number if table.evening else None
        self._books = Books([*pages.values(), *fresh], people, tonight)
        try:
            if changed or people_changed:
                self._writer.read(partial(self._keep, changed, people))
            self._mark = mark
        except JournalError:
            if for_a_change:
                raise
        return self._books

    def _identified(self, pages: list[Page]) -> tuple[list[Page], People, bool]:
        """With all the people, and whether those are other than the stored ones."""
        stored, renamings = self._writer.read(
            lambda journal: (journal.setting("people"), journal.setting("renamings") or ())
        )
        if stored is None:
            pages, people = upgraded(pages, [Renaming(*row) for row in renamings])
        else:
            people = People.stored(stored)
        last_id, pages = people.last_id, [identified(page, people) for page in pages]
        return pages, people, stored is None or people.last_id != last_id

    def _keep(self, pages: Sequence[Page], people: People, journal: Journal) -> None:
        with journal.transaction():
            self.store(journal, pages, people)

    def _pages(self, numbers: Sequence[int], table: Table) -> Iterator[Page]:
        def rows(some: Sequence[int], journal: Journal) -> list[Row]:
            self._check(journal)
            return [row for row in map(journal.row, some) if row.started or row.account.deleted]

        for start in range(0, len(numbers), AT_A_TIME):
            if start:
                gc.freeze()  # rescanning years of evenings would stop every thread, again and again
            for row in self._writer.read(partial(rows, numbers[start : start + AT_A_TIME])):
                found = self._digest(row, table) if row.started else NO_PLAY
                yield Page(row.id, row.started or row.account.deleted or "", found, row.account)

    def _digest(self, row: Row, table: Table) -> Digest:
        if row.id == table.number and table.evening:
            return digest.digest(table.evening.standing())
        if row.digest and row.digest[:2] == [digest.VERSION, row.revision]:
            return Digest(*row.digest[2])
        try:
            evening = self._writer.stored(row.id)
        except JournalError:
            return NO_PLAY
        return self.summed_up(row.id, evening) if evening else NO_PLAY

    def summed_up(self, number: int, evening: Evening) -> Digest:
        """Of an evening that is not in play. It is stored, so that it is folded once."""
        found = digest.digest(evening.standing(going_on=False))

        def keep(journal: Journal) -> None:
            self._check(journal)
            journal.remember(f"digest {number}", (digest.VERSION, evening.revision, found))

        with suppress(JournalError):  # on a full disk it is made each time
            self._writer.read(keep)
        return found

    def _check(self, journal: Journal) -> None:
        if journal.restores != self._restores:
            raise Outdated
