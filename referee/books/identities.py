"""Ties each name in an evening's record to a person, once and for all."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations

from referee.books.books import Page
from referee.books.digest import Figure
from referee.books.people import People, Person
from referee.names import tidy
from referee.refusal import Refusal


class Unidentified(Refusal):
    """Some names may be those of people who are known by others, and the table must say."""

    def __init__(self, doubts: Mapping[str, list[Person]]) -> None:
        name, (person, *_) = next(iter(doubts.items()))
        super().__init__(
            "say whether {name} is {other}, or somebody else",
            code="near_name",
            name=name,
            other=person.name,
        )
        self.doubts = doubts


def identified(page: Page, people: People) -> Page:
    """Whoever is new is added to `people`. Two who were dealt into one hand are never one."""
    ids = dict(page.account.people)
    for name in page.digest.winnings:
        if ids.get(name) not in people:
            ids[name] = people.meant_by(name) or people.add(tidy(name))
    # A person's own name comes before a spelling of it, and keeps the person.
    names = sorted(page.digest.winnings, key=lambda name: people[ids[name]].id != ids[name])
    for name, other in combinations(names, 2):
        if people[ids[name]] is people[ids[other]] and _hands(page, name) & _hands(page, other):
            ids[other] = people.add(tidy(other))
    if ids == page.account.people:
        return page
    return page._replace(account=page.account._replace(people=ids))


def doubts(
    people: People, names: Sequence[str], others: Iterable[str] = (), old: bool = False
) -> Mapping[str, list[Person]]:
    """Who may be meant by each name that is nobody's, other than those who are at the table.

    In an `old` record, a name that somebody has now may have been another's.
    """
    present = {people[n].id for name in (*names, *others) if (n := people.meant_by(name))}
    found = {}
    for name in names:
        if (number := people.meant_by(name)) is None:
            found[name] = [person for person in people.near(name) if person.id not in present]
        elif old and (
            earlier := [one for one in people.once_called(name) if one.id not in present]
        ):
            found[name] = [people[number], *earlier]
    return {name: near for name, near in found.items() if near}


def _hands(page: Page, name: str) -> set[int]:
    return set(page.digest.figures[name][Figure.DEALT])
