"""The game record: a header that sets the table, then one event a line."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from referee import names, typed
from referee.events import Event
from referee.game import Game
from referee.notation import KEYWORDS, keyword_of, read_event, write_event
from referee.refusal import Refusal
from referee.rules import PRESETS, Rules, whole_number

MAX_RECORD_BYTES = 32 * 2**20  # about 100,000 hands; a hundred hands every day is 36,500 a year
_HEADER = ("rules", "players", "stake", "chips")


class Step(NamedTuple):
    line: int
    event: Event | None  # None for the table as the header sets it
    game: Game


def load_record(path: Path) -> str:
    with path.open("rb") as file:
        too_long = path.stat().st_size > MAX_RECORD_BYTES
        data = b"" if too_long else file.read(MAX_RECORD_BYTES + 1)  # a pipe has no size
    if too_long or len(data) > MAX_RECORD_BYTES:
        raise Refusal(f"a record is {MAX_RECORD_BYTES >> 20} MB at most: split it by evening")
    return typed.decode(data)


def replay(text: str) -> Iterator[Step]:
    """The table as set, then the game after each line. A `Refusal` names the line at fault."""
    header: dict[str, tuple[int, list[str]]] = {}
    game = None
    known: dict[str, Event] = {}  # a long record repeats a few hundred lines
    seats: tuple[str, ...] = ()
    for number, line in enumerate(typed.lines(text), 1):
        event = known.get(line)
        if event is None:
            with _at_line(number):
                words = typed.words(line)
                if not words:
                    continue
                if keyword_of(words) in _HEADER:
                    _note_header(header, number, line, words, started=game is not None)
                    continue
                if game is None and keyword_of(words) not in KEYWORDS:
                    raise Refusal(
                        f"{words[0][:40]!r} is not {', '.join(_HEADER)} or a deal; # starts a "
                        "comment"
                    )
            if game is None:
                game = _set_table(header, number)
                seats = game.seats
                yield Step(number, None, game)
        assert game is not None
        try:
            if event is None:
                event = known[line] = read_event(words, seats)
            game = game.apply(event)
        except Refusal as refusal:
            raise Refusal(f"line {number}: {refusal}") from None
        if game.seats is not seats:
            seats, known = game.seats, {}
        yield Step(number, event, game)
    if game is None:
        yield Step(0, None, _set_table(header, max((at for at, _ in header.values()), default=1)))


def write_record(start: Game, events: Iterable[Event]) -> str:
    options = start.rules.options()
    changes = {
        preset: [
            f"{name}={word}" for name, word in options.items() if word != rules.options()[name]
        ]
        for preset, rules in PRESETS.items()
    }
    preset = min(changes, key=lambda name: len(changes[name]))
    lines = [
        " ".join(["rules", preset, *changes[preset]]),
        " ".join(["players", *map(typed.quoted, start.seats)]),
        f"stake {start.stake}",
        f"chips {start.banked[start.seats[0]]}",
    ]
    for line in map(write_event, events):
        lines += ["", line] if line.startswith(("deal ", "blind ")) else [line]
    return "\n".join(lines) + "\n"


@contextmanager
def _at_line(number: int) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"line {number}: {refusal}") from None


def _note_header(
    header: dict[str, tuple[int, list[str]]],
    number: int,
    line: str,
    words: list[str],
    started: bool,
) -> None:
    keyword = keyword_of(words)
    if started or keyword in header:
        raise Refusal(f"'{keyword}' comes once, before the first deal")
    if keyword == "players" and '"' not in line:
        listed = [typed.words(part) for part in re.split("[,;\t]", line.split("#")[0])]
        listed = [part for part in (listed[0][1:], *listed[1:]) if part]
        if len(listed) > 1 and (long := next((part for part in listed if len(part) > 1), None)):
            raise Refusal(
                f"is {' '.join(long)!r} one player or several? Quote a name that has spaces"
            )
    header[keyword] = number, words[1:]


def _set_table(header: dict[str, tuple[int, list[str]]], number: int) -> Game:
    for needed in ("players", "stake"):
        if needed not in header:
            raise Refusal(
                f"line {number}: the record needs a '{needed}' line before the first deal"
            )
    at, words = header.get("rules", (number, []))
    with _at_line(at):
        rules = _read_rules(words)
    amounts = {}
    for name in ("stake", "chips"):
        at, words = header.get(name, (number, ["0"]))
        with _at_line(at):
            amounts[name] = whole_number(" ".join(words), name)
            if name == "stake" and not amounts[name]:
                raise Refusal("the stake is at least one chip")
    at, words = header["players"]
    with _at_line(at):
        return Game.start(
            [names.tidy(word) for word in words], amounts["stake"], amounts["chips"], rules
        )


def _read_rules(words: Sequence[str]) -> Rules:
    parts = re.sub(r" ?[=:] ?", "=", " ".join(words).lower()).replace("-", "_").split()
    preset = parts.pop(0) if parts and "=" not in parts[0] else "julepe"
    if preset not in PRESETS:
        raise Refusal(f"the presets are {', '.join(PRESETS)}, not {preset!r}")
    options: dict[str, str] = {}
    for part in parts:
        name, equals, word = part.partition("=")
        if not equals:
            raise Refusal(f"write an option as name=value, not {part!r}")
        if options.setdefault(name, word) != word:
            raise Refusal(f"{name} is given twice")
    return PRESETS[preset].with_options(options)
