import sys
from argparse import Namespace
from pathlib import Path

from referee.cards import DECK, Card
from referee.refusal import Refusal
from vision.deck import Deck
from vision.pictures import jpeg, open_picture
from vision.recogniser import Recogniser
from vision.spread import Suggestion, suggest


def run(options: Namespace) -> None:
    recogniser, folder = Recogniser(), options.data / "decks"
    deck = Deck(options.name, recogniser.read)
    for number, suggestion in enumerate(suggest(recogniser, map(open_picture, options.pictures))):
        if card := suggestion.likely[0] if suggestion.sure else _ask(suggestion, folder):
            deck.add(str(number), card, suggestion.photo)
    if not deck.cards:
        raise Refusal("no cards were made out: spread them face up, not touching, in good light")
    deck.save(folder)
    print(f"Learned {len(deck.cards)} cards as {deck.name!r}. Use it with --deck.")
    if missing := [str(card) for card in DECK if card not in deck.cards]:
        print(f"Not learned, and read as before: {' '.join(missing)}")


def _ask(suggestion: Suggestion, folder: Path) -> Card | None:
    if not sys.stdin.isatty():
        print(f"Left out a doubtful card, perhaps {suggestion.likely[0]}: there is nobody to ask.")
        return None
    folder.mkdir(parents=True, exist_ok=True)
    shown = folder / "doubtful.jpg"
    shown.write_bytes(jpeg(suggestion.photo))
    try:
        while (
            answer := input(
                f"Which card is in {shown}? Enter for {suggestion.likely[0]}, - to skip: "
            ).strip()
        ) != "-":
            try:
                return Card.parse(answer) if answer else suggestion.likely[0]
            except ValueError as error:
                print(error)
    except EOFError:
        print()
    finally:
        shown.unlink()
    return None
