"""The books as the page shows them."""

from collections import Counter
from fractions import Fraction

from referee.books import standings
from referee.books.account import Payment
from referee.books.books import Books, Page
from referee.books.standings import Season
from referee.names import name_key
from webui.errors import Denied
from webui.view import Json


def listed_json(books: Books, page: Page) -> Json:
    return {
        "id": page.id,
        "started": page.started,
        "people": list(books.chips(page)),
        "winners": books.winners(page),
        "hands": page.digest.hands,
        "ended": page.account.ended,
        "waits": page.digest.waits,
    }


def account_json(books: Books, page: Page) -> Json:
    account, pot = page.account, page.digest.pot
    chips, cents, debts = books.chips(page), books.cents(page) or {}, books.debts(page)
    people = {name: books.regulars.person(page.id, name) for name in page.digest.winnings}

    def payment_json(payment: Payment) -> Json:
        payer, payee = books.pair(payment)
        return {"payer": payer, "payee": payee, "cents": payment.cents}

    return listed_json(books, page) | {
        "chip_value": account.chip_value,
        "currency": account.currency,
        "names": people,
        "results": [
            {"name": person, "chips": chips[person], "cents": cents.get(person)}
            for person in sorted(chips, key=chips.__getitem__, reverse=True)
        ],
        "debts": None
        if debts is None
        else [
            {"payer": payer, "payee": payee} | _amount_json(owed, account.chip_value)
            for (payer, payee), owed in debts.items()
        ],
        "payments": [
            payment_json(one) | {"id": one.id, "carried": one.into is not None}
            for one in account.payments
        ],
        "carried_in": [
            payment_json(one) | {"evening": source.id, "started": source.started}
            for source, one in books.carried_into(page.id)
        ],
        "pot": pot and pot | {"winners": [people[name] for name in pot["winners"]]},
        "falls": [fall | {"player": people[fall["player"]]} for fall in page.digest.falls],
    }


def _amount_json(owed: int, chip_value: str | None) -> Json:
    """A debt in money has `chips` only if it is a whole number of them."""
    if chip_value is None:
        return {"chips": owed, "cents": None}
    chips = owed / (100 * Fraction(chip_value))
    return {"chips": chips.numerator if chips.denominator == 1 else None, "cents": owed}


def standings_json(books: Books, season: Season) -> Json:
    found = standings.standings(books, season)
    regulars = sorted(found["players"], key=lambda player: -player["evenings"])
    shown = [p["name"] for p in found["players"] if p in regulars[: standings.CHART_LINES]]
    return found | {
        "chart": standings.chart(books, season.of(books), shown),
        "years": _years(books),
    }


def _years(books: Books) -> list[str]:
    return sorted({page.started[:4] for page in Season().of(books)}, reverse=True)


def person_called(books: Books, name: str) -> str:
    if (person := books.regulars.find(name)) is None:
        raise Denied("nobody called {name} has played", 404, code="no_such_player", name=name[:40])
    return person


def player_json(books: Books, season: Season, name: str) -> Json:
    person = person_called(books, name)
    pages = [page for page in season.of(books) if person in books.chips(page)]
    row = next((row for row in standings.table(books, pages) if row["name"] == person), {})
    spellings, earlier = {name_key(person)}, []
    for old, new, _ in reversed(books.regulars.renamings):
        if name_key(new) in spellings:
            earlier.append({"old": old, "new": new})
            spellings.add(name_key(old))
    return {
        "name": person,
        "totals": row or None,
        "evenings": [
            {"id": page.id, "started": page.started, "chips": books.chips(page)[person]}
            | {"won": person in books.winners(page)}
            for page in reversed(pages)
        ],
        "chart": standings.chart(books, pages, [person]),
        "others": standings.meetings(books, pages, person),
        "renamings": earlier,
        "years": _years(books),
    }


def regulars_json(books: Books, current: int) -> Json:
    """Those who come most are first. `last` is tonight's table, or else the latest."""
    counts = Counter(person for page in books.pages[::-1] for person in books.chips(page))
    pages = [
        page for page in books.pages if page.id == current and not page.account.ended
    ] or books.pages
    last = None
    if pages:
        page = pages[-1]
        people = (books.regulars.person(page.id, name) for name in page.digest.table["players"])
        last = page.digest.table | {"players": list(dict.fromkeys(people))}
        last |= {"chip_value": page.account.chip_value, "currency": page.account.currency}
    return {"people": [person for person, _ in counts.most_common()], "last": last}
