"""Decides what each card that comes to rest means: a turn-up, a play, or nothing new."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from julepe.following import doubts
from julepe.following.dealing import Dealing
from julepe.following.evidence import Evidence
from julepe.following.playing import Playing
from julepe.following.readings import read
from models.weights import Image
from referee.evening import Entry
from referee.events import Play
from referee.refusal import Refusal
from referee.table import Table
from vision.happenings import Cleared, Gathered, Happening, Laid, Lifted, Reread
from vision.sighting import SURE


class Follower:
    def __init__(
        self, table: Table, keep_photo: Callable[[Image], str | None] = lambda _: None
    ) -> None:
        self._table = table
        self.evidence = Evidence(keep_photo)
        self.dealing = Dealing(table, self.evidence)
        self._playing = Playing(table, self.evidence)

    def follow(self, happenings: list[Happening], time: float) -> None:
        """Call for every frame, so that a card that waits for its turn is not forgotten."""
        with self._table.lock:
            if not self._table.is_set:
                return
            for happening in (None, *happenings):
                with suppress(Refusal):  # what was tapped stands, where the camera disagrees
                    self._playing.catch_up(time)
                    self._follow(happening)

    def finish(self) -> None:
        """The film has ended."""
        self.follow([Cleared()], 0)

    def _follow(self, happening: Happening | None) -> None:
        match happening:
            case Laid():
                self._laid(happening)
            case Reread():
                self._reread(happening)
            case Lifted(track):
                self._playing.lifted(track)
            case Gathered(lying):
                self._playing.gathered(lying)
            case Cleared():
                self._playing.finish()
                self.dealing.cleared()

    def _laid(self, laid: Laid) -> None:
        evening, card, sure = (
            self._table.evening,
            laid.sighting.card,
            laid.sighting.confidence >= SURE,
        )
        self.dealing.ends_unfinished_hand(laid)
        if self._is_old(laid):
            return
        if sure and not evening.game.between_hands and not self.dealing.at_the_stock(laid):
            doubts.make_way(self._table, card)
            self._playing.catch_up(laid.time)
        if self.dealing.explains(laid):
            return
        hand = evening.game.hand
        if card.foreign and sure and hand and hand.turn:
            self._table.commit(evening.adding(Entry(Play(hand.turn, card))))
            return
        self.evidence.note_style(laid)
        if self._playing.claims(self.evidence.with_side(laid)):
            return
        if not evening.game.between_hands or self.dealing.between_hands(laid):
            self.dealing.note_taking(laid)
            self._playing.lead(self.evidence.with_side(laid))

    def _is_old(self, laid: Laid) -> bool:
        """A card of this hand, swept to a new place or uncovered, is not played again."""
        evening = self._table.evening
        if self.dealing.put_away or laid.by_stock and evening.game.between_hands and not laid.lying:
            return False
        for place in doubts.counted(evening)[1:]:
            entry = evening.entries[place]
            if laid.sighting.card != doubts.card_of(entry):
                continue
            earlier = self.evidence.of(entry)
            if doubts.guessed(entry) and laid.sighting.confidence >= SURE:
                return False
            # With both in sight, one is misread or the deck has it twice.
            return not (earlier and earlier.track in laid.lying and laid.sighting.showing > 0.88)
        return False

    def _reread(self, reread: Reread) -> None:
        self.evidence.reread(reread)
        if self._playing.holds(reread.track):
            self._playing.reread(reread)
            return
        evening = self._table.evening
        places = doubts.counted(evening)
        for place in places:
            entry = evening.entries[place]
            if self.evidence.track(entry) == reread.track and doubts.guessed(entry):
                others = [doubts.card_of(evening.entries[n]) for n in places if n != place]
                card, question = read(reread.sighting, [card for card in others if card])
                if question is None:
                    doubts.rewrite(
                        self._table, place, replace(doubts.with_card(entry, card), question=None)
                    )
