"""A damaged file that the table can do without is kept out of the way, never deleted."""

from itertools import count
from pathlib import Path


def set_aside(path: Path) -> str:
    """Gives its new name."""
    names = (path.with_name(f"{path.stem[:40]}.damaged-{number}") for number in count(1))
    return path.rename(next(name for name in names if not name.exists())).name
