"""Puts a live table on the network, for `serve` and `demo`."""

import gc
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import NamedTuple

import segno

from julepe.live import Live
from julepe.writer import Writer
from referee.journal import Journal
from referee.refusal import Refusal
from vision.recogniser import Recogniser
from webui.access import Access, new_keys
from webui.app import Addresses, create_app
from webui.certificate import ensure_certificate
from webui.server import Listener, local_addresses


class Hosted(NamedTuple):
    writer: Writer
    live: Live
    access: Access
    addresses: Addresses
    screens: threading.Event  # set once a screen has connected

    @property
    def link(self) -> str:
        return f"{self.addresses.page}/pair/{self.access.player_key}"


@contextmanager
def hosting(data: Path, host: str, port: int, unpair: bool = False) -> Iterator[Hosted]:
    with ExitStack() as stack:
        journal = stack.enter_context(closing(Journal(data / "journal.sqlite")))
        if unpair or not journal.setting("keys"):
            journal.remember("keys", new_keys())
        access, addresses = Access(journal.setting("keys"), [host, *local_addresses()]), Addresses()
        writer = stack.enter_context(closing(Writer(journal)))
        gc.freeze()  # a long evening is not worth rescanning in mid-trick
        live = Live(writer, Recogniser(), data)
        stack.callback(live.stop)
        app = create_app(writer, live, access, addresses)
        plain = Listener(app, host, port)
        stack.callback(plain.stop)
        certificate = data / "certificate.pem"
        ensure_certificate(certificate, local_addresses())
        try:  # the same port each time, so that a phone's accepted warning lasts
            secure = Listener(app, host, (port + 1) % 65536 if port else 0, certificate)
        except Refusal:
            secure = Listener(app, host, 0, certificate)
        stack.callback(secure.stop)
        broadcast = app.extensions["broadcast"]
        stack.callback(broadcast.close)
        name = (
            local_addresses()[0]
            if host in ("0.0.0.0", "::", "")
            else f"[{host}]"
            if ":" in host
            else host
        )
        addresses.page, addresses.secure = (
            f"http://{name}:{plain.port}",
            f"https://{name}:{secure.port}",
        )
        yield Hosted(writer, live, access, addresses, broadcast.watched)


def invite(hosted: Hosted) -> None:
    print(f"Open {hosted.link}")
    if "utf" in (sys.stdout.encoding or "").lower():
        segno.make(hosted.link).terminal(compact=True, border=2)
    print(
        f"Scan that with the tablet, or go to {hosted.addresses.page} and type the code "
        f"{hosted.access.code}."
    )
    print("Ctrl+C stops the referee.", flush=True)


def wait_for_the_end() -> None:
    stop = threading.Event()
    for kind in (signal.SIGINT, signal.SIGTERM):
        signal.signal(kind, lambda *_: stop.set())
    while not stop.wait(0.5):  # Windows delivers Ctrl+C only between waits
        pass
