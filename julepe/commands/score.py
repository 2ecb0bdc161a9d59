import json
from argparse import Namespace
from pathlib import Path

from vision import weights
from vision.capture.pictures import open_picture
from vision.cards.recogniser import Recogniser
from vision.cards.scoring import score
from vision.sighting import SURE


def run(options: Namespace) -> None:
    recogniser = Recogniser(options.weights or weights.FOLDER)

    def name_cards(path: Path) -> list[tuple[str, bool]]:
        return [
            (str(seen.card), seen.confidence >= SURE)
            for seen in recogniser.scan(open_picture(path))
        ]

    sources, mistakes = score(options.folder, name_cards)
    if options.json:
        print(json.dumps(sources))
        return
    for mistake in mistakes:
        print(mistake)
    for source, n in sources.items():
        print(
            f"{source}: {n['pictures']} pictures; named {n['on_top_named']} of {n['on_top']} "
            "on top and "
            f"{n['named']} of {n['cards']} in all; {n['wrong']} wrong names, "
            f"{n['sure_and_wrong']} of them sure"
        )
