"""Names the cards of any deck by their places, in one photograph of it laid out in order."""

from collections.abc import Sequence
from itertools import combinations

import cv2
import numpy as np

from referee.cards import SHOP_DECK, Suit
from referee.refusal import Refusal
from vision.arrays import Array, Image, Quad
from vision.cards.reader import straightened
from vision.cards.recogniser import FACE_UP, Recogniser
from vision.cards.spread import PHOTO_ZOOM, Suggestion
from vision.sighting import SURE, Sighting, length_of, shared_area

SIDES = (1280, 900, 640)  # pixels; ten cards across are small in any photograph
SIZES = 0.6, 1.6  # of the usual length, between which an outline is one of the deck's
IN_LINE = 0.3  # card lengths by which a card may lie off its row
A_ROW = 5  # cards, at least
RECOGNISED = 12  # cards that the reader must know, to tell which way up the photograph is
SHORT, LONG = 10, 12  # cards in a suit, without and with its 8 and 9

Rows = list[list[Sighting]]


def in_order(recogniser: Recogniser, picture: Image) -> list[Suggestion]:
    """Oros, copas, espadas and bastos from the top, each from the 1 to the 12.

    Two cards that plainly read as each other are not `sure`: they may have changed places.
    """
    rows = _upright(_rows(_cards(recogniser, picture)))
    long = all(len(row) == LONG for row in rows)
    for number, (suit, row) in enumerate(zip(Suit, rows, strict=True), 1):
        if len(row) != SHORT and not long:
            raise Refusal(
                "row {row} ({suit}) shows {count} cards, and should have 10: lay them all face up, "
                "not touching, with nothing else in the row",
                code="row_incomplete",
                row=number,
                suit=suit.name.lower(),
                count=len(row),
            )
    names = (card for card in SHOP_DECK if long or not card.foreign)
    named = dict(zip(names, (seen for row in rows for seen in row), strict=True))
    read = {card: seen.card for card, seen in named.items() if seen.confidence >= SURE}
    suggestions = []
    for card, seen in named.items():
        other = read.get(card, card)
        swapped = other != card and read.get(other) == card
        photo = straightened(picture, seen.corners, PHOTO_ZOOM)
        suggestions.append(
            Suggestion(0, seen.corners, photo, [card, other][: 1 + swapped], not swapped)
        )
    return suggestions


def _cards(recogniser: Recogniser, picture: Image) -> list[Sighting]:
    """Whatever their print: to the reader, a novelty deck's faces may be no faces."""
    longest = max(picture.shape[:2])
    outlines = recogniser.outlines(picture, [side / longest for side in SIDES])
    usual = float(np.median([length_of(quad) for quad in outlines] or [0]))
    apart: list[Quad] = []
    for quad in outlines:  # the best supported come first
        alone = all(shared_area(quad, other) < 0.3 * cv2.contourArea(quad) for other in apart)
        if alone and SIZES[0] < length_of(quad) / usual < SIZES[1]:
            apart.append(quad)
    return recogniser.read.unaided(picture, apart)


def _rows(cards: list[Sighting]) -> Rows:
    """The straight lines with most cards on them: perspective keeps a row straight."""
    rows: Rows = []
    while len(cards) >= A_ROW and len(row := _fullest_line(cards)) >= A_ROW:
        rows.append(row)
        cards = [card for card in cards if card not in row]
    if len(rows) != len(Suit):
        raise Refusal(
            "the deck should lie in four rows, and {count} were found: lay the cards side by "
            "side, not touching, and photograph them all from above",
            code="not_four_rows",
            count=len(rows),
        )
    return rows


def _fullest_line(cards: Sequence[Sighting]) -> list[Sighting]:
    spots, lengths = _spots(cards), np.array([card.length for card in cards])
    ends = np.array(list(combinations(spots, 2)))
    along = ends[:, 1:] - ends[:, :1]
    off = np.abs(((spots - ends[:, :1]) * along.conj()).imag) / np.abs(along) / lengths
    best = np.maximum(0, 1 - (off / IN_LINE) ** 4).sum(axis=1).argmax()
    return [card for card, far in zip(cards, off[best], strict=True) if far < 1.3 * IN_LINE]


def _spots(cards: Sequence[Sighting]) -> Array:
    return np.array([complex(*card.centre) for card in cards])


def _upright(rows: Rows) -> Rows:
    """As the picture shows them, unless the reader can tell that it is turned or mirrored."""
    spots = _spots(rows[0])
    across = np.sqrt(((spots - spots.mean()) ** 2).sum())  # along the rows, to the right
    rows = sorted(rows, key=lambda row: (_spots(row).mean() / across).imag)
    rows = [sorted(row, key=lambda card: (complex(*card.centre) / across).real) for row in rows]
    ways = [[row[::step] for row in rows[::down]] for down in (1, -1) for step in (1, -1)]
    best, second, *_ = sorted(ways, key=_recognised, reverse=True)
    if _recognised(best) >= max(RECOGNISED, 2 * _recognised(second)):
        return best
    if abs(across.imag) > abs(across.real):
        raise Refusal(
            "the rows run down this photograph: take it so that they run across",
            code="rows_run_down",
        )
    return rows


def _recognised(rows: Rows) -> int:
    """The cards that read as their row's suit, and as a higher rank than the one before."""
    count = 0
    for suit, row in zip(Suit, rows, strict=True):
        read = [seen.card for seen in row if seen.face_up > FACE_UP]
        own = [card.rank for card in read if card.suit is suit]
        count += int((np.diff(own) > 0).sum())
    return count
