"""The four suit signs as SVG, each centred on the origin, and the deck's inks."""

from referee.cards import Suit

INK, PAPER, SKIN = "#2b2118", "#fffdf6", "#f6cfa6"
GOLD, OCHRE, RED, WINE = "#f5c331", "#d98f1b", "#d03a2c", "#8f2230"
BLUE, STEEL, GREEN, LEAF = "#2a66ad", "#a9d3ee", "#2f8a47", "#8cc152"


def path(outline: str, fill: str = "none", width: float = 1.6, stroke: str = INK) -> str:
    return f'<path d="{outline}" fill="{fill}" stroke="{stroke}" stroke-width="{width}"/>'


def disc(x: float, y: float, radius: float, fill: str, width: float = 1.4) -> str:
    return (
        f'<circle cx="{x}" cy="{y}" r="{radius}" fill="{fill}" stroke="{INK}" '
        f'stroke-width="{width}"/>'
    )


def put(drawing: str, x: float, y: float, scale: float = 1, turn: float = 0) -> str:
    return f'<g transform="translate({x} {y}) rotate({turn}) scale({scale})">{drawing}</g>'


def coin() -> str:
    beads = "".join(put(disc(0, -32, 1.7, OCHRE, 0.6), 0, 0, 1, turn) for turn in range(0, 360, 15))
    rays = "".join(
        put(path("M0-25Q7-15 0-7Q-7-15 0-25", OCHRE, 1), 0, 0, 1, turn)
        for turn in range(0, 360, 45)
    )
    return disc(0, 0, 37, GOLD, 2) + beads + disc(0, 0, 27, GOLD) + rays + disc(0, 0, 7, RED)


def cup() -> str:
    return (
        path("M-5 8H5L4 26Q19 29 21 39H-21Q-19 29-4 26Z", GOLD)
        + path("M-22 36H22V42H-22Z", BLUE)
        + path("M-29-26H29Q30 8 0 12Q-30 8-29-26Z", RED)
        + path("M-27-10H27L24-2H-24Z", GOLD)
        + path("M-25-29Q0-48 25-29Z", GOLD)
        + path("M-32-30H32V-23H-32Z", GOLD)
        + disc(0, -41, 4, GREEN)
        + disc(0, 18, 6, GREEN)
        + "".join(disc(x, -6, 2, BLUE, 0.6) for x in (-16, 0, 16))
    )


def sword(reach: float = 56) -> str:
    hilt = (
        path("M-4 0H4V20H-4Z", RED)
        + path("M-17-7Q0 0 17-7L18-1Q0 8-18-1Z", GOLD)
        + disc(0, 23, 5.5, GOLD)
    )
    blade = path(f"M0 {-reach}L7 {16 - reach}L6 {reach - 28}H-6L-7 {16 - reach}Z", STEEL)
    return (
        blade
        + path(f"M0 {8 - reach}V{reach - 30}", width=2.5, stroke=BLUE)
        + put(hilt, 0, reach - 28)
    )


def club(colour: str = GREEN, reach: float = 56) -> str:
    top, leaf = -reach, path("M0 0Q4-13 15-13Q14-1 0 0", LEAF, 1.1)
    wood = f"M-4 {reach}Q-6 0-14 {top + 22}Q-18 {top} 0 {top}Q18 {top} 14 {top + 22}Q6 0 5 {reach}Z"
    knots = (
        disc(-4, top + 20, 3.4, GOLD, 1)
        + disc(3, top * 0.3, 2.8, GOLD, 1)
        + disc(0, reach * 0.3, 2, GOLD, 1)
    )
    return put(leaf, 6, 2) + put(leaf, -4, reach * 0.4, 0.9, -90) + path(wood, colour) + knots


def sign(suit: Suit, reach: float = 56, second: bool = False) -> str:
    if suit is Suit.ESPADAS:
        return sword(reach)
    if suit is Suit.BASTOS:
        return club(RED if second else GREEN, reach)
    return coin() if suit is Suit.OROS else cup()
