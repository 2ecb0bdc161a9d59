"""Decides what each card that comes to rest means: a turn-up, a play, or nothing new."""

from collections.abc import Callable
from dataclasses import replace

from julepe.following import doubts
from julepe.following.dealing import Dealing
from julepe.following.evidence import Evidence
from julepe.following.playing import Playing
from julepe.following.readings import read
from models.weights import Image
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
            self._playing.catch_up(time)
            for happening in happenings:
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
                        self.dealing.cleared()

    def finish(self) -> None:
        """The film has ended."""
        with self._table.lock:
            self._playing.gathered(frozenset())

    def _laid(self, laid: Laid) -> None:
        if not self.dealing.is_turn_up(laid):
            if self._is_old(laid):
                return
            self._playing.replaces_last(laid)
        if self.dealing.deals(laid):
            return
        if not self._table.evening.game.between_hands:
            self.dealing.note_taking(laid)
            self._playing.laid(laid)

    def _is_old(self, laid: Laid) -> bool:
        """A card of this hand, swept to a new place or uncovered, is not played again."""
        evening = self._table.evening
        if evening.game.between_hands:
            return False
        for place in doubts.counted(evening):
            entry = evening.entries[place]
            earlier = self.evidence.of(entry)
            if laid.sighting.card != doubts.card_of(entry):
                continue
            if (
                earlier
                and earlier.track in laid.lying
                and earlier.sighting.showing > 0.7 < laid.sighting.showing
            ):
                return False  # both are in sight, so one is misread or the deck has it twice
            return not (doubts.guessed(entry) and earlier is None)
        return False

    def _reread(self, reread: Reread) -> None:
        self.evidence.reread(reread)
        evening = self._table.evening
        places = doubts.counted(evening)
        for place in places:
            entry = evening.entries[place]
            if self.evidence.track(entry) == reread.track and doubts.guessed(entry):
                others = [doubts.card_of(evening.entries[n]) for n in places if n != place]
                card, question = read(reread.sighting, [card for card in others if card])
                if question is None and reread.sighting.confidence >= SURE:
                    doubts.rewrite(
                        self._table, place, replace(doubts.with_card(entry, card), question=None)
                    )
