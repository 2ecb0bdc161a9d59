"""Says for how long each cell of the thumbnail has kept still."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from vision.arrays import Array, Image
from vision.scene.light import BRIGHT, CHANGE, NormalisedThumbnail
from vision.steady.grid import Grid

RESTING_S = 0.07
STAYING_S = 0.3  # as a card in the air does not
SETTLED_S = 0.7
ALL_ALONG_S = 60.0
JITTER_CELLS = 0.1  # by which a steadied picture still trembles


@dataclass(frozen=True, eq=False)
class Changes:
    time: float
    grid: Grid
    now: NormalisedThumbnail
    before: NormalisedThumbnail  # in the last frame
    still_for: Array  # seconds, for each cell; doubles, since they are taken from a live clock
    edges: Image  # the range of levels round each cell

    @cached_property
    def resting(self) -> Array:
        return self.still_for > RESTING_S

    @cached_property
    def settled(self) -> Array:
        return self.still_for >= SETTLED_S

    @cached_property
    def _slack(self) -> Image:
        return _slack(self.edges)

    def since(self, earlier: NormalisedThumbnail, steps: int = CHANGE) -> Array:
        """The cells that differ by more than the picture's trembling would explain."""
        return self.now.differs(earlier, steps, self._slack)

    def faintly_since(self, earlier: NormalisedThumbnail) -> Array:
        """With the smaller changes of bright cells, since glare washes a card's print out."""
        bright = cv2.extractChannel(self.now.level, 1) > BRIGHT
        return self.since(earlier) | (bright & self.since(earlier, CHANGE // 2))


class Motion:
    _anchor: NormalisedThumbnail  # each cell as it was when it last changed, so creeping adds up

    def __init__(self) -> None:
        self._last: Changes | None = None

    def see(self, now: NormalisedThumbnail, grid: Grid, time: float) -> Changes:
        last, edges = self._last, now.edges()
        if last and grid is last.grid:
            moved = now.differs(self._anchor, slack=_slack(edges))
            self._anchor.take(now, moved)
            before, still_for = last.now, (last.still_for + (time - last.time)) * ~moved
        else:  # what the very first picture shows has lain there all along
            before, self._anchor = now, now.copy()
            still_for = np.full(grid.size[::-1], 0.0 if last else ALL_ALONG_S)
        self._last = Changes(time, grid, now, before, still_for, edges)
        return self._last


def _slack(edges: Image) -> Image:
    return cv2.convertScaleAbs(edges, alpha=JITTER_CELLS)
