"""`--kills 200` is the long run."""

import http.client
import threading
from random import Random

from referee import Game, write_record
from referee.notation import words_of
from simulator.players import play_evening
from tests.forked import serving

PLAYERS = ["A", "B", "C", "D"]


def test_a_killed_server_loses_nothing_that_it_acknowledged(tmp_path, request):
    rng, kills = Random(0), request.config.getoption("kills")
    start = Game.start(PLAYERS, 3, 50)
    events, acknowledged = play_evening(start, rng, hands=20 + 10 * kills), 0
    for life in range(kills + 1):
        with serving(tmp_path) as server:
            if life == 0:
                server.begin(PLAYERS)
            state = server.ask("/api/state")[1]
            done = state["table"]["revision"]
            assert done - acknowledged in (
                0,
                1,
            )  # one more may have been saved and not yet answered
            assert server.ask("/api/evenings/1.txt")[1] == write_record(start, events[:done])
            assert (
                sum(seat["chips"] for seat in state["table"]["seats"]) + state["table"]["pot"]
                == 200
            )
            acknowledged = done
            if life < kills:
                threading.Timer(rng.uniform(0.02, 0.15), server.process.kill).start()
                acknowledged += taps_until_it_dies(server, state, events[done:])
    assert acknowledged > 0


def taps_until_it_dies(server, state, events):
    for count, event in enumerate(events):
        try:
            status, state = server.tap(state, do="say", lines=[words_of(event)])
        except (OSError, http.client.HTTPException):
            return count
        assert status == 200, state
    raise AssertionError("the evening ended before the server did")
