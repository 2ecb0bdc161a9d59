"""The HTTP API. The views are thin: see `commands`, `view` and `history`."""

import json
import re
import zlib
from typing import Any

from flask import Blueprint, Response, abort, request, send_from_directory
from flask.typing import ResponseReturnValue

from referee import exports
from referee.cards import BY_CODE
from referee.doubt import Standing
from referee.evening import Evening
from referee.refusal import Refusal
from referee.rules import MOST_SEATS
from webui import commands, history, results
from webui.broadcast import MOST_SCREENS, Broadcast
from webui.commands import field, texts
from webui.ports import Eyes, Writing

MAX_FRAME_BYTES = 2 * 2**20
MAX_UPLOAD_BYTES = 30 * 2**20
LEAST_AREA = 0.08  # of the picture, each way


def body() -> Any:
    try:
        return json.loads(request.get_data())
    except (ValueError, RecursionError):
        abort(400, "the request is not JSON")


def game_routes(writer: Writing, eyes: Eyes, broadcast: Broadcast) -> Blueprint:
    routes = Blueprint("game", __name__, url_prefix="/api")

    def stored(number: int) -> tuple[Evening, Standing]:
        current, found = writer.table
        if number != current:
            found = writer.stored(number) if number < current else None
        if found is None:
            abort(404, "there is no such evening")
        return found, found.standing(going_on=number == current)

    @routes.get("/state")
    def state() -> Response:
        return Response(broadcast.state(), mimetype="application/json")

    @routes.get("/events")
    def events() -> Response:
        if not broadcast.places.acquire(blocking=False):
            abort(503, f"{MOST_SCREENS} screens are connected already")
        response = Response(broadcast.stream(), mimetype="text/event-stream")
        response.call_on_close(broadcast.places.release)
        return response

    @routes.post("/commands")
    def command() -> Response:
        commands.perform(writer, eyes, body())
        return state()

    @routes.post("/previews")
    def preview() -> ResponseReturnValue:
        return commands.preview(writer.table.playing, body())

    @routes.post("/evenings")
    def begin() -> Response:
        commands.begin(writer, body())
        return state()

    @routes.get("/evenings")
    def evenings() -> ResponseReturnValue:
        return [
            {"id": number, "started": started, "players": start.seats}
            for number, started, start in writer.evenings()
        ]

    @routes.get("/evenings/<int:number>")
    def evening(number: int) -> ResponseReturnValue:
        return history.history_json(*stored(number))

    @routes.get("/evenings/<int:number>/hands/<int:hand>")
    def hand(number: int, hand: int) -> ResponseReturnValue:
        found, _ = stored(number)
        try:
            return results.hand_json(found, hand)
        except Refusal as no_such_hand:
            abort(404, str(no_such_hand))

    @routes.get("/evenings/<int:number>.<any(txt, csv):form>")
    def export(number: int, form: str) -> Response:
        found, standing = stored(number)
        text, kind = (
            (exports.as_csv(standing), "csv")
            if form == "csv"
            else (exports.as_record(found, standing), "plain")
        )
        attached = {"Content-Disposition": f"attachment; filename=julepe-{number}.{form}"}
        return Response(text, mimetype=f"text/{kind}", headers=attached)

    @routes.get("/photos/<name>")
    def photo(name: str) -> Response:
        response = send_from_directory(eyes.photos, name)
        response.headers["Cache-Control"] = "private, max-age=86400"
        return response

    return routes


def camera_routes(writer: Writing, eyes: Eyes) -> Blueprint:
    routes = Blueprint("camera", __name__, url_prefix="/api")

    @routes.get("/camera.jpg")
    def preview() -> Response:
        return Response(
            eyes.preview() or abort(404, "the camera has no picture"), mimetype="image/jpeg"
        )

    @routes.post("/frames")
    def frame() -> ResponseReturnValue:
        request.max_content_length = MAX_FRAME_BYTES
        unnamed = f"device-{zlib.crc32((request.remote_addr or '').encode())}"
        source = _source(request.args.get("source") or unnamed)
        if source == "laptop":
            raise Refusal("'laptop' is the referee's own camera: give this source another name")
        return {"source": source, "in_use": eyes.accept_frame(request.get_data(), source)}

    @routes.post("/camera")
    def adjust() -> ResponseReturnValue:
        wanted = body()
        if not isinstance(wanted, dict) or len(wanted) != 1:
            raise Refusal("give one of paused, cutting, seats, area, deck and source")
        if "paused" in wanted:
            eyes.pause(field(wanted, "paused", bool))
        elif "cutting" in wanted:
            eyes.find_dealer(field(wanted, "cutting", bool))
        elif "source" in wanted:
            eyes.choose_source(_source(field(wanted, "source", str)))
        elif "area" in wanted:
            eyes.place_area(_area(field(wanted, "area", list)))
        elif "deck" in wanted:
            eyes.use_deck(field(wanted, "deck", str) or None)
        else:
            eyes.place_seats(_seats(field(wanted, "seats", dict)))
        writer.announce()
        return {}

    @routes.post("/spread")
    def study() -> ResponseReturnValue:
        request.max_content_length = MAX_UPLOAD_BYTES
        return eyes.study_deck(request.get_data(), afresh="more" not in request.args)

    @routes.post("/decks")
    def learn() -> ResponseReturnValue:
        lesson = body()
        cards = [BY_CODE.get(code) for code in texts(field(lesson, "cards", list), 400)]
        eyes.learn_deck(field(lesson, "name", str), cards)
        writer.announce()
        return {}

    return routes


def _source(name: str) -> str:
    if not re.fullmatch(r"[A-Za-z0-9_-]{0,64}", name):
        raise Refusal("a source's name has up to 64 letters, digits and dashes")
    return name


def _seats(seats: dict[str, Any]) -> dict[str, list[float]]:
    texts(list(seats), MOST_SEATS)
    if not all(map(_is_a_spot, seats.values())):
        raise Refusal("a seat is [x, y], each from 0 to 1")
    return seats


def _area(corners: list[Any]) -> list[list[float]]:
    if len(corners) not in (0, 4) or not all(map(_is_a_spot, corners)):
        raise Refusal("the play area is four corners [x, y], each from 0 to 1, or none")
    if corners and min(max(side) - min(side) for side in zip(*corners, strict=True)) < LEAST_AREA:
        raise Refusal("the play area is too small to hold a card")
    return corners


def _is_a_spot(spot: Any) -> bool:
    pair = isinstance(spot, list) and len(spot) == 2
    return pair and all(type(n) in (int, float) and 0 <= n <= 1 for n in spot)
