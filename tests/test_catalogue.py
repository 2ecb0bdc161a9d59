"""Whatever a screen can be refused has a code, and words in both languages."""

import ast
import pickle
from pathlib import Path
from string import Formatter

import pytest
from babel.messages.pofile import read_po

from referee import Game, Refusal, replay

ROOT = Path(__file__).parents[1]
REFUSERS = {"Refusal", "Unreadable", "Damaged", "Denied", "JournalError"}
REFUSERS |= {"TooLarge", "WrongPassword", "PortBusy", "__init__"}
# Their refusals reach only the terminal, in English.
TERMINAL = {"scoring", "network", "weights", "recogniser", "commands/"}


@pytest.fixture(scope="module")
def spanish():
    with (ROOT / "referee/locale/es.po").open("rb") as file:
        return {message.id: message.string for message in read_po(file) if message.id}


@pytest.fixture(scope="module")
def said():
    """Each phrase and refusal of the source: its maker, its English and its other arguments."""
    found = []
    for folder in ("referee", "webui", "julepe", "vision"):
        for path in (ROOT / folder).rglob("*.py"):
            makers = {"Phrase"} | (
                set() if TERMINAL & {path.stem, f"{path.parent.name}/"} else REFUSERS
            )
            for node in ast.walk(ast.parse(path.read_text("utf-8"))):
                if not (isinstance(node, ast.Call) and node.args):
                    continue
                maker, first = ast.unparse(node.func).rpartition(".")[2], node.args[0]
                if maker in makers and isinstance(first, ast.Constant | ast.JoinedStr):
                    english = getattr(first, "value", ast.unparse(first))
                    found.append((maker, english, {word.arg: word.value for word in node.keywords}))
    return [one for one in found if one[1] != "{one}; {more}"]


def fields(template):
    return {field for _, field, _, _ in Formatter().parse(template) if field}


def test_the_catalogue_has_all_that_is_said_and_no_more(said, spanish):
    assert len(said) > 170
    assert {english for _, english, _ in said} == set(spanish)
    assert all(spanish.values())
    for _, english, given in said:
        assert fields(english) | fields(spanish[english]) <= set(given), english


def test_each_refusal_has_a_code_of_its_own_and_no_released_code_is_lost(said):
    coded = {(given["code"].value, english) for maker, english, given in said if maker != "Phrase"}
    codes = {code for code, _ in coded}
    assert len(coded) == len(codes) == len({english for _, english in coded})
    assert codes >= set((ROOT / "tests/stored/refusal-codes.txt").read_text().split())


def test_a_refusal_gives_its_code_its_facts_and_its_spanish_in_another_process_too():
    with pytest.raises(Refusal) as raised:
        Game.start(["A", "B"], stake=0)
    for refusal in raised.value, pickle.loads(pickle.dumps(raised.value)):
        assert str(refusal) == "the stake must be from 1 to 999999999"
        assert refusal.spanish == "la apuesta: el número va de 1 a 999999999"
        assert refusal.code == "out_of_range"
        assert refusal.facts == {"what": "the stake", "least": 1, "most": 999_999_999}


def test_a_spanish_record_is_refused_with_a_code_too():
    with pytest.raises(Refusal, match="línea 3") as raised:
        list(replay("jugadores A B\napuesta 3\nda C"))
    assert (raised.value.code, raised.value.facts["number"]) == ("in_line", 3)
