"""How a second double click finds the table that is running."""

import http.client
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from urllib.parse import urlsplit

from webui.private import write_private

_FILE = "running.txt"


@contextmanager
def advertised(data: Path, link: str) -> Iterator[None]:
    path = data / _FILE
    with suppress(OSError):  # on a full disk the table runs all the same
        write_private(path, link.encode())
    try:
        yield
    finally:
        with suppress(OSError):
            path.unlink()


def running_table(data: Path) -> str | None:
    """Its link, if it answers. A table that was killed leaves its file behind."""
    with suppress(OSError, ValueError, http.client.HTTPException):
        address = urlsplit(link := (data / _FILE).read_text("ascii"))
        with closing(http.client.HTTPConnection(address.netloc, timeout=3)) as connection:
            connection.request("GET", f"{address.path}?{address.query}")
            if connection.getresponse().getheader("Location") == "/#guide":
                return link
    return None
