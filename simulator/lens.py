"""What blinds the camera for a while: steam, something in the way, and a picture that sticks."""

import cv2

from simulator.room import Room
from vision.arrays import Image

_STEAMING = 0.7  # seconds in which a blur comes and goes
_SLEEVE = (60, 75, 105)


class Lens:
    def __init__(self, room: Room) -> None:
        self._room, self.freezes = room, bool(room.freeze)
        self.spells: list[tuple[float, float]] = []  # from when until when the faults last
        self._last: Image | None = None

    def blocked(self, frame: Image, time: float) -> Image:
        spell = next((s for s in self.spells if s[0] <= time < s[1]), None)
        if spell is None:
            return frame
        if self._room.cover:
            frame = frame.copy()
            frame[:, : round(self._room.cover * frame.shape[1])] = _SLEEVE
        steam = min(1, (time - spell[0]) / _STEAMING, (spell[1] - time) / _STEAMING)
        sigma = steam * self._room.blur * frame.shape[1] / 1280
        return cv2.GaussianBlur(frame, (0, 0), sigma) if sigma else frame

    def stuck(self, frame: Image, time: float) -> Image:
        frozen = any(start <= time < start + self._room.freeze for start, _ in self.spells)
        if self._last is None or not frozen:
            self._last = frame
        return self._last
