import sys
from argparse import Namespace
from pathlib import Path

from referee.cards import DECK, Card
from referee.refusal import Refusal
from vision.deck import Deck
from vision.pictures import jpeg, open_picture
from vision.recogniser import Recogniser
from vision.spread import Proposal, propose


def run(options: Namespace) -> None:
    recogniser, folder = Recogniser(), options.data / "decks"
    deck = Deck(options.name, recogniser.read)
    for number, proposal in enumerate(propose(recogniser, map(open_picture, options.pictures))):
        if card := proposal.likely[0] if proposal.sure else _ask(proposal, folder):
            deck.add(str(number), card, proposal.photo)
    if not deck.cards:
        raise Refusal("no cards were made out: spread them face up, not touching, in good light")
    deck.save(folder)
    print(f"Learned {len(deck.cards)} cards as {deck.name!r}. Use it with --deck.")
    if missing := [str(card) for card in DECK if card not in deck.cards]:
        print(f"Not learned, and read as before: {' '.join(missing)}")


def _ask(proposal: Proposal, folder: Path) -> Card | None:
    if not sys.stdin.isatty():
        print(f"Left out a doubtful card, perhaps {proposal.likely[0]}: there is nobody to ask.")
        return None
    folder.mkdir(parents=True, exist_ok=True)
    shown = folder / "doubtful.jpg"
    shown.write_bytes(jpeg(proposal.photo))
    try:
        while (
            answer := input(
                f"Which card is in {shown}? Enter for {proposal.likely[0]}, - to skip: "
            ).strip()
        ) != "-":
            try:
                return Card.parse(answer) if answer else proposal.likely[0]
            except ValueError as error:
                print(error)
    except EOFError:
        print()
    finally:
        shown.unlink()
    return None
