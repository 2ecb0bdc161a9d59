"""The HTTP API of the camera, and of the decks that it learns."""

import zlib
from collections.abc import Callable
from typing import Any

from flask import Blueprint, Response, request
from flask.typing import ResponseReturnValue

from referee.cards import BY_CODE
from referee.refusal import Refusal
from referee.table import Writing
from webui.bodies import CameraSetting, DeckChange, NamedCards
from webui.errors import Denied
from webui.ports import Eyes
from webui.reading import body, expect_a_file, parsed

MAX_FRAME_BYTES = 2 * 2**20
MAX_UPLOAD_BYTES = 30 * 2**20
LEAST_AREA = 0.08  # of the picture, each way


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
        source = request.args.get("source") or unnamed
        parsed({"source": source}, CameraSetting)
        if source == "laptop":
            raise Refusal(
                "'laptop' is the referee's own camera: give this source another name",
                code="source_reserved",
            )
        return {"source": source, "in_use": eyes.accept_frame(request.get_data(), source)}

    @routes.post("/camera")
    def adjust() -> ResponseReturnValue:
        setters: dict[str, Callable[[Any], None]] = {
            "paused": eyes.pause,
            "cutting": eyes.find_dealer,
            "blind": eyes.expect_blind,
            "learning": eyes.await_deck,
            "rehearsal": eyes.rehearse,
            "recording": eyes.replays.record,
            "seats": eyes.place_seats,
            "area": lambda corners: eyes.place_area(_large_enough(corners)),
            "deck": eyes.use_deck,
            "source": eyes.choose_source,
            "webcam": eyes.choose_webcam,
            "search": lambda wanted: eyes.search_webcams() if wanted else None,
        }
        if len(names := list(body(dict))) != 1 or names[0] not in setters:
            raise Refusal("give one of {all}", code="camera_setting", all=", ".join(setters))
        setters[names[0]](getattr(body(CameraSetting), names[0]))
        writer.announce()
        return {}

    return routes


def deck_routes(writer: Writing, eyes: Eyes) -> Blueprint:
    routes = Blueprint("decks", __name__, url_prefix="/api")

    @routes.post("/spread")
    def study() -> ResponseReturnValue:
        expect_a_file(MAX_UPLOAD_BYTES)
        afresh, lesson = "more" not in request.args, request.args.get("lesson", "")
        return eyes.study_deck(request.get_data(), afresh, lesson, "in_order" in request.args)

    @routes.post("/decks")
    def learn() -> ResponseReturnValue:
        named = body(NamedCards)
        cards = [BY_CODE.get(code) for code in named.cards]
        eyes.learn_deck(named.name, cards, request.args.get("lesson", ""))
        writer.announce()
        return {}

    @routes.get("/deck")
    def show() -> ResponseReturnValue:
        return eyes.show_deck(request.args.get("name", ""))

    @routes.post("/deck")
    def change() -> ResponseReturnValue:
        wanted = body(DeckChange)
        if (wanted.rename is not None) == wanted.delete:
            raise Refusal("give either 'rename' or 'delete'", code="deck_change")
        eyes.rename_deck(wanted.name, wanted.rename)
        writer.announce()
        return {}

    return routes


def _large_enough(corners: list[list[float]]) -> list[list[float]]:
    if corners and min(max(side) - min(side) for side in zip(*corners, strict=True)) < LEAST_AREA:
        raise Refusal("the play area is too small to hold a card", code="small_area")
    return corners
