"""What one more card may mean in a hypothesis: a play, a turn-up, a claim, or nothing new."""

from collections.abc import Iterator
from math import log

from julepe.inference import costs, idle, joining
from julepe.inference.hypothesis import Hypothesis, Move, PartialHand
from julepe.inference.observation import MISREAD, Observation
from referee import order
from referee.cards import Suit
from referee.events import Play
from referee.game import Game


class Expansion:
    def __init__(self, game: Game, parent: Hypothesis, seen: Observation, limit: float) -> None:
        """A hypothesis that costs more than `limit` is not worth making."""
        self._game, self._parent, self._seen, self._limit = game, parent, seen, limit
        self._arms, self._places = parent.seats.costs(seen)
        if joining.unlike_a_card_laid(seen):  # or one card of a bunch would explain the others
            self._arms, self._places = _no_credit(self._arms), _no_credit(self._places)
        # A card that is not played has still been handled by somebody, perhaps at their place.
        self._anybody = min(0, *self._arms.values()) + min(0, *self._places.values())

    def every(self, told: Play | None) -> Iterator[Hypothesis]:
        """With `told`, the table has said what the card is."""
        parent, room = self._parent, self._limit - self._anybody
        starts, last = [parent], parent.hands[-1] if parent.hands else None
        if last and last.trick and parent.cost + joining.least_closing(last) < room:
            starts += [parent.then(*closing) for closing in joining.closings(last)]
        for before in (start for start in starts if start.cost <= room):
            if before.hands and not before.hands[-1].over:
                yield from self._in_mid_hand(before, told)
            elif not self._seen.by_stock and (before.hands or self._game.next_dealer):
                yield from self._leads_unseen_deal(before, told)
            maybe_a_fan = self._seen.found_there and not self._seen.by_stock
            if not (told or maybe_a_fan or (before.hands and before.hands[-1].trick)):
                yield from self._turn_ups(self._with_unseen_deal(before))
        if not told:
            yield from self._spreads() if last and not self._seen.barred else ()
            yield self._nothing_new()

    def _in_mid_hand(self, before: Hypothesis, told: Play | None) -> Iterator[Hypothesis]:
        """It goes on with the hand; or that is over, and the next turn-up was missed."""
        hand, thrown_in = before.hands[-1], self._thrown_in(before)
        yield from self._plays(before, told, costs.THROWN_IN * thrown_in)
        dealt = hand.deals_since(self._seen)
        if dealt and hand.begun and not hand.trick:
            yield from self._leads_unseen_deal(before, told)
        elif (dealt or thrown_in) and not hand.begun:
            yield from self._leads_unseen_redeal(before, told)

    def _plays(self, before: Hypothesis, told: Play | None, odd: float = 0) -> Iterator[Hypothesis]:
        hand, seen = before.hands[-1], self._seen
        names = [(0.0, told.card)] if told else joining.names(hand, seen)
        odd += joining.unlike_a_play(hand, seen)
        for player in (told.player,) if told else () if seen.barred else hand.turns:
            fit = before.cost + odd + self._arms[player] + self._places[player]
            for naming, card in names if fit - costs.SKIPPED < self._limit else ():
                move = Move(player, card, seen)
                if (cost := joining.cost(hand, move, seen)) is None:
                    break
                if (cost := cost + fit + naming) <= self._limit:
                    seats, roles = before.seats.with_card(player, seen), (*before.roles, move)
                    longer = Hypothesis(cost, before.hands, seats, roles, before.rivals)
                    yield from (longer.then(*after) for after in joining.with_move(hand, move))

    def _leads_unseen_deal(
        self, before: Hypothesis, told: Play | None, dealer: str = "", odd: float = 0
    ) -> Iterator[Hypothesis]:
        cost = before.cost + costs.MISSED_TURN_UP + self._not_cleared(before) + odd
        for suit in Suit if cost + self._anybody < self._limit else ():
            hands = (*before.hands, self._dealt(suit, Move(dealer or self._next_dealer(before))))
            yield from self._plays(before._replace(cost=cost, hands=hands), told)

    def _leads_unseen_redeal(self, before: Hypothesis, told: Play | None) -> Iterator[Hypothesis]:
        """All passed, or all but one."""
        again = self._next_dealer(before)
        following = order.deals_next(self._game.active, again, redeal=False)
        redeal = costs.REDEAL * (not before.hands[-1].deals_since(self._seen))
        for dealer, alone in (again, 0), (following, costs.LONE_PLAYER):
            yield from self._leads_unseen_deal(before, told, dealer, redeal + alone)

    def _thrown_in(self, before: Hypothesis) -> bool:
        """Nobody has played, and the turn-up has long gone, which the dealer could not take."""
        hand = before.hands[-1]
        if hand.players or hand.begun or not (card := hand.turn_up.card) or hand.right_to(card):
            return False
        gone = hand.turn_up_long_gone(self._seen)
        return gone and bool(before.seats.turn_ups_stay(hand.turn_up.seen or hand.shown))

    def _with_unseen_deal(self, before: Hypothesis) -> Hypothesis:
        """If backs have gone round twice since the last hand, one was dealt and not played."""
        if not before.hands or before.hands[-1].deals_since(self._seen) < 2 or self._seen.adrift:
            return before
        unseen = self._dealt(Suit.OROS, Move(self._next_dealer(before)))  # of no account
        cost = before.cost + costs.MISSED_TURN_UP + self._not_cleared(before)
        return before._replace(cost=cost, hands=(*before.hands, unseen))

    def _turn_ups(self, before: Hypothesis) -> Iterator[Hypothesis]:
        seen, cost = self._seen, before.cost + self._dealing(before)
        last = before.hands[-1] if before.hands else None
        untimely = bool(last and not (last.over or last.only_backs or last.deals_since(seen)))
        signs = untimely + (not seen.by_stock) + bool(joining.unlike_a_card_laid(seen))
        undealt = bool(last and len(last.tricks) < last.size and last.no_deal_since(seen))
        odd = signs > 1 or undealt or bool(self._interrupting(before))
        suits = {suit: -log(chance) for suit, chance in seen.odds.suits.items() if chance > MISREAD}
        for dealer, dealing in self._dealers(before).items():
            for suit, naming in suits.items() if cost + dealing <= self._limit else ():
                move = Move(dealer, seen.odds.in_suit(suit)[0], seen)
                seats = before.seats.with_turn_up(dealer, seen, self._arms)
                hand = self._dealt(suit, move)._replace(odd_deal=odd, odd_dealer=seats.astray)
                hands, roles = (*before.hands, hand), (*before.roles, move)
                yield Hypothesis(cost + dealing + naming, hands, seats, roles, before.rivals)

    def _dealt(self, trumps: Suit, turn_up: Move) -> PartialHand:
        rules = self._game.rules
        dealt_to = order.dealt_to(self._game.active, turn_up.player, rules)
        return PartialHand(rules, dealt_to, trumps, rules.cards, turn_up, turn_up.seen)

    def _next_dealer(self, before: Hypothesis) -> str:
        if self._game.between_hands and len(before.hands) <= (self._game.hand is not None):
            return self._game.next_dealer or self._game.seats[-1]
        last = before.hands[-1]
        return order.deals_next(self._game.active, last.dealer, redeal=not last.begun)

    def _dealers(self, before: Hypothesis) -> dict[str, float]:
        active = self._game.active[::-1]
        if before.hands or self._game.next_dealer:
            due = self._next_dealer(before)
            other = costs.DEALT_ON_UNSEEN if self._seen.adrift else costs.OTHER_DEALER
            dealers = dict.fromkeys(active, other) | {due: 0}
            if before.hands and not (before.hands[-1].begun or before.hands[-1].over):
                following = order.deals_next(self._game.active, due, redeal=False)
                dealers[following] = min(other, costs.LONE_PLAYER)
            return {p: self._arms[p] + cost for p, cost in dealers.items()}
        return {p: self._arms[p] for p in (active if before.seats.all_known else active[:1])}

    def _dealing(self, before: Hypothesis) -> float:
        seen = self._seen
        cost = costs.NO_STOCK * (not seen.by_stock) + self._not_cleared(before)
        cost += joining.unlike_a_card_laid(seen)
        cost += costs.SOON_GONE * (seen.passing and not seen.by_stock)
        if not before.hands:
            return cost
        last = before.hands[-1]
        if not (seen.by_stock and last.unplayed_for(costs.REDEALING, seen)):
            cost += costs.SAME_TURN_UP * (seen.odds.card == last.turn_up.card)
        if last.over or last.only_backs or last.deals_since(seen):
            return cost + costs.NOT_DEALT * last.no_deal_since(seen)
        if last.begun:  # after a lapse, it may have ended unseen
            lying = any(move.seen.track in seen.lying for move in last.moves if move.seen)
            return cost + costs.UNFINISHED * (not seen.adrift) + costs.STRAY * lying
        soon = last.shown is None or seen.time - last.shown.time < costs.LEAST_DEAL
        return cost + costs.REDEAL + costs.STRAY * bool(soon or last.players or last.taken)

    def _not_cleared(self, before: Hypothesis) -> float:
        if not before.hands:
            return 0
        last, seen = before.hands[-1], self._seen
        lying = joining.still_lying(last, seen)
        cost = costs.TURN_UP_STAYS * last.turn_up_lies(seen) + costs.TRICK_STAYS * lying
        return cost + self._interrupting(before)

    def _interrupting(self, before: Hypothesis) -> float:
        """A hand that has not ended is gathered up, and the pack shuffled, before another deal."""
        if not before.hands or (last := before.hands[-1]).over or self._seen.adrift:
            return 0
        seen, card = self._seen, last.last_seen
        stay = last.shown is not None and max(seen.lying, default=-1) > last.shown.track
        soon = card is not None and seen.time - card.time < costs.SHUFFLING
        drawing = joining.drawing(last, seen)
        return costs.OTHERS_STAY * stay + costs.NO_SHUFFLE * soon + costs.DRAWING * drawing

    def _spreads(self) -> Iterator[Hypothesis]:
        """Between two tricks, players show what they have left."""
        before, seen = self._parent, self._seen
        hand = before.hands[-1]
        if hand.trick or seen.odds.card in hand.used:
            return
        together = seen.bunched or seen.in_a_run
        laid_out = together and not (seen.passing or seen.raised)
        if any(move.seen and seen.lay_with(move.seen) for move in hand.spread[-2:]):
            cost = costs.SPREAD_TOO if together else costs.SPREAD_SINGLY
        elif laid_out and not hand.over and 0 < len(hand.tricks) < hand.size - 1:
            cost = costs.SPREAD + costs.OUTSIDE * (seen.outside or seen.outlasts)
            cost += joining.too_late(hand, seen)
        else:
            return
        fit, player = min((self._arms[p] + self._places[p], p) for p in hand.players)
        hand = hand._replace(spread=(*hand.spread, Move(player, seen.odds.card, seen)))
        yield before.then(cost + min(fit, 0), hand)._replace(roles=(*before.roles, None))

    def _nothing_new(self) -> Hypothesis:
        after, seen = self._parent, self._seen
        hand = after.hands[-1] if after.hands else None
        cost = idle.cost(hand, seen)
        if hand and (again := idle.as_the_turn_up(hand, seen)) < cost:
            cost = again
            if not hand.turn_up_lies(seen) and (not hand.begun or seen.by_stock):
                after = after.then(0, hand._replace(shown=seen))
            # Only its first sight shows the dealer's arm; a later one shows anybody's.
            if not (hand.begun or hand.turn_up.seen or hand.shown or seen.adrift):
                after = after._replace(seats=after.seats.with_turn_up(hand.dealer, seen))
        elif hand and not hand.over and cost >= costs.STRAY:
            after = after.then(0, hand._replace(strays=hand.strays + 1))
        return after._replace(cost=after.cost + cost + self._anybody, roles=(*after.roles, None))


def _no_credit(fits: dict[str, float]) -> dict[str, float]:
    """They still say whose the card is, but no longer how well the seats are known."""
    best = min(0, *fits.values())
    return {player: cost - best for player, cost in fits.items()}
