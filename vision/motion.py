"""A thumbnail's worth of attention on every frame: what moves, what has stopped, and from where."""

from collections import deque

import cv2
import numpy as np

from models.weights import Array, Image, Quad
from vision.locator import shrunk

CELLS_ACROSS = 160
CHANGE = 17  # grey levels, in any colour, that are more than noise and flicker
PRINT = 22  # grey levels between neighbouring cells on a card
REST = 0.12  # seconds without change for a cell to be at rest
PART_OF_THE_TABLE = 0.7  # seconds at rest for it to become background
MEMORY = 2.5  # seconds of thumbnails kept
APPROACH = 0.45  # seconds before a card lands in which its arm is looked for


class Motion:
    def __init__(self, frame: Image, time: float) -> None:
        self.shape = frame.shape
        self.cell = max(frame.shape[:2]) / CELLS_ACROSS  # pixels
        self._size = (
            max(8, round(frame.shape[1] / self.cell)),
            max(8, round(frame.shape[0] / self.cell)),
        )
        self.now = shrunk(frame, self._size)
        self.background = self.now.copy()
        self._anchor = (
            self.now.copy()
        )  # each cell as it was when it last changed, so creeping adds up
        self._changed_at = np.full(self.now.shape[:2], time - PART_OF_THE_TABLE)
        self._recent: deque[tuple[float, Image, Array]] = deque()
        self.resting: Array = np.ones(self.now.shape[:2], bool)
        self.settled = self.resting
        self.time, self.brightness = time, 255.0

    def see(self, frame: Image, time: float) -> None:
        raw = shrunk(frame, self._size)
        self.brightness = float(np.sort(_strongest(raw)[::4, ::4], axis=None)[-10])
        # Lamps flicker and cameras change their exposure: both are undone against the background.
        gains = ((self.background[::5, ::5] + 4.0) / (raw[::5, ::5] + 4.0)).reshape(-1, 3)
        gain = np.partition(gains, len(gains) // 2, axis=0)[len(gains) // 2]  # their median
        self.now, self.time = cv2.transform(raw, np.diag(np.clip(gain, 0.6, 1.6))), time
        moved = differs(self.now, self._anchor)
        cv2.copyTo(self.now, moved.view(np.uint8), self._anchor)
        self._changed_at[moved] = time
        self.resting = self._changed_at < time - REST
        self.settled = self._changed_at <= time - PART_OF_THE_TABLE
        cv2.copyTo(self._anchor, self.settled.view(np.uint8), self.background)
        self._recent.append((time, self.now, differs(self.now, self.background)))
        while self._recent[0][0] < time - MEMORY:
            self._recent.popleft()

    @property
    def printed(self) -> Array:
        """Cells with an edge in or beside them."""
        edges = cv2.morphologyEx(self.now, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
        return np.asarray(_strongest(edges) > PRINT)

    def cells(self, quad: Quad, inset: float = 0.88) -> Array:
        """The mask of cells inside a quad given in the frame's pixels."""
        centre = quad.mean(axis=0)
        corners = ((quad - centre) * inset + centre) / self.cell - 0.5
        mask = np.zeros(self.now.shape[:2], np.uint8)
        cv2.fillConvexPoly(mask, np.round(corners * 16).astype(np.int32), 1, shift=4)
        return mask.view(bool)

    def landed(self, ink: Array) -> float:
        """When these cells came to look as they do now."""
        time = self.time
        for then, picture, _ in reversed(self._recent):
            if share(differs(picture, self.now), ink) > 0.6:
                return time
            time = then
        return self.time - REST  # too faint to tell, so when it was noticed

    def origins(self, quad: Quad, landed: float, cards: Array) -> list[Array]:
        """The far ends of whatever moved towards a card as it landed: arms, or its own trail."""
        trail: Array = np.zeros(self.now.shape[:2], np.uint8)
        passed = np.zeros_like(cards)
        for then, picture, foreground in self._recent:
            if landed - APPROACH <= then <= landed + 0.03:
                trail |= foreground
                passed |= foreground & differs(picture, self.now)
        if trail.mean() > 0.6:
            return []
        card = self.cells(quad, 1.1)
        trail = cv2.morphologyEx(trail, cv2.MORPH_OPEN, np.ones((2, 2), np.uint8))
        trail = cv2.dilate(trail | card, np.ones((5, 5), np.uint8))
        labels = cv2.connectedComponents(trail)[1]
        reach = np.isin(labels, np.unique(labels[card]))
        rim = reach.astype(np.uint8)
        rim[3:-3, 3:-3] = 0
        _, _, stats, centres = cv2.connectedComponentsWithStats(rim)
        centre, length = quad.mean(axis=0), np.linalg.norm(quad[3] - quad[0])
        ends = [
            end
            for end, area in zip(centres[1:], stats[1:, cv2.CC_STAT_AREA], strict=True)
            if area > 12
        ]
        if not ends:  # no arm from outside; but what has only just been laid nearby is no trail
            points = np.argwhere(reach & passed & ~cards)[:, ::-1]
            distances = np.linalg.norm(points * self.cell - centre, axis=1)
            if (distances > length).sum() > 0.2 * card.sum():
                ends = [points[distances > distances.max() - 0.3 * length].mean(axis=0)]
        return [(end + 0.5) * self.cell for end in ends]


def differs(one: Image, other: Image) -> Array:
    return np.asarray(_strongest(cv2.absdiff(one, other)) > CHANGE)


def _strongest(colours: Image) -> Array:
    blue, green, red = cv2.split(colours)
    return cv2.max(cv2.max(blue, green), red)


def share(mask: Array, within: Array) -> float:
    return np.count_nonzero(mask & within) / max(1, int(np.count_nonzero(within)))


def slide(before: Image, after: Image) -> Array | None:
    """How far the whole picture has moved, in cells, if a move is what explains the change."""
    changed = differs(before, after)
    if changed.mean() < 0.015:
        return None
    grey = [
        cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY).astype(np.float32) for picture in (before, after)
    ]
    window = cv2.createHanningWindow(grey[0].shape[::-1], cv2.CV_32F)
    shift, _ = cv2.phaseCorrelate(grey[0], grey[1], window)
    if np.linalg.norm(shift) < 0.6:
        return None
    explained = differs(shifted(before, np.array(shift)), after).sum() < 0.6 * changed.sum()
    widespread = np.ptp(np.argwhere(changed), axis=0) > 0.6 * np.array(changed.shape)
    return np.array(shift) if explained and widespread.all() else None


def shifted(picture: Image, by: Array) -> Image:
    move = np.array([[1, 0, by[0]], [0, 1, by[1]]], np.float32)
    return cv2.warpAffine(picture, move, picture.shape[1::-1], borderMode=cv2.BORDER_REPLICATE)
