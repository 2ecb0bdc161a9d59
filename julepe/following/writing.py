"""Turns a sharing of one trick's cards into entries, with a question wherever it is unsure."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from julepe.following.evidence import Evidence
from julepe.following.readings import read
from julepe.following.trick import ALL_BUT_TOGETHER, Sharing, rivals
from referee.cards import DECK, STRENGTH, Card
from referee.evening import Entry, Question
from referee.events import In, Play
from referee.game import Game
from referee.hand import Hand
from vision.happenings import Laid


@dataclass(frozen=True)
class Scribe:
    game: Game  # before the entries to be written
    evidence: Evidence
    answered: Mapping[int, Card]  # by track: cards that the table has named

    @property
    def hand(self) -> Hand:
        assert self.game.hand is not None
        return self.game.hand

    @property
    def to_play(self) -> tuple[str, ...]:
        """Those who have still to play to this trick, in turn; or who might be in the hand."""
        hand = self.hand
        if hand.turn is None:
            return () if hand.decided else hand.dealt_to
        first = hand.players.index(hand.turn)
        order = hand.players[first:] + hand.players[:first]
        return order[: len(order) - len(hand.trick)]

    def first_trick(
        self, ranked: Sequence[Sharing], complete: bool, force: Entry | None
    ) -> list[Entry]:
        """Who is in, and their cards. Until it is complete, those still to come count as in."""
        order, given = self.to_play, ranked[0].cards
        owners = [(player, card) for player, card in zip(order, given, strict=False) if card]
        players = (*(player for player, _ in owners), *order[len(given) :])
        if not owners or len(players) < 2:
            return [force] if force else []
        dealer_missed = self.hand.postre and self.hand.dealer not in players
        unclear = complete and (
            dealer_missed or (len(players) < len(order) and rivals(ranked, order))
        )
        head = Entry(
            In(players), question=Question("players", players=players) if unclear else None
        )
        head = force if force and players == order else head
        after = replace(self, game=self.game.apply(head.event))
        cards = dict(owners)
        sharing = Sharing(
            0, tuple(cards.get(p) for p in after.to_play[: None if complete else len(owners)])
        )
        return [head, *after.plays(ranked if players == order else [sharing], complete)]

    def plays(self, ranked: Sequence[Sharing], complete: bool) -> list[Entry]:
        """As far as the first gap or, if the trick is complete, with a guess in each gap."""
        given, entries = ranked[0].cards, []
        others = rivals(ranked, self.to_play)
        used = [play.card for play in self.hand.plays]
        for place, (player, laid) in enumerate(zip(self.to_play, given, strict=False)):
            later = [card for card in given[place + 1 :] if card]
            if laid is None and not complete:
                break
            if laid is None:
                card = self._guess([*used, *(other.sighting.card for other in later)])
                entry = Entry(Play(player, card), question=Question("missed"))
            else:
                card, question = self._read(player, laid, used)
                leads = place == 0 and not self.hand.trick
                led_late = leads and any(
                    other.time < laid.time - ALL_BUT_TOGETHER for other in later
                )
                proves = any(card in p.owed for p in self.hand.plays if p.player == player)
                if question is None and (complete or proves) and (laid in others or led_late):
                    question = Question(
                        "seat", players=(player, *others.get(laid, self.to_play[1:]))
                    )
                entry = self.evidence.entry(Play(player, card), laid, question)
            used.append(card)
            entries.append(entry)
        return entries

    def _read(self, player: str, laid: Laid, used: list[Card]) -> tuple[Card, Question | None]:
        if laid.track in self.answered:
            return self.answered[laid.track], None
        taken = player == self.hand.dealer and (self.hand.postre or self.hand.forced)
        return read(laid.sighting, used if taken else [*used, self.hand.turn_up])

    def _guess(self, used: list[Card]) -> Card:
        """A card that is unlikely to change who wins."""
        free = (card for card in DECK if card not in used and card != self.hand.turn_up)
        return min(
            free, key=lambda card: (card.suit is self.hand.turn_up.suit, STRENGTH[card.rank])
        )
