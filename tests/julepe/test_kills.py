"""A restore or a deletion that is killed at any step leaves the old state or the new."""

import multiprocessing
import os
import shutil
import sys
from contextlib import closing
from itertools import count

import pytest

from julepe.backups.borrowing import borrowed
from julepe.backups.keeping import Backups
from julepe.storage import leftovers
from referee import Deal
from referee.books.keeper import Keeper
from referee.entry import Entry
from referee.journal import Journal
from tests.referee.bookkeeping import A_FALLS, Weekly, agreeing

KILLS = 50  # of each deed
STEPS = ("open", "os.mkdir", "os.remove", "os.rename", "os.rmdir", "sqlite3.connect")
KILLED = 9


def filled(data, players, mark):
    with closing(Journal(data / "journal.sqlite")) as journal:
        table = Weekly(journal).begin(players)
        (data / "photos").mkdir()
        (data / "replays").mkdir()
        for n in range(25):
            (photo := data / "photos" / f"card-{mark}-{n}.jpg").write_text(players)
            (data / "replays" / f"1-{mark}{n}.reel").write_text(players)
            deal = [Entry(Deal("A"), photo.name)]
            table.writer.tap(
                lambda now, deal=deal: now.playing.replacing(*[len(now.playing.entries)] * 2, deal)
            )
            table.say("void")
        table.begin(players, A_FALLS)
    return data


def restore(writer, data):
    backups = Backups(writer, data)
    backups.restore(backups.stage(data.parent / "b.zip")["token"])


def delete(writer, _):
    agreeing(Keeper(writer).delete, 1)
    writer.read(leftovers.finish)


def do(deed, data, last_step, steps):
    def note(event, _):
        steps.value += event in STEPS
        if steps.value == last_step:
            os._exit(KILLED)

    with borrowed(data) as writer:
        sys.addaudithook(note)
        deed(writer, data)


def at_the_next_start(data):
    with borrowed(data) as writer:
        Backups(writer, data)
        evenings = writer.read(lambda journal: [journal.stored(n) for n in (1, 2)])
    return evenings, {path.name: path.read_text() for path in data.glob("*/*")}


@pytest.mark.slow
@pytest.mark.parametrize("deed", [restore, delete])
def test_a_kill_leaves_the_old_state_or_the_new(deed, tmp_path, julepe):
    forks, copies = multiprocessing.get_context("fork"), count()
    julepe("backup", tmp_path / "b.zip", "--data", filled(tmp_path / "theirs", "A B C", 1))
    ours = filled(tmp_path / "ours", "A B C D", 2)

    def killed_at(step):
        data, steps = shutil.copytree(ours, tmp_path / str(next(copies))), forks.RawValue("i")
        (process := forks.Process(target=do, args=(deed, data, step, steps))).start()
        process.join()
        assert process.exitcode == (KILLED if step > 0 else 0)
        return at_the_next_start(data), steps.value

    old, (new, steps) = at_the_next_start(ours), killed_at(-1)
    assert old != new
    assert steps >= KILLS
    for n in range(KILLS):
        assert killed_at(1 + n * (steps - 1) // (KILLS - 1))[0] in (old, new), n
