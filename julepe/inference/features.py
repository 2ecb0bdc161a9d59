"""What the scorer is told at each choice in a hypothesis. No feature says whether a card is legal.

Times and distances are given as their `closeness`, and areas are in cards.
"""

from cmath import phase
from collections.abc import Collection, Iterable, Mapping, Sequence
from enum import IntEnum
from functools import lru_cache
from math import cos, exp, inf, log, log1p
from typing import NamedTuple

from julepe.inference.hypothesis import Move, PartialHand
from julepe.inference.observation import MISREAD, Observation
from julepe.inference.seats import Fit, Seats
from julepe.inference.signs import closeness
from vision.happenings import BacksMoved, Heap

DEALING_S = 1.0  # after the turn-up, from which backs that land are none of the deal


class Role(IntEnum):
    """A card's signs give a cost for each, and so does its `Context`."""

    IDLE = 0  # held, taken back, thrown in, counted or seen again
    PLAY = 1
    SPREAD = 2
    TURN_UP = 3  # by the context: any card that begins another hand


class Beginning(NamedTuple):
    """Of a hand. It gives the costs that its turn-up was seen, and missed; and of another deal."""

    deals_show: float  # at this table
    first_since_deal: float
    just_dealt: float
    heaps_lie: float
    two_deals: float  # since the last hand
    backs_came: float  # likewise: how often, for each player
    heaps_came: float


class Context(NamedTuple):
    """Of a card in a hand."""

    deals_show: float
    fit: float  # the cost of the arm, for the player whom it suits best
    spot: float  # how near it lies to anybody's cards
    spots_known: float
    dealt: float = 0  # there is a hand
    begun: float = 0  # or the table has said who is in
    in_first_trick: float = 0
    in_a_trick: float = 0
    tricks_left: float = 0  # up to two
    over: float = 0
    spread: float = 0
    timed: float = 0  # whether a card of the hand has been seen
    at_once: float = 0  # after the last
    soon: float = 0
    lately: float = 0
    dealt_since: float = 0
    first_since_deal: float = 0
    turn_up_seen: float = 0
    turn_up_lies: float = 0
    turn_up_lay: float = 0  # at the last card
    turn_up_near: float = 0
    left_with_turn_up: float = 0
    may_be_taken: float = 0
    mates_lie: float = 0  # the part of the open trick, or else of the spread or the last trick
    left_with_mates: float = 0
    was_played: float = 0  # the chance that it is a card of this hand
    is_turn_up: float = 0
    is_trumps: float = 0
    unseen: float = 0  # the part of the hand's cards that were missed
    # Since the last card. Backs can show a deal that the camera was too unsure of to report.
    backs_came: float = 0  # how often, for each player
    heaps_came: float = 0  # and how many of those lie there
    turn_up_returned: float = 0  # it is the turn-up's card, after that left and backs came
    by_another: float = 0  # it is that card, and its arm is not the dealer's


class Turn(NamedTuple):
    """Of a play by one player."""

    arm: float
    arm_behind: float  # that of the player whom it suits best
    arm_chance: float
    side: float
    spot: float
    spot_behind: float
    spot_known: float
    piled: float
    skipped: float  # players who are in
    passed: float  # players who may have passed
    overtaken: float  # it comes after a later player's card
    just_overtaken: float
    leads: float
    same_arm: float  # as the card before it, when that is another player's


class Name(NamedTuple):
    """Of a play."""

    doubt: float  # the cost of the name, by the reader
    nameless: float
    turn_up: float  # the chance that this was the turn-up, which the player cannot have


class Start(IntEnum):
    ORDINARY = 0
    BLIND = 1
    TAKEN = 2
    FORCED = 3


class Opening(NamedTuple):
    """Of a first lead. It gives a cost for each `Start`."""

    timed: float
    soon: float  # after the turn-up
    lately: float
    deal_shows: float
    heaps_lie: float
    visits: float
    dealt_lie: float  # the part of the players who have their dealt backs before them
    thrown_in: float  # and who have other backs
    moves: float
    turn_up_lies: float


class Closing(NamedTuple):
    """Of a trick."""

    first: float  # and it settles who is in
    passed: float
    passed_last: float  # those after the last card
    threw_in: float  # of those who passed, by their backs
    kept: float  # and those whose backs are not there, though others' are
    stayed_but_threw: float
    missed: float
    missed_last: float
    missed_lead: float
    surprise: float  # the cost of its winner, if a card is not known
    turn_up_unplayed: float  # the dealer took it, and the hand is over


class Pending(NamedTuple):
    """Of the open trick, as things lie. It gives the costs of its being open, and complete."""

    undecided: float
    gone: float  # the part of its cards
    all_gone: float
    cards: float
    to_come: float
    gaps: float
    threw_in: float  # the part of those to come


class Redeal(NamedTuple):
    """Of a deal that nobody played. It gives the costs that all passed, and all but the dealer."""

    dealer_threw_in: float
    others_threw_in: float


class Widowed(NamedTuple):
    """Of one of two who play. It gives the cost of their having taken the widow, and of not."""

    deal_shows: float
    seat_doubt: float
    threw_in: float  # backs came to lie before them: the sooner after the deal, the more
    own_arm: float  # and their own arm brought those
    own_arm_soon: float
    picked_up: float  # the backs that they have taken up since
    wait: float  # from the turn-up to the lead, for a table of that size


def context(hand: PartialHand | None, seen: Observation, fits: Mapping[str, Fit]) -> Context:
    arms, _, spots, known = zip(*fits.values(), strict=True)
    alone = bool(seen.deals), round(min(arms), 1), round(max(spots), 1), max(known)
    if hand is None:
        return Context(*alone, dealt_since=bool(seen.deals), first_since_deal=seen.first_since_deal)
    last, shown, deals = hand.last_seen or hand.shown, hand.shown, hand.deals_since(seen)
    gap, turn_up = seen.time - last.time if last else inf, hand.turn_up.card
    moves = hand.trick or hand.spread or (hand.tricks[-1].moves if hand.tricks else ())
    # The cards from before the table was lost are not known to have gone.
    mates = [move.seen for move in moves if move.seen and move.seen.view == seen.view]
    unknown = not mates and bool(hand.trick)
    is_turn_up = seen.odds.chances[turn_up] if turn_up and not hand.right else 0
    backs, heaps = _backs_came(last, seen, len(hand.dealt_to))
    dealer = fits.get(hand.dealer)  # who may have left since
    return Context(
        *alone,
        True,
        hand.begun or bool(hand.players and not hand.blind),
        not hand.tricks,
        bool(hand.trick),
        min(2, hand.size - len(hand.tricks)) * (not hand.ended),
        hand.over,
        bool(hand.spread),
        bool(last),
        closeness(gap, 0.5),
        closeness(gap, 4),
        closeness(gap, 20),
        deals > 0,
        seen.first_since_deal,
        bool(shown),
        hand.turn_up_lies(seen),
        bool(last and hand.turn_up_lies(last)),
        closeness(abs(seen.laid.place - shown.laid.place), 0.7) if shown else 0,
        bool(shown and shown.track in seen.left_with),
        bool(turn_up and hand.right_to(turn_up) and (hand.right or not hand.begun)),
        unknown or _mean(map(seen.lay_with, mates)),
        seen.signs.departure.gone if unknown else _mean(m.track in seen.left_with for m in mates),
        round(sum(seen.odds.chances[card] for card in seen.odds.likely if card in hand.used), 2),
        is_turn_up,
        seen.odds.suits[hand.trumps] * (not hand.begun),
        _mean(move.missed for move in (hand.turn_up, *hand.moves)),
        backs,
        heaps,
        is_turn_up * backs * (not hand.turn_up_lies(seen)),
        round(is_turn_up * (1 - exp(min(arms) - dealer.arm)), 1) if dealer else 0,
    )


def beginning(last: PartialHand | None, seen: Observation) -> Beginning:
    return Beginning(
        bool(seen.deals),
        seen.first_since_deal,
        closeness(seen.time - seen.deals[-1], 15) if seen.deals else 0,
        seen.laid.deal.lying,
        bool(last and last.deals_since(seen) > 1),
        *(_backs_came(last.last_seen or last.shown, seen, len(last.dealt_to)) if last else (0, 0)),
    )


def turns(hand: PartialHand, seen: Observation, fits: Mapping[str, Fit]) -> dict[str, Turn]:
    """For each player who has yet to play to the open trick."""
    order, found = hand.turns, {}
    played = {order.index(move.player): move.seen for move in hand.trick}
    best, nearest = min(f.arm for f in fits.values()), max(f.spot for f in fits.values())
    for place, player in enumerate(order):
        if place in played:
            continue
        ahead = [other.time if other else -inf for n, other in played.items() if n > place]
        skips = -1 if ahead else place - max(played, default=-1) - 1
        arm, side, spot, known = fits[player]
        found[player] = Turn(
            arm, arm - best, seen.signs.arrival.arm, side, spot, nearest - spot, known,
            seen.signs.arrival.covers, skips * bool(hand.players), skips * (not hand.players),
            bool(ahead), closeness(seen.time - min(ahead), 0.3) if ahead else 0, not played,
            seen.signs.before.same_arm * bool(played),
        )  # fmt: skip
    return found


def opening(hand: PartialHand, lead: Observation, seats: Seats) -> Opening:
    shown, deal, first = hand.shown, lead.laid.deal, hand.turn_up.seen or hand.shown
    since = _dealt_by(hand, lead)
    dealt = seats.shares((h.place, h.area) for h in lead.laid.backs if since - 20 < h.time < since)
    return Opening(
        bool(first),
        closeness(lead.time - first.time, 4) if first else 0,
        closeness(lead.time - first.time, 15) if first else 0,
        _deal_shows(hand, lead),
        deal.lying * _deal_shows(hand, lead),
        min(deal.visits, 6) / 3 * _deal_shows(hand, lead),
        _mean(min(1, 2 * area) for area in dealt.values()),
        _mean(thrown_in(hand, lead, seats).values()),
        log1p(sum(move.time > since for move in lead.moves) / len(hand.dealt_to)),
        hand.turn_up_lies(lead) if shown else 0.5,
    )


def thrown_in(hand: PartialHand, lead: Observation | None, seats: Seats) -> dict[str, float]:
    """From 0 to 1 for each player: whether backs had come to lie before them by the lead."""
    since = _dealt_by(hand, lead) if lead else inf
    heaps = ((h.place, h.area) for h in (lead.laid.backs if lead else ()) if h.time > since)
    return {player: min(1, area) for player, area in seats.shares(heaps).items()}


def closing(hand: PartialHand, moves: Sequence[Move], thrown: Mapping[str, float]) -> Closing:
    """`moves` are the whole trick, with those that were missed. Its winner is no surprise."""
    order, first = hand.turns, not hand.players
    last = max(order.index(move.player) for move in hand.trick)
    players = [move.player for move in moves]
    passed = [player for player in order if player not in players]
    missed = [move.player for move in moves if move not in hand.trick]
    threw = sum(thrown[player] for player in passed)
    return Closing(
        first,
        len(passed),
        sum(order.index(player) > last for player in passed),
        threw,
        (len(passed) - threw) * max(thrown.values(), default=0),
        sum(thrown[player] for player in missed) if first else 0,
        len(missed),
        sum(order.index(player) > last for player in missed),
        players[0] in missed,
        0,
        _turn_up_unplayed(hand, moves) if hand.right and len(hand.tricks) == hand.size - 1 else 0,
    )


def pending(hand: PartialHand, away: Collection[int], thrown: Mapping[str, float]) -> Pending:
    order, gone = hand.turns, [move.seen.track in away for move in hand.trick if move.seen]
    to_come = order[max(order.index(move.player) for move in hand.trick) + 1 :]
    return Pending(
        not hand.players,
        _mean(gone),
        bool(gone) and all(gone),
        log(len(hand.trick)),
        log1p(len(to_come)),
        min(2, len(order) - len(to_come) - len(hand.trick)) * bool(hand.players),
        _mean(thrown.get(player, 0) for player in to_come),
    )


def redeal(hand: PartialHand, seen: Observation, seats: Seats) -> Redeal:
    """`seen` is the next deal's first card."""
    start = hand.shown.time + DEALING_S if hand.shown else inf
    stop = seen.deals[-1] - 4 if hand.deals_since(seen) else seen.time
    moves = (move for move in seen.moves if start < move.time < stop and move.area > 0)
    shares = seats.shares((move.place, move.area) for move in moves)
    others = (min(1, area) for player, area in shares.items() if player != hand.dealer)
    return Redeal(min(1, shares[hand.dealer]), _mean(others))


def widowed(hand: PartialHand, lead: Observation, seats: Seats, player: str) -> Widowed:
    since, seat = _dealt_by(hand, lead), seats.way_to(player)
    wait, moves = max(1, lead.time - since), [move for move in lead.moves if move.time > since + 1]

    def near(bearing: float, spread: float) -> float:
        return exp((cos(bearing - phase(seat)) - 1) / spread**2)

    def by_own_arm(move: BacksMoved) -> float:
        return max((near(arm, 0.3) for arm in move.arms), default=0) * near(phase(move.place), 0.5)

    def thrown(backs: BacksMoved | Heap) -> float:
        return min(1, max(0, backs.area)) * (1 - (backs.time - since) / wait)

    came: list[BacksMoved | Heap] = [*moves, *(h for h in lead.laid.backs if h.time > since)]
    return Widowed(
        _deal_shows(hand, lead),
        10 * min(0.2, 1 - abs(seat)),
        max((near(phase(backs.place), 0.35) * thrown(backs) for backs in came), default=0),
        max((by_own_arm(move) * min(1, move.area) for move in moves if move.area > 0), default=0),
        max((by_own_arm(move) * thrown(move) for move in moves), default=0),
        log1p(sum(by_own_arm(move) for move in moves if move.area < 0)),
        log(wait / (len(hand.dealt_to) + 4)),
    )


@lru_cache(maxsize=64)
def _backs_came(last: Observation | None, seen: Observation, players: int) -> tuple[float, float]:
    since = last.time + DEALING_S if last else inf
    came = sum(move.time > since and move.area > 0 for move in seen.moves)
    heaps = sum(heap.time > since for heap in seen.laid.backs)
    return log1p(came / players), min(1, heaps / players)


def _dealt_by(hand: PartialHand, lead: Observation) -> float:
    """The time after which backs that land are passes, discards or draws."""
    first = hand.turn_up.seen or hand.shown
    return first.time + DEALING_S if first else max([lead.time - 10, *(t + 8 for t in lead.deals)])


def _deal_shows(hand: PartialHand, lead: Observation) -> bool:
    return bool(lead.deals) and _dealt_by(hand, lead) - lead.deals[-1] < 40


def _turn_up_unplayed(hand: PartialHand, moves: Sequence[Move]) -> float:
    own = [move.card for move in (*hand.moves, *moves) if move.player == hand.dealer]
    rightful = (card for card in own if card and hand.right_to(card) == hand.right)
    return 0 if None in own else log(MISREAD + sum(map(hand.chance_turned_up, set(rightful)))) / -6


def _mean(numbers: Iterable[float]) -> float:
    some = list(numbers)
    return sum(some) / max(1, len(some))
