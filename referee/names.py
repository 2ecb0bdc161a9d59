"""Players' names: what one may be, and when two are the same."""

import unicodedata
from collections.abc import Iterable, Sequence

from referee.refusal import Phrase, Refusal
from referee.typed import visible

MAX_NAME_LENGTH = 40
_NEVER = dict.fromkeys(map(ord, "\ufeff\u200b\x1a"))
_TYPOGRAPHY = str.maketrans("’‘ʼ´`′‐‑–", "''''''---")


def tidy(name: str) -> str:
    """As it was meant, from how it was typed or pasted."""
    return _spaced(visible(name))


def _spaced(name: str) -> str:
    """All that a game asks of a name: stored evenings have some with invisible marks."""
    return unicodedata.normalize("NFC", " ".join(name.translate(_NEVER).split()))


def name_key(name: str) -> str:
    return tidy(name).casefold()


def check_new(name: str, taken: Iterable[str]) -> None:
    if not 1 <= len(name) <= MAX_NAME_LENGTH:
        raise Refusal(
            "a name has from 1 to {most} characters", code="name_length", most=MAX_NAME_LENGTH
        )
    if name != _spaced(name) or any(
        unicodedata.category(letter) in ("Cc", "Cs") for letter in name
    ):
        raise Refusal(
            "the name {name!r} has stray spaces or characters that cannot be printed",
            code="name_characters",
            name=name,
        )
    if name.casefold() in map(str.casefold, taken):
        raise Refusal("two players are called {name}", code="same_names", name=name)


def check_everybody(named: Sequence[str], players: Iterable[str]) -> None:
    for player in players:
        if player not in named:
            raise Refusal("{player} is left out: name every one", code="left_out", player=player)
        if named.count(player) > 1:
            raise Refusal("{player} is named twice", code="named_twice", player=player)


def find(name: str, players: Iterable[str]) -> str:
    """The player meant, whatever the letter case and, if that leaves no doubt, the accents."""
    known = list(players)
    for key in (name_key, unaccented):
        matches = [player for player in known if key(player) == key(name)]
        if len(matches) == 1:
            return matches[0]
    hint = Phrase("; quote a name that has spaces") if any(" " in p for p in known) else ""
    raise Refusal(
        "{name!r} is not one of the players ({all}){hint}",
        code="unknown_player",
        name=name,
        all=", ".join(known),
        hint=hint,
    )


def any_keyboard(name: str) -> str:
    """The same, whichever apostrophe or hyphen a keyboard gave it."""
    return name_key(name).translate(_TYPOGRAPHY)


def unaccented(name: str) -> str:
    letters = unicodedata.normalize("NFD", any_keyboard(name))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
