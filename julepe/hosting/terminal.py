"""The few lines that a running table prints, in the system's language."""

import ctypes
import locale
import os
import sys
from contextlib import suppress

from referee.refusal import Refusal

LINES = {
    "starting": ("Starting Julepe…", "Arrancando Julepe…"),
    "open": ("Open {link}", "Abre {link}"),
    "scan": (
        "Scan that with the tablet, or go to {page} and type the code {code}.",
        "Escanéalo con la tableta, o entra en {page} y escribe el código {code}.",
    ),
    "others": (
        "If the tablet cannot connect, try {pages}.",
        "Si la tableta no conecta, prueba con {pages}.",
    ),
    "stop": (
        "Ctrl+C, or closing this window, stops the referee.",
        "Para parar el árbitro, pulsa Ctrl+C o cierra esta ventana.",
    ),
    "moved": ("The network has changed.", "La red ha cambiado."),
    "running": ("Julepe is running already: {link}", "Julepe ya está en marcha: {link}"),
    "opening": ("Looking for the camera…", "Buscando la cámara…"),
    "working": ("The camera is on.", "La cámara funciona."),
    "no_camera": (
        "No camera here: film with a phone from the page's Camera tab, or play by taps.",
        "Aquí no hay cámara: graba con un móvil desde la pestaña Cámara, o juega a toques.",
    ),
    "demo": (
        "The hand starts when the page is opened.",
        "La mano empieza cuando se abre la página.",
    ),
}
_READ_SPANISH = ("es", "ca", "gl", "eu")


def is_spanish() -> bool:
    names = ("LC_ALL", "LC_MESSAGES", "LANG")
    system = next(filter(None, map(os.environ.get, names)), None)
    if sys.platform == "win32" and not system:
        system = locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage())
    wanted = system if system in ("C", "POSIX") else os.environ.get("LANGUAGE") or system
    return (wanted or "").lower().startswith(_READ_SPANISH)


def worded(refusal: Refusal) -> str:
    return refusal.spanish if is_spanish() else str(refusal)


def say(line: str | Refusal, **facts: object) -> None:
    if isinstance(line, Refusal):
        text = f"julepe: {worded(line)}"
    else:
        text = LINES[line][is_spanish()].format(**facts)
    if not (sys.stdout.encoding or "").lower().startswith("utf"):
        text = text.replace("…", "...")
    with suppress(OSError):  # the table goes on when nobody reads this any more
        print(text, flush=True)
