"""Where printers put the pips of each rank."""

from random import Random
from typing import NamedTuple

from referee.cards import Card, Suit


class Place(NamedTuple):
    """A pip's centre and room, as fractions of the space inside the frame."""

    x: float
    y: float
    width: float
    height: float
    lying: bool = False


# Pips in each row, top to bottom. A negative count is a row of long pips lying sideways.
_ROUND_ROWS: dict[int, list[tuple[int, ...]]] = {
    2: [(1, 1)],
    3: [(1, 1, 1)],
    4: [(2, 2), (2, 0, 2)],
    5: [(2, 1, 2)],
    6: [(2, 2, 2)],
    7: [(2, 1, 2, 2), (2, 2, 1, 2), (2, 3, 2)],
    8: [(2, 2, 2, 2), (2, 2, 2, 2), (2, 1, 2, 1, 2), (3, 2, 3)],
    9: [(3, 3, 3), (3, 3, 3), (2, 2, 1, 2, 2)],
}
_LONG_ROWS: dict[int, list[tuple[int, ...]]] = {
    2: [(2,)],
    3: [(3,)],
    4: [(2, 2), (2, 0, 2)],
    5: [(2, -1, 2), (2, -1, 2), (3, 2)],
    6: [(3, 3), (3, 3), (3, 0, 3), (2, -2, 2)],
    7: [(3, -1, 3), (3, -1, 3), (4, 3)],
    8: [(4, 4), (4, 0, 4), (3, -2, 3), (3, 2, 3)],
    9: [(4, -1, 4), (4, -1, 4), (3, 3, 3)],
}


def is_long(suit: Suit) -> bool:
    return suit in (Suit.ESPADAS, Suit.BASTOS)


def pip_places(card: Card, rng: Random) -> list[Place]:
    if is_long(card.suit):
        return _long_places(rng.choice(_LONG_ROWS[card.rank]), rng)
    return _round_places(rng.choice(_ROUND_ROWS[card.rank]), rng)


def _round_places(rows: tuple[int, ...], rng: Random) -> list[Place]:
    nested = max(rows) == 2 and 1 in rows and len(rows) > 3  # single pips sit between two rows
    steps = [0.0]
    for above, below in zip(rows, rows[1:], strict=False):
        steps.append(steps[-1] + (rng.choice((0.6, 0.75)) if nested and above != below else 1))
    width = min(0.55, 0.95 / max(rows)) * rng.uniform(0.72, 1) * (0.82 if nested else 1)
    height = min(0.98 / (steps[-1] + 1), width * 0.85) * rng.uniform(0.88, 1)
    top = height / 2 + rng.uniform(0, (1 - height * (steps[-1] + 1)) / 3)
    slant = rng.choice((0, 0.5, 0.5)) * (1 - width) if rows == (1, 1, 1) else 0
    places = []
    side = width / 2 + rng.uniform(0, 0.3) * (1 - width * max(rows))
    for count, step in zip(rows, steps, strict=True):
        y = top + (1 - 2 * top) * step / steps[-1]
        for n in range(count):
            x = side + (1 - 2 * side) * n / (count - 1) if count > 1 else 0.5 + slant * (1 - 2 * y)
            places.append(Place(x, y, width, height))
    return places


def _long_places(rows: tuple[int, ...], rng: Random) -> list[Place]:
    heights = [1 if count > 0 else rng.uniform(0.16, 0.36) * max(1, -count) for count in rows]
    fill, stagger = rng.uniform(0.85, 0.99), rng.choice((0, 0, 0.05))
    slimness = rng.uniform(0.75, 1.05)
    places, top = [], 0.0
    for count, share in zip(rows, heights, strict=True):
        height = share / sum(heights)
        for n in range(abs(count)):
            if count < 0:
                y = top + height * (n + 0.5) / -count
                places.append(Place(0.5, y, rng.uniform(0.6, 0.8), fill * height / -count, True))
                continue
            y = top + height / 2
            y += stagger * (n % 2) * (1 if y < 0.5 else -1) * (len(rows) == 2)
            places.append(Place((n + 0.5) / count, y, slimness / max(count, 3), fill * height))
        top += height
    return places
