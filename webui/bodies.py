"""The JSON bodies that the routes take. `webui.reading` holds a request to them."""

from typing import Annotated

from msgspec import UNSET, Meta, Struct, UnsetType

from referee.books.account import Money
from referee.entry import Source
from referee.rules import MOST_SEATS, Rules, preset

MOST_LINES, MOST_WORDS, MOST_CARDS = 20, 40, 400

Text = Annotated[str, Meta(max_length=200)]
Words = Annotated[list[Text], Meta(max_length=MOST_WORDS)]
Lines = Annotated[list[Words], Meta(max_length=MOST_LINES)]
RequestId = Annotated[str, Meta(pattern=r"^[\0-\x7f]{1,64}\Z")]
SourceName = Annotated[str, Meta(pattern=r"^[A-Za-z0-9_-]{0,64}\Z")]
Whole = int | Annotated[str, Meta(pattern=r"^[0-9]{1,3999}\Z")]  # a page sends a long one as text
Spot = Annotated[list[Annotated[float, Meta(ge=0, le=1)]], Meta(min_length=2, max_length=2)]


class Action(Struct, tag_field="do", tag=str.lower):
    """One of several bodies that a route takes, told apart by `do`."""


class Tap(Struct):
    id: RequestId
    evening: int


class Agreement(Struct):
    """The token of a change to the debts that the table has been shown."""

    agreed: str = ""


class Shown(Struct):
    """An entry, as a screen had it."""

    id: str
    words: list[str]
    source: Source


class Say(Action):
    lines: Lines


class End(Action):
    hand: int
    lines: Lines


class Insert(Action):
    entry: Shown
    lines: Lines


class Correct(Action):
    entry: Shown
    lines: Lines
    confirm: bool = False


class Undo(Action):
    pass


Command = Say | End | Insert | Correct | Undo


class HouseRules(Struct):
    preset: str
    options: Annotated[dict[Text, Text], Meta(max_length=MOST_WORDS)]
    stake: int
    chips: int

    def rules(self) -> Rules:
        return preset(self.preset).with_options(self.options)


class SetUp(HouseRules):
    evening: int
    players: Words
    ids: Annotated[list[int | None], Meta(max_length=MOST_WORDS)] = []  # of those who are regulars


class Names(Struct):
    players: Words
    seated: Words = []


class Price(Action):
    currency: str
    chip_value: str | None = None
    cash: bool | None = None

    def money(self) -> Money:
        return Money(self.chip_value, self.currency, self.cash)


class Pay(Action):
    id: RequestId
    payer: str
    payee: str
    owed: Whole
    cents: Whole


class Carry(Pay):
    pass


class PayCarried(Pay, tag="pay_carried"):
    pass


class Remove(Action):
    payment: str


class Rename(Action):
    name: str
    to: str


class Merge(Rename):
    pass


class Separate(Rename):
    pass


class SaveRules(Action, tag="save_rules"):
    name: str


class DeleteRules(Action, tag="delete_rules"):
    name: str


class Bid(Struct):
    """A screen's, to be the one that sounds."""

    screen: RequestId
    rank: Annotated[int, Meta(ge=0, le=9)] = 0
    insists: bool = False


class CameraSetting(Struct):
    paused: bool | UnsetType = UNSET
    cutting: bool | UnsetType = UNSET
    blind: bool | UnsetType = UNSET
    learning: bool | UnsetType = UNSET
    rehearsal: bool | UnsetType = UNSET
    recording: bool | UnsetType = UNSET
    seats: Annotated[dict[Text, Spot], Meta(max_length=MOST_SEATS)] | UnsetType = UNSET
    area: list[Spot] | UnsetType = UNSET
    deck: str | UnsetType = UNSET
    source: SourceName | UnsetType = UNSET
    webcam: int | UnsetType = UNSET
    search: bool | UnsetType = UNSET

    def __post_init__(self) -> None:
        if self.area is not UNSET and len(self.area) not in (0, 4):
            raise ValueError("invalid field `area`")  # worded as msgspec words its own


class NamedCards(Struct):
    name: str
    cards: Annotated[list[Text], Meta(max_length=MOST_CARDS)]


class DeckChange(Struct):
    name: str
    rename: str | None = None
    delete: bool = False
