import json
import socket
import sqlite3
import zipfile
from contextlib import closing
from http.client import HTTPConnection
from importlib.metadata import version
from io import BytesIO
from pathlib import Path

import pytest

import webui.server
from julepe.backups.keeping import Backups
from referee import Refusal
from referee.books.account import Money
from referee.journal import FORMAT_VERSION, Journal
from tests.forked import serving
from tests.referee.bookkeeping import A_FALLS, B_FALLS, Weekly, agreeing
from tests.webui.pages import say

STORED = Path(__file__).parents[1] / "stored"
FILES = {
    "decks/deck-mía.npz": (STORED / "deck-1.npz").read_bytes(),
    "photos/card-1-0.jpg": b"photograph",
    "replays/1-500.reel": b"film",
}


def fill(data, players="A B C"):
    with closing(Journal(data / "journal.sqlite")) as journal:
        journal.remember("keys", {"player": f"secret-of-{data.name}", "watcher": "w"})
        table = Weekly(journal).begin(players, B_FALLS).end().pay(1, "B", "A", 30)
        table.pay(1, "B", "A", carry=True).begin(players, A_FALLS)
        table.keeper.rename("C", "Chus", merge=False)
    for name, content in FILES.items():
        (data / name).parent.mkdir(exist_ok=True)
        (data / name).write_bytes(content)
    return data


@pytest.fixture
def backup(tmp_path, julepe):
    assert julepe("backup", tmp_path / "b.zip", "--data", fill(tmp_path / "old"))[0] == 0
    return tmp_path / "b.zip"


def standings(julepe, data):
    return json.loads(julepe("standings", "--json", "--data", data)[1])


def test_a_backup_restores_whole_on_another_laptop_without_its_keys(backup, tmp_path, julepe):
    assert julepe("restore", backup, "--data", new := tmp_path / "new")[0] == 0
    assert standings(julepe, new) == standings(julepe, tmp_path / "old")
    assert {name: (new / name).read_bytes() for name in FILES} == FILES
    assert b"secret" not in zipfile.ZipFile(backup).read("journal.sqlite")
    assert {path.name for path in new.iterdir()} == {"journal.sqlite", "decks", "photos", "replays"}
    assert "there already" in julepe("backup", backup, "--data", new)[2]


def test_a_restore_says_what_would_be_lost_and_keeps_a_copy(backup, tmp_path, julepe):
    before = standings(julepe, other := fill(tmp_path / "other", "A B C D"))
    (other / "replays" / "2-900.reel").write_bytes(b"of an evening that goes")
    status, output, _ = julepe("restore", backup, "--data", other)
    assert (status, output.count("(A, B, C, D)"), standings(julepe, other)) == (2, 2, before)
    assert julepe("restore", backup, "--data", other, "--yes")[0] == 0
    assert standings(julepe, other) == standings(julepe, tmp_path / "old")
    assert [path.name for path in (other / "replays").iterdir()] == ["1-500.reel"]
    with closing(Journal(other / "journal.sqlite")) as journal:
        assert journal.setting("keys")["player"] == "secret-of-other"
    julepe("restore", next(other.glob("before-restore-*.zip")), "--data", other, "--yes")
    assert standings(julepe, other) == before


def test_what_is_played_after_the_warning_is_warned_of_too(backup, tmp_path):
    with closing(Journal(tmp_path / "old" / "journal.sqlite")) as journal:
        table = Weekly(journal)
        backups = Backups(table.writer, tmp_path / "old")
        outlook = backups.stage(BytesIO(backup.read_bytes()))
        agreeing(table.say("deal A 7O").keeper.price, 1, Money("0.20", "EUR"))
        news = backups.restore(outlook["token"])
        assert (outlook["losses"], [one["what"] for one in news["losses"]]) == (
            [],
            ["play", "money"],
        )
        assert table.writer.table.evening.game.number == 2
        assert (backups.restore(news["token"]), backups.restore(news["token"])) == (None, None)
        assert table.writer.table.evening.game.number == 1
        with pytest.raises(Refusal, match="no longer here"):
            backups.restore("another")


def repacked(backup, **changes):
    with zipfile.ZipFile(backup) as old, zipfile.ZipFile(made := BytesIO(), "w") as new:
        for name in old.namelist():
            change = changes.get(name.split(".")[-1], lambda content: content)
            if (content := change(old.read(name))) is not None:
                new.writestr(f"mi copia/{name}", content)
    return made.getvalue()


def after(statement):
    def changed(journal):
        with closing(sqlite3.connect(":memory:")) as database:
            database.deserialize(journal[:18] + b"\1\1" + journal[20:])  # without its log
            with database:
                assert database.execute(statement).rowcount
            return database.serialize()

    return lambda path: repacked(path, sqlite=changed)


def newer(journal):
    return journal[:60] + (FORMAT_VERSION + 1).to_bytes(4, "big") + journal[64:]


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: path.read_bytes()[:-50], "cut short"),
        (lambda path: path.read_bytes().replace(b"photograph", b"photogrape"), "Bad CRC"),
        (lambda path: b"", "is no backup"),
        (lambda path: (STORED / "hand-1.zip").read_bytes(), "not a backup"),
        (lambda path: repacked(path, reel=lambda _: None), "1-500.reel"),
        (lambda path: repacked(path, json=lambda _: '{"format": 2}'), "newer Julepe"),
        (lambda path: repacked(path, json=lambda _: '{"format": 1, "files": 3}'), "damaged"),
        (lambda path: repacked(path, sqlite=newer), "newer Julepe"),
        (lambda path: repacked(path, sqlite=lambda data: data[:6000]), "evenings in this backup"),
        (lambda path: repacked(path, sqlite=lambda _: b""), "damaged"),
        (lambda path: repacked(path, sqlite=lambda data: data[:1]), "damaged"),
        (lambda path: repacked(path, npz=lambda _: b"junk"), "(deck mía)"),
        (after("UPDATE changes SET splice = '[]' WHERE evening = 1"), "(evening 1)"),
        (after("INSERT INTO settings VALUES ('renamings', '[3]')"), "(renamings)"),
        (after("UPDATE settings SET value = '[0, []]' WHERE name = 'people'"), "(people)"),
    ],
)
def test_a_bad_backup_is_refused_with_the_cause_and_destroys_nothing(
    spoil, cause, backup, tmp_path, julepe
):
    def stored():
        return {path: path.read_bytes() for path in other.rglob("*") if path.is_file()}

    other = fill(tmp_path / "other", "A B C D")
    before = stored()
    backup.write_bytes(spoil(backup))
    status, _, error = julepe("restore", backup, "--data", other, "--yes")
    assert (status, cause in error, stored()) == (2, True, before), error


def test_a_backup_that_was_unpacked_and_packed_again_replaces_a_damaged_journal(
    backup, tmp_path, julepe
):
    backup.write_bytes(repacked(backup))
    before = standings(julepe, data := tmp_path / "old")
    (data / "journal.sqlite").write_bytes(b"junk" * 900)
    assert "set aside as journal.damaged-1" in julepe("restore", backup, "--data", data)[1]
    assert standings(julepe, data) == before


def test_commands_read_a_table_that_is_running(tmp_path, julepe):
    with serving(data := tmp_path / "data") as server:
        server.begin(["A", "B", "C"])
        say(server, B_FALLS)
        assert julepe("backup", tmp_path, "--data", data)[0] == 0
        printed = julepe("standings", "--data", data)[1].splitlines()
        sheet = julepe("standings", "--csv", "--data", data)[1].splitlines()
        (backup,) = tmp_path.glob("julepe-backup-*.zip")
        assert "another Julepe is using" in julepe("restore", backup, "--data", data)[2]
    assert (printed[1].split(), sheet[1]) == ([*"A911111", "0", "0"], "A,9,1,1,1,1,1,0,0")
    julepe("restore", backup, "--data", tmp_path / "new")
    assert julepe("standings", "--data", tmp_path / "new")[1].splitlines() == printed
    assert "No hands" in julepe("standings", "--data", data, "--year", "2001")[1]
    assert "like 2026-12-31" in julepe("standings", "--data", data, "--from", "1/2/2026")[2]


def test_a_backup_of_the_first_format_restores(tmp_path, julepe):
    assert julepe("restore", STORED / "backup-1.zip", "--data", tmp_path)[0] == 0
    assert [debt["cents"] for debt in standings(julepe, tmp_path)["debts"]] == [100]
    with closing(sqlite3.connect(tmp_path / "journal.sqlite")) as database:
        assert database.execute("PRAGMA integrity_check").fetchone() == ("ok",)


def impatient():
    webui.server._PATIENCE = 0.5


def stall(browser):
    """Until two silent clients have been given up, one after the other."""
    for _ in range(2):
        with socket.create_connection((browser.host, browser.port), 30) as silent:
            silent.makefile("rb").read()


def test_a_download_outlasts_a_browser_that_stops_to_ask_where_to_save_it(tmp_path):
    (tmp_path / "replays").mkdir()
    (tmp_path / "replays" / "1-500.reel").write_bytes(film := bytes(30 * 2**20))
    with (
        serving(tmp_path, prepare=impatient) as server,
        closing(HTTPConnection(server.address)) as browser,
    ):
        browser.request("GET", "/api/backup", headers=server.paired)
        stall(browser)
        backup = zipfile.ZipFile(BytesIO(browser.getresponse().read()))
    assert backup.read("replays/1-500.reel") == film


def test_an_upload_outlasts_a_stall_in_the_wifi(tmp_path):
    backup = (STORED / "backup-1.zip").read_bytes()
    with serving(tmp_path, prepare=impatient) as server:

        def stalling():
            yield backup[:100]
            stall(browser)
            yield backup[100:]

        with closing(HTTPConnection(server.address)) as browser:
            headers = server.paired | {"Content-Length": len(backup)}
            browser.request("POST", "/api/backup", stalling(), headers)
            outlook = json.load(browser.getresponse())
    assert (outlook["evenings"], outlook["version"]) == (2, None)


def test_a_backup_that_safari_has_unpacked_restores(tmp_path, julepe):
    julepe("backup", tmp_path / "b.zip", "--data", old := fill(tmp_path / "old"))
    zipfile.ZipFile(tmp_path / "b.zip").extractall(folder := tmp_path / "b")
    (folder / ".DS_Store").write_bytes(b"the Finder's")
    status, said, _ = julepe("restore", folder, "--data", new := tmp_path / "new")
    assert (status, f"made by Julepe {version('julepe')}." in said) == (0, True)
    assert standings(julepe, new) == standings(julepe, old)
    assert {name: (new / name).read_bytes() for name in FILES} == FILES
    (folder / "photos/card-1-0.jpg").unlink()
    assert "damaged or cut short" in julepe("restore", folder, "--data", new)[2]
    assert "not a backup" in julepe("restore", old, "--data", new)[2]


def test_what_was_damaged_before_the_backup_does_not_bar_the_rest(tmp_path, julepe):
    (fill(old := tmp_path / "old") / "decks" / "deck-rota.npz").write_bytes(b"junk")
    julepe("backup", tmp_path / "b.zip", "--data", old)
    assert julepe("restore", tmp_path / "b.zip", "--data", tmp_path / "new")[0] == 0
    assert standings(julepe, tmp_path / "new") == standings(julepe, old)
