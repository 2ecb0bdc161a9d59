"""The loop of a live table: the newest frame, through the tracker, into the game."""

import logging
import threading
import time
from math import atan2
from pathlib import Path
from typing import Any

import cv2

from julepe.following.follower import Follower
from julepe.lessons import Lessons
from julepe.photos import Photos
from models.weights import Image
from referee.cards import Card
from referee.journal import JournalError
from referee.refusal import Refusal
from referee.table import Table
from vision.drawing import outlined
from vision.happenings import Bumped, Laid
from vision.locator import shrunk
from vision.pictures import jpeg, open_picture
from vision.quality import Quality
from vision.recogniser import Recogniser
from vision.sources import Frames, Newest, fitted
from vision.tracker import Tracker

LOST = 2.5  # seconds without a frame
BUMP_SHOWN = 8.0  # seconds
MAX_FRAME_PIXELS = 9_000_000
_log = logging.getLogger(__name__)


class Live:
    """What the page knows as its `Eyes`."""

    def __init__(self, table: Table, recogniser: Recogniser, data: Path) -> None:
        self._table, self.photos = table, data / "photos"
        self._lessons = Lessons(recogniser, data)
        self._tracker = Tracker(recogniser)
        self._follower = Follower(table, Photos(self.photos).keep)
        self._quality, self._newest = Quality(), Newest()
        self.stopping = threading.Event()
        self._frame: Image | None = None
        self._arrived = self._phone_at = self._bumped_at = -float("inf")
        self._epoch = (
            time.time() - time.monotonic()
        )  # so that entries' times differ across restarts
        self._paused = False
        self._fault: str | None = None
        self._placed: dict[str, list[float]] = self._recall("seats") or {}
        self._placed_in = self._recall("seats_evening")
        self._decks = self._lessons.names()
        self._shown = self.status()
        self._thread = threading.Thread(target=self._run, name="referee", daemon=True)

    def start(self, frames: Frames | None, deck: str | None = None) -> None:
        cv2.setNumThreads(1)  # on thumbnails, its other threads only spin
        remembered = self._recall("deck")
        self._lessons.use(deck or (remembered if remembered in self._decks else None))
        self._thread.start()
        if frames:
            threading.Thread(target=self._feed, args=(frames,), name="camera", daemon=True).start()

    def stop(self) -> None:
        self.stopping.set()
        if self._thread.is_alive():
            self._thread.join()

    def status(self) -> dict[str, Any]:
        now, motion = time.monotonic(), self._tracker.motion
        state = "none" if self._frame is None else "lost" if now - self._arrived > LOST else "live"
        trouble = self._quality.trouble(motion.brightness) if motion and state == "live" else None
        return {
            "state": "paused" if self._paused else state,
            "trouble": "bumped" if now - self._bumped_at < BUMP_SHOWN else trouble,
            "fault": self._fault,
            "cutting": self._follower.cutting,
            "seats": self._seats,
            "deck": self._lessons.deck and self._lessons.deck.name,
            "decks": self._decks,
        }

    def preview(self) -> bytes | None:
        if (frame := self._frame) is None:
            return None
        picture = outlined(frame, self._tracker.in_view)
        return jpeg(shrunk(picture, (960, round(960 * frame.shape[0] / frame.shape[1]))), 70)

    def accept_frame(self, data: bytes) -> None:
        frame = fitted(open_picture(data, MAX_FRAME_PIXELS))
        if min(frame.shape[:2]) < 120:
            raise Refusal("a frame is at least 120 pixels each way")
        self._phone_at = time.monotonic()
        self._newest.put(self._phone_at, frame)

    def pause(self, paused: bool) -> None:
        self._paused = paused

    def find_dealer(self, cutting: bool) -> None:
        self._follower.cutting = cutting

    def place_seats(self, seats: dict[str, list[float]]) -> None:
        self._remember("seats", seats)
        self._remember("seats_evening", self._table.number)
        self._placed, self._placed_in = seats, self._table.number

    def use_deck(self, name: str | None) -> None:
        self._lessons.use(name)
        self._remember("deck", self._lessons.deck and self._lessons.deck.name)

    def study_deck(self, data: bytes, afresh: bool) -> dict[str, Any]:
        picture = open_picture(data) if data else self._frame
        if picture is None:
            raise Refusal("the camera has no picture yet")
        return self._lessons.study(fitted(picture), afresh)

    def learn_deck(self, name: str, cards: list[Card | None]) -> None:
        self._lessons.learn(name, cards)
        self._decks = self._lessons.names()
        self._remember("deck", self._lessons.deck and self._lessons.deck.name)

    def teach(self, photo: str, card: Card | None) -> None:
        self._lessons.teach(photo, card)

    @property
    def _seats(self) -> dict[str, list[float]]:
        """Another evening's seats would give cards to the wrong people."""
        return self._placed if self._placed_in == self._table.number else {}

    def _recall(self, name: str) -> Any:
        with self._table.lock:
            return self._table.journal and self._table.journal.setting(name)

    def _remember(self, name: str, value: object) -> None:
        with self._table.lock:
            if self._table.journal:
                self._table.journal.remember(name, value)

    def _feed(self, frames: Frames) -> None:
        for moment, frame in frames:
            if self.stopping.is_set():
                return
            if time.monotonic() - self._phone_at > LOST:  # a phone that is filming comes first
                self._newest.put(moment, frame)

    def _run(self) -> None:
        while not self.stopping.is_set():
            taken = self._newest.take(patience=0.25)
            try:
                if taken:
                    self._frame, self._arrived = taken[1], time.monotonic()
                    self._see(*taken)
                else:  # a question that was held back is still due
                    self._follower.follow([], time.monotonic() + self._epoch)
            except JournalError as error:
                self._fault = str(error)
            except Exception:  # the evening goes on, by taps if need be
                _log.exception("a frame could not be followed")
            if (status := self.status()) != self._shown:
                self._shown = status
                self._table.announce()

    def _see(self, moment: float, frame: Image) -> None:
        happenings = self._tracker.see(frame, moment + self._epoch)
        for happening in happenings:
            if isinstance(happening, Laid):
                self._quality.note(happening)
                self._fault = None
            elif isinstance(happening, Bumped):
                self._bumped_at = time.monotonic()
        height, width = frame.shape[:2]
        self._follower.placed = {
            player: atan2((0.5 - y) * height, (x - 0.5) * width)
            for player, (x, y) in self._seats.items()
        }
        self._follower.follow([] if self._paused else happenings, moment + self._epoch)
