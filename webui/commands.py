"""Taps, turned into changes. Each takes effect once, and only on the view it was made on."""

from typing import Any, TypeVar

from referee import names
from referee.corrections import correct
from referee.evening import Change, Entry, Evening, Splice
from referee.events import Event, Play, Uphold, Waive
from referee.game import Game
from referee.notation import read_event
from referee.refusal import Refusal
from referee.rules import PRESETS
from referee.table import Table
from webui.eyes import Eyes

MOST_LINES = 20
T = TypeVar("T")


class Outdated(Exception):
    """The game has changed since the screen that was tapped last saw it."""


def field(body: Any, name: str, kind: type[T]) -> T:
    value = body.get(name) if isinstance(body, dict) else None
    if type(value) is not kind:
        raise Refusal(f"'{name}' must be given, as {kind.__name__}")
    return value


def texts(value: Any, most: int) -> list[str]:
    if (
        not isinstance(value, list)
        or len(value) > most
        or not all(isinstance(w, str) and len(w) <= 200 for w in value)
    ):
        raise Refusal(f"expected a list of up to {most} short texts")
    return value


def begin(table: Table, body: Any) -> None:
    options = field(body, "options", dict)
    texts([*options, *options.values()], 40)
    if (preset := field(body, "preset", str)) not in PRESETS:
        raise Refusal(f"the presets are {', '.join(PRESETS)}")
    players = [names.tidy(name) for name in texts(field(body, "players", list), 40)]
    start = Game.start(
        players,
        field(body, "stake", int),
        field(body, "chips", int),
        PRESETS[preset].with_options(options),
    )
    with table.lock:
        after = field(body, "evening", int)
        if after + 1 == table.number and table.evening.games[0] == start:
            return  # the same request again
        if after != table.number:
            raise Outdated
        table.begin(start)


def perform(table: Table, eyes: Eyes, body: Any) -> None:
    request = field(body, "id", str)
    if not (1 <= len(request) <= 64 and request.isascii()):
        raise Refusal("'id' has from 1 to 64 ASCII characters")
    with table.lock:
        if table.journal and table.journal.has(request):
            return
        evening = table.evening
        if (field(body, "evening", int), field(body, "revision", int)) != (
            table.number,
            evening.revision,
        ):
            raise Outdated
        change = _change(evening, body)
        before = _readings(evening, change.start)
        table.commit(change, request)
        after = _readings(evening, change.start)
    for photo, (card, asked) in after.items():
        if photo in before and (card != before[photo][0] or asked != before[photo][1]):
            eyes.teach(photo, None if asked or change.splice is None else card)


def _readings(evening: Evening, start: int) -> dict[str, tuple[Any, bool]]:
    return {
        entry.photo: (entry.event.card, entry.question is not None)
        for entry in evening.entries[start:]
        if entry.photo and isinstance(entry.event, Play)
    }


def _change(evening: Evening, body: Any) -> Change:
    action = field(body, "do", str)
    if action == "undo":
        return evening.undoing()
    if action == "say":
        if not (events := _events(body, evening.game)):
            raise Refusal("'lines' is empty")
        return evening.adding(*map(Entry, events))
    if action not in ("correct", "insert"):
        raise Refusal("'do' is say, correct, insert or undo")
    place = field(body, "place", int)
    if not 0 <= place < len(evening.entries):
        raise Refusal("there is no such line in this evening")
    events = _events(body, evening.games[place])
    if action == "correct":
        return correct(evening, place, events)
    # A ruling goes at the end of its hand, wherever in the hand it was asked for.
    ruling = all(isinstance(event, Waive | Uphold) for event in events)
    after = evening.hand_span(place).stop if ruling else place + 1
    return evening.splicing(Splice(after, after, tuple(map(Entry, events))))


def _events(body: Any, game: Game) -> list[Event]:
    lines = field(body, "lines", list)
    if len(lines) > MOST_LINES:
        raise Refusal(f"a command has {MOST_LINES} lines at most")
    return [read_event(texts(words, 20), game.seats) for words in lines]
