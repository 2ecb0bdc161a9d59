"""Hands freed memory back. On Linux, each thread's heap keeps the room of its largest frames."""

import ctypes
import sys
import threading

EVERY = 1.0  # seconds
_M_ARENA_MAX = -8  # in glibc's malloc.h
_libc = ctypes.CDLL(None) if sys.platform == "linux" else None


def share_one_heap() -> None:
    """Among the threads that start after this."""
    if set_option := getattr(_libc, "mallopt", None):
        set_option(_M_ARENA_MAX, 1)


def keep_trimming(stopping: threading.Event) -> None:
    trim = getattr(_libc, "malloc_trim", None)
    while trim and not stopping.wait(EVERY):
        trim(0)
