"""Which words of a typed `players` line are people. Each one that is taken for a player pays."""

import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from itertools import groupby

from referee import margins, typed, vocabulary
from referee.refusal import Refusal

_FILLERS = ("son", "somos", "hoy", "de", "del", "los", "are", "today", "tonight")
_EXPORTED = re.compile(r"rules \S+( \S+=\S+)*\nplayers .+\nstake \d+\nchips \d+")


def is_plainly_a_name(word: str) -> bool:
    """Any other is a name only if it is quoted, or if the record uses it as one."""
    reserved = vocabulary.is_keyword(word) or word.lower() in (*typed.CONJUNCTIONS, *_FILLERS)
    lettered = word[0].isalnum() and any(map(str.isalpha, word))
    return lettered and not reserved and margins.plain(word) == word


def names_in(line: str, record: Sequence[str]) -> list[str]:
    words, names = typed.words(line)[1:], list[str]()
    named = set() if all(map(is_plainly_a_name, words)) else set(_named(set(record), words))
    for place, word in enumerate(words):
        joining = typed.is_conjunction(word) and 0 < place < len(words) - 1
        certain = isinstance(word, typed.Quoted) or is_plainly_a_name(word) or word.lower() in named
        if certain or _is_an_initial(words, place):
            names.append(word)
        elif joining and place == len(words) - 2:  # where an export would have quoted it
            continue
        elif _may_have_sat_unnamed(word, named, record, len(words)):
            names.append(word)
        elif not joining and (bare := margins.plain(word)):
            _check_name(word, bare, named)
            names.append(bare)
    if '"' not in line:
        _check_commas(line, names)
    return names


def _is_an_initial(words: Sequence[str], place: int) -> bool:
    """As a first Y is, or the E of players who are called D, E and F, or A, E, I and O."""
    word, neighbours = words[place], words[max(0, place - 1) : place + 2]
    if not (typed.is_conjunction(word) and place):
        return typed.is_conjunction(word)
    if place == len(words) - 1:
        return word.isupper() or len(words[place - 1]) == 1
    in_the_alphabet = len(words[place - 1]) == 1 and ord(word[0]) - ord(words[place - 1]) == 1
    before_the_last = place == len(words) - 2
    return len("".join(neighbours)) == 3 and (
        in_the_alphabet or (word.isupper() and not before_the_last)
    )


def _may_have_sat_unnamed(
    word: str, named: Collection[str], record: Sequence[str], seats: int
) -> bool:
    """Exports of the first releases quoted no such name, and a short one may not use it again."""
    if not _EXPORTED.fullmatch("\n".join(record[:4])) or word in (":", "-"):
        return False
    dealers = (line.split()[1] for line in record if line.startswith(("deal ", "blind ")))
    return margins.plain(word).lower() not in named and len(list(groupby(dealers))) < seats


def _check_name(word: str, bare: str, named: Collection[str]) -> None:
    if bare.lower() not in named and (word.endswith(":") or not is_plainly_a_name(bare)):
        raise Refusal(
            "{word!r} does not look like a player: remove it, or quote it if it is a name",
            code="not_a_name",
            word=word[:40],
        )


def _check_commas(line: str, names: Collection[str]) -> None:
    """Where commas part the names, two words with none between them may be one name."""
    parts = [typed.words(part) for part in re.split("[,;\t]", line.split("#")[0])]
    if len(parts := [part for part in (parts[0][1:], *parts[1:]) if part]) < 2:
        return
    for part in parts:
        for are_names, run in groupby(part, lambda w: w in names or margins.plain(w) in names):
            if len(together := list(run)) > 1 and are_names:
                raise Refusal(
                    "is {name!r} one player or several? Quote a name that has spaces",
                    code="name_or_names",
                    name=" ".join(together),
                )


def _named(lines: Collection[str], listed: Sequence[str]) -> Iterator[str]:
    """The words that stand where only a player can, in lower case."""
    others = {margins.plain(word).lower() for word in listed if any(map(str.isalpha, word))}
    for line in lines:
        with suppress(Refusal):  # it is reported when its turn comes
            words = typed.words(line)
            if len(words) < 2 or not vocabulary.is_keyword(words[0]):
                continue
            keyword, rest = vocabulary.keyword(words[0]), [word.lower() for word in words[1:]]
            if keyword not in ("players", "rules", "stake", "chips", "doubt"):
                yield from _emoji_named(keyword, rest, others)
                *inner, last = [word for word in rest if margins.plain(word)] or [""]
                yield from _words_named(keyword, [*inner, margins.plain(last)])


def _emoji_named(keyword: str, rest: Sequence[str], others: Collection[str]) -> Iterator[str]:
    """One is a player where no other name follows it, and else an ornament."""
    for place, word in enumerate(rest):
        following = margins.plain(rest[place + 1]) if place + 1 < len(rest) else ""
        if keyword == "tricks":
            before = margins.plain(rest[place - 1]) if place else ""
            stands = following.isdigit() and before not in others
        else:
            stands = not place and keyword not in ("in", "seats") and following not in others
        if stands and not margins.plain(word):
            yield word


def _words_named(keyword: str, rest: Sequence[str]) -> Sequence[str]:
    if keyword in ("in", "seats"):
        inner = (word for word in rest[1:-1] if not typed.is_conjunction(word))
        return [*rest[:1], *inner, *rest[-1:]]
    if keyword == "tricks":
        return () if len(rest) % 2 else rest[::2]
    return rest[3:] if keyword == "join" else rest[: 2 if keyword in ("give", "paid") else 1]
