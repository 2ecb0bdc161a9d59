"""Who is who from week to week. Each person has an id, which no change of name disturbs."""

from collections.abc import Collection, Iterable, Iterator
from difflib import SequenceMatcher
from itertools import count
from typing import Any, NamedTuple

from referee import names
from referee.names import any_keyboard, name_key, unaccented
from referee.refusal import Refusal

NEAR = 0.8  # how alike two names are, from 0 to 1, for the table to be asked if they are one


class Person(NamedTuple):
    id: int
    name: str
    former: tuple[str, ...] = ()  # names, the oldest first
    merged_into: int | None = None  # so that this is only another spelling of that person


class People:
    """No two have one name, unless one of them is only a spelling."""

    def __init__(self, everybody: Iterable[Person] = (), last_id: int = 0) -> None:
        self._by_id, self.last_id = {person.id: person for person in everybody}, last_id
        self._index()

    @staticmethod
    def stored(facts: Any) -> "People":
        last_id, rows = facts
        people = (Person(n, name, tuple(former), into) for n, name, former, into in rows)
        return People(people, last_id)

    def to_store(self) -> tuple[int, list[Person]]:
        return self.last_id, list(self._by_id.values())

    def copy(self) -> "People":
        return People(self._by_id.values(), self.last_id)

    def __iter__(self) -> Iterator[Person]:
        """Spellings too."""
        return iter(self._by_id.values())

    def __contains__(self, number: object) -> bool:
        return number in self._by_id

    def __getitem__(self, number: int) -> Person:
        """The person, and not a spelling of them."""
        person = self._by_id[number]
        return person if person.merged_into is None else self[person.merged_into]

    def find(self, name: str) -> Person | None:
        """Whoever has that name now."""
        person = self._by_name.get(name_key(name)) or self._by_keys.get(any_keyboard(name))
        return None if person is None or person.merged_into else person

    def meant_by(self, name: str) -> int | None:
        """The id of whoever has that name, or else of that spelling."""
        found = self.find(name) or self._by_keys.get(any_keyboard(name))
        return found.id if found else None

    def once_called(self, name: str) -> list[Person]:
        return [self[one.id] for one in self._by_id.values() if _is_among(name, one.former)]

    def near(self, name: str) -> list[Person]:
        """Those who had that name, and then those whose name is like it."""
        alike = (self[one.id] for one in self._by_id.values() if _alike(name, one.name))
        return list(dict.fromkeys((*self.once_called(name), *alike)))

    def other_names(self, number: int) -> list[str]:
        """Those that can be taken back."""
        spellings = (one.name for one in self._by_id.values() if one.merged_into == number)
        return [*reversed(self._by_id[number].former), *spellings]

    def add(self, name: str, merged_into: int | None = None) -> int:
        """With a number after the name, if it is somebody's."""
        numbered = (name if n == 1 else f"{name} {n}" for n in count(1))
        name = next(one for one in numbered if merged_into or name_key(one) not in self._by_name)
        self.last_id += 1
        self._by_id[self.last_id] = person = Person(self.last_id, name, (), merged_into)
        self._note(person)
        return person.id

    def note_former_name(self, number: int, name: str) -> None:
        person = self._by_id[number]
        if not _is_among(name, (person.name, *person.former)):
            self._put(person._replace(former=(name, *person.former)))

    def rename(self, number: int, name: str) -> None:
        names.check_new(name, ())
        self._check_free(name, number)
        person = self._by_id[number]
        former = (old for old in (*person.former, person.name) if name_key(old) != name_key(name))
        self._put(person._replace(name=name, former=tuple(former)))

    def merge(self, number: int, into: int) -> None:
        self._put(self._by_id[number]._replace(merged_into=into))

    def take_back(self, number: int, name: str) -> None:
        """One of the `other_names`: a spelling becomes a person again, and a former name theirs."""
        self._check_free(name, number)
        person = self._by_id[number]
        for other in self._by_id.values():
            if (other.merged_into, other.name) == (number, name):
                self._check_free(name, other.id)
                return self._put(other._replace(merged_into=None))
        if name in person.former:
            self._put(person._replace(name=name, former=person.former[: person.former.index(name)]))
        return None

    def only(self, wanted: Collection[int]) -> "People":
        """With their spellings. The names of the others are free again."""
        kept = {self[number].id for number in wanted}
        return People(
            (one for one in self._by_id.values() if self[one.id].id in kept), self.last_id
        )

    def _check_free(self, name: str, number: int) -> None:
        if (other := self._by_name.get(name_key(name))) and other.id != number:
            raise Refusal(
                "{name} is somebody's name already: merge the two",
                code="name_in_use",
                name=other.name,
            )

    def _put(self, person: Person) -> None:
        self._by_id[person.id] = person
        self._index()

    def _index(self) -> None:
        self._by_name, self._by_keys = dict[str, Person](), dict[str, Person]()
        for person in self._by_id.values():
            self._note(person)

    def _note(self, person: Person) -> None:
        if person.merged_into is None:
            self._by_name[name_key(person.name)] = self._by_keys[any_keyboard(person.name)] = person
        else:
            self._by_keys.setdefault(any_keyboard(person.name), person)


def _is_among(name: str, others: Iterable[str]) -> bool:
    return any_keyboard(name) in map(any_keyboard, others)


def _alike(name: str, other: str) -> bool:
    """As María and Maria are, or Ana and Ana María."""
    one, two = sorted((unaccented(name), unaccented(other)), key=len)
    return two.startswith(f"{one} ") or SequenceMatcher(None, one, two).ratio() >= NEAR
