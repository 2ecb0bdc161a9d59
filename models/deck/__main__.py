"""Draws the deck. Needs the `train` extra and the C059 typeface (fonts-urw-base35)."""

import io
from math import cos, radians, sin

import resvg_py
from PIL import Image

from models.deck import FACES, figures
from models.deck.pips import (
    BLUE,
    GOLD,
    INK,
    LEAF,
    PAPER,
    RED,
    WINE,
    club,
    coin,
    disc,
    path,
    put,
    sign,
)
from referee.cards import JOKER, SHOP_DECK, Card, Suit

_ROUND_ROWS = {2: "11", 3: "111", 4: "22", 5: "212", 6: "222", 7: "2122", 8: "2222", 9: "333"}
_LONG_ROWS = {4: (2, 2), 5: (2, 2), 6: (3, 3), 7: (3, 3), 8: (4, 4), 9: (4, 4)}


def _round_pips(card: Card) -> str:
    rows = [int(count) for count in _ROUND_ROWS[card.rank]]
    scale = {2: 1.45, 3: 1.1, 7: 0.82, 8: 0.76, 9: 0.76}.get(card.rank, 0.95)
    top = 112 if card.rank in (2, 4) else 88
    heights = (
        (88, 144, 204, 292)
        if card.rank == 7
        else [top + (380 - 2 * top) * n / (len(rows) - 1) for n in range(len(rows))]
    )
    return "".join(
        put(sign(card.suit), 123 + (n - (count - 1) / 2) * (64 if count == 3 else 100), y, scale)
        for count, y in zip(rows, heights, strict=True)
        for n in range(count)
    )


def _long_pips(card: Card) -> str:
    if card == (3, Suit.BASTOS):
        return "".join(
            put(club(c, 92), 123, 190, 1.45, turn)
            for c, turn in ((LEAF, -24), (LEAF, 24), (RED, 0))
        )
    if card.rank <= 3:
        gap = 190 / card.rank
        return "".join(
            put(
                sign(card.suit, 90, n == 1),
                123 + (n - (card.rank - 1) / 2) * gap,
                190,
                1.45,
                180 * (n % 2),
            )
            for n in range(card.rank)
        )
    count, odd = _LONG_ROWS[card.rank][0], card.rank % 2
    row = "".join(
        put(
            sign(card.suit, 56 if odd else 62, n % 2 == 1),
            (n - (count - 1) / 2) * 184 / count,
            -82 if odd else -73,
        )
        for n in range(count)
    )
    return (
        put(row, 123, 190)
        + put(row, 123, 190, 1, 180)
        + (put(sign(card.suit, 62), 123, 190, 1, 90) if odd else "")
    )


def _ace(suit: Suit) -> str:
    if suit is Suit.COPAS:
        return put(sign(suit), 123, 192, 2.7)
    leaf = path("M0 0Q-9-12 0-26Q9-12 0 0", LEAF, 1.2)
    wreath = "".join(
        put(
            leaf, 123 + side * 88 * sin(radians(a)), 190 + 104 * cos(radians(a)), 1, side * (75 - a)
        )
        for side in (1, -1)
        for a in range(12, 140, 14)
    )
    if suit is Suit.OROS:
        crown = path("M92 104L82 60L106 80L123 52L140 80L164 60L154 104Z", RED) + disc(
            123, 90, 6, GOLD
        )
        return (
            wreath
            + crown
            + put(coin(), 123, 190, 1.95)
            + path("M60 304H186L176 316L186 328H60L70 316Z", RED)
        )
    ribbon = (
        path("M70 250Q40 170 123 190Q200 200 176 120", width=9, stroke=RED)
        if suit is Suit.ESPADAS
        else wreath
    )
    return ribbon + put(sign(suit, 72), 123, 190, 2.05, 12)


def _frame(suit: Suit) -> str:
    """Its short sides carry la pinta: no gap for oros, up to three for bastos."""
    gaps = list(Suit).index(suit)
    cuts = "".join(
        f"M{14 + 218 * (n + 1) / (gaps + 1) - 11} {y}h22" for n in range(gaps) for y in (14, 366)
    )
    return path("M14 14H232V366H14Z") + path(cuts or "M0 0", width=5, stroke=PAPER)


def _corners(text: str) -> str:
    numeral = (
        '<text x="-103" y="-146" font-family="C059" font-weight="bold" font-size="32" '
        f'fill="{INK}">{text}</text>'
    )
    return put(numeral, 123, 190) + put(numeral, 123, 190, 1, 180)


def face(card: Card) -> str:
    if card == JOKER:
        cap = path("M70 230L40 150L96 184L123 110L150 184L206 150L176 230Z", RED) + path(
            "M68 226H178V250H68Z", BLUE
        )
        return (
            cap
            + "".join(disc(x, y, 10, GOLD) for x, y in ((40, 148), (123, 108), (206, 148)))
            + _corners("J")
        )
    if card.rank >= 10:
        drawing = (figures.sota, figures.caballo, figures.rey)[card.rank - 10](card.suit)
    elif card.rank == 1:
        drawing = _ace(card.suit)
    else:
        drawing = _round_pips(card) if card.suit in (Suit.OROS, Suit.COPAS) else _long_pips(card)
    return _frame(card.suit) + drawing + _corners(str(card.rank))


def back() -> str:
    diamond = path("M0-9L7 0L0 9L-7 0Z", "none", 1.2, "#e9c9a0")
    lattice = "".join(put(diamond, x, y) for x in range(33, 220, 18) for y in range(36, 350, 22))
    return path("M14 14H232V366H14Z", WINE) + lattice


def main() -> None:
    for suit in Suit:
        drawing = put(sign(suit, 50), 0, 0, 1.1, 0 if suit in (Suit.OROS, Suit.COPAS) else 35)
        icon = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="-52 -52 104 104">{drawing}</svg>'
        (FACES / f"{suit}.svg").write_text(icon + "\n")
    for name, drawing in {
        **{str(card): face(card) for card in (*SHOP_DECK, JOKER)},
        "back": back(),
    }.items():
        svg = (
            '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 246 380" width="308" '
            'height="476" '
            'stroke-linejoin="round"><rect width="246" height="380" '
            f'fill="{PAPER}"/>{drawing}</svg>'
        )
        picture = Image.open(io.BytesIO(bytes(resvg_py.svg_to_bytes(svg_string=svg))))
        picture.convert("RGB").save(FACES / f"{name}.webp", quality=88)


if __name__ == "__main__":
    main()
