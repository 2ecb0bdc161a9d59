"""The standings and each player's figures, with the hands behind them."""

import csv
import io
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from datetime import date
from math import ceil
from typing import Any, NamedTuple

from babel.numbers import get_currency_precision

from referee.books.books import Books, Page
from referee.books.digest import Figure
from referee.exports import as_text
from referee.refusal import Refusal

CHART_POINTS, CHART_LINES = 60, 10  # at most; the lines are of those who come most
# Hands that one player has under a figure, and another player under another.
MEETINGS = {
    "together": (Figure.PLAYED, Figure.PLAYED),
    "both_made": (Figure.MADE, Figure.MADE),
    "beat": (Figure.MADE, Figure.FALLS),
    "lost_to": (Figure.FALLS, Figure.MADE),
}
COUNTS = ("chips", "evenings", "evenings_won", *map(str, Figure))
Json = dict[str, Any]


class Season(NamedTuple):
    """Its first and last days. An evening belongs to the day on which it began."""

    first: date = date.min
    last: date = date.max

    @staticmethod
    def between(first: str | None, last: str | None) -> "Season":
        season = Season(day(first) if first else date.min, day(last) if last else date.max)
        if season.first > season.last:
            raise Refusal("the season ends before it begins", code="season")
        return season

    def of(self, books: Books) -> list[Page]:
        first, last = self.first.isoformat(), self.last.isoformat()
        return [p for p in books.pages if p.digest.hands and first <= p.started[:10] <= last]


def day(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise Refusal(
            "a day is written like 2026-12-31, not {text!r}", code="day", text=text[:40]
        ) from None


def table(books: Books, pages: Sequence[Page]) -> list[Json]:
    """The best first."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    money: dict[str, Counter[str]] = defaultdict(Counter)
    for page in pages:
        for person in books.winners(page):
            counts[person]["evenings_won"] += 1
        for person, chips in books.chips(page).items():
            counts[person]["chips"] += chips
            counts[person]["evenings"] += 1
        for person, cents in (books.cents(page) or {}).items():
            money[person][page.account.currency] += cents
        for name, figures in page.digest.figures.items():
            own = counts[books.names(page)[name]]
            for figure, hands in figures.items():
                own[figure] += len(hands)
    return [
        {"name": person, **{c: counts[person][c] for c in COUNTS}, "cents": dict(money[person])}
        for person in sorted(counts, key=lambda person: (-counts[person]["chips"], person))
    ]


def chart(books: Books, pages: Sequence[Page], people: Sequence[str]) -> list[Json]:
    """Their chips so far, after so many evenings."""
    totals, step = dict.fromkeys(people, 0), ceil(len(pages) / CHART_POINTS)
    marks = [{"evenings": 0, "chips": totals.copy()}]
    for count, page in enumerate(pages, 1):
        chips = books.chips(page)
        totals = {person: total + chips.get(person, 0) for person, total in totals.items()}
        if count % step == 0 or count == len(pages):
            marks.append({"evenings": count, "chips": totals})
    return marks


def open_debts(books: Books) -> list[Json]:
    """Of every evening whose chips have a value, whatever the season."""
    return [
        {"evening": page.id, "started": page.started, "payer": payer, "payee": payee}
        | {"cents": cents, "currency": page.account.currency, "carried": carried}
        | ({"unfinished": True} if page.id == books.tonight and not carried else {})
        | ({"deleted": True} if page.account.deleted else {})
        for page, (payer, payee), cents, carried in books.open_debts(books.pages)
        if payer != payee
    ]


def standings(books: Books, season: Season) -> Json:
    pages = season.of(books)
    return {
        "evenings": len(pages),
        "players": table(books, pages),
        "debts": open_debts(books),
        "waiting": [page.id for page in pages if page.digest.waits],
        "unreadable": list(books.unreadable),
    }


def as_csv(players: Sequence[Json], separator: str = ",") -> str:
    """With semicolons, money has the decimal comma of the spreadsheets that expect those."""
    currencies = sorted({currency for player in players for currency in player["cents"]})
    text, point = io.StringIO(), "," if separator == ";" else "."
    sheet = csv.writer(text, delimiter=separator)
    sheet.writerow(("player", *COUNTS, *currencies))
    for player in players:
        sums = (decimal(player["cents"].get(c, 0), c).replace(".", point) for c in currencies)
        sheet.writerow((as_text(player["name"]), *(player[count] for count in COUNTS), *sums))
    return "\ufeff" + text.getvalue()


def decimal(cents: int, currency: str) -> str:
    """With the currency's own decimals, unless that would hide a part of the sum."""
    whole, part = f"{'-' * (cents < 0)}{abs(cents) // 100}", abs(cents) % 100
    return f"{whole}.{part:02}" if part or get_currency_precision(currency) else whole


def meetings(books: Books, pages: Sequence[Page], person: str) -> list[Json]:
    """With each of the others. `chips` are the player's shares and falls when both were in."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for page, figures in _figures(books, pages, person):
        own, digest = figures[person], page.digest
        results = {
            hand: chips
            for name in digest.results
            if books.names(page)[name] == person
            for hand, chips in zip(
                digest.figures[name][Figure.PLAYED], digest.results[name], strict=True
            )
        }
        for other in figures.keys() - {person}:
            met = {kind: own[a] & figures[other][b] for kind, (a, b) in MEETINGS.items()}
            counts[other].update({kind: len(hands) for kind, hands in met.items()})
            counts[other]["chips"] += sum(results[hand] for hand in met["together"])
    others = sorted(counts, key=lambda other: (-counts[other]["together"], other))
    return [{"name": other, **counts[other]} for other in others]


def hands_behind(
    books: Books, pages: Sequence[Page], person: str, figure: str, other: str | None
) -> list[Json]:
    """By evening, the newest first. `figure` is one of `MEETINGS` if there is an `other`."""
    if figure not in (kinds := [*MEETINGS] if other else [*Figure]):
        raise Refusal("the figure is one of {all}", code="figure", all=", ".join(kinds))
    found = []
    for page, figures in _figures(books, pages[::-1], person):
        if other is None:
            hands = figures[person][figure]
        else:
            own, theirs = MEETINGS[figure]
            hands = figures[person][own] & figures.get(other, {}).get(theirs, set())
        if hands:
            found.append({"evening": page.id, "started": page.started, "hands": sorted(hands)})
    return found


def dealt_together(books: Books, person: str, other: str) -> bool:
    return any(
        other in figures and figures[person][Figure.DEALT] & figures[other][Figure.DEALT]
        for _, figures in _figures(books, books.pages, person)
    )


def _figures(
    books: Books, pages: Sequence[Page], person: str
) -> Iterator[tuple[Page, dict[str, dict[str, set[int]]]]]:
    """Everybody's, in the evenings that this person came to."""
    for page in pages:
        people = books.names(page)
        if person in people.values():
            merged: dict[str, dict[str, set[int]]] = {p: defaultdict(set) for p in people.values()}
            for name, figures in page.digest.figures.items():
                for figure, hands in figures.items():
                    merged[people[name]][figure].update(hands)
            yield page, merged
