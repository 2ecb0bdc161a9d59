"""Puts a live table on the network, for `start`, `serve` and `demo`."""

import gc
import ipaddress
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import segno

from julepe.backups.keeping import Backups
from julepe.hosting.awake import kept_awake
from julepe.hosting.memory import keep_trimming, share_one_heap
from julepe.hosting.terminal import say
from julepe.live.eyes import Live
from julepe.storage import leftovers
from julepe.storage.damage import set_aside
from julepe.storage.running import advertised
from julepe.storage.writer import Writer
from referee.journal import Journal
from referee.refusal import Phrase, Refusal
from referee.release import version
from vision.cards.recogniser import Recogniser
from vision.weights import FOLDER
from webui.access import Access, new_keys
from webui.addresses import Addresses, adapters, local_addresses
from webui.app import create_app
from webui.broadcast import Broadcast
from webui.certificate import is_damaged
from webui.server import Listener

NETWORK_CHECK = 3.0  # seconds
_EVERYWHERE = ("0.0.0.0", "::", "")


class Hosted(NamedTuple):
    writer: Writer
    live: Live
    access: Access
    addresses: Addresses
    screens: threading.Event  # set once a screen has connected
    visited: threading.Event  # and once a paired device has asked for anything
    guide: str  # the link for this machine's own browser

    @property
    def link(self) -> str:
        return f"{self.addresses.page}/pair/{self.access.player_key}"


@contextmanager
def hosting(
    data: Path, host: str, port: int, unpair: bool = False, weights: Path | None = None
) -> Iterator[Hosted]:
    share_one_heap()
    with ExitStack() as stack:
        journal = stack.enter_context(closing(Journal(data / "journal.sqlite")))
        leftovers.finish(journal)
        if unpair or not journal.setting("keys"):
            journal.remember("keys", new_keys())
        access, addresses = Access(journal.setting("keys"), [host, *adapters()]), Addresses()
        writer = stack.enter_context(closing(Writer(journal)))
        gc.freeze()  # a long evening is not worth rescanning in mid-trick
        sys.setswitchinterval(0.001)  # a tap changes threads often, behind all that computes
        live = Live(writer, Recogniser(weights or FOLDER), data)
        stack.callback(live.stop)
        threading.Thread(target=keep_trimming, args=[live.stopping], daemon=True).start()
        app = create_app(writer, live, access, addresses, Backups(writer, data, live.reload))
        plain = Listener(app, host, port)
        stack.callback(plain.stop)
        certificate = _certificate(data, live)
        try:  # the same port each time, so that a phone's accepted warning lasts
            secure = Listener(app, host, (port + 1) % 65536 if port else 0, certificate)
        except Refusal:
            secure = Listener(app, host, 0, certificate)
        stack.callback(secure.stop)
        broadcast = app.extensions["broadcast"]
        stack.callback(broadcast.close)
        own = {"::": "[::1]"}.get(host) or ("127.0.0.1" if host in _EVERYWHERE else _hosts(host)[0])
        guide = f"http://{own}:{plain.port}/pair/{access.player_key}?guide"
        addresses.ports = plain.port, secure.port
        addresses.move(_hosts(host))
        hosted = Hosted(
            writer, live, access, addresses, broadcast.watched, broadcast.visited, guide
        )
        if host in _EVERYWHERE:
            follow = threading.Thread(
                target=_follow_the_network, args=(hosted, broadcast), name="network", daemon=True
            )
            follow.start()
        stack.enter_context(advertised(data, guide))
        stack.enter_context(kept_awake())
        yield hosted


def _certificate(data: Path, live: Live) -> Path:
    if is_damaged(path := data / "certificate.pem"):
        live.notify(
            Refusal(
                "the certificate was damaged, and is set aside as {file}: a filming phone will "
                "warn again",
                code="certificate_set_aside",
                file=set_aside(path),
            )
        )
    return path


def _hosts(host: str) -> list[str]:
    """Those to offer, the likeliest first."""
    if host not in _EVERYWHERE:
        return [f"[{host}]" if ":" in host else host]
    found = map(ipaddress.ip_address, local_addresses())
    return [str(ip) for ip in found if not (ip.is_loopback or ip.is_link_local)] or ["127.0.0.1"]


def _follow_the_network(hosted: Hosted, broadcast: Broadcast) -> None:
    while not hosted.live.stopping.wait(NETWORK_CHECK):
        with suppress(OSError):  # adapters come and go while they are being listed
            if (hosts := _hosts("")) != (old := hosted.addresses.hosts):
                hosted.access.add_hosts(hosts)
                hosted.addresses.move(hosts)
                broadcast.note_new_address()
                if hosts[0] != old[0]:
                    say(Phrase("The network has changed."))
                    invite(hosted)


def invite(hosted: Hosted) -> None:
    addresses = hosted.addresses
    say(Phrase("Open {link}", link=hosted.link))
    if "utf" in (sys.stdout.encoding or "").lower():
        segno.make(hosted.link).terminal(compact=True, border=2)
    say(
        Phrase(
            "Scan that with the tablet, or go to {page} and type the code {code}.",
            page=addresses.page,
            code=hosted.access.code,
        )
    )
    if others := addresses.hosts[1:]:
        say(
            Phrase(
                "If the tablet cannot connect, try {pages}.",
                pages=", ".join(addresses.at(host).page for host in others),
            )
        )
    say(Phrase("Julepe {version}. Ctrl+C, or closing this window, stops it.", version=version()))


def wait_for_the_end(meanwhile: Callable[[], None] = lambda: None) -> None:
    stop = threading.Event()
    for kind in (signal.SIGINT, signal.SIGTERM):
        signal.signal(kind, lambda *_: stop.set())
    while not stop.wait(0.5):  # Windows delivers Ctrl+C only between waits
        meanwhile()
