"""The grammar of a hand: what one more card may mean in a hypothesis, and what each costs."""

from collections.abc import Collection, Iterator, Mapping
from math import exp, log
from operator import add
from typing import NamedTuple

from julepe.inference import features, tricks
from julepe.inference.features import Name, Role, Start
from julepe.inference.hypothesis import Hypothesis, Move, PartialHand
from julepe.inference.observation import MISREAD, Observation
from julepe.inference.scorer import Scorer
from referee import order
from referee.cards import DECK, Card, Suit
from referee.events import Force, Play
from referee.game import Game
from referee.hand import BLIND_CARDS

# The costs of what no film that is fitted on has:
OTHER_DEALER = 7.0  # somebody deals out of turn
DEALT_ON_UNSEEN = 0.7  # the same, when hands may have been played out of sight
RESEATED = 4.0  # people have moved their chairs, or were taken for their neighbours
TAKEN_UNSEEN = 3.0  # the dealer plays the turn-up, though nothing showed that it was taken
SEEMS_THE_TURN_UP = 0.2  # the chance from which an idle card is a new sight of it


class Said(NamedTuple):
    """By the table, of what is still open."""

    plays: Mapping[str, Play] = {}  # by the ids of their cards
    not_taken: Collection[int] = ()  # the numbers of the hands whose dealers left the turn-up
    blind: Collection[int] = ()  # and of those that were chosen to be blind


class Expansion:
    def __init__(self, game: Game, scorer: Scorer, seen: Observation, said: Said) -> None:
        self._game, self._scorer, self._seen = game, scorer, seen
        self._told, self._not_taken = said.plays.get(seen.id), said.not_taken
        self._blind = said.blind
        self._signs = scorer(seen.signs)
        self.limit = float("inf")  # a hypothesis that costs more is not worth making

    def of(self, parent: Hypothesis) -> Iterator[Hypothesis]:
        hand, fits = parent.hand, parent.seats.fits(self._seen)
        # A card that is not played has still been handled by somebody.
        anybody = -log(sum(exp(-fit.arm) for fit in fits.values()) / len(fits))
        best = min(fit.arm for fit in fits.values())
        in_a_trick = hand and hand.trick
        closed = tricks.closings(parent, self._scorer, self.limit - best) if in_a_trick else ()
        for before in (parent, *closed):
            if before.cost + best > self.limit:
                continue
            hand = before.hand
            context = self._scorer(features.context(hand, self._seen, fits))
            idle, play, spread, turn_up = map(add, self._signs, context)
            if hand and not hand.over:
                yield from self._plays(before, play)
            if before is parent and not self._told:
                yield self._idle(before, idle + anybody)
            if hand and hand.trick:
                continue
            shown, missed, another = self._scorer(features.beginning(hand, self._seen))
            if before is parent and (hand or self._game.next_dealer):
                lead = self._signs[Role.PLAY] + context[Role.TURN_UP]
                yield from self._leads_unseen_deal(before, lead + missed)
            if not self._told:
                yield from self._spreads(before, spread + anybody)
                yield from self._turn_ups(before, turn_up + shown + anybody)
                yield from self._turn_ups_after_unseen_deal(before, turn_up + another + anybody)

    def _plays(self, before: Hypothesis, cost: float) -> Iterator[Hypothesis]:
        seen, told = self._seen, self._told
        fits = before.seats.fits(seen)
        best = min(fit.arm for fit in fits.values())
        if before.cost + cost + best > self.limit or (seen.barred and not told):
            return
        for start in self._starts(before._replace(cost=before.cost + cost)):
            if start.cost + best > self.limit:
                continue
            hand = start.hands[-1]
            names = [(0.0, told.card)] if told else tricks.names(hand, seen)
            for player, turn in features.turns(hand, seen, fits).items():
                if start.cost + turn.arm > self.limit or (told and player != told.player):
                    continue
                fit = start.cost + turn.arm + self._scorer(turn)[0]
                for doubt, card in names if fit <= self.limit else ():
                    seats = start.seats.with_card(player, seen)
                    longer = Hypothesis(fit + doubt, start.hands, seats)
                    yield from self._named(longer, Move(player, card, seen), doubt)

    def _named(self, before: Hypothesis, move: Move, doubt: float) -> Iterator[Hypothesis]:
        hand, card = before.hands[-1], move.card
        turned_up = hand.chance_turned_up(card) if card else 0
        if card and move.player == hand.dealer and (right := hand.right_to(card)):
            in_its_place = self._seen.laid.landing.by_stock
            if right == hand.right:
                turned_up = 0
            elif turned_up > SEEMS_THE_TURN_UP and _may_take(hand, card) and not in_its_place:
                everybody = hand.dealt_to if isinstance(right, Force) else hand.players
                taken = before.then(TAKEN_UNSEEN, hand._replace(right=right, players=everybody))
                yield from self._named(taken, move, doubt)
        if turned_up < 1:
            cost = self._scorer(Name(doubt, card is None, turned_up))[0] + log(1 / (1 - turned_up))
            yield from tricks.with_move(before.then(cost, hand), move, self._scorer)

    def _starts(self, before: Hypothesis) -> Iterator[Hypothesis]:
        """The first lead shows whether the hand is blind, or its turn-up was taken."""
        hand, seen = before.hands[-1], self._seen
        if not (hand.begun or hand.shown or seen.adrift):
            before = before._replace(seats=before.seats.with_dealer(hand.dealer, seen, False))
        if hand.begun or hand.players or hand.right:
            yield before
            return
        costs = self._scorer(features.opening(hand, seen, before.seats))
        yield before.then(costs[Start.ORDINARY], hand)
        if hand.size > BLIND_CARDS and not hand.turn_up.final:
            yield before.then(costs[Start.BLIND], hand._replace(blind=True, players=hand.dealt_to))
        if self._number_of(before) in self._not_taken:
            return
        cards = [c for c in DECK if hand.chance_turned_up(c) > MISREAD and _may_take(hand, c)]
        for right in order.rights(hand.rules):
            chance = sum(hand.chance_turned_up(c) for c in cards if hand.right_to(c) == right)
            if chance:
                forced = isinstance(right, Force)
                taken = hand._replace(right=right, players=hand.dealt_to if forced else ())
                yield before.then(
                    costs[Start.FORCED if forced else Start.TAKEN] - log(chance), taken
                )

    def _leads_unseen_deal(self, before: Hypothesis, cost: float) -> Iterator[Hypothesis]:
        if before.cost + cost >= self.limit:
            return
        left = before.hands_left()
        for dealer, dealing in self._due(before).items():
            hands = *left, self._dealt(before, Move(dealer), *Suit)
            yield from self._plays(before._replace(hands=hands), cost + dealing)

    def _turn_ups(self, before: Hypothesis, cost: float) -> Iterator[Hypothesis]:
        seen, cost = self._seen, before.cost + cost
        landing = seen.laid.landing
        # A turn-up is shown to all at once, and a card that was not seen to land may be in a fan.
        if cost > self.limit or (landing.found_there and not landing.by_stock):
            return
        fits, due, left = before.seats.dealers(seen), self._due(before), before.hands_left()
        other = DEALT_ON_UNSEEN if seen.adrift else OTHER_DEALER if due else 0
        # The seats are counted from this dealer, so no card could ever speak for another.
        if not (before.seats.placed or (due and (seen.adrift or before.seats.learned.any()))):
            due, other = due or {self._game.active[-1]: 0}, self.limit
        suits = {suit: -log(chance) for suit, chance in seen.odds.suits.items() if chance > MISREAD}
        for dealer in self._game.active[::-1]:
            dealing = cost + due.get(dealer, other) + fits[dealer]
            if dealing < self.limit:
                seats = before.seats.with_dealer(dealer, seen)
                for suit, naming in suits.items():
                    turn_up = Move(dealer, seen.odds.in_suit(suit)[0], seen)
                    hand = self._dealt(before, turn_up, suit)
                    yield (dealt := Hypothesis(dealing + naming, (*left, hand), seats))
                    if seats.spots and dealt.cost + RESEATED < self.limit:
                        yield self._reseated(dealt)

    def _reseated(self, dealt: Hypothesis) -> Hypothesis:
        """Or else seats that were once learned wrongly would misread every later hand."""
        hand = dealt.hands[-1]._replace(reseated=True)
        seats = dealt.seats.forgotten().with_dealer(hand.dealer, self._seen)
        return dealt.then(RESEATED, hand)._replace(seats=seats)

    def _turn_ups_after_unseen_deal(self, before: Hypothesis, cost: float) -> Iterator[Hypothesis]:
        """Backs have gone round twice since the last hand."""
        if before.hand and before.hand.deals_since(self._seen) > 1 and not self._seen.adrift:
            left = before.hands_left()
            for dealer, dealing in self._due(before).items():
                unseen = self._dealt(before, Move(dealer), *Suit)
                yield from self._turn_ups(before._replace(hands=(*left, unseen)), cost + dealing)

    def _number_of(self, hypothesis: Hypothesis) -> int:
        """Of its last hand."""
        return self._game.number + len(hypothesis.hands) - bool(self._game.hand)

    def _dealt(self, before: Hypothesis, turn_up: Move, *suits: Suit) -> PartialHand:
        rules = self._game.rules
        dealt_to = order.dealt_to(self._game.active, turn_up.player, rules)
        hand = PartialHand(rules, dealt_to, suits, turn_up, turn_up.seen)
        chosen = self._number_of(before) + 1 in self._blind
        return hand._replace(blind=True, players=dealt_to) if chosen else hand

    def _due(self, before: Hypothesis) -> dict[str, float]:
        """Whose turn it may be to deal, with the cost of each."""
        game, last = self._game, before.hand
        if last is None or last.ended:
            return {game.next_dealer: 0} if game.next_dealer else {}
        following = order.deals_next(game.active, last.dealer, redeal=False)
        if last.begun or last.players or last.right:
            return {following: 0}
        costs = self._scorer(features.redeal(last, self._seen, before.seats))
        return dict(zip((last.dealer, following), costs, strict=True))

    def _spreads(self, before: Hypothesis, cost: float) -> Iterator[Hypothesis]:
        """Between two tricks, players show what they have left."""
        hand, seen = before.hand, self._seen
        if not hand or hand.ended or seen.barred or seen.odds.card in hand.used:
            return
        if 0 < len(hand.tricks) < hand.size - 1:
            fits = before.seats.fits(seen)
            player = min(hand.players, key=lambda player: fits[player].arm - fits[player].side)
            spread = (*hand.spread, Move(player, seen.odds.card, seen))
            yield before.then(cost, hand._replace(spread=spread, last_seen=seen))

    def _idle(self, before: Hypothesis, cost: float) -> Hypothesis:
        hand, seen = before.hand, self._seen
        if hand is None or not _is_the_turn_up_again(hand, seen):
            return before._replace(cost=before.cost + cost)
        if hand.shown or hand.begun or seen.adrift:
            return before.then(cost, hand._replace(shown=seen))
        # The table entered the deal. Only the first sight shows the dealer's arm.
        after = before.then(
            cost, hand._replace(shown=seen, turn_up=hand.turn_up._replace(seen=seen))
        )
        return after._replace(seats=after.seats.with_dealer(hand.dealer, seen))


def _may_take(hand: PartialHand, turn_up: Card) -> bool:
    right = hand.right_to(turn_up)
    if isinstance(right, Force) and (hand.passed or hand.players not in ((), hand.dealt_to)):
        return False
    return bool(right) and not (hand.blind or hand.right or hand.dealer in hand.passed)


def _is_the_turn_up_again(hand: PartialHand, seen: Observation) -> bool:
    card, by_stock = hand.turn_up.card, seen.laid.landing.by_stock
    elsewhere = hand.shown and abs(hand.shown.laid.place - seen.laid.place) > 1
    if card is None or (elsewhere and hand.turn_up_lies(seen)) or hand.deals_since(seen):
        return False
    if by_stock and not (elsewhere or hand.begun):  # the stock hides much of its rank
        return seen.odds.suits[card.suit] > SEEMS_THE_TURN_UP
    return seen.odds.chances[card] > SEEMS_THE_TURN_UP and (by_stock or not hand.right)
