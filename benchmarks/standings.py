"""How long the standings take to open, over 50 evenings of 60 hands and over 500."""

import tempfile
import time
from contextlib import closing
from datetime import datetime, timedelta
from functools import partial
from pathlib import Path
from random import Random
from statistics import median

from benchmarks.server import Server
from referee import PRESETS, Game, write_record
from referee.books.account import Account
from referee.books.bringing import as_evening
from referee.journal import Journal
from simulator.players import play_evening

PEOPLE = [f"P{n}" for n in range(1, 11)]
DIFFERENT, HANDS = 10, 60  # evenings, which then repeat; and hands in each


def store(data: Path, evenings: int) -> None:
    """Card by card, with a chip's value, and with every debt left open."""
    rng, rules = Random(1), PRESETS["julepe"].with_options({"fall_cap": "30"})
    starts = [Game.start(rng.sample(PEOPLE, 6), 3, 50, rules) for _ in range(DIFFERENT)]
    played = [as_evening(write_record(one, play_evening(one, rng, HANDS))) for one in starts]
    with closing(Journal(data / "journal.sqlite")) as journal, journal.transaction():
        for week in range(evenings):
            start, splices = played[week % DIFFERENT]
            number = journal.begin(start, datetime(2017, 1, 6) + timedelta(weeks=week))
            for revision, splice in enumerate(splices):
                journal.append(number, revision, splice, None)
            journal.keep_account(number, Account("0.05", ended=True))


def timed(server: Server, route: str) -> float:
    began = time.perf_counter()
    status, _ = server.ask(route, patience=300)
    if status != 200:
        raise RuntimeError(f"{route} gave {status}")
    return time.perf_counter() - began


def main() -> None:
    for evenings in (50, 500):
        with tempfile.TemporaryDirectory() as data:
            store(Path(data), evenings)
            serve = partial(Server, "serve", "--camera", "none", "--data", data)
            with serve() as server:
                unread = timed(server, "/api/standings")
            with serve() as server:
                first, *later = (timed(server, "/api/standings") for _ in range(6))
                player = median(timed(server, "/api/player?name=P1") for _ in range(5))
        print(
            f"{evenings} evenings: {first * 1000:.0f} ms after a start, then "
            f"{median(later) * 1000:.0f} ms; a player's page {player * 1000:.0f} ms; "
            f"{unread:.1f} s if none has been summed up before"
        )


if __name__ == "__main__":
    main()
