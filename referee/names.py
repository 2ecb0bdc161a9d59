"""Players' names: what one may be, and when two are the same."""

import unicodedata
from collections.abc import Iterable

from referee.refusal import Refusal
from referee.typed import INVISIBLE

MAX_NAME_LENGTH = 40


def tidy(name: str) -> str:
    return unicodedata.normalize("NFC", " ".join(INVISIBLE.sub("", name).split()))


def name_key(name: str) -> str:
    return tidy(name).casefold()


def check_new(name: str, taken: Iterable[str]) -> None:
    if not 1 <= len(name) <= MAX_NAME_LENGTH:
        raise Refusal(f"a name has from 1 to {MAX_NAME_LENGTH} characters")
    if name != tidy(name) or any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name):
        raise Refusal(f"the name {name!r} has stray spaces or characters that cannot be printed")
    if name_key(name) in map(name_key, taken):
        raise Refusal(f"two players are called {name}")


def find(name: str, players: Iterable[str]) -> str:
    """The player meant, whatever the letter case and, if that leaves no doubt, the accents."""
    known = list(players)
    for key in (name_key, _unaccented):
        matches = [player for player in known if key(player) == key(name)]
        if len(matches) == 1:
            return matches[0]
    hint = "; quote a name that has spaces" if any(" " in player for player in known) else ""
    raise Refusal(f"{name!r} is not one of the players ({', '.join(known)}){hint}")


def _unaccented(name: str) -> str:
    return "".join(
        c for c in unicodedata.normalize("NFD", name_key(name)) if not unicodedata.combining(c)
    )
