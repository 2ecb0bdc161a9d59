"""The HTTP API of the books: evenings and their money, the regulars and the standings."""

from typing import Any

from flask import Blueprint, Response, request
from flask.typing import ResponseReturnValue

from referee import typed
from referee.books import standings
from referee.books.keeper import Keeper
from referee.books.standings import Season
from referee.game import Game
from referee.names import tidy
from referee.refusal import Phrase
from referee.rules import check_chips
from referee.table import Writing
from webui import book_views
from webui.bodies import (
    Carry,
    DeleteRules,
    HouseRules,
    Merge,
    Pay,
    Price,
    Remove,
    Rename,
    SaveRules,
    Separate,
    SetUp,
)
from webui.broadcast import Broadcast
from webui.ports import Eyes
from webui.reading import body, given
from webui.routes import attached, separator

MAX_RECORD_BYTES = 2**20  # some 3,000 hands


def evening_routes(writer: Writing, keeper: Keeper, eyes: Eyes, broadcast: Broadcast) -> Blueprint:
    routes = Blueprint("evenings", __name__, url_prefix="/api")

    def state() -> Response:
        return Response(broadcast.state(), mimetype="application/json")

    @routes.post("/evenings")
    def begin() -> Response:
        asked = body(SetUp)
        start = Game.start([*map(tidy, asked.players)], asked.stake, asked.chips, asked.rules())
        price = body(Price) if "chip_value" in body(dict) else None
        keeper.begin(start, asked.evening, (price.chip_value, price.currency) if price else None)
        return state()

    @routes.get("/evenings")
    def evenings() -> ResponseReturnValue:
        books = keeper.books()
        listed = {page.id: book_views.listed_json(books, page) for page in books.pages}
        return [
            {"id": number, "started": started, "people": start.seats} | listed.get(number, {})
            for number, started, start in writer.evenings()
        ]

    @routes.post("/evenings/<int:number>/account")
    def change_account(number: int) -> Response:
        match asked := body(Price | Pay | Carry | Remove):
            case Price(currency, chip_value):
                keeper.price(number, chip_value, currency)
            case Pay(name, payer, payee, owed, cents):
                carried = isinstance(asked, Carry)
                keeper.pay(number, name, (payer, payee), int(owed), int(cents), carried)
            case Remove(payment):
                keeper.withdraw(number, payment)
        return state()

    @routes.post("/evenings/<int:number>/end")
    def end(number: int) -> Response:
        keeper.end(number, given("revision", int))
        return state()

    @routes.post("/evenings/<int:number>/delete")
    def delete(number: int) -> Response:
        eyes.finish_leftovers()  # those of a deletion that a locked file held up
        keeper.delete(number)
        eyes.finish_leftovers()
        return state()

    @routes.post("/records")
    def bring_in() -> ResponseReturnValue:
        request.max_content_length = MAX_RECORD_BYTES
        day = standings.day(request.args.get("day", ""))
        return {"evening": keeper.bring_in(typed.decode(request.get_data()), day)}

    return routes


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
        match asked := body(Rename | Merge | Separate | SaveRules | DeleteRules):
            case Separate(name, to):
                keeper.take_back(name, to)
            case Rename(name, to):
                keeper.rename(name, to, merge=isinstance(asked, Merge))
            case SaveRules(name):
                keeper.save_house_rules(name, _house_rules(body(HouseRules)))
            case DeleteRules(name):
                keeper.save_house_rules(name, None)
        return Response(broadcast.state(), mimetype="application/json")

    return routes


def _house_rules(asked: HouseRules) -> dict[str, Any]:
    check_chips(asked.stake, Phrase("the stake"), least=1)
    check_chips(asked.chips, Phrase("the starting chips"))
    return {"rules": asked.rules().options(), "stake": asked.stake, "chips": asked.chips}
