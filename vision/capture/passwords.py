"""A camera's password can hide anywhere in its address, however that was mistyped."""

import re
from urllib.parse import urlsplit

_ADDRESS = re.compile(r"[@?=&]|..:|^\d+\.\d+\.\d+\.\d+")


def may_hold_one(text: str) -> bool:
    return bool(_ADDRESS.search(text))


def public_name(source: str) -> str:
    """A camera's name with nothing of its URL but the host: passwords hide in every other part."""
    if "://" not in source:
        return f"camera {source}" if source.isdecimal() else "…" if may_hold_one(source) else source
    scheme, _, rest = source.partition("://")
    if not scheme.isalnum():
        return "…"
    if "@" in rest and any(mark in rest.rpartition("@")[0] for mark in "/?#"):
        return f"{scheme}://…"
    try:
        address = urlsplit(source)
        _ = address.port  # without its `@host`, a login would pass for a host and a port
        return f"{scheme}://{address.hostname}"
    except ValueError:
        return f"{scheme}://…"
