"""Whatever a screen can be refused has a code, and words in both languages."""

import ast
from pathlib import Path
from string import Formatter

from referee import Refusal
from referee.catalogue import CODES, REFUSALS, SPANISH, books, game, serving

ROOT = Path(__file__).parents[1]
RAISERS = {"Refusal", "Phrase", "Unreadable", "Damaged", "Denied", "JournalError", "abort"}
RAISERS |= {"TooLarge", "WrongPassword", "PortBusy"}
# Their refusals reach only the terminal.
TERMINAL = {"scoring", "network", "weights", "recogniser"}


def raised():
    inner = "referee/books", "julepe/replays", "julepe/backups"
    for folder in ("referee", "webui", "julepe", "vision", *inner):
        for path in (p for p in (ROOT / folder).glob("*.py") if p.stem not in TERMINAL):
            for node in ast.walk(ast.parse(path.read_text("utf-8"))):
                kind = isinstance(node, ast.Call) and getattr(node.func, "id", "")
                if kind in RAISERS and not isinstance(node.args[0], ast.Name | ast.Attribute):
                    yield node, getattr(node.args[0], "value", ast.unparse(node))


def fields(template):
    return {field for _, field, _, _ in Formatter().parse(template) if field}


def test_every_refusal_is_in_the_catalogue_with_the_facts_that_its_words_need():
    found = [(node, english) for node, english in raised() if english != "{one}; {more}"]
    assert len(found) > 170
    assert {english for _, english in found} <= set(SPANISH)
    for node, english in found:
        if node.func.id != "Phrase":
            given = {keyword.arg for keyword in node.keywords}
            assert fields(english) | fields(SPANISH[english]) <= given, english


def test_codes_are_distinct_and_none_is_left_over():
    assert len(CODES) == len(REFUSALS) == sum(len(part.REFUSALS) for part in (books, game, serving))
    assert set(CODES) - {english for _, english in raised()} == {REFUSALS["unconfirmed"][0]}


def test_a_refusal_gives_its_code_and_facts():
    refusal = Refusal("this hand has {size} tricks, not {count}", size=5, count=6)
    assert (refusal.code, refusal.facts) == ("trick_count", {"size": 5, "count": 6})
