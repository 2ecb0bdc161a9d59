"""The size of card to search for, from those that were last read."""

from collections import deque
from collections.abc import Sequence
from statistics import median

from vision.arrays import Quad
from vision.sighting import A_FACE, Sighting, length_of

NAMED = 0.15  # the chance of its name, for a face to be measured
ALIKE = 1.7  # times longer or shorter than the faces, at most


class Gauge:
    """Backs are seen first and most, but a table's tiles can pass for them: faces outrank them."""

    def __init__(self) -> None:
        self.cards: deque[Quad] = deque(maxlen=15)
        self._faces: deque[float] = deque(maxlen=7)
        self.length = 0.0  # until a card has been seen

    def note(self, faces: Sequence[Sighting], backs: Sequence[Sighting]) -> None:
        faces = [seen for seen in faces if seen.face_up > A_FACE and seen.confidence > NAMED]
        if not (faces or backs):
            return
        self._faces += (seen.length for seen in faces)
        self.cards += (seen.corners for seen in (*backs, *faces))
        if self._faces:
            usual = median(self._faces)
            alike = [quad for quad in self.cards if 1 / ALIKE < length_of(quad) / usual < ALIKE]
            self.cards = deque(alike, self.cards.maxlen)
        self.length = median([length_of(quad) for quad in self.cards] or self._faces)
