"""Pushes the state to every screen as server-sent events."""

import json
import threading
from collections.abc import Iterator

from referee.rules import CHOICES, PRESETS
from referee.table import Table
from webui.eyes import Eyes
from webui.view import table_json

MOST_SCREENS = 32
HEARTBEAT = 2.0  # seconds; writing is also how a screen that has gone is noticed

_MENU = {
    "presets": {name: rules.options() for name, rules in PRESETS.items()},
    "choices": {option: list(words) for option, words in CHOICES.items()},
}


class Broadcast:
    def __init__(self, table: Table, eyes: Eyes) -> None:
        self._table, self._eyes = table, eyes
        self._version, self._state = -1, ""
        self.places = threading.BoundedSemaphore(MOST_SCREENS)
        self.watched = threading.Event()
        self._closing = False

    def state(self) -> str:
        """Made once for each change, however many screens there are."""
        table = self._table
        with table.lock:
            if self._version != table.version:
                game = table_json(table.evening) if table.is_set else None
                state = {"version": table.version, "evening": table.number, "table": game}
                self._state = json.dumps(state | {"camera": self._eyes.status(), "menu": _MENU})
                self._version = table.version
            return self._state

    def stream(self) -> Iterator[str]:
        self.watched.set()
        yield "retry: 1000\n\n"
        sent = -1
        while not self._closing:
            with self._table.lock:
                if sent == self._table.version:
                    self._table.lock.wait(HEARTBEAT)
                news, sent = (
                    self.state() if sent != self._table.version else None,
                    self._table.version,
                )
            yield f"data: {news}\n\n" if news else "event: beat\ndata: 0\n\n"

    def close(self) -> None:
        self._closing = True
        self._table.announce()
