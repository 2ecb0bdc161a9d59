"""The one source of frames in use. Only somebody's choice replaces it."""

import threading
from typing import NamedTuple

from referee.refusal import Refusal
from vision.arrays import Image
from vision.capture.frames import Frames

NONE, LAPTOP = "", "laptop"  # any other source is a device that films, by a name of its own


class Frame(NamedTuple):
    time: float
    picture: Image
    source: str


class Camera:
    """It holds one frame: a slow reader skips frames and never works through a backlog."""

    def __init__(self) -> None:
        self.source = NONE
        self.has_laptop = False
        self._chosen = False
        self._ready = threading.Condition()
        self._frame: Frame | None = None

    def connect(self, frames: Frames, stop: threading.Event, sure: bool = True) -> None:
        """The laptop's own webcam, stream or film, which serves until a device comes to film.

        One that is not `sure` to be there counts from its first frame.
        """
        if sure:
            self._arrive()

        def feed() -> None:
            for time, picture in frames:
                if stop.is_set():
                    return
                if not self.has_laptop:
                    self._arrive()
                self.offer(Frame(time, picture, LAPTOP))

        threading.Thread(target=feed, name="camera", daemon=True).start()

    def choose(self, source: str, sure: bool = False) -> None:
        if source == LAPTOP and not (self.has_laptop or sure):
            raise Refusal(
                "the referee was started without a camera of its own", code="no_laptop_camera"
            )
        with self._ready:
            self.source, self._chosen, self._frame = source, source != NONE, None

    def offer(self, frame: Frame) -> bool:
        """Whether it is from the source in use. To start filming is a choice, if none was made."""
        with self._ready:
            if not self._chosen and frame.source != LAPTOP:
                self.choose(frame.source)
            if frame.source == self.source:
                self._frame = frame
                self._ready.notify()
            return frame.source == self.source

    def take(self, patience: float) -> Frame | None:
        with self._ready:
            self._ready.wait_for(lambda: self._frame is not None, patience)
            frame, self._frame = self._frame, None
            return frame

    def _arrive(self) -> None:
        with self._ready:
            self.has_laptop, self.source = True, self.source or LAPTOP
