"""The ways in which a card can join a trick, and a trick can end."""

from collections.abc import Iterator
from functools import lru_cache
from math import log

from julepe.following import costs
from julepe.following.readings import MISREAD
from julepe.following.sights import Sight
from julepe.following.story import Move, Round, Trick, best_place, may_be_taken
from referee.cards import DECK, STRENGTH, Card, Suit

WORTH_TRYING = 0.02  # the chance from which a name gets a story of its own


def names(round_: Round, sight: Sight) -> list[tuple[float, Card | None]]:
    """What a card may be, given that each occurs once."""
    chances = sight.reading.chances
    free = [
        card
        for card in sight.reading.likely
        if chances[card] >= WORTH_TRYING and card not in round_.used and not card.foreign
    ]
    found: list[tuple[float, Card | None]] = [(-log(chances[card]), card) for card in free]
    rest = max(MISREAD, 1 - sight.reading.chance_of({*free, *round_.used}))
    if sight.reading.foreign:
        rest = WORTH_TRYING
    if rest >= WORTH_TRYING or not free or free[0] == round_.turn_up.card:
        found.append((-log(rest), None))
    return found


def joining(round_: Round, move: Move, sight: Sight) -> float | None:
    """The cost of a play in the open trick, by its turn and by how it came and went."""
    turns = round_.turns
    places = [turns.index(other.player) for other in round_.trick]
    if move.player not in turns or (place := turns.index(move.player)) in places:
        return None
    skip = costs.SKIPPED if round_.players else costs.PASSED
    ahead = [other.sight for other, n in zip(round_.trick, places, strict=True) if n > place]
    if not ahead:
        cost = skip * (place - max(places, default=-1) - 1)
    elif all(other and sight.time - other.time < costs.MOMENT for other in ahead):
        cost = costs.ALL_BUT_TOGETHER - skip
    else:
        cost = costs.LATE - skip
    if move.card is not None and move.card == round_.turn_up.card:
        cost += _as_the_turn_up(round_, move, sight)
    return cost + _out_of_place(round_, sight)


def _as_the_turn_up(round_: Round, move: Move, sight: Sight) -> float:
    assert move.card is not None
    gone = round_.shown is None or round_.shown.track not in sight.lying
    cost, seen = 2 * costs.STRAY, round_.turn_up.sight
    if move.player == round_.dealer and may_be_taken(move.card):
        cost = 0 if round_.taken else costs.TAKEN if gone else costs.TAKEN_UNSEEN
    if seen is None or round_.turn_up.settled:
        return cost
    others = seen.reading.of_suit(round_.trumps)[1:]  # or the turn-up was one of these
    return min(cost, -log(MISREAD + seen.reading.chance_of(others)))


def _out_of_place(round_: Round, sight: Sight) -> float:
    mates = [move.sight for move in round_.trick if move.sight]
    cost = costs.BY_THE_STOCK * sight.by_stock
    if sight.by_stock and (round_.shown is None or sight.beside(round_.shown)):
        cost += costs.BY_THE_STOCK
    if sight.alone:
        cost += costs.LEFT_ALONE
    if mates:
        apart = [m.track not in sight.lying or m.track in sight.survivors for m in mates]
        cost += costs.APART * (sum(apart) / len(mates)) ** 2
    elif round_.tricks and not round_.trick:
        cost += costs.NOT_GATHERED * still_lying(round_.tricks[-1], sight)
    return cost


def still_lying(trick: Trick, sight: Sight) -> float:
    seen = [move.sight.track in sight.lying for move in trick.moves if move.sight]
    return sum(seen) / len(seen) if seen else 0


def with_move(round_: Round, move: Move) -> Iterator[tuple[float, Round]]:
    used = round_.used | {move.card} if move.card else round_.used
    round_ = round_._replace(trick=(*round_.trick, move), used=used)
    if len(round_.trick) < len(round_.turns):
        yield 0, round_
    else:
        yield from closings(round_)


def least_closing(round_: Round) -> float:
    if not round_.players:
        return 0
    return (costs.MISSED - costs.SKIPPED) * (len(round_.players) - len(round_.trick))


def closings(round_: Round) -> Iterator[tuple[float, Round]]:
    """The open trick ends as it is: those who have not played passed, or were not seen."""
    turns, played = round_.turns, {move.player: move for move in round_.trick}
    absent = [player for player in turns if player not in played]
    last = max((turns.index(player) for player in played), default=-1)
    to_come = len(turns) - 1 - last
    choices: list[tuple[float, list[str]]]
    if round_.players:
        choices = [(costs.MISSED * len(absent) - costs.SKIPPED * (len(absent) - to_come), absent)]
    else:
        choices = [(costs.PASSED * to_come, [])]
        choices += [(costs.PASSED * (to_come - 1) + costs.MISSED, [player]) for player in absent]
    for cost, missed in choices:
        moves = tuple(played.get(p) or Move(p) for p in turns if p in played or p in missed)
        players = round_.players or tuple(move.player for move in moves)
        if len(players) < 2 or (round_.taken and round_.dealer not in players):
            continue
        cards = tuple(move.card for move in moves)
        for rank, place in enumerate(_winners(cards, round_.trumps, round_.used)):
            tricks = (*round_.tricks, Trick(moves, moves[place].player))
            yield cost + 0.5 * bool(rank), round_._replace(players=players, tricks=tricks, trick=())


@lru_cache(maxsize=512)
def _winners(cards: tuple[Card | None, ...], trumps: Suit, used: frozenset[Card]) -> list[int]:
    """The places that may have won, with the unknown cards at their weakest and strongest."""
    if all(cards):
        return [best_place([card for card in cards if card], trumps)]
    free = sorted((card for card in DECK if card not in used), key=lambda card: STRENGTH[card.rank])
    suits = [[card for card in free if card.suit is suit] for suit in Suit]
    tried = [suit[end] for end in (0, -1) for suit in suits if suit]
    places = [best_place([card or guess for card in cards], trumps) for guess in tried]
    if cards.count(None) > 1:
        places += [place for place, card in enumerate(cards) if card is None]
    return sorted(dict.fromkeys(places), key=lambda place: cards[place] is None)
