"""Marks what the camera makes of a saved film against the record as the table corrected it."""

from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher
from typing import NamedTuple

from referee.game import Game


class _Play(NamedTuple):
    hand: int
    trick: int
    player: str
    card: str


class Marks(NamedTuple):
    plays: int  # in the record
    missing: list[str]
    extra: list[str]

    @property
    def exact(self) -> bool:
        return not (self.missing or self.extra)

    def lines(self) -> Iterator[str]:
        right = self.plays - len(self.missing)
        yield f"Against the corrected record: {right} of {self.plays} plays right."
        yield from (f"  Missing: {play}" for play in self.missing)
        yield from (f"  Extra: {play}" for play in self.extra)


def marked(corrected: Iterable[Game], watched: Iterable[Game]) -> Marks:
    """Each is the last state of its hands. One hand too many does not spoil the later ones."""
    true, seen = _plays(corrected), _plays(watched)
    wanted, found = ([play[1:] for play in plays] for plays in (true, seen))
    matcher = SequenceMatcher(None, wanted, found, autojunk=False)
    wrong = [ends for change, *ends in matcher.get_opcodes() if change != "equal"]
    missing = [_worded(play) for start, stop, _, _ in wrong for play in true[start:stop]]
    extra = [_worded(play) for _, _, start, stop in wrong for play in seen[start:stop]]
    return Marks(len(true), missing, extra)


def _plays(games: Iterable[Game]) -> list[_Play]:
    return [
        _Play(game.number, play.trick, play.player, str(play.card))
        for game in games
        for play in (game.hand.plays if game.hand else ())
    ]


def _worded(play: _Play) -> str:
    return f"hand {play.hand}, trick {play.trick}: {play.player} {play.card}"
