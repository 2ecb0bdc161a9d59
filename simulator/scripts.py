"""Hands of every kind, with all forty cards accounted for."""

from functools import reduce
from random import Random
from typing import NamedTuple

from referee.cards import DECK, Card
from referee.events import Deal, Event, Force, In, Play, Tricks, Widow
from referee.game import Game
from referee.order import right_to
from simulator.players import played_out

# How often, in a hundred hands.
KINDS = {"plain": 68, "taken": 10, "blind": 6, "widow": 6, "redeal": 6, "lone": 4}
CUT_SHORT = 0.2  # of the hands that have five tricks to play
ENOUGH = 0.6  # of those: everybody shows their cards, and not just the one who wins the rest


class Script(NamedTuple):
    events: list[Event]
    dealt: dict[str, list[Card]]  # what each player first picks up
    changed: dict[str, list[Card]]  # and throws away in the draw
    unplayed: list[Play]  # when the hand ends early
    showing: tuple[str, ...]  # who spreads those; the others throw them in
    bottom: Card  # of the pack


def any_hand(game: Game, rng: Random, breach: bool = False, everybody: bool = False) -> Script:
    """With `breach`, it holds one violation. With `everybody`, nobody passes."""
    while True:
        kind = "everybody" if everybody else rng.choices(list(KINDS), list(KINDS.values()))[0]
        script = _attempt(game, rng, kind, breach)
        hand = reduce(Game.apply, script.events, game).hand
        if hand and bool(hand.violations) == breach:
            return script


def _attempt(game: Game, rng: Random, kind: str, breach: bool) -> Script:
    stock = rng.sample(DECK, len(DECK))
    deal = Deal(game.next_dealer or game.seats[-1], turn_up := stock.pop(), kind == "blind")
    size = 3 if deal.blind else game.rules.cards
    dealt = {player: [stock.pop() for _ in range(size)] for player in game.seats}
    events, bottom = [deal, *_decisions(game, deal, rng, kind)], stock[0]
    game = reduce(Game.apply, events, game)
    assert game.hand is not None
    held, changed = {p: list(dealt[p]) for p in game.hand.players}, {}
    for player, cards in held.items():
        count = 0 if deal.blind else min(len(stock), rng.choice((0, 1, 1, 2, 3)))
        changed[player], cards[:count] = cards[:count], [stock.pop() for _ in range(count)]
    if game.hand.turn_up_taken:
        held[deal.dealer][-1] = turn_up
    plays, _ = played_out(game, held, rng, breach)
    if deal.blind or not plays or rng.random() > CUT_SHORT:
        return Script([*events, *plays], dealt, changed, [], (), bottom)
    whole = reduce(Game.apply, plays, game).hand
    assert whole is not None
    stop = rng.choice((2, 3, 3, 3, 4)) * len(held)
    showing = whole.players if rng.random() < ENOUGH else whole.winners[-1:] * rng.randrange(2)
    events += [*plays[:stop], Tricks(tuple(whole.tricks.items()))]
    one_each = stop + len(held) == len(plays)  # spread, they would simply be the last trick
    return Script(events, dealt, changed, plays[stop:], () if one_each else showing, bottom)


def _decisions(game: Game, deal: Deal, rng: Random, kind: str) -> list[Event]:
    assert deal.turn_up is not None
    chose = rng.sample(game.seats, rng.randint(2, min(5, len(game.seats))))
    if kind == "taken" and (right := right_to(deal.turn_up, game.rules)):
        return [right] if isinstance(right, Force) else [right, In(tuple(chose))]
    kinds: dict[str, list[Event]] = {
        "everybody": [In(tuple(game.seats))],
        "blind": [],
        "widow": [In((chose[0],)), Widow(chose[1])],
        "redeal": [In(())],
        "lone": [In((deal.dealer,))],
    }
    return kinds.get(kind, [In(tuple(chose))])
