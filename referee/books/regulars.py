"""Who is who from week to week. Records keep their spellings, so any change can be taken back."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from referee.books.account import Named
from referee.names import name_key

_key = lru_cache(maxsize=1024)(name_key)


class Renaming(NamedTuple):
    old: str
    new: str
    until: int | None  # the last evening, after which the old name is free; None for a merging


class Regulars:
    def __init__(self, renamings: Sequence[Renaming], seen: Iterable[Named]) -> None:
        """`seen` are from the oldest on, and the last use of a name gives its capitals."""
        self.renamings = renamings
        self._spelled = {_key(name): name for name in map(self._renamed, seen)}

    def person(self, evening: int, name: str) -> str:
        name = self._renamed(Named(evening, name))
        return self._spelled.get(_key(name), name)

    def find(self, name: str) -> str | None:
        return self._spelled.get(_key(name))

    def with_renaming(self, change: Renaming, newest: int) -> list[Renaming]:
        """A spelling that becomes somebody's name no longer stands for another's."""
        return [
            earlier._replace(until=newest)
            if earlier.until is None and _key(earlier.old) == _key(change.new)
            else earlier
            for earlier in self.renamings
        ] + [change]

    def _renamed(self, named: Named) -> str:
        name = named.name
        for old, new, until in self.renamings:
            if _key(name) == _key(old) and (until is None or named.evening <= until):
                name = new
        return name
