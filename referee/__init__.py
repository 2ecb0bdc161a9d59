"""The rules of Julepe and Tomate. The names here are the public API: see docs/api.md."""

from referee.cards import DECK, Card, Suit
from referee.debts import who_pays_whom
from referee.duties import Duty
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
from referee.game import Game
from referee.hand import Hand, Notice, Violation
from referee.pot import settle
from referee.record import replay, write_record
from referee.refusal import Refusal
from referee.rules import PRESETS, Rules
from referee.verdict import explain

__all__ = [
    "DECK",
    "PRESETS",
    "BuyIn",
    "Card",
    "Concede",
    "Cut",
    "Deal",
    "Doubt",
    "Draw",
    "Duty",
    "Event",
    "Force",
    "Game",
    "Hand",
    "In",
    "Join",
    "Leave",
    "Notice",
    "Pass",
    "Play",
    "Postre",
    "Refusal",
    "Rules",
    "Show",
    "SitIn",
    "SitOut",
    "Split",
    "Stay",
    "Suit",
    "Uphold",
    "Violation",
    "Void",
    "Waive",
    "Widow",
    "explain",
    "replay",
    "settle",
    "who_pays_whom",
    "write_record",
]
