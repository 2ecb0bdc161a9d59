import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from referee import Card, Deal, Game, In
from referee.evening import Entry, Question
from referee.journal import FORMAT_VERSION, Journal, JournalError
from referee.table import Table

STORED = Path(__file__).parents[1] / "stored"


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "journal.sqlite"
    with closing(Journal(path)) as journal:
        table = Table(journal)
        table.begin(Game.start(["Ana María", 'B"'], 3, 50))
        doubt = Question("card", (Card.parse("7O"), Card.parse("6O")))
        table.commit(table.evening.adding(Entry(Deal('B"', Card.parse("7O")), "a.jpg", 1.5, doubt)))
        table.commit(table.evening.adding(Entry(In(()))))
        table.commit(table.evening.undoing())
    return path


def test_an_evening_resumes_with_its_questions_and_its_undo(path):
    with closing(Journal(path)) as journal:
        evening = Table(journal).evening
    assert (evening.revision, evening.asking, evening.game.pot) == (3, [0], 6)
    assert evening.entries[0].question.cards[1] == Card.parse("6O")
    evening.commit(evening.undoing())
    assert evening.entries == []


@pytest.mark.parametrize("version", range(1, FORMAT_VERSION + 1))
def test_a_stored_evening_of_each_format_opens_whole(version, tmp_path):
    with closing(
        Journal(shutil.copy(STORED / f"journal-{version}.sqlite", tmp_path / "j"))
    ) as journal:
        first, table = journal.load(1), Table(journal)
        assert journal.setting("seats") == {"José": [0.1, 0.5]}
    assert (first.game.chips, first.game.pot) == ({"P1": 47, "P2": 47, "P3": 59, "P4": 35}, 12)
    assert table.evening.game.seats == ("José", "Ana María")
    assert table.evening.game.hand.turn == "Ana María"
    assert table.evening.entries[2].question.about == "card"


def refused_and_untouched(path, cause):
    before = path.read_bytes()
    with pytest.raises(JournalError, match=cause), closing(Journal(path)) as journal:
        Table(journal)
    assert path.read_bytes() == before


def tamper(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        database.execute(statement)


def test_a_newer_format(path):
    tamper(path, f"PRAGMA user_version = {FORMAT_VERSION + 1}")
    refused_and_untouched(path, "newer Julepe")


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"junk" * 900,
        lambda data: data[:6000],
        lambda data: data[:4096] + b"\xff" * (len(data) - 4096),
    ],
)
def test_a_damaged_file(path, damage):
    path.write_bytes(damage(path.read_bytes()))
    refused_and_untouched(path, "is damaged")


def test_a_damaged_row(path):
    tamper(path, "UPDATE changes SET splice = '[0, 0, [[' WHERE revision = 0")
    refused_and_untouched(path, "is damaged")


def test_somebody_elses_database(tmp_path):
    tamper(tmp_path / "other", "CREATE TABLE recipes (name)")
    refused_and_untouched(tmp_path / "other", "not a Julepe journal")


def test_a_second_server_on_the_same_data(path):
    with closing(Journal(path)), pytest.raises(JournalError, match="another Julepe"):
        Journal(path)


def test_a_full_disk_refuses_the_change_and_keeps_the_game(path):
    with closing(Journal(path)) as journal:
        table = Table(journal)
        bulky = table.evening.adding(Entry(In(()), photo="x" * 20000))
        journal._db.execute("PRAGMA max_page_count = 1")  # SQLite's own way of running out of disk
        with pytest.raises(JournalError, match="is full"):
            table.commit(bulky)
        assert table.evening.revision == 3
        journal._db.execute("PRAGMA max_page_count = 1000")
        table.commit(bulky)
        assert journal.load(1).game == table.evening.game
