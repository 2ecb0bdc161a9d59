"""The evening in progress, as screens and camera are given it."""

from typing import NamedTuple

from referee.evening import Evening
from referee.refusal import Refusal


class Outdated(Exception):
    """The game has changed since whoever would change it last saw it."""


class Table(NamedTuple):
    number: int = 0  # of the evening, in the journal
    evening: Evening | None = None

    @property
    def playing(self) -> Evening:
        if self.evening is None:
            raise Refusal("no game has been set up yet")
        return self.evening
