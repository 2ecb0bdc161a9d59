"""How a second double click, or a command, finds the table that is running."""

import http.client
import shutil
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


def fetch(link: str, route: str, path: Path) -> None:
    """Saves the answer of the table at `link`."""
    address = urlsplit(link)
    cookie = {"Cookie": f"julepe={address.path.rpartition('/')[2]}"}
    try:
        with closing(http.client.HTTPConnection(address.netloc, timeout=120)) as connection:
            connection.request("GET", route, headers=cookie)
            if (answer := connection.getresponse()).status != 200:
                raise http.client.HTTPException(answer.reason)
            with path.open("wb") as file:
                shutil.copyfileobj(answer, file)
    except http.client.HTTPException as error:
        raise OSError(f"the table that is running gave no copy of its journal ({error})") from None
