import sys
import threading
import time
import webbrowser
from argparse import Namespace
from contextlib import suppress

from julepe.hosting.terminal import say
from julepe.storage.running import running_table
from referee.journal import JournalError
from referee.refusal import Phrase

STARTING = 90.0  # seconds that a table which holds the folder is given to answer
PORTS_TRIED = 10


def run(options: Namespace) -> None:
    until = time.monotonic() + STARTING
    if sys.stdout.isatty():
        say(Phrase("Starting Julepe…"))
    while not (link := running_table(options.data)):
        try:
            return _serve(options)
        except JournalError as error:
            if error.refusal.code != "journal_in_use" or time.monotonic() > until:
                raise
        time.sleep(1)
    say(Phrase("Julepe is running already: {link}", link=link))
    webbrowser.open(link)
    return None


def _serve(options: Namespace) -> None:
    from julepe.commands import serve  # slow, and a second double click needs none of it

    def show(link: str) -> None:  # some browsers return only when they are closed
        threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()

    options.port = _free_port(options.host, options.port)
    serve.run(options, lambda hosted: show(hosted.guide))


def _free_port(host: str, wanted: int) -> int:
    """The same one from week to week, if possible, so that the tablet's bookmark lasts."""
    from webui.server import PortBusy, check_port

    for port in range(wanted, min(wanted + 2 * PORTS_TRIED, 65536), 2):
        with suppress(PortBusy):
            check_port(host, port)
            return port
    return 0
