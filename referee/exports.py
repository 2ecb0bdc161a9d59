"""An evening as a record and as a spreadsheet. Both agree with its standing."""

import csv
import io

from referee.doubt import Standing, Topic
from referee.evening import Evening
from referee.events import Doubt, Event
from referee.pot import moved
from referee.record import write_record

_FORMULA_STARTS = tuple("=+-@\t\r＝＋－＠")


def as_record(evening: Evening, standing: Standing, stop: int | None = None) -> str:
    """Of the entries before `stop`. Each line in question is followed by a `doubt`.

    One whose doubt stops no money is only marked as a guess.
    """
    events, asking, guesses = list[Event](), set(evening.asking), set[int]()
    for place, entry in enumerate(evening.entries[:stop]):
        events.append(entry.event)
        if entry.question and (place in asking or not entry.question.held):
            events.append(Doubt(entry.question.about))
        elif entry.question:
            guesses.add(len(events) - 1)
    events += [Doubt(Topic.WIDOW)] * standing.awaits_widow
    return write_record(evening.games[0], events, guesses)


def as_csv(standing: Standing, separator: str = ",") -> str:
    """The ledger. It starts with a BOM, without which Excel garbles accents."""
    text = io.StringIO()
    sheet = csv.writer(text, delimiter=separator)
    sheet.writerow(("hand", "player", "reason", "chips", "balance", "pot"))
    purses, pot = standing.hands[0].banked, standing.hands[0].carried
    for game in standing.hands:
        for line, paid in standing.lines(game):
            purses, pot = moved(purses, [line]), pot + line.to_pot
            name = as_text(line.player)
            reason = f"{line.reason} {paid.payee} {paid.chips}" if paid else line.reason
            sheet.writerow((game.number, name, reason, line.chips, purses[line.player], pot))
    return "\ufeff" + text.getvalue()


def as_text(name: str) -> str:
    """For a spreadsheet, which would take some names for formulas."""
    return "'" * name.startswith(_FORMULA_STARTS) + name
