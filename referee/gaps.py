"""Keeps each card in its trick when a hand is changed, with a guess wherever one is wanting."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice, pairwise, product
from typing import NamedTuple

from referee import order
from referee.cards import DECK, Card, Suit
from referee.doubt import Question, Topic, accusing
from referee.entry import Entry, Source, folded, hand_after
from referee.events import Deal, Play
from referee.game import Game
from referee.hand import Hand, Mishap
from referee.refusal import Refusal
from referee.tricks import mishap

MOST_TRIES = 50_000  # at the guesses of one trick


class Row(NamedTuple):
    """An entry of a hand, and where it stood."""

    entry: Entry
    trick: int
    counted: bool = False

    @property
    def play(self) -> Play | None:
        return self.entry.event if isinstance(self.entry.event, Play) else None

    @property
    def card(self) -> Card | None:
        event = self.entry.event
        return event.turn_up if isinstance(event, Deal) else self.play.card if self.play else None


def rows_of(game: Game, entries: Sequence[Entry]) -> list[Row]:
    """`entries` begin with a deal, and `game` stands before it."""
    hands = [state.hand for state in folded(game, entries)[1:] if state.hand]
    return [Row(entries[0], 1)] + [
        Row(entry, len(before.winners) + 1, len(after.plays) > len(before.plays))
        for entry, (before, after) in zip(entries[1:], pairwise(hands), strict=True)
    ]


def harmless(trumps: Suit, taken: Collection[Card]) -> list[Card]:
    """The cards that may be guessed, those least likely to win first."""
    free = (card for card in DECK if card not in taken)
    return sorted(free, key=lambda card: order.worth(card, trumps))


def fitting(choices: Sequence[Sequence[Card]], trumps: Suit, winner: int | None) -> Sequence[Card]:
    """A different card for each turn: if they can, such as give the trick to `winner`."""
    first: list[Card] = []
    for cards in choices:
        first.append(next((card for card in cards if card not in first), cards[0]))
    tried = islice(product(*choices), 0 if winner is None else MOST_TRIES)
    distinct = (cards for cards in tried if len(set(cards)) == len(cards))
    return next((c for c in distinct if order.winning_place(c, trumps) == winner), first)


def guessed_again(
    game: Game, rows: Sequence[Row], place: int, wanted: Collection[Card] = ()
) -> Row:
    """With another card, and not one that is `wanted`: if it can, one that wins or loses alike."""
    hand, row = _hand(game, rows), rows[place]
    free = harmless(hand.trumps, {*wanted, *filter(None, (one.card for one in rows))})
    trials = [_with_card(row, card) for card in free if row.play or card.suit is hand.trumps]
    if not trials:
        raise Refusal("no card is left to stand in for {card}", code="no_stand_in", card=row.card)
    holding = (
        trial
        for winners in (hand.winners, None)
        for trial in trials
        if _hold(game, [*rows[:place], trial, *rows[place + 1 :]], winners)
    )
    return next(holding, trials[0])


def making_way(game: Game, entries: Sequence[Entry], cards: Collection[Card]) -> list[Entry]:
    """These cards have been played, so no guess among a hand's entries can be one of them."""
    if not any(entry.guessed for entry in entries[1:]):
        return list(entries)
    rows = rows_of(game, entries)
    for place, row in enumerate(rows):
        if row.play and row.entry.guessed and row.card in cards:
            rows[place] = guessed_again(game, rows, place, cards)
    return laid_out(game, rows)


def blameless(game: Game, entries: Sequence[Entry]) -> list[Entry]:
    """A hand's entries, with other guesses for its missed cards if those make breaches."""
    if not any(entry.asks(Topic.MISSED) and entry.source is Source.CAMERA for entry in entries[1:]):
        return list(entries)
    rows = rows_of(game, entries)
    for place, row in enumerate(rows):
        missed = row.play and row.entry.asks(Topic.MISSED)
        if missed and row.card in accusing(hand := _hand(game, rows)):
            free = harmless(hand.trumps, {one.card for one in rows if one.card})
            trials = ([*rows[:place], _with_card(row, card), *rows[place + 1 :]] for card in free)
            holding = (trial for trial in trials if _hold(game, trial, hand.winners))
            rows = next((t for t in holding if t[place].card not in accusing(_hand(game, t))), rows)
    return [row.entry for row in rows]


def laid_out(game: Game, rows: Sequence[Row], whole: int = 0) -> list[Entry]:
    """Each card in its trick and in its turn. The first `whole` tricks are complete."""
    if _hold(game, rows) and len(_hand(game, rows).winners) >= whole:
        return [row.entry for row in rows]
    head = next((place for place, row in enumerate(rows) if row.play), len(rows))
    entries, rest = [row.entry for row in rows[:head]], rows[head:]
    game, taken = folded(game, entries)[-1], {row.card for row in rows if row.card}
    for trick in range(1, max((row.trick for row in rest), default=0) + 1):
        for entry in _trick(game, rest, trick, trick <= whole, taken):
            entries.append(entry)
            game = game.apply(entry.event)
    return entries


def _trick(
    game: Game, rows: Sequence[Row], trick: int, whole: bool, taken: set[Card]
) -> Iterator[Entry]:
    """A card that does not count comes as soon as it still would not."""
    assert game.hand is not None
    here = [row for row in rows if row.trick == trick]
    line = _in_turn(game, rows, trick, whole, taken) if game.hand.turn else []
    loose = [r for r in here if r.play and r.entry not in line and not r.entry.asks(Topic.MISSED)]
    for entry in (*line, None):
        for row in loose.copy():
            hand, play = game.hand, row.play
            assert hand is not None
            assert play is not None
            if mishap(hand, play.player, play.card) and (hand.turn or row.counted):
                loose.remove(row)
                yield row.entry
        if entry:
            game = game.apply(entry.event)
            yield entry
    yield from (row.entry for row in here if not row.play)


def _in_turn(
    game: Game, rows: Sequence[Row], trick: int, whole: bool, taken: set[Card]
) -> list[Entry]:
    hand = game.hand
    assert hand is not None
    turns, trumps = order.starting_at(hand.players, hand.turn or ""), hand.trumps
    own = _own_cards(hand, rows, trick)
    firm = [row for row in rows if row.counted and row.trick >= trick and _firm(row, turns)]
    length = max((turns.index(r.play.player) + 1 for r in firm if r.play), default=0)
    if whole or any(row.trick > trick for row in firm):
        length = len(turns)
    while length < len(turns) and turns[length] in own and _firm(own[turns[length]], turns):
        length += 1
    turns, known = turns[:length], {p: row.play.card for p, row in own.items() if row.play}
    free = harmless(trumps, taken)
    choices = [[known[p]] if p in known else _held(hand, p, free) for p in turns]
    # The guesses leave the trick to whoever led the next, or else to whoever was winning it.
    led = (row.play.player for row in rows if row.play and row.counted and row.trick > trick)
    best = list(known)[order.winning_place(list(known.values()), trumps)] if known else None
    winner = next(led, best)
    cards = fitting(choices, trumps, turns.index(winner) if winner in turns else None)
    taken.update(cards)
    return [
        own[player].entry if player in own else gap(game, Play(player, card))
        for player, card in zip(turns, cards, strict=True)
    ]


def _own_cards(hand: Hand, rows: Sequence[Row], trick: int) -> dict[str, Row]:
    """Each player's in this trick: the one that counted, or else one that was out of turn."""
    counted, own = {row.card for row in rows if row.counted}, dict[str, Row]()
    for row in sorted(rows, key=lambda row: not row.counted):
        if row.trick == trick and (play := row.play) and play.player in hand.players:
            sound = mishap(hand, play.player, play.card) in (None, Mishap.OUT_OF_TURN)
            if sound and (row.counted or play.card not in counted):
                own.setdefault(play.player, row)
                counted.add(play.card)
    return own


def gap(game: Game, guess: Play) -> Entry:
    """For a card that nobody has seen, in the trick that is open in `game`."""
    name = f"{game.number}/{len(game.hand.winners) if game.hand else 0}/{guess.player}"
    return Entry(guess, question=Question(Topic.MISSED), source=Source.CAMERA, id=name)


def _firm(row: Row, players: Collection[str]) -> bool:
    return bool(row.play and row.play.player in players and not row.entry.asks(Topic.MISSED))


def _held(hand: Hand, player: str, free: Iterable[Card]) -> list[Card]:
    shown = dict(hand.shown).get(player)
    cards = [c for c in free if not hand.seen(c, player) and (shown is None or c in shown)]
    if not cards:
        raise Refusal(
            "no card is left that {player} could have played", code="no_card_left", player=player
        )
    return cards


def _hold(game: Game, rows: Sequence[Row], winners: Sequence[str] | None = None) -> bool:
    """Whether, in this order, every card that counted still does, in the same trick."""
    with suppress(Refusal):
        now = rows_of(game, [row.entry for row in rows])
        same = all(new == old for new, old in zip(now, rows, strict=True) if old.counted)
        return same and winners in (None, _hand(game, rows).winners)
    return False


def _hand(game: Game, rows: Sequence[Row]) -> Hand:
    return hand_after(game, (row.entry for row in rows))


def _with_card(row: Row, card: Card) -> Row:
    event = row.entry.event
    assert isinstance(event, Deal | Play)
    event = replace(event, turn_up=card) if isinstance(event, Deal) else replace(event, card=card)
    return row._replace(entry=replace(row.entry, event=event))
