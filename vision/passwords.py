"""A camera's password can hide anywhere in its address, however that was mistyped."""

import re

_ADDRESS = re.compile(r"[@?=&]|..:|^\d+\.\d+\.\d+\.\d+")


def may_hold_one(text: str) -> bool:
    return bool(_ADDRESS.search(text))
