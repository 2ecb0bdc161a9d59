import sys
from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path

from referee.cards import DECK, Card
from referee.refusal import Refusal
from vision.capture.pictures import jpeg, open_picture
from vision.cards.deck import Deck
from vision.cards.recogniser import Recogniser
from vision.cards.rows import in_order
from vision.cards.spread import Suggestion, suggest


def run(options: Namespace) -> None:
    recogniser, folder = Recogniser(), options.data / "decks"
    deck, named = Deck.to_learn(folder, options.name, recogniser.read), set[Card]()
    if options.in_order:
        suggestions = _by_their_places(recogniser, options.pictures)
    else:
        suggestions = suggest(recogniser, map(open_picture, options.pictures))
    for suggestion in sorted(suggestions, key=lambda one: not one.sure):
        if card := suggestion.likely[0] if suggestion.sure else _ask(suggestion, named, folder):
            deck.learn(card, suggestion.photo)
            named.add(card)
    if not named:
        raise Refusal("no cards were made out: spread them face up, not touching, in good light")
    deck.save(folder)
    kept = f", which keeps {len(others)} others" if (others := deck.cards - named) else ""
    print(f"Learned {len(named)} cards as {deck.title!r}{kept}. Use it with --deck.")
    if missing := [str(card) for card in DECK if card not in deck.cards]:
        print(f"Not learned, and read as before: {' '.join(missing)}")


def _by_their_places(recogniser: Recogniser, pictures: Sequence[Path]) -> list[Suggestion]:
    if len(pictures) > 1:
        raise Refusal("--in-order takes one picture, of the whole deck")
    suggestions = in_order(recogniser, open_picture(pictures[0]))
    if swapped := [str(one.likely[0]) for one in suggestions if not one.sure]:
        print(f"Check that these lie in their places, or learn again: {' '.join(swapped)}")
    return [one._replace(sure=True) for one in suggestions]


def _ask(suggestion: Suggestion, named: set[Card], folder: Path) -> Card | None:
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
                card = Card.parse(answer) if answer else suggestion.likely[0]
            except ValueError as error:
                print(error)
                continue
            if card not in named:
                return card
            print(f"Another picture is the {card} already.")
    except EOFError:
        print()
    finally:
        shown.unlink()
    return None
