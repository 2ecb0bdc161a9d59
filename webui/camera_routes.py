"""The HTTP API of the camera, and of the decks that it learns."""

import re
import zlib
from typing import Any

from flask import Blueprint, Response, request
from flask.typing import ResponseReturnValue

from referee.cards import BY_CODE
from referee.refusal import Refusal
from referee.rules import MOST_SEATS
from webui.commands import field, texts
from webui.errors import Denied
from webui.ports import Eyes, Writing
from webui.routes import body

MAX_FRAME_BYTES = 2 * 2**20
MAX_UPLOAD_BYTES = 30 * 2**20
LEAST_AREA = 0.08  # of the picture, each way
_SETTINGS = "paused, cutting, learning, recording, seats, area, deck, source, webcam, search"


def camera_routes(writer: Writing, eyes: Eyes) -> Blueprint:
    routes = Blueprint("camera", __name__, url_prefix="/api")

    @routes.get("/camera.jpg")
    def preview() -> Response:
        if not (picture := eyes.preview()):
            raise Denied("the camera has no picture yet", 404, code="no_picture")
        return Response(picture, mimetype="image/jpeg")

    @routes.post("/frames")
    def frame() -> ResponseReturnValue:
        request.max_content_length = MAX_FRAME_BYTES
        unnamed = f"device-{zlib.crc32((request.remote_addr or '').encode())}"
        source = _source(request.args.get("source") or unnamed)
        if source == "laptop":
            raise Refusal(
                "'laptop' is the referee's own camera: give this source another name",
                code="source_reserved",
            )
        return {"source": source, "in_use": eyes.accept_frame(request.get_data(), source)}

    @routes.post("/camera")
    def adjust() -> ResponseReturnValue:
        wanted = body()
        if not isinstance(wanted, dict) or len(wanted) != 1:
            raise Refusal("give one of {all}", code="camera_setting", all=_SETTINGS)
        if "paused" in wanted:
            eyes.pause(field(wanted, "paused", bool))
        elif "cutting" in wanted:
            eyes.find_dealer(field(wanted, "cutting", bool))
        elif "learning" in wanted:
            eyes.await_deck(field(wanted, "learning", bool))
        elif "recording" in wanted:
            eyes.replays.record(field(wanted, "recording", bool))
        elif "source" in wanted:
            eyes.choose_source(_source(field(wanted, "source", str)))
        elif "webcam" in wanted:
            eyes.choose_webcam(field(wanted, "webcam", int))
        elif wanted.get("search") is True:
            eyes.search_webcams()
        elif "area" in wanted:
            eyes.place_area(_area(field(wanted, "area", list)))
        elif "deck" in wanted:
            eyes.use_deck(field(wanted, "deck", str) or None)
        else:
            eyes.place_seats(_seats(field(wanted, "seats", dict)))
        writer.announce()
        return {}

    return routes


def deck_routes(writer: Writing, eyes: Eyes) -> Blueprint:
    routes = Blueprint("decks", __name__, url_prefix="/api")

    @routes.post("/spread")
    def study() -> ResponseReturnValue:
        request.max_content_length = MAX_UPLOAD_BYTES
        afresh, lesson = "more" not in request.args, request.args.get("lesson", "")
        return eyes.study_deck(request.get_data(), afresh, lesson, "in_order" in request.args)

    @routes.post("/decks")
    def learn() -> ResponseReturnValue:
        named = body()
        cards = [BY_CODE.get(code) for code in texts(field(named, "cards", list), 400)]
        eyes.learn_deck(field(named, "name", str), cards, request.args.get("lesson", ""))
        writer.announce()
        return {}

    @routes.get("/deck")
    def show() -> ResponseReturnValue:
        return eyes.show_deck(request.args.get("name", ""))

    @routes.post("/deck")
    def change() -> ResponseReturnValue:
        wanted = body()
        name = field(wanted, "name", str)
        if ("rename" in wanted) == (deleting := wanted.get("delete") is True):
            raise Refusal("give either 'rename' or 'delete'", code="deck_change")
        eyes.rename_deck(name, None if deleting else field(wanted, "rename", str))
        writer.announce()
        return {}

    return routes


def _source(name: str) -> str:
    if not re.fullmatch(r"[A-Za-z0-9_-]{0,64}", name):
        raise Refusal("a source's name has up to 64 letters, digits and dashes", code="source_name")
    return name


def _seats(seats: dict[str, Any]) -> dict[str, list[float]]:
    texts(list(seats), MOST_SEATS)
    if not all(map(_is_a_spot, seats.values())):
        raise Refusal("a seat is [x, y], each from 0 to 1", code="seat_form")
    return seats


def _area(corners: list[Any]) -> list[list[float]]:
    if len(corners) not in (0, 4) or not all(map(_is_a_spot, corners)):
        raise Refusal(
            "the play area is four corners [x, y], each from 0 to 1, or none", code="area_form"
        )
    if corners and min(max(side) - min(side) for side in zip(*corners, strict=True)) < LEAST_AREA:
        raise Refusal("the play area is too small to hold a card", code="small_area")
    return corners


def _is_a_spot(spot: Any) -> bool:
    pair = isinstance(spot, list) and len(spot) == 2
    return pair and all(type(n) in (int, float) and 0 <= n <= 1 for n in spot)
