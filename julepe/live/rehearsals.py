"""The rehearsals of a live table: when one is offered, and what is kept of it."""

import threading
from collections.abc import Hashable, Sequence
from typing import Any

from julepe.following.layout import Layout
from julepe.following.loop import FrameLoop
from julepe.rehearsal.rehearsal import Rehearsal
from julepe.storage.writer import Writer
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
        self._views_lost = 0
        self._occasion: Hashable = None  # the evening, its company and the camera's view
        self._offered_after: int | None = None  # which hand

    @property
    def _going_on(self) -> bool:
        return (current := self._current) is not None and current.advice is None

    def status(self) -> dict[str, Any]:
        evening, current = self._writer.table.evening, self._current
        due = bool(
            evening
            and evening.game.number == self._offered_after
            and not self._loop.follower.in_a_hand
            and set(evening.game.active) - self._layout.placed.keys()
        )
        return {"rehearsal": current and current.status(), "rehearsal_due": due and not current}

    def begin(self) -> None:
        with self._lock:
            self._keep_up()
            if not (evening := self._writer.table.evening) or self._loop.follower.in_a_hand:
                raise Refusal(
                    "a rehearsal needs the players' names, and no hand going on",
                    code="cannot_rehearse",
                )
            self._current = self._new(evening.game.active)
            self._loop.await_deck(True)

    def dismiss(self) -> None:
        """Stops one, closes its verdict, or declines the offer."""
        with self._lock:
            self._keep_up()
            self._drop()
            self._offered_after = None

    def see(self, happenings: Sequence[Happening], time: float) -> None:
        """Call after the frame loop, also when no frame has come."""
        with self._lock:
            if TableLost() in happenings:
                self._views_lost += 1
                if self._current and self._going_on:  # the camera is still being put in place
                    self._current = self._new(self._current.round.players)
                elif self._current and not self._current.advice:
                    self._current = None
            self._keep_up()
            if self._current and self._going_on:
                self._go_on(self._current, happenings, time)

    def _new(self, players: Sequence[str]) -> Rehearsal:
        return Rehearsal(players, self._loop.pipeline, self._recogniser)

    def _go_on(self, current: Rehearsal, seen: Sequence[Happening], time: float) -> None:
        loop = self._loop
        current.see(seen, time)
        lost = Trouble.LOST if loop.is_out_of_touch(time) else None
        current.wait(lost or loop.last_trouble, time)
        if current.advice is None:
            return
        # After a poor verdict people go on laying cards, as they move the camera about.
        loop.await_deck(bool(current.advice), until_dealt=True)
        if current.seats and not current.round.unseen and loop.pipeline.view:
            self._layout.take_up(current.seats, current.area, loop.pipeline.view)

    def _keep_up(self) -> None:
        """With the game. A rehearsal is offered until the next deal after each change."""
        number, evening = self._writer.table
        players = evening.game.active if evening else ()
        if self._occasion != (occasion := (number, players, self._views_lost)):
            self._occasion, self._offered_after = occasion, evening.game.number if evening else None
        outdated = self._current and self._current.round.players != players
        if outdated or self._loop.follower.in_a_hand:
            self._drop()

    def _drop(self) -> None:
        if self._current and self._current.advice != []:
            self._loop.await_deck(False)
        self._current = None
