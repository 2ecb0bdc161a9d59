"""Who may see and who may tap: keys, the short code, and requests from elsewhere."""

import ipaddress
import secrets
import socket
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Mapping
from enum import IntEnum
from hashlib import sha256
from urllib.parse import urlsplit

GUESSES_EACH, GUESSES_IN_ALL, GUESS_WINDOW = 5, 20, 300  # wrong codes, in this many seconds


class Role(IntEnum):
    STRANGER = 0
    WATCHER = 1
    PLAYER = 2


class TooManyGuesses(Exception):
    pass


def new_keys() -> dict[str, str]:
    return {"player": secrets.token_urlsafe(16), "watcher": secrets.token_urlsafe(16)}


class Access:
    def __init__(
        self,
        keys: dict[str, str],
        hosts: Iterable[str] = (),
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.player_key, self.watcher_key = keys["player"], keys["watcher"]
        # A browser shares a host's cookies among its ports, so each table has a name of its own.
        self.cookie = f"julepe-{sha256(self.watcher_key.encode()).hexdigest()[:8]}"
        self.code = f"{secrets.randbelow(10**6):06}"
        name = socket.gethostname().lower()
        self._hosts = {
            "localhost",
            name,
            name.split(".")[0] + ".local",
            *(host.lower() for host in hosts),
        }
        self._clock, self._lock = clock, threading.Lock()
        self._guesses: deque[tuple[float, str]] = deque()

    def add_hosts(self, hosts: Iterable[str]) -> None:
        self._hosts = self._hosts | set(hosts)

    def key_in(self, cookies: Mapping[str, str]) -> str | None:
        """A device that was paired with version 0.1 has it stored under the plain name."""
        return cookies.get(self.cookie) or cookies.get("julepe")

    def role(self, key: str | None) -> Role:
        for role, known in ((Role.PLAYER, self.player_key), (Role.WATCHER, self.watcher_key)):
            if key and _same(key, known):
                return role
        return Role.STRANGER

    def check_code(self, code: str, device: str) -> bool:
        """The overall limit stops a guesser who changes address; the QR code works throughout."""
        with self._lock:
            now = self._clock()
            while self._guesses and self._guesses[0][0] < now - GUESS_WINDOW:
                self._guesses.popleft()
            own = sum(guesser == device for _, guesser in self._guesses)
            if own >= GUESSES_EACH or len(self._guesses) >= GUESSES_IN_ALL:
                raise TooManyGuesses
            if _same("".join(code.replace("-", " ").split()), self.code):
                return True
            self._guesses.append((now, device))
            return False

    def is_our_host(self, host: str) -> bool:
        """Another site can point its own name at this machine, but not a local address."""
        try:
            name = urlsplit(f"//{host}").hostname or ""
            return name in self._hosts or not ipaddress.ip_address(name).is_global
        except ValueError:
            return False


def _same(given: str, known: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), known.encode())
