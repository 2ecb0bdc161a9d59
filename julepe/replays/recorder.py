"""Turns frames into stills, in a thread of its own, so that no card waits for it."""

import logging
import queue
import threading
from collections import deque
from collections.abc import Mapping, Set
from contextlib import suppress
from dataclasses import replace
from math import inf
from typing import NamedTuple

import numpy as np

from julepe.following.placing import Spots
from julepe.replays.reel import Reel, Shown, Still
from vision.arrays import Image, Quad
from vision.capture.pictures import jpeg, open_picture
from vision.cards.locator import shrunk
from vision.pipeline import BUSY, QUIET, USUAL, Pipeline
from vision.privacy import blurred, concealed, hidden
from vision.sighting import Sighting
from vision.steady.grid import View, inverse, mapped, scaling

SIDE, QUALITY = 960, 65
BEFORE, AFTER = 4.0, 4.0  # seconds that are kept round a hand
_APART = {BUSY: 0.075, USUAL: 0.2, QUIET: 0.5}  # seconds between stills, by those between frames
_log = logging.getLogger(__name__)


class Moment(NamedTuple):
    frame: Image
    time: float
    view: View | None  # None if the table was not found in it
    card_length: float
    # The cards of the record, by their entries' ids, and whether nothing is held over them.
    public: Mapping[str, tuple[Quad, Sighting, bool]]
    seats: Spots
    evening: int
    in_play: bool
    whole: bool


class Recorder:
    def __init__(self, reel: Reel) -> None:
        self._reel, self._moments = reel, queue.Queue[Moment | None](2)
        self._recent: deque[Still] = deque()  # between hands
        self._taken_at = self._played_at = -inf
        self._thread = threading.Thread(target=self._run, name="recorder", daemon=True)
        self.failing = False

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        if self._thread.is_alive():
            self._moments.put(None)
            self._thread.join()

    def takes(self, time: float, pipeline: Pipeline) -> bool:
        """Whether a still is due. If so, the next is counted from now."""
        if due := abs(time - self._taken_at) >= _APART[pipeline.interval]:
            self._taken_at = time
        return due

    def offer(self, moment: Moment) -> None:
        """On a slow machine or disk, it is dropped."""
        with suppress(queue.Full):
            self._moments.put_nowait(moment)

    def keep(self, moment: Moment) -> None:
        self._recent.append(_still(moment))
        self._played_at = moment.time if moment.in_play else self._played_at
        while self._recent[0].time < moment.time - BEFORE:
            self._recent.popleft()
        while self._recent and (moment.whole or moment.time - self._played_at < AFTER):
            self._reel.add(self._recent.popleft(), moment.evening, moment.whole)
            self.failing = False

    def _run(self) -> None:
        while moment := self._moments.get():
            try:
                self.keep(moment)
            except Exception as error:  # the evening goes on without its replays
                if not (self.failing or isinstance(error, OSError)):
                    _log.exception("a replay could not be kept")
                self.failing = True
            del moment  # or its frame would be held until the next comes


def _still(moment: Moment) -> Still:
    height, width = moment.frame.shape[:2]
    scale = min(1, SIDE / max(width, height))
    size = round(width * scale), round(height * scale)
    small, view = shrunk(moment.frame, size), moment.view
    if view is None:
        return Still(moment.time, jpeg(blurred(small), QUALITY), {}, {})
    to_frame = inverse(scaling(size[0] / width, size[1] / height))
    view = replace(view, frame=small, to_table=view.to_table @ to_frame)
    quads, cards = [quad for quad, _, clear in moment.public.values() if clear], {}
    for name, (quad, seen, _) in moment.public.items():
        corners = mapped(quad, view.from_table).astype(float).round(1).tolist()
        cards[name] = Shown(str(seen.card), round(seen.confidence, 3), corners)
    picture = concealed(view, quads, moment.card_length)
    return Still(moment.time, jpeg(picture, QUALITY), cards, moment.seats)


def showing_only(known: Set[str], still: Still) -> Still:
    """A card that has since left the record may have been in somebody's hand."""
    if not (withdrawn := still.cards.keys() - known):
        return still
    quads = [np.array(still.cards[name].corners) for name in withdrawn]
    picture = jpeg(hidden(open_picture(still.picture), quads), QUALITY)
    cards = {name: card for name, card in still.cards.items() if name in known}
    return still._replace(picture=picture, cards=cards)
