"""The ways in which a card can join a trick, and a trick can end."""

from collections.abc import Iterator
from functools import lru_cache
from math import log

from julepe.inference import costs
from julepe.inference.hypothesis import Move, PartialHand, Trick
from julepe.inference.observation import MISREAD, Observation
from referee.cards import DECK, STRENGTH, Card, Suit
from referee.order import winning_place

WORTH_TRYING = 0.02  # the chance from which a name gets a hypothesis of its own
HALF_HIDDEN = 0.05  # that a turn-up under the stock has another rank than it plainly seems to


def names(hand: PartialHand, seen: Observation) -> list[tuple[float, Card | None]]:
    """What a card may be, given that each occurs once."""
    odds = seen.odds
    worth = (card for card in odds.likely if odds.chances[card] >= WORTH_TRYING)
    free = [card for card in worth if card not in hand.used and not hand.rules.is_foreign(card)]
    found: list[tuple[float, Card | None]] = [(-log(odds.chances[card]), card) for card in free]
    rest = WORTH_TRYING if odds.foreign else max(MISREAD, 1 - odds.of({*free, *hand.used}))
    if rest >= WORTH_TRYING or not free or free[0] == hand.turn_up.card:
        found.append((-log(rest), None))
    return found


def cost(hand: PartialHand, move: Move, seen: Observation) -> float | None:
    """That of a play in the open trick, by its turn and by how it came and went."""
    turns = hand.turns
    places = [turns.index(other.player) for other in hand.trick]
    if move.player not in turns or (place := turns.index(move.player)) in places:
        return None
    skip = costs.SKIPPED if hand.players else costs.PASSED
    ahead = [other.seen for other, n in zip(hand.trick, places, strict=True) if n > place]
    if not ahead:
        turn = skip * (place - max(places, default=-1) - 1)
    elif all(other and seen.time - other.time < costs.MOMENT for other in ahead):
        turn = costs.ALL_BUT_TOGETHER - skip
    else:
        turn = costs.LATE - skip
    return turn + _as_the_turn_up(hand, move, seen) + _out_of_place(hand, seen)


def unlike_a_play(hand: PartialHand, seen: Observation) -> float:
    """Whoever may have played it."""
    apart = costs.AFIELD * seen.outside + costs.STAYING * seen.apart
    last = hand.last_seen if hand.trick else None
    slow = costs.SLOW * bool(last and seen.time - last.time > costs.THINKING)
    first = None if hand.begun else hand.turn_up.seen
    hasty = costs.HASTY * bool(
        first and not first.by_stock and seen.time - first.time < costs.LOOKING
    )
    apart += costs.WITH_THE_TURN_UP * went_as_a_pass(hand, seen)
    return unlike_a_card_laid(seen) + apart + slow + hasty + too_late(hand, seen)


def went_as_a_pass(hand: PartialHand, seen: Observation) -> bool:
    """A first trick is gathered long before the turn-up."""
    together = hand.shown is not None and hand.shown.track in seen.went_with
    return together and not (hand.tricks or seen.in_a_run)


def unlike_a_card_laid(seen: Observation) -> float:
    if seen.in_a_run:
        return costs.IN_A_RUN
    return 0 if seen.swept else costs.IN_A_BUNCH * seen.bunched + costs.IN_THE_AIR * seen.raised


def too_late(hand: PartialHand, seen: Observation) -> float:
    """More than nothing if the table looks as if the hand had ended."""
    if hand.deals_since(seen):
        return costs.DEALT_SINCE
    last, turn_up = hand.last_seen or hand.shown, hand.turn_up.card
    if not last or hand.trick or seen.time - last.time < costs.PAUSE:
        return 0
    if hand.turn_up_lies(seen) or still_lying(hand, seen):
        return 0
    if not hand.tricks:
        return 0 if turn_up and hand.right_to(turn_up) else costs.AFTER_A_PAUSE
    return costs.AFTER_THE_END if hand.turn_up_lies(last) else costs.AFTER_A_PAUSE


def drawing(hand: PartialHand, seen: Observation) -> bool:
    """By the backs or the time there was no redeal, and the dealer may have taken the turn-up."""
    shown, card = hand.shown, hand.turn_up.card
    soon = shown is not None and seen.time - shown.time < costs.REDEALING
    soon = hand.no_deal_since(seen) or (soon and not hand.deals_since(seen))
    return soon and not hand.begun and bool(card and hand.right_to(card))


def _as_the_turn_up(hand: PartialHand, move: Move, seen: Observation) -> float:
    if move.card is None or move.card != hand.turn_up.card:
        return 0
    taken, first = 2 * costs.STRAY, hand.turn_up.seen
    if move.player == hand.dealer and hand.right_to(move.card):
        taken = 0 if hand.taken else costs.TAKEN_UNSEEN if hand.turn_up_lies(seen) else costs.TAKEN
    if first is None or hand.turn_up.final:
        return taken
    others = first.odds.in_suit(hand.trumps)[1:]  # or the turn-up was one of these
    return min(taken, -log((HALF_HIDDEN if first.by_stock else MISREAD) + first.odds.of(others)))


def _out_of_place(hand: PartialHand, seen: Observation) -> float:
    in_its_place = seen.by_stock and (hand.shown is None or seen.beside(hand.shown))
    odd, alone = costs.BY_THE_STOCK * (seen.by_stock + in_its_place), costs.LEFT_ALONE * seen.alone
    # The cards from before the table was lost are not known to have gone.
    if mates := [m.seen.track for m in hand.trick if m.seen and m.seen.view == seen.view]:
        stayed = () if seen.alone else seen.survivors  # or its going would count twice
        apart = sum(mate not in seen.lying or mate in stayed for mate in mates)
        return odd + alone + costs.APART * (apart / len(mates)) ** 2
    return odd + alone + (0 if hand.trick else costs.NOT_GATHERED * still_lying(hand, seen))


def still_lying(hand: PartialHand, when: Observation) -> float:
    """The part of the spread cards that was, or else of the last complete trick."""
    moves = hand.spread or (hand.tricks[-1].moves if hand.tricks else ())
    lying = [move.seen.track in when.lying for move in moves if move.seen]
    return sum(lying) / max(1, len(lying))


def with_move(hand: PartialHand, move: Move) -> Iterator[tuple[float, PartialHand]]:
    used = hand.used | {move.card} if move.card else hand.used
    hand = hand._replace(trick=(*hand.trick, move), used=used)
    return closings(hand) if len(hand.trick) == len(hand.turns) else iter([(0, hand)])


def least_closing(hand: PartialHand) -> float:
    return (costs.MISSED - costs.SKIPPED) * max(0, len(hand.players) - len(hand.trick))


def closings(hand: PartialHand) -> Iterator[tuple[float, PartialHand]]:
    """The open trick ends as it is: those who have not played passed, or were not seen."""
    turns, played = hand.turns, {move.player: move for move in hand.trick}
    absent = [player for player in turns if player not in played]
    to_come = len(turns) - 1 - max(map(turns.index, played), default=-1)
    if hand.players:
        choices = [(costs.MISSED * len(absent) - costs.SKIPPED * (len(absent) - to_come), absent)]
    else:
        known = [player for player in absent if player in hand.staying]
        extra = [[*known, player] for player in absent if player not in known]
        odd = costs.MISSED - costs.PASSED
        choices = [(costs.PASSED * to_come + odd * len(some), some) for some in (known, *extra)]
    for closing, missed in choices:
        moves = tuple(played.get(p) or Move(p) for p in turns if p in played or p in missed)
        players = hand.players or tuple(move.player for move in moves)
        if len(players) < 2 or (hand.taken and hand.dealer not in players):
            continue
        for rank, place in enumerate(
            _winners(tuple(m.card for m in moves), hand.trumps, hand.used)
        ):
            tricks = (*hand.tricks, Trick(moves, moves[place].player))
            after = hand._replace(players=players, tricks=tricks, trick=())
            yield closing + costs.UPSET * bool(rank), after


@lru_cache(maxsize=512)
def _winners(cards: tuple[Card | None, ...], trumps: Suit, used: frozenset[Card]) -> list[int]:
    """The places that may have won, with the unknown cards at their weakest and strongest."""
    if all(cards):
        return [winning_place([card for card in cards if card], trumps)]
    free = sorted((card for card in DECK if card not in used), key=lambda card: STRENGTH[card.rank])
    suits = [[card for card in free if card.suit is suit] for suit in Suit]
    tried = [suit[end] for end in (0, -1) for suit in suits if suit]
    places = [winning_place([card or guess for card in cards], trumps) for guess in tried]
    if cards.count(None) > 1:
        places += [place for place, card in enumerate(cards) if card is None]
    return sorted(dict.fromkeys(places), key=lambda place: cards[place] is None)
