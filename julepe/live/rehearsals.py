"""The rehearsals of a live table: when one is offered, and what is kept of it."""

import threading
from collections.abc import Sequence
from typing import Any

from julepe.following.layout import Layout
from julepe.following.loop import FrameLoop, Uncounted
from julepe.rehearsal.rehearsal import Rehearsal
from julepe.storage.writer import Writer
from referee.game import Game
from referee.refusal import Refusal
from vision.cards.recogniser import Recogniser
from vision.happenings import Happening, TableLost
from vision.health.lapses import Trouble


class Rehearsals:
    def __init__(
        self, writer: Writer, loop: FrameLoop, layout: Layout, recogniser: Recogniser
    ) -> None:
        self._recogniser = recogniser
        self._writer, self._loop, self._layout = writer, loop, layout
        self._lock = threading.Lock()
        self._current: Rehearsal | None = None
        self._company: tuple[int, Sequence[str]] = 0, ()  # the evening's number, and who plays
        self._offered_after: int | None = None  # which hand; the next deal withdraws the offer

    def status(self) -> dict[str, Any]:
        game, current = self._between_hands, self._current
        unplaced = set(game.active) - self._layout.placed.keys() if game else ()
        due = bool(game and unplaced and game.number == self._offered_after and not current)
        return {"rehearsal": current and current.status(), "rehearsal_due": due}

    def begin(self) -> None:
        """The first time, people are left to take their cards. The next, they are called."""
        with self._lock:
            self._keep_up()
            if not (game := self._between_hands):
                raise Refusal(
                    "a rehearsal needs the players' names, and no hand going on",
                    code="cannot_rehearse",
                )
            self._current = self._new(game.active, calling=self._current is not None)
            self._loop.await_deck(True, Uncounted.REHEARSAL)

    def dismiss(self) -> None:
        """Stops one, closes its verdict, or declines the offer."""
        with self._lock:
            self._keep_up()
            self._drop()
            self._offered_after = None

    def see(self, happenings: Sequence[Happening], time: float) -> None:
        """Call after the frame loop, also when no frame has come."""
        with self._lock:
            self._keep_up()
            if TableLost() in happenings:
                self._note_another_view()
            if self._current and self._current.calling and self._current.advice is None:
                self._go_on(self._current, happenings, time)

    @property
    def _between_hands(self) -> Game | None:
        evening = self._writer.table.evening
        return evening.game if evening and evening.game.between_hands else None

    def _note_another_view(self) -> None:
        """A poor verdict stays, since people are moving the camera as it says."""
        self._offer()
        if self._current and self._current.advice is None:
            self._current = self._new(self._current.round.players, self._current.calling)
        elif self._current and self._current.is_good:
            self._drop()

    def _new(self, players: Sequence[str], calling: bool) -> Rehearsal:
        return Rehearsal(players, calling, self._loop.pipeline, self._recogniser)

    def _go_on(self, current: Rehearsal, seen: Sequence[Happening], time: float) -> None:
        loop = self._loop
        if not current.round.has_begun:
            loop.follower.pass_over_the_unrecorded()
        current.see(seen, time)
        lost = Trouble.LOST if loop.is_out_of_touch(time) else None
        current.wait(lost or loop.last_trouble, time)
        if current.advice is None:
            return
        # After a poor verdict people go on laying cards, as they move the camera about.
        loop.await_deck(not current.is_good, Uncounted.UNTIL_DEALT)
        if current.seats and not current.round.unseen and loop.pipeline.view:
            self._layout.take_up(current.seats, current.area, loop.pipeline.view)

    def _keep_up(self) -> None:
        number, evening = self._writer.table
        if self._company != (company := (number, evening.game.active if evening else ())):
            self._company = company
            self._drop()
            self._offer()
        elif not self._between_hands:
            self._drop()

    def _offer(self) -> None:
        evening = self._writer.table.evening
        self._offered_after = evening.game.number if evening else None

    def _drop(self) -> None:
        if self._current and not self._current.is_good:
            self._loop.await_deck(False, Uncounted.REHEARSAL)
        self._current = None
