"""The HTTP API of the books: evenings and their money, the regulars and the standings."""

from itertools import zip_longest
from typing import Any

from flask import Blueprint, Response, request
from flask.typing import ResponseReturnValue

from referee import typed
from referee.books import identities, standings
from referee.books.books import Books
from referee.books.keeper import Keeper
from referee.books.people import Person
from referee.books.standings import Season
from referee.game import Game
from referee.names import tidy
from referee.refusal import Phrase
from referee.rules import check_chips
from referee.table import Writing
from webui import book_views
from webui.bodies import (
    Agreement,
    Carry,
    DeleteRules,
    HouseRules,
    Merge,
    Names,
    Pay,
    PayCarried,
    Price,
    Remove,
    Rename,
    SaveRules,
    Separate,
    SetUp,
)
from webui.broadcast import Broadcast
from webui.errors import Denied
from webui.ports import Eyes
from webui.reading import body, expect_a_file, given
from webui.routes import attached, separator

MAX_RECORD_BYTES = 2**20  # some 3,000 hands


def evening_routes(writer: Writing, keeper: Keeper, eyes: Eyes, broadcast: Broadcast) -> Blueprint:
    routes = Blueprint("evenings", __name__, url_prefix="/api")

    def state() -> Response:
        return Response(broadcast.state(), mimetype="application/json")

    @routes.post("/evenings")
    def begin() -> Response:
        asked = body(SetUp)
        people = keeper.books().people  # who may have been renamed since the page was drawn
        seats = zip_longest(asked.players, asked.ids[: len(asked.players)])
        players = [people[n].name if n and n in people else tidy(name) for name, n in seats]
        start = Game.start(players, asked.stake, asked.chips, asked.rules())
        money = body(Price).money() if "chip_value" in body(dict) else None
        keeper.begin(start, asked.evening, money)
        return state()

    @routes.get("/evenings")
    def evenings() -> ResponseReturnValue:
        books = keeper.books()
        listed = [book_views.listed_json(books, page) for page in books.pages]
        if damaged := set(books.unreadable):
            for number, started, start in writer.read(lambda journal: journal.evenings(damaged)):
                listed.append({"id": number, "started": started, "people": start.seats})
        return sorted(listed, key=lambda evening: -evening["id"])

    @routes.post("/evenings/<int:number>/account")
    def change_account(number: int) -> Response:
        agreed = body(Agreement).agreed
        match asked := body(Price | Pay | Carry | PayCarried | Remove):
            case Price():
                keeper.price(number, asked.money(), agreed)
            case PayCarried(name, payer, payee, owed, cents):
                keeper.pay_carried(number, name, (payer, payee), int(owed), int(cents))
            case Pay(name, payer, payee, owed, cents):
                carried = isinstance(asked, Carry)
                keeper.pay(number, name, (payer, payee), int(owed), int(cents), carried, agreed)
            case Remove(payment):
                keeper.withdraw(number, payment, agreed)
        return state()

    @routes.post("/evenings/<int:number>/end")
    def end(number: int) -> Response:
        keeper.end(number, given("revision", int))
        return state()

    @routes.post("/evenings/<int:number>/delete")
    def delete(number: int) -> Response:
        eyes.finish_leftovers()  # those of a deletion that a locked file held up
        keeper.delete(number, body(Agreement).agreed if request.get_data() else "")
        eyes.finish_leftovers()
        return state()

    @routes.post("/records")
    def bring_in() -> ResponseReturnValue:
        expect_a_file(MAX_RECORD_BYTES)
        day = standings.day(request.args.get("day", ""))
        answers = zip(request.args.getlist("name"), request.args.getlist("id", int), strict=False)
        return {"evening": keeper.bring_in(typed.decode(request.get_data()), day, dict(answers))}

    return routes


def standings_routes(keeper: Keeper, broadcast: Broadcast) -> Blueprint:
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
        books = keeper.books()
        person = _person_called(books, request.args.get("name", ""))
        return book_views.player_json(books, season(), person)

    @routes.get("/player/hands")
    def hands() -> ResponseReturnValue:
        books, asked = keeper.books(), request.args
        person = _person_called(books, asked.get("name", "")).name
        other = _person_called(books, asked["other"]).name if "other" in asked else None
        figure = asked.get("figure", "")
        return standings.hands_behind(books, season().of(books), person, figure, other)

    @routes.get("/regulars")
    def regulars() -> ResponseReturnValue:
        found = book_views.regulars_json(keeper.books())
        return found | {"house_rules": keeper.house_rules()}

    @routes.post("/regulars/near")
    def near() -> ResponseReturnValue:
        asked, people = body(Names), keeper.books().regulars
        return {
            "doubts": book_views.doubts_json(identities.doubts(people, asked.players, asked.seated))
        }

    @routes.post("/regulars")
    def change_regulars() -> Response:
        match asked := body(Rename | Merge | Separate | SaveRules | DeleteRules):
            case Separate(name, to):
                keeper.take_back(name, to, body(Agreement).agreed)
            case Rename(name, to):
                keeper.rename(name, to, merge=isinstance(asked, Merge))
            case SaveRules(name):
                keeper.save_house_rules(name, _house_rules(body(HouseRules)))
            case DeleteRules(name):
                keeper.save_house_rules(name, None)
        return Response(broadcast.state(), mimetype="application/json")

    return routes


def _person_called(books: Books, name: str) -> Person:
    if (person := books.regulars.find(name)) is None:
        raise Denied("nobody called {name} has played", 404, code="no_such_player", name=name[:40])
    return person


def _house_rules(asked: HouseRules) -> dict[str, Any]:
    check_chips(asked.stake, Phrase("the stake"), least=1)
    check_chips(asked.chips, Phrase("the starting chips"))
    return {"rules": asked.rules().options(), "stake": asked.stake, "chips": asked.chips}
