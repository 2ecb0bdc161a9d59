import json
from argparse import Namespace
from pathlib import Path

from julepe.cli import complain
from referee.verdict import spoken
from vision.capture.pictures import Unreadable, open_picture
from vision.cards.deck import Deck
from vision.cards.recogniser import Recogniser
from vision.sighting import SURE, Sighting
from vision.weights import FOLDER


def recogniser_for(options: Namespace, threads: int | None = None) -> Recogniser:
    recogniser = Recogniser(options.weights or FOLDER, threads)
    if options.deck:
        recogniser.read.familiar = Deck.load(options.data / "decks", options.deck, recogniser.read)
    return recogniser


def run(options: Namespace) -> int:
    recogniser, status = recogniser_for(options), 0
    for name in options.pictures:
        try:
            sightings = recogniser.scan(open_picture(Path(name)))
        except Unreadable as error:
            status = complain(error)  # the other pictures are still read
            continue
        if options.json:
            print(
                json.dumps({"file": name, "cards": [_as_json(seen) for seen in sightings]}),
                flush=True,
            )
        else:
            print(f"{name}: {', '.join(map(_in_words, sightings)) or 'no cards'}", flush=True)
    return status


def _as_json(seen: Sighting) -> dict[str, object]:
    return {
        "card": str(seen.card),
        "confidence": round(seen.confidence, 4),
        "corners": seen.corners.astype(float).round(1).tolist(),
        "runners_up": [
            {"card": str(card), "confidence": round(chance, 4)}
            for card, chance in seen.readings()[1:]
        ],
    }


def _in_words(seen: Sighting) -> str:
    doubt = "" if seen.confidence >= SURE else f", or {seen.readings()[1][0]}?"
    return f"{spoken(seen.card)} ({seen.card}, {seen.confidence:.0%}{doubt})"
