"""The photographs kept as evidence."""

import contextlib
import time
from collections import deque
from pathlib import Path

from vision.arrays import Image
from vision.capture.pictures import jpeg

MOST_PHOTOS = 10_000  # about 150 MB, or 600 hands; the oldest go first


class Photos:
    def __init__(self, folder: Path, most: int = MOST_PHOTOS) -> None:
        self.folder, self._most = folder, most
        self.rescan()

    def rescan(self) -> None:
        self._kept = deque(sorted(self.folder.glob("card-*.jpg")))

    def keep(self, photo: Image) -> str | None:
        """Its name; None if it cannot be written, since a play matters more than its picture."""
        path = self.folder / f"card-{time.time_ns()}-{len(self._kept)}.jpg"
        with contextlib.suppress(OSError):
            self.folder.mkdir(exist_ok=True)
            while len(self._kept) >= self._most:
                self._kept.popleft().unlink(missing_ok=True)
            path.write_bytes(jpeg(photo))
            self._kept.append(path)
            return path.name
        return None

    def discard(self, name: str) -> None:
        with contextlib.suppress(OSError, ValueError):
            self._kept.remove(self.folder / name)  # first, since a journal may name any file
            (self.folder / name).unlink()
