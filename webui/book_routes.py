"""The HTTP API of the books: evenings and their money, the regulars and the standings."""

from typing import Any

from flask import Blueprint, Response, request
from flask.typing import ResponseReturnValue

from referee import typed
from referee.books import standings
from referee.books.keeper import Keeper
from referee.books.standings import Season
from referee.refusal import Phrase, Refusal
from referee.rules import check_chips
from webui import book_views, commands
from webui.broadcast import Broadcast
from webui.commands import field, request_id
from webui.errors import Denied
from webui.ports import Eyes, Writing
from webui.routes import attached, body, separator

MAX_RECORD_BYTES = 2**20  # some 3,000 hands


def _price(asked: Any) -> tuple[str | None, str]:
    value = None if asked.get("chip_value") is None else field(asked, "chip_value", str)
    return value, field(asked, "currency", str)


def evening_routes(writer: Writing, keeper: Keeper, eyes: Eyes, broadcast: Broadcast) -> Blueprint:
    routes = Blueprint("evenings", __name__, url_prefix="/api")

    def state() -> Response:
        return Response(broadcast.state(), mimetype="application/json")

    @routes.post("/evenings")
    def begin() -> Response:
        start = commands.start_of(asked := body())
        price = _price(asked) if "chip_value" in asked else None
        keeper.begin(start, field(asked, "evening", int), price)
        return state()

    @routes.get("/evenings")
    def evenings() -> ResponseReturnValue:
        books = keeper.books()
        listed = {page.id: book_views.listed_json(books, page) for page in books.pages}
        return [
            {"id": number, "started": started, "players": start.seats} | listed.get(number, {})
            for number, started, start in writer.evenings()
        ]

    @routes.get("/evenings/<int:number>/account")
    def account(number: int) -> ResponseReturnValue:
        books = keeper.books()
        if not any(page.id == number for page in books.pages):
            raise Denied("there is no such evening", 404, code="no_such_evening")
        return book_views.account_json(books, books.page(number))

    @routes.post("/evenings/<int:number>/account")
    def change_account(number: int) -> Response:
        match field(asked := body(), "do", str):
            case "price":
                keeper.price(number, *_price(asked))
            case "pay" | "carry" as action:
                pair = field(asked, "payer", str), field(asked, "payee", str)
                owed, cents = _whole(asked, "owed"), _whole(asked, "cents")
                keeper.pay(number, request_id(asked), pair, owed, cents, action == "carry")
            case "remove":
                keeper.withdraw(number, field(asked, "payment", str))
            case _:
                raise Refusal(
                    "'do' is one of {all}", code="unknown_action", all="price, pay, carry, remove"
                )
        return state()

    @routes.post("/evenings/<int:number>/end")
    def end(number: int) -> Response:
        keeper.end(number, field(body(), "revision", int))
        return state()

    @routes.post("/evenings/<int:number>/delete")
    def delete(number: int) -> Response:
        eyes.forget_evening(number, keeper.delete(number))
        return state()

    @routes.post("/records")
    def bring_in() -> ResponseReturnValue:
        request.max_content_length = MAX_RECORD_BYTES
        day = standings.day(request.args.get("day", ""))
        return {"evening": keeper.bring_in(typed.decode(request.get_data()), day)}

    return routes


def _whole(asked: Any, name: str) -> int:
    """Or its digits, as a page sends a number that is too long for it."""
    value = asked.get(name)
    digits = isinstance(value, str) and value.isascii() and value.isdigit() and len(value) < 4000
    return int(value) if digits else field(asked, name, int)


def standings_routes(writer: Writing, keeper: Keeper, broadcast: Broadcast) -> Blueprint:
    routes = Blueprint("standings", __name__, url_prefix="/api")

    def season() -> Season:
        return Season.between(request.args.get("from"), request.args.get("until"))

    @routes.get("/standings")
    def table() -> ResponseReturnValue:
        return book_views.standings_json(keeper.books(), season())

    @routes.get("/standings.csv")
    def sheet() -> Response:
        books = keeper.books()
        text = standings.as_csv(standings.table(books, season().of(books)), separator())
        return Response(text, mimetype="text/csv", headers=attached("julepe-standings.csv"))

    @routes.get("/player")
    def player() -> ResponseReturnValue:
        return book_views.player_json(keeper.books(), season(), request.args.get("name", ""))

    @routes.get("/player/hands")
    def hands() -> ResponseReturnValue:
        books, asked = keeper.books(), request.args
        person = book_views.person_called(books, asked.get("name", ""))
        other = book_views.person_called(books, asked["other"]) if "other" in asked else None
        figure = asked.get("figure", "")
        return standings.hands_behind(books, season().of(books), person, figure, other)

    @routes.get("/regulars")
    def regulars() -> ResponseReturnValue:
        found = book_views.regulars_json(keeper.books(), writer.table.number)
        return found | {"house_rules": keeper.house_rules()}

    @routes.post("/regulars")
    def change_regulars() -> Response:
        action, name = field(asked := body(), "do", str), field(asked, "name", str)
        match action:
            case "rename" | "merge":
                keeper.rename(name, field(asked, "to", str), merge=action == "merge")
            case "separate":
                keeper.take_back(name, field(asked, "to", str))
            case "save_rules":
                keeper.save_house_rules(name, _house_rules(asked))
            case "delete_rules":
                keeper.save_house_rules(name, None)
            case _:
                every = "rename, merge, separate, save_rules, delete_rules"
                raise Refusal("'do' is one of {all}", code="unknown_action", all=every)
        return Response(broadcast.state(), mimetype="application/json")

    return routes


def _house_rules(asked: Any) -> dict[str, Any]:
    stake, chips = field(asked, "stake", int), field(asked, "chips", int)
    check_chips(stake, Phrase("the stake"), least=1)
    check_chips(chips, Phrase("the starting chips"))
    return {"rules": commands.rules_of(asked).options(), "stake": stake, "chips": chips}
