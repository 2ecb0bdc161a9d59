import sys
import time
from argparse import Namespace
from collections.abc import Callable
from pathlib import Path

from julepe.hosting.table import Hosted, hosting, invite, wait_for_the_end
from julepe.hosting.terminal import say
from julepe.live.webcam import Webcam
from referee.refusal import Phrase
from vision.capture.sources import ask_for_webcams

UNATTENDED = 20.0  # seconds that a script waits to hear that its camera does not work
_WORKING = Phrase("The camera is on.")
_NO_CAMERA = Phrase(
    "No camera here: film with a phone from the page's Camera tab, or play by taps."
)


def run(options: Namespace, once_up: Callable[[Hosted], None] = lambda _: None) -> None:
    data, weights = options.data.resolve(), options.weights
    with hosting(data, options.host, options.port, options.unpair, weights) as hosted:
        live, source = hosted.live, options.camera or str(hosted.writer.recall("webcam") or 0)
        own, film = source.isdecimal() or "://" in source, None
        if not own and source != "none":
            from vision.capture.video import Video  # a second FFmpeg, which a webcam can do without

            film = Video(Path(source), options.rate).live(live.wants)
        live.start(film, options.deck)
        if own:
            live.watch(Webcam(source, live.wants))
        invite(hosted)
        for notice in live.notices:
            say(notice)
        once_up(hosted)
        if not film:
            say(Phrase("Looking for the camera…") if own else _NO_CAMERA)
        if source.isdecimal():
            ask_for_webcams()
        wait_for_the_end(_CameraNews(hosted, named=bool(options.camera)).tell)


class _CameraNews:
    """Each piece is printed once, so that the QR code stays in view."""

    def __init__(self, hosted: Hosted, named: bool) -> None:
        self._hosted, self._named = hosted, named
        self._told: set[str] = set()
        self._until = time.monotonic() + UNATTENDED

    def tell(self) -> None:
        if not (webcam := self._hosted.live.webcam):
            return
        if webcam.working:
            self._once(_WORKING)
        elif fault := webcam.fault:
            self._once(fault if self._named else _NO_CAMERA)
            attended = sys.stdout.isatty() or self._hosted.visited.is_set()
            hopeless = str(_WORKING) not in self._told and time.monotonic() > self._until
            if self._named and hopeless and not attended:
                raise fault

    def _once(self, news: Phrase) -> None:
        if str(news) not in self._told:
            self._told.add(str(news))
            say(news)
