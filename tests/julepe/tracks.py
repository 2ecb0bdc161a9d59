"""The camera's reports of rendered evenings, stored so that no change to the simulator alters them.

To store another: `store("name", benchmarks.tracks.filmed(shoot, recogniser))`.
"""

import gzip
import json
from collections import Counter
from dataclasses import fields, is_dataclass
from functools import reduce
from pathlib import Path

import numpy as np

from benchmarks.tracks import FilmedHand, Label, Report, Tracks
from referee import Card, Game, replay, write_record
from referee.notation import read_event, words_of
from vision import happenings
from vision.happenings import NO_PHOTO
from vision.sighting import Sighting

FOLDER = Path(__file__).with_name("evenings")
KINDS = {**vars(happenings), "Sighting": Sighting, "Label": Label, "Report": Report}
PLAIN = {
    "complex": complex,
    "frozenset": lambda *tracks: frozenset(tracks),
    "tuple": lambda *parts: parts,
    "dict": lambda *pairs: dict(pairs),
    "ndarray": lambda *rows: np.array(rows, np.float32),
    "photo": lambda: NO_PHOTO,
    "card": Card.parse,
}


def load(name):
    stored = json.loads(gzip.decompress((FOLDER / f"{name}.json.gz").read_bytes()))
    game = start = next(replay(stored["header"])).game
    hands = []
    for lines, begins, rests, reports, labels in stored["hands"]:
        game = reduce(Game.apply, events := list(map(read_event, lines)), game)
        rests = [(time, read_event(words)) for time, words in rests]
        hands.append(FilmedHand(events, game, begins, rests, 1, _read(reports), _read(labels)))
    return Tracks(start, hands, Counter())


def store(name, tracks):
    hands = [
        [
            list(map(words_of, hand.events)),
            hand.start,
            [(time, words_of(play)) for time, play in hand.rests],
            _written([report._replace(lapse=None) for report in hand.reports]),
            _written(hand.labels),
        ]
        for hand in tracks.hands
    ]
    text = json.dumps({"header": write_record(tracks.start, ()), "hands": hands})
    (FOLDER / f"{name}.json.gz").write_bytes(gzip.compress(text.encode(), mtime=0))


def _written(value):
    """Lists, numbers and None stay; anything else becomes its kind's name with its parts."""
    value = value.item() if isinstance(value, np.generic) else value
    kind = type(value).__name__
    if isinstance(value, Card):
        return {"card": [str(value)]}
    if isinstance(value, Sighting):
        parts = value.corners, value.chances, value.showing, np.zeros(1)
    elif isinstance(value, np.ndarray):
        return {"photo": []} if value.ndim == 3 else {kind: _written(value.tolist())}
    elif is_dataclass(value):
        parts = [getattr(value, field.name) for field in fields(value)]
    elif isinstance(value, complex):
        parts = value.real, value.imag
    elif isinstance(value, tuple | frozenset | dict):
        parts = value.items() if isinstance(value, dict) else value
    elif isinstance(value, list):
        return list(map(_written, value))
    else:
        return round(value, 4) if isinstance(value, float) else value
    return {kind: list(map(_written, parts))}


def _read(value):
    if isinstance(value, list):
        return list(map(_read, value))
    if not isinstance(value, dict):
        return value
    ((kind, parts),) = value.items()
    return (PLAIN.get(kind) or KINDS[kind])(*map(_read, parts))
