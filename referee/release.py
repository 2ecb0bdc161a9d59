"""Which Julepe this is, as its package was built."""

from functools import cache
from importlib.metadata import metadata


@cache
def version() -> str:
    return metadata("julepe")["Version"]


@cache
def report_form() -> str | None:
    """Its address. Only a released build has one: that of the repository which built it."""
    links = dict(line.split(", ", 1) for line in metadata("julepe").get_all("Project-URL", []))
    return links.get("Reports")
