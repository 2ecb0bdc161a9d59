"""Sota, caballo and rey as SVG, on a card 246 by 380."""

from models.deck.pips import (
    BLUE,
    GOLD,
    GREEN,
    INK,
    LEAF,
    OCHRE,
    PAPER,
    RED,
    SKIN,
    WINE,
    disc,
    path,
    put,
    sign,
)
from referee.cards import Suit

_DRESS = {
    Suit.OROS: (GREEN, RED),
    Suit.COPAS: (RED, BLUE),
    Suit.ESPADAS: (BLUE, RED),
    Suit.BASTOS: (WINE, GREEN),
}
_HAIR = "#7a4a24"
_GROUND = path("M52 338Q123 322 194 338Q123 352 52 338Z", LEAF, 1)


def _head(hair: str) -> str:
    return (
        path("M-20-6Q-27 22-15 23H15Q27 22 20-6Q0-26-20-6Z", hair)
        + path("M-15-8Q-17 19 0 22Q17 19 15-8Q0-14-15-8Z", SKIN)
        + disc(-7, 1, 1.6, INK, 0)
        + disc(6, 1, 1.6, INK, 0)
        + path("M-1 2L-3 9H0M-5 14Q0 17 4 14", width=1.1)
    )


def _capped_head(colour: str) -> str:
    plume = path("M10-18Q26-44 42-28Q26-27 16-13Z", GOLD)
    return _head(_HAIR) + plume + path("M-23-8Q-26-27 2-26Q27-24 22-7Q0-14-23-8Z", colour)


def _raised(suit: Suit, sleeve: str, x: float, y: float) -> str:
    """An arm from the shoulder at (x, y) that holds up the suit sign."""
    arm = path("M4-8Q-16-2-22 14L-32-2L-44 5L-28 35Q-20 42 4 18Z", sleeve)
    held = {Suit.OROS: (-42, -38, 0.78, 0), Suit.COPAS: (-40, -37, 0.82, 0)}.get(
        suit, (-41, -32, 0.95, -4)
    )
    return put(arm + put(sign(suit), *held) + disc(-39, 0, 7, SKIN), x, y)


def sota(suit: Suit) -> str:
    coat, trim = _DRESS[suit]
    legs = path("M108 236H128L124 322H112Z", trim) + path("M136 236H156L156 322H144Z", GOLD)
    shoes = path("M111 314H125V336H96Q98 328 111 326Z", _HAIR) + path(
        "M143 314H157V326Q170 328 172 336H143Z", _HAIR
    )
    return (
        _GROUND
        + legs
        + shoes
        + _raised(suit, trim, 108, 136)
        + path("M156 126Q184 146 188 170L160 198L153 187L170 168L152 150Z", trim)
        + path("M106 124Q132 112 158 124L153 186L170 246Q132 260 94 246L111 186Z", coat)
        + path("M97 236Q132 249 167 236L170 246Q132 260 94 246Z", GOLD)
        + path("M118 194L112 238M132 194V241M146 194L152 238", width=1)
        + path("M110 182H154V193H110Z", GOLD)
        + disc(156, 192, 6.5, SKIN)
        + "".join(disc(132, y, 2.6, GOLD, 1) for y in (144, 157, 170))
        + path("M112 120Q132 146 152 120Z", PAPER)
        + put(_capped_head(trim), 132, 98)
    )


def caballo(suit: Suit) -> str:
    coat, trim = _DRESS[suit]
    hide = OCHRE if suit in (Suit.OROS, Suit.BASTOS) else "#d9d4cb"
    horse = (
        "M32 208L52 170L50 154L62 164Q94 166 108 208Q140 216 170 208Q204 208 202 248Q200 270 "
        "194 282L200 330"
        "H186L180 288Q168 278 164 266Q134 276 108 268L104 330H91L89 264L66 262L68 292L56 "
        "294L50 252L76 238"
        "Q70 220 68 204L46 220Q34 220 32 208Z"
    )
    return (
        _GROUND
        + path("M196 218Q226 226 216 300Q204 280 202 248Z", _HAIR)
        + path("M152 262L160 330H172L170 270Z", hide)
        + path(horse, hide)
        + path("M62 164Q100 156 116 208L104 208Q92 176 62 164Z", _HAIR)
        + "".join(path(f"M{x} 328h15v8h-17Z", INK) for x in (91, 160, 186))
        + disc(54, 186, 2.2, INK, 0)
        + path("M38 198L50 215Q90 214 132 190", width=2.4, stroke=RED)
        + path("M114 208H172V252Q143 262 114 252Z", trim)
        + path("M114 246Q143 256 172 246", width=3, stroke=GOLD)
        + path("M158 120Q192 150 194 204L156 198Z", trim)
        + _raised(suit, coat, 128, 126)
        + path("M124 120Q144 110 164 120L164 210H124Z", coat)
        + path("M126 200H160L138 234L142 266H128L118 230Z", GOLD)
        + path("M126 256H142V284H114Q116 276 127 274Z", _HAIR)
        + path("M124 184H164V193H124Z", GOLD)
        + path("M162 126Q176 170 138 194L132 184Q152 166 148 134Z", coat)
        + disc(133, 190, 6, SKIN)
        + put(_capped_head(trim), 144, 94, 0.92)
    )


def rey(suit: Suit) -> str:
    robe, cloak = _DRESS[suit]
    crown = path("M-19-9L-25-38L-11-25L0-43L11-25L25-38L19-9Z", GOLD) + disc(0, -18, 3.4, RED, 1)
    beard = path("M-16 8Q-18 34 0 44Q18 34 16 8Q8 15 0 11Q-8 15-16 8Z", "#eee9df") + path(
        "M-4 18H4"
    )
    return (
        _GROUND
        + path("M104 124Q132 108 162 124Q196 210 204 332H62Q72 210 104 124Z", cloak)
        + path("M112 128H152L172 336Q132 344 92 336Z", robe)
        + path("M126 140H138L142 339H122Z", GOLD)
        + path("M94 318Q132 326 170 318L172 336Q132 344 92 336Z", GOLD)
        + "".join(disc(132, y, 3, RED, 1) for y in range(222, 320, 22))
        + path("M106 196H158V207H106Z", GOLD)
        + _raised(suit, cloak, 106, 142)
        + path("M160 140Q196 190 158 210L150 196Q166 184 152 160Z", cloak)
        + disc(151, 203, 7, SKIN)
        + path("M102 122Q132 108 164 122L172 152Q132 172 94 152Z", PAPER)
        + "".join(
            path(f"M{x} {y}v7", width=2.6)
            for x, y in ((105, 138), (117, 148), (148, 148), (160, 138))
        )
        + put(_head("#eee9df") + beard + crown, 132, 98)
    )
