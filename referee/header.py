"""The lines of a record that set the table."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from referee import names, roster, typed, vocabulary
from referee.game import Game
from referee.notation import read_rules
from referee.refusal import Phrase, Refusal
from referee.rules import PRESETS, preset, whole_number

KEYWORDS = ("rules", "players", "stake", "chips")
_NEEDED = ("players", "stake")
_AMOUNTS = {"stake": Phrase("stake"), "chips": Phrase("chips")}


@contextmanager
def at_line(number: int) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise Refusal(
            "line {number}: {cause}", code="in_line", number=number, cause=refusal
        ) from None


def repeated(keyword: str) -> Refusal:
    return Refusal(
        "'{keyword}' comes once, before the first deal",
        code="header_twice",
        keyword=keyword.lower(),
    )


class Header:
    def __init__(self) -> None:
        self._lines: dict[str, tuple[int, list[str]]] = {}

    @property
    def last_line(self) -> int:
        return max((number for number, _ in self._lines.values()), default=1)

    @property
    def begun(self) -> bool:
        return bool(self._lines)

    def takes(self, keyword: str) -> bool:
        """After players, stake and chips, a second stake or second rules change the first."""
        complete = all(needed in self._lines for needed in (*_NEEDED, "chips", keyword))
        return keyword in KEYWORDS and not (complete and keyword in ("stake", "rules"))

    def note(self, number: int, words: list[str]) -> None:
        if (keyword := vocabulary.keyword(words[0])) in self._lines:
            raise repeated(words[0])
        self._lines[keyword] = number, words[1:]

    def game(self, number: int, tidy: Callable[[str], str] = names.tidy) -> Game:
        """`number` is the line that needs it."""
        for needed in _NEEDED:
            if needed not in self._lines:
                with at_line(number):
                    raise Refusal(
                        "the record needs a '{english}' line before the first deal",
                        code="header_missing",
                        english=needed,
                        spanish=vocabulary.SPANISH_KEYWORDS[needed].split()[0],
                    )
        at, words = self._lines.get("rules", (number, []))
        with at_line(at):
            written = read_rules(words)
            rules = preset(written.preset or "julepe").with_options(dict(written.options))
        stake, chips = self._amount("stake"), self._amount("chips")
        at, words = self._lines["players"]
        with at_line(at):
            return Game.start([tidy(word) for word in words], stake, chips, rules)

    def _amount(self, keyword: str) -> int:
        at, words = self._lines.get(keyword, (0, ["0"]))
        with at_line(at):
            amount = whole_number(vocabulary.digits(" ".join(words)), _AMOUNTS[keyword])
            if keyword == "stake" and not amount:
                raise Refusal("the stake is at least one chip", code="no_stake")
        return amount


def write_header(start: Game) -> list[str]:
    options = start.rules.options()
    changes = {
        name: [f"{option}={word}" for option, word in options.items() if word != usual[option]]
        for name, usual in ((name, rules.options()) for name, rules in PRESETS.items())
    }
    nearest = min(changes, key=lambda name: len(changes[name]))
    players = [typed.quoted(player, not roster.is_plainly_a_name(player)) for player in start.seats]
    return [
        " ".join(["rules", nearest, *changes[nearest]]),
        " ".join(["players", *players]),
        f"stake {start.stake}",
        f"chips {start.banked[start.seats[0]]}",
    ]


def stored_header(text: str) -> Game:
    """As a program wrote it: every word of `players` is a name, exactly as it stands."""
    header = Header()
    for number, line in enumerate(text.rstrip("\n").split("\n"), 1):
        header.note(number, typed.words(line))
    return header.game(header.last_line, tidy=str)
