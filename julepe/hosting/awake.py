"""Nobody touches the laptop during a game, so it would go to sleep."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from wakepy import keep

RELEASE = 2.0  # seconds


@contextmanager
def kept_awake() -> Iterator[None]:
    """In a thread of its own, since a desktop can be slow to answer, or have no way to do it."""
    over = threading.Event()

    def hold() -> None:
        with suppress(Exception), keep.presenting(on_fail="pass"):
            over.wait()

    holder = threading.Thread(target=hold, name="awake", daemon=True)
    holder.start()
    try:
        yield
    finally:
        over.set()
        holder.join(RELEASE)
