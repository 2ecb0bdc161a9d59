"""What people and their programs write round a record's lines, which says nothing of the game."""

import re
import unicodedata
from collections.abc import Collection, Sequence
from difflib import get_close_matches

from referee import typed, vocabulary
from referee.names import unaccented
from referee.rules import PRESETS

_DAY = r"\d{1,4}[./-]\d{1,2}(?:[./-]\d{1,4})?"
_TIME = r"\d{1,2}[:.]\d\d(?::\d\d)?(?:\s?[ap]\.?\s?m\.?)?"
_STAMP = rf"(?:{_DAY},?\s+{_TIME}|{_TIME}(?:,?\s+{_DAY})?)"
# A chat's stamp before a message, or its sender and stamp on a line above it.
_CHAT = re.compile(
    rf"(?:\[{_STAMP}\]|{_STAMP}\s+[-–])\s+|[^:#]{{1,60}},\s\[{_STAMP}\]:?$", re.IGNORECASE
)
_SENDER = re.compile(r"[^:]{1,60}:(?:\s+|$)")
_BULLET = re.compile(r"""(?:\[[xX]\]|\d{1,4}[.)]\s|[^\w"“„«'‘#]|_)+""")
_COUNT = r"(?:n\.?[ºo°]?\.?\s*|\#)?\d{1,6}\.?[ªºa]?"
_HAND_NUMBER = re.compile(
    rf"(?:(?:mano|hand|ronda|round)\s*{_COUNT}|{_COUNT}\s+(?:mano|hand|ronda|round))"
    r"(?:\W*$|\s*[:.–—-]\s+)",
    re.IGNORECASE,
)
_KEYWORD_MARKS = re.compile(r"(?P<keyword>[^\W\d_]+)(?:[*_]*[:=][*_]*|[*_]+(?=\s))")
_STRUCK_OUT = ("//", "/*", "%", "~", "(", "¿", "?", "❌", "✗", "✘")  # such a line may not be meant
_SEPARATORS = ".,;:!¡-–—•·*_/|&+=…"
_PICTURES = "So", "Sk", "Cf", "Me", "Cn"  # the Unicode categories of emoji and their modifiers
_HEADER_WORDS = [
    word
    for english in ("rules", "players", "stake", "chips")
    for word in (english, *vocabulary.SPANISH_KEYWORDS[english].split())
]


def unwrapped(line: str) -> str:
    """Without a chat's stamp, a bullet, a hand's number, or emphasis on the keyword."""
    if len(line) > typed.MAX_LINE_LENGTH:
        return line
    line = line.strip()
    if chat := _CHAT.match(line):
        line = _message(line[chat.end() :], dated="," in chat[0])
    if line.startswith(_STRUCK_OUT) and any(map(str.isalnum, line)):
        return line
    for margin in (_BULLET, _HAND_NUMBER):
        line = line[found.end() :] if (found := margin.match(line)) else line
    if (marked := _KEYWORD_MARKS.match(line)) and vocabulary.is_keyword(marked["keyword"]):
        line = f"{marked['keyword']} {line[marked.end() :]}"
    return line


def plain(word: str) -> str:
    """Without the full stop or the emoji that ends it. Nothing is left of a mere ornament."""
    if isinstance(word, typed.Quoted):
        return word
    end = len(word)
    while end and _is_ornament(word[end - 1]):
        end -= 1
    return word[:end]


def plain_words(words: Sequence[str], players: Collection[str]) -> list[str]:
    """Those of a line, without its ornaments. A player's name may be one, or end in one."""
    if words and vocabulary.keyword(words[0]) == "rules":  # whose options have signs of their own
        *kept, last = words
        return [*kept, *filter(None, [plain(last)])]
    if words and vocabulary.keyword(words[0]) == "join":  # whose player is not known yet
        players = [*players, *words[1:2]]
    if words and words[0].startswith(_STRUCK_OUT):
        return list(words)
    known = {player.casefold() for player in players}
    return [bare for word in words if (bare := word if word.casefold() in known else plain(word))]


def is_title(line: str, has_rules: bool) -> bool:
    """Whether a line above the header can be passed over. It might be a mistyped part of it."""
    said = re.findall(r"\w+", unaccented(line))
    presets = () if has_rules else PRESETS.keys() - {"julepe"}
    an_option = len(said) == 2 and vocabulary.option(said[0]) in PRESETS["julepe"].options()
    return not (an_option or "=" in line.strip("= ")) and not any(
        word in presets or get_close_matches(word, _HEADER_WORDS, 1, 0.75) for word in said
    )


def _message(text: str, dated: bool) -> str:
    """Of what follows a stamp. A chat's own notices, such as who has joined it, have no sender."""
    said = text[sender.end() :] if (sender := _SENDER.match(text)) else text
    if _begins_with_a_keyword(text) and not _begins_with_a_keyword(said):
        return text
    return said if sender or _begins_with_a_keyword(text) or not dated else ""


def _begins_with_a_keyword(text: str) -> bool:
    return vocabulary.is_keyword(text.partition(" ")[0])


def _is_ornament(letter: str) -> bool:
    return letter in _SEPARATORS + "\ufe0f" or unicodedata.category(letter) in _PICTURES
