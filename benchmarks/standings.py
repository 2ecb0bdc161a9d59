"""How the books grow from 500 evenings to 5,000, and whether a tap waits for them."""

import tempfile
import threading
import time
from contextlib import closing
from datetime import datetime, timedelta
from functools import partial
from itertools import cycle
from pathlib import Path
from random import Random
from statistics import median

from benchmarks.server import Server
from referee import PRESETS, Deal, Game, In, Tricks, write_record
from referee.books.account import Account, Payment
from referee.books.bringing import as_evening
from referee.events import Event
from referee.journal import Journal

PEOPLE = [f"P{n}" for n in range(1, 201)]
HANDS = 60
ROUTES = {
    "one account": "/api/evenings/250?last=0",
    "the standings": "/api/standings",
    "a player": "/api/player?name=P1",
    "the evenings": "/api/evenings",
    "the regulars": "/api/regulars",
}


def store(data: Path, evenings: int) -> None:
    """Each has one payment and two carried debts, and the rest left open. The last is in play."""
    rng, rules = Random(1), PRESETS["julepe"].with_options({"fall_cap": "30"})
    with closing(Journal(data / "journal.sqlite")) as journal, journal.transaction():
        for day in range(evenings):
            start, events = Game.start(rng.sample(PEOPLE, 6), 3, 50, rules), list[Event]()
            for dealer in start.seats * (HANDS // 6):
                players = rng.sample(start.seats, 3)
                won = Tricks(tuple(zip(players, (3, 2, 0), strict=True)))
                events += Deal(dealer), In(tuple(players)), won
            number = journal.begin(start, datetime(2010, 1, 1) + timedelta(day))
            for revision, splice in enumerate(as_evening(write_record(start, events))[1]):
                journal.append(number, revision, splice, None)
            payments = tuple(
                Payment(str(n), start.seats[n], start.seats[n + 3], 35, number + 1 if n else None)
                for n in range(3)
            )
            journal.keep_account(number, Account("0.05", "EUR", payments, day < evenings - 1))


def tap(server: Server, line: str) -> float:
    state, began = server.ask("/api/state")[1], time.perf_counter()
    if (status := server.tap(state, do="say", lines=[["stake", line]])[0]) != 200:
        raise RuntimeError(f"a tap gave {status}")
    return time.perf_counter() - began


def timed(server: Server, route: str) -> float:
    began = time.perf_counter()
    if (status := server.ask(route, patience=900)[0]) != 200:
        raise RuntimeError(f"{route} gave {status}")
    return time.perf_counter() - began


def after_a_tap(server: Server, route: str) -> float:
    tap(server, "3")
    return timed(server, route)


def taps_behind_the_standings(server: Server, looks: int) -> list[float]:
    def look() -> None:
        for _ in range(looks):
            timed(server, "/api/standings")

    (looking := threading.Thread(target=look)).start()
    times, stakes = [], cycle("23")
    while looking.is_alive():
        times.append(tap(server, next(stakes)))
        time.sleep(0.02)
    return times


def report(name: str, few: float, many: float) -> None:
    print(f"{name}: {few:.3f} s, {many:.3f} s, {many / few:.1f} times", flush=True)


def main() -> None:
    """The two sizes take turns, since a machine's speed drifts."""
    with tempfile.TemporaryDirectory() as folder:
        starts = []
        for evenings in (500, 5000):
            store(data := Path(folder) / str(evenings), evenings)
            starts.append(partial(Server, "serve", "--camera", "none", "--data", data))
        with starts[0]() as few, starts[1]() as many:
            report("summing up", timed(few, "/api/standings"), timed(many, "/api/standings"))
        with starts[0]() as few, starts[1]() as many:
            report("after a start", timed(few, "/api/standings"), timed(many, "/api/standings"))
            for name, route in ROUTES.items():
                turns = [(after_a_tap(few, route), after_a_tap(many, route)) for _ in range(15)]
                report(name, *map(median, zip(*turns, strict=True)))
        with starts[0]() as few, starts[1]() as many:
            taps = [taps_behind_the_standings(server, 10) for server in (few, many)]
        report("a tap behind the standings", *map(median, taps))
        report("the slowest of those", *map(max, taps))


if __name__ == "__main__":
    main()
