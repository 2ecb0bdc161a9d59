"""The laptop's own webcam or stream: tried until it gives a picture, and again when it stops."""

import threading
from typing import Any

from referee.refusal import Refusal
from vision.capture.frames import Frames, Wanted
from vision.capture.pictures import Unreadable, WrongPassword
from vision.capture.sources import open_camera, reconnecting, working_webcams

MOST_NUMBER = 99
AFTER_A_WRONG_PASSWORD = 30.0  # seconds; cameras lock out those who keep guessing


class Webcam:
    def __init__(self, source: str, wanted: Wanted = lambda _: True) -> None:
        self.source, self._wanted = source, wanted
        self.working = False
        self.fault: Refusal | None = None  # of the last try
        self._found: list[int] = []
        self._searching = threading.Lock()
        self._changed = threading.Event()

    @property
    def _number(self) -> int | None:
        return int(source[:6]) if (source := self.source).isdecimal() else None

    def status(self) -> dict[str, Any]:
        fault = self.fault
        return {
            "number": self._number,
            "state": "working" if self.working else "failing" if fault else "opening",
            "cause": fault and str(fault),
            "cause_es": fault and fault.spanish,
            "found": self._found,
            "searching": self._searching.locked(),
        }

    def frames(self, stop: threading.Event) -> Frames:
        return reconnecting(self._try(), self._try, stop)

    def choose(self, number: int) -> None:
        if not 0 <= number <= MOST_NUMBER:
            raise Refusal(
                "a webcam's number is from 0 to {most}", code="webcam_number", most=MOST_NUMBER
            )
        if self.source != str(number):
            self.source, self.working, self.fault = str(number), False, None
            self._changed.set()

    def search(self) -> None:
        """In the background: Windows can take many seconds over each."""
        if self._searching.acquire(blocking=False):
            threading.Thread(target=self._search, name="search", daemon=True).start()

    def _search(self) -> None:
        try:
            others = {number for number, _ in working_webcams(but=self.source)}
            own = {self._number} if self.working and self._number is not None else set()
            self._found = sorted(others | own)
        finally:
            self._searching.release()

    def _try(self) -> Frames:
        self._changed.clear()
        source = self.source
        try:
            for frame in open_camera(source, self._wanted):
                if source != self.source:
                    return
                if not self.working and source.isdecimal():
                    self._found = sorted({*self._found, int(source[:6])})
                self.working, self.fault = True, None
                yield frame
        except Unreadable as error:
            self.working, self.fault = False, error if source == self.source else None
            if isinstance(error, WrongPassword):
                self._changed.wait(AFTER_A_WRONG_PASSWORD)
        self.working = False
