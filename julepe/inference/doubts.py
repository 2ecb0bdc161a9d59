"""Sums, over the rival hypotheses, the chance that each line of a hand is otherwise."""

from collections import Counter
from collections.abc import Collection, Hashable, Sequence
from math import inf
from typing import NamedTuple

from julepe.inference.hypothesis import Hypothesis, Move, PartialHand
from julepe.inference.search import Reading
from referee.doubt import Topic
from referee.events import Force, Postre, Take
from referee.hand import Hand
from referee.pot import settle


class Fact(NamedTuple):
    """Something that a hypothesis says of a hand."""

    about: Topic
    trick: int = 0  # from 1, of a play
    player: str = ""


class Doubts:
    """Each chance is that of the hypotheses which differ from the best."""

    def __init__(self, hand: PartialHand, written: Hand, readings: Sequence[Reading]) -> None:
        self.of_fact = Counter[Fact]()
        self.at_stake = Counter[Fact]()  # and pay otherwise: by the first fact in which they differ
        self.accusing = Counter[Fact]()  # and prove another breach, or none: likewise
        self.owners: dict[Fact, list[str]] = {}  # whose else each card may be
        own, stake = _facts(hand, readings[0].hypothesis), _stake(hand)
        grounds, wanted = _grounds(hand, written), _result(hand)
        for chance, hypothesis in readings[1:]:
            rival = _counterpart(hand, hypothesis)
            theirs = _facts(rival, hypothesis) if rival else {}
            differing = [fact for fact in own if own[fact] != theirs.get(fact)]
            self.of_fact.update(dict.fromkeys(differing, chance))
            if rival:
                self._note_owners(hand, rival, differing)
            if not rival or (_result(rival) != wanted if wanted else _stake(rival) != stake):
                self.at_stake[differing[0] if differing else Fact(Topic.UNCLEAR)] += chance
            if undermined := [fact for fact in differing if fact in grounds]:
                self.accusing[undermined[0]] += chance

    def _note_owners(self, hand: PartialHand, rival: PartialHand, facts: Collection[Fact]) -> None:
        owners = {move.seen.id: move.player for move in rival.moves if move.seen}
        for fact, move in plays(hand).items() if facts else ():
            if move.seen and owners.get(move.seen.id, move.player) != move.player:
                self.owners.setdefault(fact, []).append(owners[move.seen.id])


def plays(hand: PartialHand) -> dict[Fact, Move]:
    tricks = enumerate([*(trick.moves for trick in hand.tricks), hand.trick], 1)
    return {Fact(Topic.CARD, n, move.player): move for n, moves in tricks for move in moves}


def _facts(hand: PartialHand, hypothesis: Hypothesis) -> dict[Fact, Hashable]:
    """In the order of the record."""
    facts: dict[Fact, Hashable] = {
        Fact(Topic.DEALER): hand.dealer,
        Fact(Topic.CARD): hand.trumps,
        Fact(Topic.BLIND): hand.blind,
        Fact(Topic.TURN_UP_TAKEN): hand.right,
    }
    if not hand.begun:
        later = hypothesis.hands[[one is hand for one in hypothesis.hands].index(True) + 1 :]
        return facts | {Fact(Topic.UNPLAYED): [one.dealer for one in later[:1]] and later[0].dealer}
    facts[Fact(Topic.PLAYERS)] = hand.players or hand.trick[0].player
    for fact, (player, card, *_) in plays(hand).items():
        won = fact.trick <= len(hand.tricks) and hand.tricks[fact.trick - 1].winner == player
        facts[fact] = card or ("unknown", won)
    return facts


def _grounds(hand: PartialHand, written: Hand) -> set[Fact]:
    """What the breaches rest on: each wrong card, those before it in its trick, and its proof."""
    if not (proven := [found for found in written.violations if found.card]):
        return set()
    cards, places = {found.proof for found in proven}, {p.card: p for p in written.plays}
    for found in proven:
        trick = [play.card for play in written.plays if play.trick == found.trick]
        cards |= set(trick[: trick.index(found.card) + 1]) if found.card else set()
    grounds = {
        Fact(Topic.CARD, play.trick, play.player) for c, play in places.items() if c in cards
    }
    return grounds | {Fact(Topic.CARD), Fact(Topic.BLIND), Fact(Topic.PLAYERS)}


def _counterpart(hand: PartialHand, rival: Hypothesis) -> PartialHand | None:
    """The rival's hand that was going on in the middle of this one."""
    cards = [move.seen for move in hand.moves if move.seen] or [hand.turn_up.seen]
    if (middle := cards[len(cards) // 2]) is None:
        return next((one for one in rival.hands if one.turn_up == hand.turn_up), None)
    return next((one for one in reversed(rival.hands) if _start(one) <= middle.time), None)


def _start(hand: PartialHand) -> float:
    first = hand.turn_up.seen or hand.lead
    return -inf if hand.turn_up.final else first.time if first else inf


def _result(hand: PartialHand) -> Hashable:
    """Who deals, wins and falls; None until it has been played out."""
    if len(hand.tricks) < hand.size:
        return None
    played = Hand(
        hand.rules, hand.dealer, None, hand.blind, hand.dealt_to, hand.players, decided=True,
        postre=hand.right == Postre(), forced=hand.right == Force(), taken=hand.right == Take(),
        winners=tuple(trick.winner for trick in hand.tricks), stake=1,
    )  # fmt: skip
    return hand.dealer, settle(played, 1000)


def _stake(hand: PartialHand) -> Hashable:
    """All that the result of a hand which is going on may yet depend on."""
    winners, cards = [trick.winner for trick in hand.tricks], [move[:2] for move in hand.trick]
    kind = hand.dealer, hand.trumps, hand.blind, hand.right, hand.players
    return kind, tuple(winners), tuple(cards)
