"""Turns a story into entries, with a guess for each card that is not known."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import islice, product, takewhile

from julepe.following.sights import Sight, Sights
from julepe.following.story import Move, Round, Story, Trick, best_place, may_be_taken
from julepe.following.tricks import WORTH_TRYING
from referee.cards import DECK, FIGURES, STRENGTH, Card
from referee.evening import Entry, Question
from referee.events import Concede, Deal, Event, Force, In, Play, Postre
from referee.game import Game

OUT_OF_TURN = 2.0  # seconds that a card waits for the one before it
PLAIN = 0.5  # the chance from which a card that the dealer plays is believed to be the turn-up
NEXT_TO = 0.0001  # an entry with no card of its own is timed by a neighbour's


@dataclass
class Scribe:
    game: Game  # after the entries so far
    sights: Sights
    time: float
    declined: bool  # the table has said that the turn-up was not taken
    entries: list[Entry] = field(default_factory=list)
    due: float | None = None  # when the same story would be written otherwise
    _foreign: list[Sight] = field(default_factory=list)  # 8s, 9s and jokers still to announce
    _taken: set[Card] = field(default_factory=set)  # cards of this hand, which no guess may be

    def write(self, story: Story, seen: Sequence[Sight]) -> None:
        foreign = [s for s, role in zip(seen, story.roles, strict=True) if role is None]
        self._foreign = [sight for sight in foreign if sight.reading.foreign]
        for round_, following in zip(story.rounds, (*story.rounds[1:], None), strict=False):
            if not round_.ended and not self._round(round_, story):
                return
            if following and not self.game.between_hands:
                self._abandon(round_, _first_time(following))

    def _add(
        self, event: Event, time: float, question: Question | None = None, photo: str | None = None
    ) -> None:
        self.game = self.game.apply(event)
        self.entries.append(Entry(event, photo, round(time, 4), question))

    def _round(self, round_: Round, story: Story) -> bool:
        """False if the rest cannot be written until a question is answered."""
        turn_up = _turn_up(round_)
        if not round_.turn_up.settled:
            self._deal(round_, turn_up, story)
            self._foreign = [s for s in self._foreign if s.time > _first_time(round_)]
        self._taken = {*round_.used, turn_up}
        if round_.begun and not self._begin(round_, turn_up):
            return False
        for trick in round_.tricks:
            cards = self._cards(trick, round_)
            for move, card in zip(trick.moves, cards, strict=True):
                self._play(move, card, _time_of(trick.moves, round_))
            if trick.moves[best_place(cards, round_.trumps)].player != trick.winner:
                return False
        self._open_trick(round_)
        self._announce_foreign(self.time + 1)
        return True

    def _deal(self, round_: Round, turn_up: Card, story: Story) -> None:
        deal, sight = Deal(round_.dealer, turn_up), round_.turn_up.sight
        if sight is None:
            self._add(deal, _first_time(round_) - 9 * NEXT_TO, Question("missed"))
            return
        question = None
        placed = set(round_.order) <= set(story.seats.placed) and sight.bearings
        if (self.game.next_dealer is None or sight.adrift) and not placed:
            question = Question("dealer", players=round_.order[::-1])
        self._add(deal, sight.time, question, self.sights.photo(sight))

    def _begin(self, round_: Round, turn_up: Card) -> bool:
        """Who is in. Until the first trick is complete, those still to come count as in."""
        hand, time = self.game.hand, _first_time(round_, plays=True)
        assert hand is not None
        if hand.decided:
            return True
        played = [round_.order.index(move.player) for move in round_.trick]
        players = round_.players or tuple(
            player for n, player in enumerate(round_.order) if n in played or n > max(played)
        )
        if len(players) < 2:
            return False
        right = right_to(turn_up)
        fits = players == round_.order if isinstance(right, Force) else round_.dealer in players
        if fits and self.game.allows(right):
            if any(move[:2] == (round_.dealer, turn_up) for move in round_.moves):
                seen = round_.turn_up.sight
                plain = (
                    seen is None or round_.turn_up.settled or seen.reading.chances[turn_up] > PLAIN
                )
                asked = None if plain and _gone(round_) else Question("turn_up_taken")
                self._add(right, time - 2 * NEXT_TO, asked)
            elif not self.declined and _seems_taken(round_):
                self._add(right, time - 2 * NEXT_TO, Question("turn_up_taken"))
        if self.game.hand and not self.game.hand.decided:
            self._add(In(players), time - NEXT_TO)
        return True

    def _open_trick(self, round_: Round) -> None:
        hand, played = self.game.hand, {move.player: move for move in round_.trick}
        if not played or hand is None:
            return
        turns = round_.turns if round_.tricks else hand.players
        for player in takewhile(played.__contains__, turns):
            move = played.pop(player)
            card = move.card or self._candidates(move, round_)[0]
            self._taken.add(card)
            self._play(move, card, self.time)
        # With two cards waiting, it is likelier that the camera missed one.
        if len(played) == 1:
            self._out_of_turn(*played.values())

    def _out_of_turn(self, move: Move) -> None:
        if move.card is None or (sight := move.sight) is None or not sight.reading.sure:
            return
        if self.time < sight.time + OUT_OF_TURN:
            self.due = sight.time + OUT_OF_TURN
        else:
            self._add(Play(move.player, move.card), sight.time, photo=self.sights.photo(sight))

    def _play(self, move: Move, card: Card, about: float) -> None:
        if move.settled:
            return
        play, sight = Play(move.player, card), move.sight
        if sight is None:
            place = self.game.seats.index(move.player)
            self._add(play, about + (1 + place) * NEXT_TO, Question("missed"))
            return
        self._announce_foreign(sight.time)
        question = None if move.card else Question("card", sight.reading.likely)
        self._add(play, sight.time, question, self.sights.photo(sight))

    def _announce_foreign(self, before: float) -> None:
        while self._foreign and self._foreign[0].time < before:
            sight = self._foreign.pop(0)
            if self.game.hand and self.game.hand.turn and sight.reading.foreign:
                play = Play(self.game.hand.turn, sight.reading.foreign)
                self._add(play, sight.time, photo=self.sights.photo(sight))

    def _candidates(self, move: Move, round_: Round) -> list[Card]:
        """For a card that was missed, the most harmless come first."""
        if move.card:
            return [move.card]
        cards = sorted(DECK, key=lambda card: (card.suit is round_.trumps, STRENGTH[card.rank]))
        if move.sight:
            chances = move.sight.reading.chances
            cards.sort(key=lambda card: -chances[card])
        return [card for card in cards if card not in self._taken]

    def _cards(self, trick: Trick, round_: Round) -> Sequence[Card]:
        """If they can, guesses give the trick to the player who led the next."""
        choices = product(*(self._candidates(move, round_) for move in trick.moves))
        distinct = (cards for cards in islice(choices, 50_000) if len(set(cards)) == len(cards))
        winner = [move.player for move in trick.moves].index(trick.winner)
        fitting = next((c for c in distinct if best_place(c, round_.trumps) == winner), None)
        cards = []
        for move, fit in zip(trick.moves, fitting or [None] * len(trick.moves), strict=True):
            cards.append(fit or self._candidates(move, round_)[0])
            self._taken.add(cards[-1])
        return cards

    def _abandon(self, round_: Round, time: float) -> None:
        """The next deal has come: nobody played, somebody gave up, or the last trick was missed."""
        hand = self.game.hand
        assert hand is not None
        if not hand.decided:
            self._add(In(()), time - 20 * NEXT_TO)
        elif hand.size - len(hand.winners) > 1:
            asked = Question("unfinished", players=hand.players)
            self._add(Concede(hand.players[0]), time - 20 * NEXT_TO, asked)
        while self.game.hand and (turn := self.game.hand.turn):
            card = self._candidates(Move(turn), round_)[0]
            self._taken.add(card)
            self._play(Move(turn), card, time - 20 * NEXT_TO)


def right_to(turn_up: Card) -> Postre | Force:
    return Force() if turn_up.rank in FIGURES else Postre()


def _turn_up(round_: Round) -> Card:
    """Half hidden, its rank is often unclear; the cards played since may tell."""
    card, sight = round_.turn_up.card, round_.turn_up.sight
    if card and round_.turn_up.settled:
        return card
    if sight is None:
        suit = [card for card in DECK if card.suit is round_.trumps]
        return min(suit, key=lambda card: (card in round_.used, STRENGTH[card.rank]))
    taken = {m.card for m in round_.moves if m.player == round_.dealer}
    least = WORTH_TRYING if _gone(round_) else PLAIN

    def likelihood(card: Card) -> float:
        chance = sight.reading.chances[card]
        if card in taken and may_be_taken(card) and chance > least:
            return 1 + chance
        return chance - (card in round_.used)

    return max(sight.reading.of_suit(round_.trumps), key=likelihood)


def _gone(round_: Round) -> bool:
    """Whether the turn-up had left its place when the dealer first played."""
    sights = [move.sight for move in round_.moves if move.sight and move.player == round_.dealer]
    return round_.shown is None or any(round_.shown.track not in s.lying for s in sights)


def _seems_taken(round_: Round) -> bool:
    """It went before the first lead, and may yet be among the dealer's cards."""
    lead = next((move.sight for move in round_.moves if move.sight), None)
    dealt = [move.card for move in round_.moves if move.player == round_.dealer]
    all_seen = len(dealt) == round_.size and all(dealt)
    return bool(round_.shown and lead and round_.shown.track not in lead.lying and not all_seen)


def _times(moves: Sequence[Move]) -> list[float]:
    return [move.sight.time for move in moves if move.sight]


def _time_of(moves: Sequence[Move], round_: Round) -> float:
    return min(_times(moves), default=_first_time(round_))


def _first_time(round_: Round, plays: bool = False) -> float:
    return min(_times([*round_.moves] if plays else [round_.turn_up, *round_.moves]), default=0)
