"""Evenings whose camera reports are stored, so that no change to the simulator alters them.

To store another: `store("name", benchmarks.observed.observed(seed, slips, hands))`.
"""

import gzip
import json
from pathlib import Path

import numpy as np

from benchmarks.observed import Observed, marked
from referee import Card, replay, write_record
from referee.notation import read_event, words_of
from simulator.shoots import Take
from tests.julepe.scene import PICTURE
from vision.happenings import Dealt, Gathered, Laid, Lifted
from vision.sighting import NAMES, Sighting

FOLDER = Path(__file__).with_name("observations")


def marks_of(name):
    """What the inference makes of a stored evening, hand by hand."""
    return marked(load(name))


def load(name):
    stored = json.loads(gzip.decompress((FOLDER / f"{name}.json.gz").read_bytes()))
    game = start = next(replay(stored["header"])).game
    hands = []
    for hand in stored["hands"]:
        for event in (events := list(map(read_event, hand["truth"]))):
            game = game.apply(event)
        rests = [(time, read_event(words)) for time, words in hand["rests"]]
        taps = [(time, list(map(read_event, lines))) for time, lines in hand["taps"]]
        reports = [(time, [_read(**one) for one in seen]) for time, seen in hand["reports"]]
        hands.append((Take(events, game, hand["start"], rests, iter(()), taps), reports))
    return Observed(start, stored["seats"], hands)


def store(name, evening):
    hands = [
        {
            "truth": list(map(words_of, take.events)),
            "start": take.start,
            "rests": [(time, words_of(play)) for time, play in take.rests],
            "taps": [(time, list(map(words_of, events))) for time, events in take.taps],
            "reports": [(time, list(map(_written, seen))) for time, seen in reports],
        }
        for take, reports in evening.hands
    ]
    stored = {"header": write_record(evening.start, ()), "seats": evening.seats, "hands": hands}
    text = json.dumps(stored, default=sorted)
    (FOLDER / f"{name}.json.gz").write_bytes(gzip.compress(text.encode(), mtime=0))


def _written(happening):
    fields = {"kind": type(happening).__name__, **vars(happening)}
    if isinstance(happening, Laid):
        seen, _ = fields.pop("sighting"), fields.pop("photo")
        fields["corners"] = seen.corners.tolist()
        fields["chances"] = {str(card): chance for card, chance in seen.readings(2)}
    return fields


def _read(kind, **fields):
    if "lying" in fields:
        fields["lying"] = frozenset(fields["lying"])
    if kind != "Laid":
        return {"Dealt": Dealt, "Gathered": Gathered, "Lifted": Lifted}[kind](**fields)
    chances = np.zeros(len(NAMES) + 2)
    for code, chance in fields.pop("chances").items():
        chances[NAMES.index(Card.parse(code))] = chance
    seen = Sighting(np.array(fields.pop("corners"), np.float32), chances, 1, np.zeros(1))
    fields |= {name: tuple(fields[name]) for name in ("bearings", "heaps")}
    return Laid(sighting=seen, photo=PICTURE, **fields)
