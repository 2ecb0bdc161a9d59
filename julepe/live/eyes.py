"""A live table: runs the frame loop on the source in use, and tells the page how it is going."""

import threading
import time
from math import inf
from pathlib import Path
from typing import Any

import cv2

from julepe.following.layout import Layout
from julepe.following.loop import LOST, FrameLoop
from julepe.following.placing import Spots
from julepe.following.preview import preview
from julepe.live.camera import LAPTOP, NONE, Camera, Frame
from julepe.live.lessons import Lessons
from julepe.live.rehearsals import Rehearsals
from julepe.live.webcam import Webcam
from julepe.replays import stretches
from julepe.replays.keeping import Replays
from julepe.storage import leftovers
from julepe.storage.photos import Photos
from julepe.storage.writer import Writer
from referee.cards import Card
from referee.journal import JournalError
from referee.refusal import Refusal
from vision.arrays import Image
from vision.capture.frames import MAX_FRAME_PIXELS, MAX_FRAME_SIDE, Frames, fitted
from vision.capture.pictures import Unreadable, jpeg, open_picture
from vision.cards.locator import shrunk
from vision.cards.recogniser import Recogniser
from vision.cards.shelf import Damaged
from vision.happenings import Bumped, Happening, Laid, TableLost
from vision.health.lapses import Trouble
from vision.health.quality import Quality
from vision.privacy import alone
from vision.sighting import SURE
from vision.steady.grid import View, zoom

BUMP_SHOWN = 8.0  # seconds
LEAST_SIDE = 120


class Live:
    """What the page knows as its `Eyes`."""

    def __init__(self, writer: Writer, recogniser: Recogniser, data: Path) -> None:
        self._writer, self._recogniser, self.photos = writer, recogniser, data / "photos"
        self._lessons = Lessons(recogniser, data)
        self._photos = photos = Photos(self.photos)
        self._loop = FrameLoop(
            writer, recogniser, lambda one: photos.keep(alone(one)), photos.discard
        )
        self.replays = Replays(writer, data / "replays")
        self._camera, self._quality = Camera(), Quality()
        self.stopping, self._decoding = threading.Event(), threading.Lock()
        self._frame: Frame | None = None
        self._bumped_at = -inf
        self._epoch = time.time() - time.monotonic()  # so that times differ across restarts
        self._keep_ahead()
        self._fault: Refusal | None = None
        self.notices: list[Refusal] = []
        self.webcam: Webcam | None = None
        self._named: list[str] = []
        self._lay_out()
        self._shown = self.status()
        self._thread = threading.Thread(target=self._run, name="referee", daemon=True)

    def start(self, frames: Frames | None, deck: str | None = None) -> None:
        cv2.setNumThreads(1)  # on thumbnails, its other threads only spin
        self._take_up(deck)
        self.replays.recorder.start()
        self._thread.start()
        if frames:
            self._camera.connect(frames, self.stopping)

    def reload(self) -> None:
        """A backup has been restored."""
        self._loop.follower.start_afresh()
        self._rehearsals.dismiss()
        self._lay_out()
        self.finish_leftovers()
        self._keep_ahead()
        self._lessons.reload()
        self._take_up(None)
        self._writer.announce()

    def finish_leftovers(self) -> None:
        self._writer.read(leftovers.finish)
        self._photos.rescan()
        self.replays.reload()

    def discard_photo(self, name: str) -> None:
        self._photos.discard(name)

    def watch(self, webcam: Webcam) -> None:
        self.webcam = webcam
        self._camera.connect(webcam.frames(self.stopping), self.stopping, sure=False)

    def wants(self, time: float) -> bool:
        """Most of a camera's frames are passed over, and need not be made into pictures."""
        return self._loop.wants(time + self._epoch)

    def notify(self, notice: Refusal) -> None:
        """Of what was found wrong at the start. The page shows it until a card is laid."""
        self.notices.append(notice)
        self._fault = notice

    def stop(self) -> None:
        self.stopping.set()
        if self._thread.is_alive():
            self._thread.join()
        self.replays.recorder.stop()

    def status(self) -> dict[str, Any]:
        now, frame, trouble = time.monotonic(), self._frame, self._loop.trouble
        if frame is None or self._camera.source == NONE:
            state = "none"
        else:
            state = "lost" if now - frame.time > LOST else "live"
        if trouble in (Trouble.LOST, Trouble.PAUSED):  # the state says so
            trouble = None
        advice = "bumped" if now - self._bumped_at < BUMP_SHOWN else self._quality.advice
        return {
            "state": "paused" if self._loop.paused else state,
            "trouble": (trouble or advice) if state == "live" else None,
            "following": state == "live"
            and not (trouble or self._loop.paused or self._loop.learning),
            "source": self._camera.source,
            "has_laptop": self._camera.has_laptop,
            "webcam": self.webcam and self.webcam.status(),
            "named": self._named if state == "live" else [],
            "fault": self._fault and str(self._fault),
            "fault_es": self._fault and self._fault.spanish,
            "waiting": self._loop.follower.waiting,
            "cutting": self._loop.follower.cutting,
            "blind": self._loop.follower.blind,
            **self._layout.status(),
            **self._rehearsals.status(),
            "deck": self._lessons.deck and self._lessons.deck.title,
            "decks": list(self._lessons.titles.values()),
            "learning": self._loop.learning,
            "recording": self.replays.recording,
            "replays_lost": self.replays.recorder.failing,
        }

    def preview(self) -> bytes | None:
        if self._frame is None:
            return None
        picture = self._shareable(self._frame, labels=True)
        return jpeg(shrunk(picture, (960, round(960 * picture.shape[0] / picture.shape[1]))), 70)

    def accept_frame(self, data: bytes, source: str) -> bool:
        picture = fitted(open_picture(data, MAX_FRAME_PIXELS))
        if min(picture.shape[:2]) < LEAST_SIDE:
            raise Refusal("a frame is at least 120 pixels each way", code="small_frame")
        return self._camera.offer(Frame(time.monotonic(), picture, source))

    def choose_source(self, source: str) -> None:
        self._camera.choose(source)

    def choose_webcam(self, number: int) -> None:
        self._own_webcam().choose(number)
        self._camera.choose(LAPTOP, sure=True)
        self._writer.remember("webcam", number)

    def search_webcams(self) -> None:
        self._own_webcam().search()

    def pause(self, paused: bool) -> None:
        self._loop.paused = paused

    def find_dealer(self, cutting: bool) -> None:
        self._loop.follower.cutting = cutting

    def expect_blind(self, blind: bool) -> None:
        self._loop.follower.blind = blind

    def place_seats(self, seats: Spots) -> None:
        self._layout.place_seats(seats)

    def place_area(self, corners: list[list[float]]) -> None:
        self._layout.place_area(corners)

    def use_deck(self, name: str | None) -> None:
        self._lessons.use(name)
        self._remember_the_deck()

    def await_deck(self, learning: bool) -> None:
        self._loop.await_deck(learning)

    def rehearse(self, wanted: bool) -> None:
        if not wanted:
            self._rehearsals.dismiss()
        elif self._frame is None:
            raise Refusal("the camera has no picture yet", code="no_picture")
        else:
            self._loop.paused = False
            self._rehearsals.begin()

    def study_deck(
        self, data: bytes, afresh: bool, lesson: str = "", ordered: bool = False
    ) -> dict[str, Any]:
        if data:
            with self._decoding:  # a large one takes hundreds of megabytes
                picture = fitted(open_picture(data, enough=MAX_FRAME_SIDE))
            if min(picture.shape[:2]) < LEAST_SIDE:
                raise Refusal(
                    "this picture is too small or too narrow to show a card", code="small_picture"
                )
        elif (frame := self._frame) is None:
            raise Refusal("the camera has no picture yet", code="no_picture")
        else:  # in mid-hand, it would read out the cards that people hold
            in_play = self._loop.follower.in_a_hand
            picture = fitted(self._shareable(frame, labels=False) if in_play else frame.picture)
        return self._lessons.study(picture, afresh, lesson, ordered)

    def learn_deck(self, name: str, cards: list[Card | None], lesson: str = "") -> None:
        self._lessons.learn(name, cards, lesson)
        self._remember_the_deck()

    def show_deck(self, name: str) -> dict[str, Any]:
        return self._lessons.shown(name)

    def rename_deck(self, name: str, new: str | None) -> None:
        self._lessons.rename(name, new)
        self._remember_the_deck()

    def teach(self, photo: str, card: Card | None) -> None:
        self._lessons.teach(photo, card)

    def _lay_out(self) -> None:
        self._layout = Layout(self._writer, self._loop)
        self._rehearsals = Rehearsals(self._writer, self._loop, self._layout, self._recogniser)

    def _keep_ahead(self) -> None:
        """Of all that is stored, though the clock has been set back: replays are found by time."""
        entries = evening.entries if (evening := self._writer.table.evening) else ()
        latest = max([self.replays.latest, *(entry.time or 0 for entry in entries)])
        self._epoch = max(self._epoch, latest + stretches.LONGEST - time.monotonic())

    def _take_up(self, deck: str | None) -> None:
        """Or else the deck that was last in use."""
        remembered = self._writer.recall("deck")
        name = deck or (remembered if remembered in self._lessons.titles else None)
        try:
            self._lessons.use(name)
        except Damaged:
            self.notify(self._lessons.set_aside(name or ""))
        except Unreadable as error:
            if deck:
                raise
            self.notify(error)

    def _own_webcam(self) -> Webcam:
        if not self.webcam:
            raise Refusal(
                "the referee was started without a camera of its own", code="no_laptop_camera"
            )
        return self.webcam

    def _remember_the_deck(self) -> None:
        self._writer.remember("deck", self._lessons.deck and self._lessons.deck.name)

    def _shareable(self, frame: Frame, labels: bool) -> Image:
        loop = self._loop
        return preview(frame.picture, frame.time + self._epoch, loop.pipeline, loop.public, labels)

    def _run(self) -> None:
        while not self.stopping.is_set():
            try:
                if frame := self._camera.take(patience=0.25):
                    self._see(frame)
                else:
                    self._loop.wait(now := time.monotonic() + self._epoch)
                    self._rehearsals.see([], now)
            except JournalError as error:
                self._fault = error.refusal
            except Exception:  # the evening goes on, by taps if need be
                self._loop.fail(time.monotonic() + self._epoch)
            if (status := self.status()) != self._shown:
                self._shown = status
                self._writer.announce()

    def _see(self, frame: Frame) -> None:
        last, self._frame, loop = self._frame, frame, self._loop
        if last and last.source != frame.source:
            loop.pipeline.doubt()
        if not self.wants(frame.time):
            return
        self._layout.tell_the_follower()
        happenings = loop.see(frame.picture, frame.time + self._epoch)
        self._named = self._cards_on_trial()
        if happenings and (view := loop.pipeline.view):
            self._layout.note(happenings, view)
            for happening in happenings:
                self._note(happening, view)
        self._rehearsals.see(happenings, frame.time + self._epoch)
        seats = self._layout.seats
        if moment := self.replays.moment(frame.picture, frame.time + self._epoch, loop, seats):
            self.replays.recorder.offer(moment)

    def _cards_on_trial(self) -> list[str]:
        """What the guide shows. In a game they could be somebody's own, so none is named."""
        loop = self._loop
        if self._writer.table.evening and not loop.on_trial:
            return []
        laid = [track.best for track in loop.pipeline.lying]
        return sorted({str(seen.card) for seen in laid if seen.confidence >= SURE})

    def _note(self, happening: Happening, view: View) -> None:
        match happening:
            case Laid(photo=photo, sighting=seen):
                self._quality.note(photo, seen.length * zoom(view.from_table, seen.centre))
                self._fault = None
            case Bumped():
                self._bumped_at = time.monotonic()
            case TableLost():
                self._quality = Quality()
