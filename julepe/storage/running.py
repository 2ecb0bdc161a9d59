"""How a second double click, or a command, finds the table that is running."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http.client import HTTPException
from pathlib import Path
from urllib.error import URLError
from urllib.parse import urljoin
from urllib.request import HTTPCookieProcessor, OpenerDirector, ProxyHandler, build_opener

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
    with suppress(OSError, ValueError, HTTPException):
        link = (data / _FILE).read_text("ascii")
        with _browser().open(link, timeout=3) as page:
            return link if page.url.endswith("/#guide") else None
    return None


def fetch(link: str, route: str, path: Path) -> None:
    """Saves the answer of the table at `link`."""
    try:
        (browser := _browser()).open(link, timeout=3).close()  # which pairs it
        with browser.open(urljoin(link, route), timeout=120) as answer:
            path.write_bytes(answer.read())
    except (URLError, HTTPException) as error:
        raise OSError(f"the table that is running gave no copy of its journal ({error})") from None


def _browser() -> OpenerDirector:
    """With no proxy, which would be given the table's key."""
    return build_opener(ProxyHandler({}), HTTPCookieProcessor())
