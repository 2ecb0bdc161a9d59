"""Hands freed memory back. On Linux, each thread's heap keeps the room of its largest frames."""

import ctypes
import sys
import threading

EVERY = 1.0  # seconds


def keep_trimming(stopping: threading.Event) -> None:
    trim = getattr(ctypes.CDLL(None), "malloc_trim", None) if sys.platform == "linux" else None
    while trim and not stopping.wait(EVERY):
        trim(0)
