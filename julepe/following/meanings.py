"""What one more card may mean in a story: a play, a turn-up, or nothing new."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from math import log

from julepe.following import costs, tricks
from julepe.following.readings import MISREAD
from julepe.following.sights import Sight
from julepe.following.story import Move, Round, Story, may_be_taken
from referee.cards import Suit
from referee.events import Play
from referee.game import Game


@dataclass(frozen=True)
class Meanings:
    game: Game  # where every story starts
    story: Story
    sight: Sight
    arms: dict[str, float]
    places: dict[str, float]
    limit: float  # a story that costs more is not worth making

    def every(self, told: Play | None) -> Iterator[Story]:
        """With `told`, the table has said what the card is."""
        story = self.story
        stories, last = [story], story.rounds[-1] if story.rounds else None
        room = self.limit - story.cost - self._anybody
        if last and last.trick and tricks.least_closing(last) < room:
            stories += [story.then(*closing) for closing in tricks.closings(last)]
        for before in stories:
            if before.cost + self._anybody > self.limit:
                continue
            if before.rounds and not before.rounds[-1].over:
                yield from self._plays(before, told)
            elif not self.sight.by_stock:
                yield from self._leads_unseen_deal(before, told)
            if not told and not (before.rounds and before.rounds[-1].trick):
                yield from self._turn_ups(before)
        if not told:
            yield self._nothing_new()

    @cached_property
    def _anybody(self) -> float:
        """A card that is not played has still been handled by somebody, perhaps at their place."""
        return min(0, *self.arms.values()) + min(0, *self.places.values())

    def _plays(self, story: Story, told: Play | None) -> Iterator[Story]:
        round_, sight = story.rounds[-1], self.sight
        names = [(0.0, told.card)] if told else tricks.names(round_, sight)
        for player in (told.player,) if told else round_.turns:
            fit = story.cost + self.arms[player] + self.places[player]
            for naming, card in names if fit - costs.SKIPPED < self.limit else ():
                move = Move(player, card, sight)
                if (cost := tricks.joining(round_, move, sight)) is None:
                    break
                cost += fit + naming
                if cost > self.limit:
                    continue
                seats, roles = story.seats.with_card(player, sight), (*story.roles, move)
                for closing, after in tricks.with_move(round_, move):
                    rounds = (*story.rounds[:-1], after)
                    yield Story(cost + closing, rounds, seats, roles, story.doubts)

    def _leads_unseen_deal(self, story: Story, told: Play | None) -> Iterator[Story]:
        if not story.rounds and self.game.next_dealer is None:
            return
        dealer = self._next_dealer(story)
        cost = story.cost + costs.MISSED_TURN_UP + self._not_cleared(story)
        for suit in Suit if cost + self._anybody < self.limit else ():
            rounds = (*story.rounds, self._round(suit, Move(dealer)))
            yield from self._plays(story._replace(cost=cost, rounds=rounds), told)

    def _turn_ups(self, story: Story) -> Iterator[Story]:
        sight, reading = self.sight, self.sight.reading
        cost = story.cost + self._dealing(story)
        if cost + min(self.arms.values()) > self.limit:
            return
        for dealer, dealing in self._dealers(story).items():
            if cost + dealing > self.limit:
                continue
            seats = story.seats.with_turn_up(dealer, sight)
            for suit, chance in reading.suits.items():
                if chance > MISREAD:
                    move = Move(dealer, reading.of_suit(suit)[0], sight)
                    rounds, roles = (*story.rounds, self._round(suit, move)), (*story.roles, move)
                    yield Story(cost + dealing - log(chance), rounds, seats, roles, story.doubts)

    def _round(self, trumps: Suit, turn_up: Move) -> Round:
        seats, after = self.game.seats, self.game.seats.index(turn_up.player) + 1
        order = tuple(p for p in seats[after:] + seats[:after] if p not in self.game.away)
        return Round(order, trumps, self.game.rules.cards, turn_up, turn_up.sight)

    def _next_dealer(self, story: Story) -> str:
        if self.game.between_hands and len(story.rounds) <= (self.game.hand is not None):
            return self.game.next_dealer or self.game.seats[-1]
        last = story.rounds[-1]
        return last.order[0] if last.begun else last.dealer

    def _dealers(self, story: Story) -> dict[str, float]:
        active = [player for player in reversed(self.game.seats) if player not in self.game.away]
        if story.rounds or self.game.next_dealer:
            due = self._next_dealer(story)
            other = costs.DEALT_ON_UNSEEN if self.sight.adrift else costs.OTHER_DEALER
            return {p: self.arms[p] + other * (p != due) for p in active}
        return {p: self.arms[p] for p in (active if story.seats.all_known else active[:1])}

    def _dealing(self, story: Story) -> float:
        sight = self.sight
        cost = costs.NO_STOCK * (not sight.by_stock) + self._not_cleared(story)
        if not story.rounds:
            return cost
        last = story.rounds[-1]
        if sight.reading.card == last.turn_up.card:
            cost += costs.SAME_TURN_UP
        if last.over:
            return cost
        if last.begun:
            return cost + costs.UNFINISHED + costs.STRAY * bool(sight.lying)
        soon = last.shown is None or sight.time - last.shown.time < costs.LEAST_DEAL
        return cost + costs.REDEAL + costs.STRAY * bool(soon or last.players or last.taken)

    def _not_cleared(self, story: Story) -> float:
        if not story.rounds:
            return 0
        last = story.rounds[-1]
        cost = costs.TURN_UP_STAYS if last.shown and last.shown.track in self.sight.lying else 0
        if last.tricks:
            cost += costs.TRICK_STAYS * tricks.still_lying(last.tricks[-1], self.sight)
        return cost

    def _nothing_new(self) -> Story:
        story, sight = self.story, self.sight
        cost = costs.STRAY if sight.reading.sure else costs.SMUDGE
        if sight.reading.foreign and story.rounds and not story.rounds[-1].over:
            cost = costs.SEEN_AGAIN
        if sight.alone and not sight.by_stock:
            cost = min(cost, costs.TAKEN_BACK + 1.5 * (not sight.passing))
        elif sight.passing:
            cost = min(cost, costs.SHOWN)
        if story.rounds:
            round_ = story.rounds[-1]
            cost = min(cost, self._played_before(round_))
            if (again := self._turn_up_again(round_)) < cost:
                cost = again
                moved = round_.shown is None or round_.shown.track not in sight.lying
                if moved and (not round_.begun or sight.by_stock):
                    story = story.then(0, round_._replace(shown=sight))
                # Only its first sight shows the dealer's arm; a later one shows anybody's.
                shown = round_.turn_up.sight or round_.shown
                if not (round_.begun or shown or sight.adrift):
                    story = story._replace(seats=story.seats.with_turn_up(round_.dealer, sight))
        return story._replace(cost=story.cost + cost + self._anybody, roles=(*story.roles, None))

    def _played_before(self, round_: Round) -> float:
        """Swept to a heap, nudged or uncovered, a card of this hand is seen a second time."""
        sight, cost = self.sight, costs.STRAY
        latest = max((move.sight.time for move in round_.moves if move.sight), default=None)
        put_away = round_.over and not sight.lying
        put_away &= latest is None or sight.time - latest > costs.SWEEPING or sight.by_stock
        for move in round_.moves:
            chance = sight.reading.chances[move.card] if move.card else 0
            if chance > MISREAD:
                first = move.sight
                nudged = first and first.time == latest and sight.beside(first)
                twice = first and first.track in sight.lying and not nudged
                again = costs.SEEN_AGAIN_ODDLY if twice or put_away else costs.SEEN_AGAIN
                cost = min(cost, again - log(chance))
        return cost

    def _turn_up_again(self, round_: Round) -> float:
        sight, card, shown = self.sight, round_.turn_up.card, round_.shown
        if card is None:
            return costs.STRAY
        there = sight.beside(shown) if shown else sight.by_stock or not round_.begun
        cost = costs.SEEN_AGAIN - log(MISREAD**2 + sight.reading.chances[card])
        if there and not sight.reading.sure and not round_.over:
            return min(cost, costs.SEEN_AGAIN + 1)
        if not there and shown and shown.track in sight.lying:
            return cost + costs.SEEN_AGAIN_ODDLY
        return cost + (0 if there or not (round_.begun and may_be_taken(card)) else 4 * costs.TAKEN)
