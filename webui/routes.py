"""The HTTP API of the game. The views are thin: see `commands`, `view` and `history`."""

from flask import Blueprint, Response, g, request, send_from_directory
from flask.typing import ResponseReturnValue

from referee import exports
from referee.books.keeper import Keeper
from referee.doubt import Standing
from referee.evening import Evening
from referee.refusal import Refusal
from referee.table import Writing
from webui import commands, history, results
from webui.bodies import Bid, Command, Correct, Insert, Tap
from webui.book_views import account_json
from webui.broadcast import MOST_SCREENS, Broadcast
from webui.errors import Denied
from webui.ports import Eyes
from webui.reading import body, given

_SEPARATORS = {"comma": ",", "semicolon": ";"}


def separator() -> str:
    if not (found := _SEPARATORS.get(request.args.get("separator", "comma"))):
        raise Refusal("the separator is comma or semicolon", code="separator")
    return found


def attached(name: str) -> dict[str, str]:
    return {"Content-Disposition": f"attachment; filename={name}"}


def evening_of(writer: Writing, number: int, hand: int | None = None) -> Evening:
    """With `hand`, it must have one of that number."""
    current, found = writer.table
    if number != current or found is None:
        found = writer.stored(number)
    if found is None:
        raise Denied("there is no such evening", 404, code="no_such_evening")
    if hand is not None and not 1 <= hand <= len(found.deals):
        raise Denied("there is no such hand in this evening", 404, code="no_such_hand")
    return found


def game_routes(writer: Writing, keeper: Keeper, eyes: Eyes, broadcast: Broadcast) -> Blueprint:
    routes = Blueprint("game", __name__, url_prefix="/api")

    def stored(number: int) -> tuple[Evening, Standing]:
        found, (current, playing) = evening_of(writer, number), writer.table
        return found, found.standing(going_on=number == current and playing is not None)

    @routes.get("/state")
    def state() -> Response:
        return Response(broadcast.state(), mimetype="application/json")

    @routes.get("/events")
    def events() -> Response:
        if not (places := broadcast.places[g.role]).acquire(blocking=False):
            raise Denied(
                "{most} screens are connected already",
                503,
                code="too_many_screens",
                most=MOST_SCREENS,
            )
        response = Response(broadcast.stream(), mimetype="text/event-stream")
        response.call_on_close(places.release)
        return response

    @routes.post("/commands")
    def command() -> Response:
        tap = body(Tap)
        asked: Command = body(Command)
        revision = None if isinstance(asked, Correct | Insert) else given("revision", int)
        commands.perform(writer, eyes, tap, asked, revision)
        return state()

    @routes.post("/speaker")
    def bid() -> Response:
        broadcast.speaker.consider(body(Bid))
        return state()

    @routes.post("/previews")
    def preview() -> ResponseReturnValue:
        return commands.preview(writer.table.playing, body(Command))

    @routes.get("/evenings/<int:number>")
    def evening(number: int) -> ResponseReturnValue:
        last, opened = request.args.get("last", type=int), request.args.getlist("open", int)
        shown, books = history.history_json(*stored(number), last, set(opened)), keeper.books()
        return account_json(books, books.page(number)) | shown

    @routes.get("/evenings/<int:number>/hands/<int:hand>")
    def hand(number: int, hand: int) -> ResponseReturnValue:
        return results.hand_json(evening_of(writer, number, hand), hand)

    @routes.post("/evenings/<int:number>/resume")
    def resume(number: int) -> Response:
        writer.resume(number, given("evening", int))
        return state()

    @routes.get("/evenings/<int:number>.<any(txt, csv):form>")
    def export(number: int, form: str) -> Response:
        found, standing = stored(number)
        between = separator()
        text, kind = (
            (exports.as_csv(standing, between), "csv")
            if form == "csv"
            else (exports.as_record(found, standing), "plain")
        )
        return Response(text, mimetype=f"text/{kind}", headers=attached(f"julepe-{number}.{form}"))

    @routes.get("/photos/<name>")
    def photo(name: str) -> Response:
        response = send_from_directory(eyes.photos, name, mimetype="image/jpeg")
        response.headers["Cache-Control"] = "private, max-age=86400"
        return response

    return routes
