"""Calls each player in turn, and takes the next card that is laid for theirs."""

from collections.abc import Mapping, Sequence
from math import inf, pi, radians

from vision.happenings import Laid

PATIENCE_S = 8.0  # for a card. Its player is then called again, but only once
MIN_GAP_RADIANS = radians(12)  # between two arms, or they may be the same one


class Round:
    def __init__(self, players: Sequence[str]) -> None:
        self.players, self._to_call, self._called_at = players, list(players), inf
        self.cards: dict[str, Laid] = {}
        self.unseen: str | None = None  # whose card never came, which ends the round
        self.again = False  # whether the player whose turn it is has been called before
        self._rechecking = False

    @property
    def has_begun(self) -> bool:
        return self._called_at < inf

    @property
    def turn(self) -> str | None:
        """None once the round is over."""
        return next(iter(self._to_call), None)

    @property
    def arms(self) -> dict[str, float]:
        """The bearing of each player's likeliest arm, in playing order, if one was seen."""
        seen = ((p, self.cards[p].arms) for p in self.players if p in self.cards)
        return {player: max(arms, key=arms.__getitem__) for player, arms in seen if arms}

    def take(self, laid: Laid, time: float) -> bool:
        """Whether it counts. One that landed before the call is an earlier player's."""
        if not self.turn or laid.time < self._called_at or laid.landing.may_be_held:
            return False
        self.cards[self._to_call.pop(0)], self._called_at = laid, time
        if not (self._to_call or self._rechecking):
            # One card in thirty is tied to the wrong arm, and a seat is kept all evening.
            doubtful = {*(self.cards.keys() - self.arms), *misfits(self.arms, MIN_GAP_RADIANS)}
            self._to_call, self._rechecking = [p for p in self.players if p in doubtful], True
        self.again = self._rechecking
        return True

    def wait(self, time: float) -> None:
        """The round begins with the first time that is given here."""
        self._called_at = min(self._called_at, time)
        if self.turn and time - self._called_at > 2 * PATIENCE_S:
            self.unseen, self._to_call = self.turn, []
        self.again |= time - self._called_at > PATIENCE_S


def goes_round(bearings: Sequence[float], min_gap: float = 0) -> bool:
    """Once, and anticlockwise."""
    following = (*bearings[1:], *bearings[:1])
    gaps = [(b - a) % (2 * pi) for a, b in zip(bearings, following, strict=True)]
    return len(gaps) < 2 or (sum(gaps) < 3 * pi and min(gaps) >= min_gap)


def misfits(arms: Mapping[str, float], min_gap: float = 0) -> list[str]:
    """Those who may be why the arms do not go round the table, either way, in playing order."""

    def in_order(without: str | None) -> bool:
        bearings = [bearing for player, bearing in arms.items() if player != without]
        return goes_round(bearings, min_gap) or goes_round(bearings[::-1], min_gap)

    return [] if in_order(None) else list(filter(in_order, arms)) or list(arms)
