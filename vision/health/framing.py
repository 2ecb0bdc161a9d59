"""Whether the picture still shows the part of the table on which the cards are played."""

from collections import deque

import numpy as np

from vision.arrays import Array
from vision.happenings import Laid
from vision.steady.grid import View, mapped

REMEMBERED = 12  # cards: two or three tricks
OUT_OF_VIEW = 0.25  # of their places


class Framing:
    def __init__(self) -> None:
        self._places: deque[Array] = deque(maxlen=REMEMBERED)

    def note(self, laid: Laid) -> None:
        # People hold their cards at the picture's edge.
        if not (laid.landing.raised or laid.landing.bunched):
            self._places.append(laid.sighting.centre)

    def cuts_off_the_play(self, view: View) -> bool:
        if not self._places:
            return False
        places = mapped(np.array(self._places), view.from_table)
        outside = ((places < 0) | (places > view.frame.shape[1::-1])).any(axis=1)
        return bool(np.count_nonzero(outside) > OUT_OF_VIEW * len(places))
