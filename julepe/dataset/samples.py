"""A labelled picture for each card of a hand's record."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from julepe.replays import stretches
from julepe.replays.recorder import showing_only
from julepe.replays.reel import Reel, Still
from julepe.replays.saved import Saved
from referee import typed
from referee.cards import Card
from referee.entry import Source
from referee.evening import Evening
from referee.events import Deal, Event, Play
from referee.notation import read_event
from vision.arrays import Quad
from vision.capture.pictures import Unreadable, open_picture
from vision.weights import CROP_QUAD, CROP_SIZE

LEAST_SHOWING = 0.2  # of a card on a pile, for it to have a label


class Name(NamedTuple):
    card: Card
    confirmed: bool  # by a person


class Label(NamedTuple):
    card: Card
    confirmed: bool
    corners: Quad  # across and down the picture, from 0 to 1
    reading: str  # the camera's own, if it is known


class Sample(NamedTuple):
    source: str  # the evening
    hand: int
    picture: bytes  # JPEG
    labels: list[Label]
    whole_table: bool


def of_evening(number: int, evening: Evening, reel: Reel, photos: Path) -> Iterator[Sample]:
    """A card whose film has gone still has its own photograph, if that is kept."""
    source = f"evening{number}"
    for hand in range(1, len(evening.deals) + 1):
        entries = [evening.entries[place] for place in evening.span_of(hand)]
        names = {
            e.id: name for e in entries if not e.question and (name := _name(e.event, e.source))
        }
        stills = list(reel.stills(number, *stretches.of_hand(evening, hand)))
        yield from _of_film(source, hand, names, stills)
        unfilmed = names.keys() - {name for still in stills for name in still.cards}
        for entry in entries:
            if entry.id in unfilmed and (picture := _photo(photos, entry.photo)):
                label = Label(*names[entry.id], CROP_QUAD / CROP_SIZE, "")
                yield Sample(source, hand, picture, [label], whole_table=False)


def of_saved(source: str, saved: Saved) -> Iterator[Sample]:
    hands: list[dict[str, Name]] = []
    for line in saved.lines():
        if isinstance(event := read_event(typed.words(line.text)), Deal) or not hands:
            hands.append({})
        if not line.in_question and (name := _name(event, line.source)):
            hands[-1][line.id] = name
    for hand, names in enumerate(hands, saved.first_hand):
        yield from _of_film(source, hand, names, saved.stills(names.keys()))


def _name(event: Event, source: str) -> Name | None:
    if isinstance(event, Play):
        return Name(event.card, source == Source.TABLE)
    # The table vouches for a deal by saying who dealt, which says nothing of its card.
    return Name(event.turn_up, False) if isinstance(event, Deal) and event.turn_up else None


def _photo(photos: Path, name: str | None) -> bytes | None:
    try:
        open_picture(data := (photos / Path(name or "").name).read_bytes())
    except (OSError, Unreadable):
        return None
    return data


def _of_film(
    source: str, hand: int, names: Mapping[str, Name], stills: Iterable[Still]
) -> Iterator[Sample]:
    """From halfway between a card's landing and the next change, when arms are likeliest gone."""
    wanted = set(names)
    for lying, same in groupby(stills, lambda still: still.cards.keys() & names.keys()):
        if lying & wanted:
            wanted -= lying
            run = list(same)
            still = showing_only(lying, run[len(run) // 2])
            if labels := _labels(still, names):
                yield Sample(source, hand, still.picture, labels, whole_table=True)


def _labels(still: Still, names: Mapping[str, Name]) -> list[Label]:
    """From the bottom of the pile up."""
    height, width = open_picture(still.picture).shape[:2]
    lying = [name for name in names if name in still.cards]
    quads = [np.array(still.cards[name].corners, np.float32) for name in lying]
    owners = np.zeros((height, width), np.uint8)
    for owner, quad in enumerate(quads, 1):
        cv2.fillConvexPoly(owners, quad.astype(np.int32), owner)
    return [
        Label(
            *names[name], np.clip((quad + 0.5) / (width, height), 0, 1), still.cards[name].reading
        )
        for owner, (name, quad) in enumerate(zip(lying, quads, strict=True), 1)
        if np.count_nonzero(owners == owner) > LEAST_SHOWING * cv2.contourArea(quad)
    ]
