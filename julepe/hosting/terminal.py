"""The few lines that a running table prints, in the system's language."""

import ctypes
import locale
import sys
from contextlib import suppress

from babel import default_locale

from referee.refusal import Phrase, Refusal

_READ_SPANISH = ("es", "ca", "gl", "eu")


def system_language() -> str:
    name = default_locale(("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    if sys.platform == "win32" and not name:
        name = locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage())
    return "es" if (name or "").startswith(_READ_SPANISH) else "en"


def say(line: Phrase) -> None:
    text = ("julepe: " if isinstance(line, Refusal) else "") + line.worded(system_language())
    if not (sys.stdout.encoding or "").lower().startswith("utf"):
        text = text.replace("…", "...")
    with suppress(OSError):  # the table goes on when nobody reads this any more
        print(text, flush=True)
