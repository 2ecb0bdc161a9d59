"""One event as one line of a record, and back."""

from collections.abc import Callable, Sequence
from dataclasses import astuple

from referee import names
from referee.cards import Card
from referee.doubt import Topic
from referee.events import (
    BuyIn,
    Concede,
    Cut,
    Deal,
    Doubt,
    Draw,
    Event,
    Force,
    In,
    Join,
    Leave,
    Pass,
    Play,
    Postre,
    Show,
    SitIn,
    SitOut,
    Split,
    Stay,
    Uphold,
    Void,
    Waive,
    Widow,
)
from referee.refusal import Refusal
from referee.rules import whole_number
from referee.typed import quoted

_BARE: dict[str, Callable[[], Event]] = {
    "postre": Postre,
    "force": Force,
    "void": Void,
    "split": Split,
}
_OF_A_PLAYER: dict[str, Callable[[str], Event]] = {
    "pass": Pass,
    "stay": Stay,
    "concede": Concede,
    "waive": Waive,
    "uphold": Uphold,
    "leave": Leave,
    "sitout": SitOut,
    "sitin": SitIn,
}
_WITH_A_CARD: dict[str, Callable[[str, Card], Event]] = {
    "play": Play,
    "deal": Deal,
    "blind": lambda dealer, card: Deal(dealer, card, blind=True),
    "cut": Cut,
}
_RULINGS: dict[str, Callable[[str, Card], Event]] = {"waive": Waive, "uphold": Uphold}
_WITH_A_NUMBER: dict[str, Callable[[str, int], Event]] = {
    "draw": Draw,
    "widow": Widow,
    "buyin": BuyIn,
}
KEYWORDS = (*_WITH_A_CARD, "in", "hand", *_BARE, *_WITH_A_NUMBER, *_OF_A_PLAYER, "join", "doubt")


def write_event(event: Event) -> str:
    return " ".join(map(quoted, words_of(event)))


def words_of(event: Event) -> list[str]:
    parts: tuple[object, ...]
    match event:
        case Deal(dealer, turn_up, blind):
            parts = ("blind" if blind else "deal", dealer, turn_up)
        case In(players):
            parts = ("in", *players)
        case Show(player, cards):
            parts = ("hand", player, *cards)
        case Join(player, chips, after):
            parts = ("join", player, chips, *(() if after is None else ("after", after)))
        case Play(player, card) | Cut(player, card):
            parts = (type(event).__name__.lower(), player, card)
        case Waive(player, wrong) | Uphold(player, wrong):
            parts = (type(event).__name__.lower(), player, *(() if wrong is None else (wrong,)))
        case _:
            parts = (type(event).__name__.lower(), *astuple(event))
    return [str(part) for part in parts]


def keyword_of(words: Sequence[str]) -> str:
    return words[0].lower().rstrip(":")


def read_event(words: Sequence[str], players: Sequence[str] | None = None) -> Event:
    """With `players`, names are matched to theirs; without, they are taken as written."""

    def player(word: str) -> str:
        return word if players is None or word in players else names.find(word, players)

    if not words:
        raise Refusal("the line is empty")
    keyword, rest = keyword_of(words), words[1:]
    if keyword in _WITH_A_CARD and len(rest) >= 2:
        return _WITH_A_CARD[keyword](player(rest[0]), _card(" ".join(rest[1:])))
    if keyword in _RULINGS and len(rest) >= 2:
        return _RULINGS[keyword](player(rest[0]), _card(" ".join(rest[1:])))
    if keyword == "doubt" and (about := "_".join(rest).lower()) in list(Topic):
        return Doubt(about)
    if keyword == "in":
        return In(tuple(map(player, rest)))
    if keyword in _BARE and not rest:
        return _BARE[keyword]()
    if keyword in _OF_A_PLAYER and len(rest) == 1:
        return _OF_A_PLAYER[keyword](player(rest[0]))
    if keyword == "widow" and len(rest) == 1:
        return Widow(player(rest[0]))
    if keyword in _WITH_A_NUMBER and len(rest) == 2:
        return _WITH_A_NUMBER[keyword](
            player(rest[0]), whole_number(rest[1], f"the number after {keyword}")
        )
    if keyword == "hand" and len(rest) >= 2:
        return Show(player(rest[0]), _cards(rest[1:]))
    if keyword == "join" and (len(rest) == 2 or (len(rest) == 4 and rest[2].lower() == "after")):
        after = player(rest[3]) if len(rest) == 4 else None
        return Join(names.tidy(rest[0]), whole_number(rest[1], "a new player's chips"), after)
    raise Refusal(_usage(keyword))


def _usage(keyword: str) -> str:
    for keywords, form in (
        (_WITH_A_CARD, " PLAYER CARD"),
        (_BARE, ""),
        (_RULINGS, " PLAYER [CARD]"),
        (_OF_A_PLAYER, " PLAYER"),
        (_WITH_A_NUMBER, " PLAYER NUMBER"),
        (["hand"], " PLAYER CARD CARD ..."),
        (["doubt"], f" {'|'.join(Topic)}"),
        (["join"], " PLAYER CHIPS [after PLAYER]"),
    ):
        if keyword in keywords:
            return f"write this line as '{keyword}{form}'"
    return (
        f"a line cannot start with {keyword[:40]!r}: use {', '.join(KEYWORDS)}, or # for a comment"
    )


def _card(text: str) -> Card:
    try:
        return Card.parse(text)
    except ValueError as error:
        raise Refusal(str(error)) from None


def _cards(words: Sequence[str]) -> tuple[Card, ...]:
    """Cards in a row, each of one to three words."""
    cards, spelled = [], []
    for word in words:
        spelled.append(word)
        try:
            cards.append(_card(" ".join(spelled)))
            spelled = []
        except Refusal:
            if len(spelled) == 3:
                break
    if spelled:
        raise Refusal(f"no card starts at {spelled[0]!r}: write cards as 1O or 'as de oros'")
    return tuple(cards)
