"""House options and presets: the data that one engine plays every variant from."""

from dataclasses import dataclass, fields, replace
from typing import Any

from referee.refusal import Refusal

MAX_CHIPS = 999_999_999  # for any one number that a person gives

CHOICES: dict[str, dict[str, Any]] = {
    "cards": {"5": 5, "3": 3},
    "draw": {"yes": True, "no": False},
    "must_beat": {"no": False, "yes": True},
    **{
        option: {value: value for value in values.split()}
        for option, values in {
            "after_ruff": "free follow overtrump undertrump",
            "ace_lead": "required advised off",
            "payout": "equal per_trick",
            "ante": "all dealer",
            "short": "falls safe",
            "blind": "unseen seen",
        }.items()
    },
}
_UNSET = {"fall_cap": "none", "widow_price": "stake"}
_SYNONYMS = {"true": "yes", "sí": "yes", "si": "yes", "false": "no"}


@dataclass(frozen=True, slots=True)
class Rules:
    cards: int = 5
    need: int = 2
    draw: bool = True
    must_beat: bool = False
    after_ruff: str = "free"
    ace_lead: str = "required"
    payout: str = "equal"
    ante: str = "all"
    short: str = "falls"
    fall_cap: int | None = None
    widow_price: int | None = None  # None: one stake
    blind: str = "unseen"

    def __post_init__(self) -> None:
        for option, choices in CHOICES.items():
            if getattr(self, option) not in choices.values():
                raise Refusal(f"{option} is one of {', '.join(choices)}")
        if not 1 <= self.need <= self.cards:
            raise Refusal(f"need is from 1 to {self.cards} tricks with {self.cards} cards")
        for option in _UNSET:
            if not 0 <= (getattr(self, option) or 0) <= MAX_CHIPS:
                raise Refusal(f"{option} is from 0 to {MAX_CHIPS} chips")

    @property
    def most_players(self) -> int:
        return 39 // self.cards  # one card is turned up

    def options(self) -> dict[str, str]:
        """Every option, as a record writes it."""
        written = {}
        for field in fields(self):
            value = getattr(self, field.name)
            words = {known: word for word, known in CHOICES.get(field.name, {}).items()}
            written[field.name] = (
                _UNSET[field.name] if value is None else words.get(value, str(value))
            )
        return written

    def with_options(self, written: dict[str, str]) -> "Rules":
        return replace(self, **{option: _value(option, word) for option, word in written.items()})


def _value(option: str, word: str) -> Any:
    if option in CHOICES:
        choices = CHOICES[option]
        if (known := _SYNONYMS.get(word, word)) not in choices:
            raise Refusal(f"{option} is one of {', '.join(choices)}, not {word!r}")
        return choices[known]
    if option != "need" and option not in _UNSET:
        raise Refusal(f"there is no option {option!r}; there are {', '.join(Rules().options())}")
    return None if word == _UNSET.get(option) else whole_number(word, option)


def whole_number(word: str, what: str) -> int:
    if not (word.isascii() and word.isdigit() and len(word) <= len(str(MAX_CHIPS))):
        raise Refusal(f"{what} is a whole number up to {MAX_CHIPS}, in digits alone, not {word!r}")
    return int(word)


_STRICT = Rules(must_beat=True, after_ruff="overtrump", ace_lead="off", ante="dealer")
PRESETS = {
    "julepe": Rules(),
    "tomate": replace(_STRICT, cards=3, need=1, draw=False, payout="per_trick"),
    "club": _STRICT,
}
MOST_SEATS = max(rules.most_players for rules in PRESETS.values())
