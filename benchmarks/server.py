"""A real `julepe` process on this machine, and a paired client of it. The tests use it too."""

import http.client
import json
import subprocess
import sys
import uuid
from collections.abc import Iterator
from contextlib import closing
from typing import Any
from urllib.parse import urlsplit

LOCAL = "--host=127.0.0.1", "--port=0"


def cookie_of(link: str) -> dict[str, str]:
    """The header of a device that has opened that link."""
    address = urlsplit(link)
    with closing(http.client.HTTPConnection(address.netloc, timeout=30)) as connection:
        connection.request("GET", address.path)
        return {"Cookie": connection.getresponse().getheader("Set-Cookie", "").partition(";")[0]}


class Client:
    def __init__(self, invitation: str) -> None:
        """`invitation` is the first line that the table prints."""
        self.link = invitation.partition(" ")[2].strip()
        if not self.link:
            raise RuntimeError("the server did not start")
        self.address = urlsplit(self.link).netloc
        self.paired = cookie_of(self.link)

    def ask(self, path: str, body: object = None, patience: float = 30) -> tuple[int, Any]:
        connection = http.client.HTTPConnection(self.address, timeout=patience)
        try:
            data = body if body is None or isinstance(body, bytes) else json.dumps(body)
            connection.request("GET" if body is None else "POST", path, data, self.paired)
            response = connection.getresponse()
            text = response.read().decode()
            return response.status, json.loads(text) if text[:1] in "[{" else text
        finally:
            connection.close()

    def begin(self, players: list[str], preset: str = "julepe") -> None:
        table = {"players": players, "preset": preset, "options": {}, "stake": 3, "chips": 50}
        self.ask("/api/evenings", {"evening": 0, **table})

    def tap(self, state: dict[str, Any], **command: object) -> tuple[int, Any]:
        view = {"evening": state["evening"], "revision": state["table"]["revision"]}
        return self.ask("/api/commands", {"id": uuid.uuid4().hex, **view, **command})

    def screen(self) -> Iterator[bytes]:
        """Each state that is pushed, until the generator is closed or the server ends."""
        connection = http.client.HTTPConnection(self.address, timeout=30)
        try:
            connection.request("GET", "/api/events", headers=self.paired)
            yield from (
                line[6:] for line in connection.getresponse() if line.startswith(b"data: {")
            )
        except (OSError, http.client.HTTPException):
            return
        finally:
            connection.close()


class Server(Client):
    def __init__(self, *arguments: object, **popen: Any) -> None:
        command = [sys.executable, "-m", "julepe", *map(str, arguments), *LOCAL]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **popen)
        assert self.process.stdout is not None
        super().__init__(self.process.stdout.readline())

    def __enter__(self) -> "Server":
        return self

    def __exit__(self, *_: object) -> None:
        self.process.kill()
        self.process.communicate()
