"""Scores any recogniser on a folder of labelled photographs, by the names that it gives."""

import json
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from referee.refusal import Refusal

_PICTURES = {".jpg", ".jpeg", ".png", ".webp", ".heic"}
Namer = Callable[[Path], list[tuple[str, bool]]]  # each name, and whether the recogniser is sure


class Score(NamedTuple):
    sources: dict[str, Counter[str]]  # by the part of the file's name before a dash, and "all"
    mistakes: list[str]


def score(folder: Path, name_cards: Namer) -> Score:
    result = Score({"all": Counter()}, [])
    for file, (on_top, covered) in _labels(folder).items():
        readings = name_cards(folder / file)
        named, listed = Counter(name for name, _ in readings), Counter(on_top + covered)
        wrong, missed = named - listed, listed - named
        tally = Counter(
            pictures=1,
            on_top=len(on_top),
            on_top_named=(named & Counter(on_top)).total(),
            cards=listed.total(),
            named=(named & listed).total(),
            wrong=wrong.total(),
            sure_and_wrong=(Counter(name for name, sure in readings if sure) - listed).total(),
        )
        for source in {"all", file.split("-")[0] if "-" in file else "all"}:
            result.sources.setdefault(source, Counter()).update(tally)
        if wrong or missed:
            result.mistakes.append(
                f"{file}: missed {' '.join(missed) or 'none'}; wrong {' '.join(wrong) or 'none'}"
            )
    return result


def _labels(folder: Path) -> dict[str, tuple[list[str], list[str]]]:
    path = folder / "labels.json"
    if not path.exists():
        if pictures := sorted(
            file.name for file in folder.iterdir() if file.suffix.lower() in _PICTURES
        ):
            return {name: ([], []) for name in pictures}
        raise Refusal(f"{folder} has no pictures")
    try:
        labels = json.loads(path.read_bytes())
        return {
            name: ([*cards["on_top"]], [*cards.get("covered", ())])
            for name, cards in labels.items()
        }
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        form = '{"a.jpg": {"on_top": ["1O"], "covered": []}}'
        raise Refusal(f"{path} is not of the form {form}: {error}") from None
