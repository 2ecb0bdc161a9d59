"""What `watch` made of a film, for people and as JSON."""

import sys
from typing import Any

from julepe.reports.judged import report
from referee.doubt import Standing
from referee.evening import Evening
from referee.events import Play
from referee.notation import write_event
from referee.verdict import verdict
from vision.health.lapses import Lapse


def print_findings(
    standing: Standing, questions: list[dict[str, Any]], lapses: list[Lapse]
) -> None:
    for lapse in lapses:
        print(
            f"julepe: from {lapse.time:.1f} to {lapse.until:.1f} s the picture could not be "
            f"followed ({lapse.trouble})",
            file=sys.stderr,
        )
    print("\n".join(report(standing)))
    for question in questions:
        print(
            f"Doubt in hand {question['hand']} ({question['about'].replace('_', ' ')}): "
            f"{question['reading']}"
        )


def findings_json(
    evening: Evening, standing: Standing, questions: list[dict[str, Any]], lapses: list[Lapse]
) -> dict[str, Any]:
    plays = [
        {"player": entry.event.player, "card": str(entry.event.card), "time": entry.time}
        for place, entry in enumerate(evening.entries)
        if isinstance(entry.event, Play) and evening.counts(place)
    ]
    warnings = [
        {"time": round(lapse.time, 1), "until": round(lapse.until, 1), "trouble": lapse.trouble}
        for lapse in lapses
    ]
    return _verdict(standing) | {"plays": plays, "questions": questions, "warnings": warnings}


def _verdict(standing: Standing) -> dict[str, Any]:
    """What is sure, and under `likely` what the best reading would make of it."""
    read = verdict(Standing(standing.hands))
    fallen = [hand["fallen"] for hand in read.pop("hands")]
    return verdict(standing) | {"likely": read | {"fallen": fallen}}


def question_json(evening: Evening, place: int) -> dict[str, Any]:
    entry = evening.entries[place]
    assert entry.question is not None
    near = (*evening.entries[place : evening.hand_span(place).stop], *evening.entries[place::-1])
    return {
        "hand": evening.games[place + 1].number,
        "time": next((one.time for one in near if one.time is not None), 0.0),
        "about": entry.question.about,
        "reading": write_event(entry.event),
        "likely": [*map(str, entry.question.cards), *entry.question.players],
    }
