"""The two cases in which a card that is played changes entries that were final."""

from dataclasses import replace

from julepe.following.settled import guessed
from julepe.following.story import Round
from julepe.following.writing import right_to
from referee.cards import DECK
from referee.evening import Entry, Question
from referee.events import Play
from referee.game import Game


def amended(game: Game, entries: list[Entry], round_: Round) -> list[Entry]:
    """`entries` begin a hand that `round_` continues, and `game` stands before them."""
    hand = after(game, entries).hand
    if hand is None or hand.over:
        return entries
    played = {move[:2] for move in round_.moves if not move.settled}
    entries, cards = entries.copy(), {card for _, card in played}
    for place, entry in enumerate(entries):
        if guessed(entry) and isinstance(play := entry.event, Play) and play.card in cards:
            taken = cards | {e.event.card for e in entries if isinstance(e.event, Play)}
            for card in (c for c in DECK if c not in taken and c != hand.turn_up):
                entries[place] = replace(entry, event=replace(play, card=card))
                if (trial := after(game, entries).hand) and trial.winners == hand.winners:
                    break
    right = right_to(hand.turn_up)
    untold = hand.decided and not (hand.postre or hand.forced)
    if untold and (hand.dealer, hand.turn_up) in played and after(game, entries[:1]).allows(right):
        entries.insert(1, Entry(right, question=Question("turn_up_taken")))
    return entries


def after(game: Game, entries: list[Entry]) -> Game:
    for entry in entries:
        game = game.apply(entry.event)
    return game
