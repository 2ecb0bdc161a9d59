"""The HTTP API of replays, and of hands that are saved with their film."""

from flask import Blueprint, Response, request
from flask.typing import ResponseReturnValue

from referee.evening import Evening
from referee.events import Deal, Play, Spread
from referee.table import Writing
from webui.downloads import delivered
from webui.errors import Denied
from webui.ports import Replaying
from webui.reading import expect_a_file
from webui.routes import evening_of
from webui.view import entry_json

MAX_TITLES_BYTES = 2 * 2**20


def replay_routes(writer: Writing, replays: Replaying) -> Blueprint:
    routes = Blueprint("replays", __name__, url_prefix="/api/evenings/<int:number>")

    @routes.get("/replay")
    def replay(number: int) -> ResponseReturnValue:
        evening = evening_of(writer, number)
        entries, place = evening.entries, _place_of(evening, request.args.get("entry"))
        span = evening.hand_span(place)
        cards = [n for n in span if isinstance(entries[n].event, Deal | Play | Spread)]
        return {
            "hand": evening.games[place + 1].number,
            "entry": entry_json(evening, place),
            "previous": next((entries[n].id for n in reversed(cards) if n < place), None),
            "next": next((entries[n].id for n in cards if n > place), None),
            "stills": replays.of_card(number, evening, place),
        }

    @routes.post("/clip.mp4")
    def clip(number: int) -> Response:
        expect_a_file(MAX_TITLES_BYTES)
        evening = evening_of(writer, number)
        places = [_place_of(evening, request.args.get(name)) for name in ("played", "proof")]
        video = replays.clip(number, evening, places, request.get_data())
        return Response(video, mimetype="video/mp4")

    @routes.get("/film.zip", defaults={"hand": None})
    @routes.get("/hands/<int:hand>/film.zip")
    @routes.post("/film.zip/save", defaults={"hand": None})
    @routes.post("/hands/<int:hand>/film.zip/save")
    def film(number: int, hand: int | None) -> ResponseReturnValue:
        pieces = replays.saved(number, evening_of(writer, number, hand), hand)
        if "check" in request.args:  # a browser would save a refusal as the file
            return {}
        return delivered(pieces, f"julepe-{number}-{hand}" if hand else f"julepe-{number}")

    return routes


def _place_of(evening: Evening, wanted: str | None) -> int:
    entries = evening.entries
    place = next((n for n in reversed(range(len(entries))) if entries[n].id == wanted), None)
    if place is None or not evening.games[place + 1].number:
        raise Denied("there is no such card in this evening", 404, code="no_such_card")
    return place
