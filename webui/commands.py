"""Taps, turned into changes. Each takes effect once, and only on the view it was made on."""

from typing import Any, TypeVar

from referee import endings, names, taps
from referee.corrections import correct
from referee.entry import Source
from referee.evening import Evening
from referee.events import Doubt, Event, Play
from referee.game import Game
from referee.notation import read_event, words_of
from referee.refusal import Refusal
from referee.rules import Rules, preset
from referee.splices import Splice
from referee.table import Outdated, Table
from webui.ports import Eyes, Writing
from webui.results import outcome_json
from webui.view import Json

MOST_LINES, MOST_WORDS = 20, 40
T = TypeVar("T")


def field(body: Any, name: str, kind: type[T]) -> T:
    value = body.get(name) if isinstance(body, dict) else None
    if type(value) is not kind:
        raise Refusal(
            "'{name}' must be given, as {kind}", code="field_type", name=name, kind=kind.__name__
        )
    return value


def texts(value: Any, most: int) -> list[str]:
    if (
        not isinstance(value, list)
        or len(value) > most
        or not all(isinstance(w, str) and len(w) <= 200 for w in value)
    ):
        raise Refusal("expected a list of up to {most} short texts", code="text_list", most=most)
    return value


def request_id(body: Any) -> str:
    request = field(body, "id", str)
    if not (1 <= len(request) <= 64 and request.isascii()):
        raise Refusal("'id' has from 1 to 64 ASCII characters", code="request_id")
    return request


def rules_of(body: Any) -> Rules:
    options = field(body, "options", dict)
    texts([*options, *options.values()], 2 * MOST_WORDS)
    return preset(field(body, "preset", str)).with_options(options)


def start_of(body: Any) -> Game:
    rules = rules_of(body)
    players = [names.tidy(name) for name in texts(field(body, "players", list), 40)]
    return Game.start(players, field(body, "stake", int), field(body, "chips", int), rules)


def perform(writer: Writing, eyes: Eyes, body: Any) -> None:
    request = request_id(body)

    def change(table: Table) -> Splice | None:
        evening = table.playing
        if field(body, "evening", int) != table.number:
            raise Outdated
        if "entry" in body and body.get("do") in ("correct", "insert"):
            return _splice(evening, body | {"place": _place_of(body, evening)})
        if field(body, "revision", int) != evening.revision:
            raise Outdated
        return _splice(evening, body)

    before = writer.table.evening
    if (splice := writer.tap(change, request)) and before:
        _teach(eyes, before, splice)


def _place_of(body: Json, evening: Evening) -> int:
    """Of an entry that is still as a screen showed it, whatever has happened round it."""
    shown = field(body, "entry", dict)
    known = field(shown, "id", str), shown.get("source")
    # The table's word replaces the camera's, though the camera has changed its mind meanwhile.
    overrules = body["do"] == "correct" and body.get("lines") and known[1] == Source.CAMERA
    places = [
        place
        for place, entry in enumerate(evening.entries)
        if (entry.id, entry.source) == known
        and (overrules or words_of(entry.event) == shown.get("words"))
    ]
    if len(places) > 1:  # the camera names an entry without a card after its hand's number
        places = [place for place in places if place == shown.get("place")]
    if not places:
        raise Outdated
    return places[0]


def preview(evening: Evening, body: Any) -> Json:
    """What a command would make of the hand that it ends, or else of the last."""
    after = evening.after(_splice(evening, body))
    return outcome_json(after, body["hand"] if body["do"] == "end" else after.game.number)


def _teach(eyes: Eyes, before: Evening, splice: Splice) -> None:
    """A photograph is an example for as long as the table vouches for its card."""
    old = {entry.id: entry for entry in before.entries[splice.start : splice.stop]}
    for entry in splice.entries:
        was = old.get(entry.id)
        if entry.photo and was and isinstance(entry.event, Play) and isinstance(was.event, Play):
            vouched = entry.source is Source.TABLE and entry.question is None
            if entry.event.card != was.event.card or entry.guessed != was.guessed:
                eyes.teach(entry.photo, entry.event.card if vouched else None)


def _splice(evening: Evening, body: Any) -> Splice | None:
    action = field(body, "do", str)
    if action == "undo":
        return evening.undoing()
    if action == "say":
        if not (events := _events(body, evening.game)):
            raise Refusal("'lines' is empty", code="no_lines")
        return taps.say(evening, events)
    if action == "end":
        number = field(body, "hand", int)
        return endings.end(
            evening, number, _events(body, evening.games[evening.span_of(number).stop])
        )
    if action not in ("correct", "insert"):
        raise Refusal("'do' is say, correct, insert, end or undo", code="unknown_command")
    place = field(body, "place", int)
    if not 0 <= place < len(evening.entries):
        raise Refusal("there is no such line in this evening", code="no_such_line")
    events = _events(body, evening.games[place])
    if action == "insert":
        return taps.insert(evening, place, events)
    return correct(evening, place, events, "confirm" in body and field(body, "confirm", bool))


def _events(body: Any, game: Game) -> list[Event]:
    lines = field(body, "lines", list)
    if len(lines) > MOST_LINES:
        raise Refusal("a command has {most} lines at most", code="too_many_lines", most=MOST_LINES)
    events = [read_event(texts(words, MOST_WORDS), game.seats, game.banked) for words in lines]
    if any(isinstance(event, Doubt) for event in events):
        raise Refusal(
            "only a record has 'doubt' lines: correct the card, or remove it", code="doubt_line"
        )
    return events
