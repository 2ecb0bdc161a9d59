"""Text as people type and save it: encodings, separators, quotes and comments."""

import re
from contextlib import suppress

from referee.refusal import Refusal

MAX_LINE_LENGTH = 2000
_ENCODINGS = [f"utf-{form}" for form in ("8", "8-sig", "16", "16-le", "16-be", "32")] + ["cp1252"]
# Mac Roman's small accented letters, and its Á, Í, Ó and Ú at the start of a word.
_MAC_LETTER = re.compile(rb"[\x80-\x9f]|\s[\xe7\xea\xee\xf2]")

_WORD = re.compile(
    r"""[\s,;]*(?:
        "(?P<doubled>(?:[^"]|"")*)" | [“„](?P<curly>[^”“]*)[”“] | «(?P<angled>[^»]*)»
        | ['‘](?P<single>.*?)['’](?=[\s,;\#]|$)
        | (?P<bare>[^\s,;\#"“„«][^\s,;\#]*) | (?P<end>\#|$)
    )""",
    re.VERBOSE,
)
_SPECIAL = re.compile(r"""[,;#"“„«'‘]""")
# Joiners stay inside an emoji, or a word of a script that needs them.
_INVISIBLE = re.compile(
    "[\x1a\xad\u034f\u061c\u180e\u200b\u200e\u200f\u202a-\u202e\u2060-\u206f\ufeff\ufff9-\ufffb]"
)
_STRAY_JOINER = re.compile("[\u200c\u200d](?:(?<![^\0-\u058f].)|(?![^\0-\u058f]))")
CONJUNCTIONS = ("y", "e", "and")


class Quoted(str):
    """A word that was in quotation marks, and so is no conjunction."""


def decode(data: bytes) -> str:
    import chardet  # 7 MB, which a table that opens no text can do without

    # Offered for every file, Mac Roman would be preferred for an Óscar or a JOSÉ from Windows.
    encodings = _ENCODINGS + ["mac-roman"] * bool(_MAC_LETTER.search(data))
    text = data.removesuffix(b"\x1a")  # the end mark of DOS makes a short text seem binary
    found = chardet.detect(text, include_encodings=encodings, max_bytes=len(data) + 1)
    with suppress(UnicodeDecodeError):
        if found["encoding"]:
            return data.decode(found["encoding"])
    raise Refusal("this is not a text file: save it as plain text, in UTF-8", code="not_text")


def visible(text: str) -> str:
    """Without the formatting characters that chat programs insert."""
    return _STRAY_JOINER.sub("", _INVISIBLE.sub("", text))


def lines(text: str) -> list[str]:
    return visible(text).splitlines()


def words(line: str) -> list[str]:
    if len(line) > MAX_LINE_LENGTH:
        raise Refusal(
            "a line has {most} characters at most", code="long_line", most=MAX_LINE_LENGTH
        )
    if not _SPECIAL.search(line):
        return line.split()
    found: list[str] = []
    place = 0
    while match := _WORD.match(line, place):
        if match.lastgroup in ("end", None):
            return found
        word = match[match.lastgroup]
        word = word.replace('""', '"') if match.lastgroup == "doubled" else word
        if word:
            found.append(word if match.lastgroup == "bare" else Quoted(word))
        place = match.end()
    raise Refusal("a quotation mark is opened and never closed", code="open_quote")


def is_conjunction(word: str) -> bool:
    return word.lower() in CONJUNCTIONS and not isinstance(word, Quoted)


def quoted(word: str, always: bool = False) -> str:
    plain = not (always or _SPECIAL.search(word)) and word.split() == [word]
    return word if plain else '"' + word.replace('"', '""') + '"'
