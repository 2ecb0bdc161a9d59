"""Sums, over the rival hypotheses, the chance that each line of a hand is otherwise."""

from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from math import inf
from typing import NamedTuple, TypeVar

from julepe.inference.hypothesis import Hypothesis, Move, PartialHand
from julepe.inference.search import Reading
from referee.doubt import Topic, accusing
from referee.events import Force, Postre, Take
from referee.hand import Hand
from referee.pot import settle
from vision.sighting import SURE

# Where a card was missed or is unclear, the truth may be in no hypothesis. In such rendered hands,
# one or two in a hundred of the plays that no rival doubted were wrong.
ALL_WRONG = 0.02
T = TypeVar("T")


class Chances(dict[T, float]):
    def __missing__(self, _: T) -> float:
        return 0

    def total(self) -> float:
        return sum(self.values())

    def ranked(self) -> list[T]:
        return sorted(self, key=self.__getitem__, reverse=True)


class Fact(NamedTuple):
    """Something that a hypothesis says of a hand."""

    about: Topic
    trick: int = 0  # from 1, of a play
    player: str = ""


class Doubts:
    """Of a hand of the best hypothesis, as it is `written`.

    A rival's chance counts against each fact in which it differs. If it would pay otherwise, or
    undo a breach, it also counts as `at_stake` or `accusing`, against the first such fact.
    """

    def __init__(self, hand: PartialHand, written: Hand, readings: Sequence[Reading]) -> None:
        self.of_fact, self.at_stake, self.accusing = (Chances[Fact]() for _ in range(3))
        self.elsewhere = Chances[Fact]()  # that a play is right, but of another trick or hand
        self.owners = defaultdict[Fact, Chances[str]](Chances)  # whose else each card may be
        own, cards = _facts(hand, readings[0].hypothesis), accusing(written)
        grounds = {Fact(Topic.CARD, p.trick, p.player) for p in written.plays if p.card in cards}
        moves = plays(hand)
        # Stakes that everybody pays are paid once, however often the cards are dealt again.
        free = written.redeal and hand.rules.ante != "dealer"
        self.accusing.update(dict.fromkeys(_shaky_proofs(hand, written), ALL_WRONG))
        for chance, hypothesis in readings[1:]:
            rival = _counterpart(hand, hypothesis)
            theirs = _facts(rival, hypothesis) if rival else {}
            if not (differing := [fact for fact in own if own[fact] != theirs.get(fact)]):
                differing = [Fact(Topic.UNCLEAR)]  # it has more cards than the best, or other seats
            for fact in differing:
                self.of_fact[fact] += chance
            self._note_plays({f: moves[f] for f in differing if f in moves}, hypothesis, chance)
            alike = rival and _pay_alike(hand, rival) and Fact(Topic.UNPLAYED) not in differing
            alone = rival and theirs.get(Fact(Topic.UNPLAYED), rival.dealer) != rival.dealer
            if not (alike or (free and not alone)):
                self.at_stake[differing[0]] += chance
            if cards and not (rival and _prove_alike(hand, rival, written)):
                blamed = (fact for fact in differing if fact in grounds or not fact.trick)
                self.accusing[next(blamed, min(grounds))] += chance

    def _note_plays(self, differing: Mapping[Fact, Move], rival: Hypothesis, chance: float) -> None:
        theirs = {move.seen: move for hand in rival.hands for move in hand.moves if move.seen}
        for fact, move in differing.items():
            other = theirs.get(move.seen) if move.seen else None
            if other == move:
                self.elsewhere[fact] += chance
            elif other and other.player != move.player:
                self.owners[fact][other.player] += chance


def plays(hand: PartialHand) -> dict[Fact, Move]:
    tricks = enumerate([*(trick.moves for trick in hand.tricks), hand.trick], 1)
    return {Fact(Topic.CARD, n, move.player): move for n, moves in tricks for move in moves}


def _shaky_proofs(hand: PartialHand, written: Hand) -> list[Fact]:
    """The wrong cards and their proofs, unless the hand's other cards were all surely read."""
    proving = {card for found in written.violations for card in (found.card, found.proof) if card}
    if all(_surely_read(move, hand) for move in hand.moves if move.card not in proving):
        return []
    return [fact for fact, move in plays(hand).items() if move.card in proving and not move.final]


def _surely_read(move: Move, hand: PartialHand) -> bool:
    """A stand-in is not among the cards that the hand has used."""
    _, card, seen, _ = move
    return card in hand.used and (seen is None or seen.odds.chances[card] >= SURE)


def _facts(hand: PartialHand, hypothesis: Hypothesis) -> dict[Fact, Hashable]:
    """In the order in which they would be asked about."""
    facts = dict[Fact, Hashable]()
    later = hypothesis.hands[[one is hand for one in hypothesis.hands].index(True) + 1 :]
    if later and not hand.begun:  # the next dealer shows whether all passed
        facts[Fact(Topic.UNPLAYED)] = later[0].dealer
    facts[Fact(Topic.DEALER)], facts[Fact(Topic.CARD)] = hand.dealer, hand.suits
    facts[Fact(Topic.BLIND)] = hand.blind
    if hand.begun:
        facts[Fact(Topic.PLAYERS)] = hand.players or hand.trick[0].player
    facts[Fact(Topic.TURN_UP_TAKEN)] = hand.right
    for fact, (player, card, *_) in plays(hand).items():
        won = fact.trick <= len(hand.tricks) and hand.tricks[fact.trick - 1].winner == player
        facts[fact] = card or ("unknown", won)
    return facts


def _counterpart(hand: PartialHand, rival: Hypothesis) -> PartialHand | None:
    """The rival's hand that was going on in the middle of this one."""
    cards = [move.seen for move in hand.moves if move.seen]
    if (middle := cards[len(cards) // 2] if cards else hand.turn_up.seen) is None:
        return next((one for one in rival.hands if one.turn_up == hand.turn_up), None)
    return next((one for one in reversed(rival.hands) if _start(one) <= middle.time), None)


def _start(hand: PartialHand) -> float:
    first = hand.turn_up.seen or hand.lead
    return -inf if hand.turn_up.final else first.time if first else inf


def _pay_alike(hand: PartialHand, rival: PartialHand) -> bool:
    """While a hand goes on, its result may yet depend on anything but the cards of past tricks."""
    if len(hand.tricks) == hand.size:
        return len(rival.tricks) == rival.size and _result(hand) == _result(rival)
    return _position(hand) == _position(rival)


def _result(hand: PartialHand) -> object:
    played = Hand(
        hand.rules, hand.dealer, None, hand.blind, hand.dealt_to, hand.players, decided=True,
        postre=hand.right == Postre(), forced=hand.right == Force(), taken=hand.right == Take(),
        winners=tuple(trick.winner for trick in hand.tricks), stake=1,
    )  # fmt: skip
    return hand.dealer, settle(played, 1000)


def _position(hand: PartialHand) -> object:
    winners, cards = [trick.winner for trick in hand.tricks], [move[:2] for move in hand.trick]
    return hand.dealer, hand.suits, hand.blind, hand.right, hand.players, winners, cards


def _prove_alike(hand: PartialHand, rival: PartialHand, written: Hand) -> bool:
    """Whether each wrong card follows the same cards in the rival, and has the same proof."""
    theirs = [(fact.trick, move.player, move.card) for fact, move in plays(rival).items()]
    for player, _, trick, card, proof in (found for found in written.violations if found.card):
        before = [(p.trick, p.player, p.card) for p in written.plays if p.trick == trick]
        before = before[: [name == card for *_, name in before].index(True) + 1]
        if [play for play in theirs if play[0] == trick][: len(before)] != before:
            return False
        if (player, proof) not in [play[1:] for play in theirs[theirs.index(before[-1]) :]]:
            return False
    return (hand.suits, hand.blind) == (rival.suits, rival.blind)
