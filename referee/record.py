"""The game record: a header that sets the table, then one event a line."""

from collections.abc import Collection, Container, Iterable, Iterator, Sequence
from functools import cache
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from referee import header, margins, notation, roster, typed, vocabulary
from referee.events import Event
from referee.game import Game
from referee.header import Header, at_line
from referee.refusal import Refusal

MAX_RECORD_BYTES = 32 * 2**20  # about 100,000 hands; a hundred hands every day is 36,500 a year
TITLE_LINES = 10  # at most, above the header
SAMPLE = 200  # lines, by which a record's language is told


class Step(NamedTuple):
    line: int
    event: Event | None  # None for the table as the header sets it
    game: Game


def load_record(path: Path) -> str:
    with path.open("rb") as file:
        too_long = path.stat().st_size > MAX_RECORD_BYTES
        data = b"" if too_long else file.read(MAX_RECORD_BYTES + 1)  # a pipe has no size
    if too_long or len(data) > MAX_RECORD_BYTES:
        raise Refusal(
            "a record is {most} MB at most: split it by evening",
            code="record_too_large",
            most=MAX_RECORD_BYTES >> 20,
        )
    return typed.decode(data)


def replay(text: str) -> Iterator[Step]:
    """The table as set, then the game after each line.

    A `Refusal` names the line at fault, in the record's language.
    """
    lines = list(map(cache(margins.unwrapped), typed.lines(text)))
    try:
        start = _set_table(lines)
        yield start
        yield from _steps(lines, start)
    except Refusal as refusal:
        if _is_spanish(lines):
            refusal.args = (refusal.spanish,)
        raise


def write_record(start: Game, events: Iterable[Event], guesses: Container[int] = ()) -> str:
    """The events at the places of the `guesses` get a comment that says so."""
    lines = header.write_header(start)
    for place, event in enumerate(events):
        line = notation.write_event(event) + "  # guess" * (place in guesses)
        lines += ["", line] if line.startswith(("deal ", "blind ")) else [line]
    return "\n".join(lines) + "\n"


def _set_table(lines: Sequence[str]) -> Step:
    """Its line is that of the first event, or 0 if there is none."""
    table = Header()
    has_rules = any(
        vocabulary.keyword(line.partition(" ")[0]) == "rules" for line in lines[:SAMPLE]
    )
    for number, line in enumerate(lines, 1):
        with at_line(number):
            if not (words := _words(line, ())):
                continue
            if table.takes(keyword := vocabulary.keyword(words[0])):
                said = roster.names_in(line, lines) if keyword == "players" else words[1:]
                table.note(number, [words[0], *said])
                continue
            if keyword not in notation.KEYWORDS:
                if not table.begun and number <= TITLE_LINES and margins.is_title(line, has_rules):
                    continue
                raise Refusal(
                    "{word!r} is not rules, players, stake, chips or a deal; # starts a comment",
                    code="not_a_header",
                    word=words[0][:40],
                )
        return Step(number, None, table.game(number))
    return Step(0, None, table.game(table.last_line))


def _steps(lines: Sequence[str], start: Step) -> Iterator[Step]:
    game, first = start.game, start.line or len(lines) + 1
    seats = game.seats
    known: dict[str, Event | None] = {}  # a long record repeats a few hundred lines
    for number, line in enumerate(islice(lines, first - 1, None), first):
        try:
            event = known[line] if line in known else known.setdefault(line, _event(line, game))
            if event is None:
                continue
            game = game.apply(event)
        except Refusal:
            with at_line(number):
                raise
        if game.seats is not seats:
            seats, known = game.seats, {}
        yield Step(number, event, game)


def _words(line: str, players: Collection[str]) -> list[str]:
    return vocabulary.without_units(margins.plain_words(typed.words(line), players), players)


def _event(line: str, game: Game) -> Event | None:
    if not (words := _words(line, game.banked)):
        return None
    if vocabulary.keyword(words[0]) in ("players", "chips"):
        raise header.repeated(words[0])
    return notation.read_event(words, game.seats, game.banked)


def _is_spanish(lines: Sequence[str]) -> bool:
    starts = filter(None, (line[:40].replace(",", " ").replace(";", " ").split() for line in lines))
    said = (words[0].strip('"') for words in starts if not words[0].startswith("#"))
    return sum(map(vocabulary.leaning, islice(said, SAMPLE))) > 0
