import sys
import tempfile
import time
import webbrowser
from argparse import Namespace
from itertools import count
from pathlib import Path

import cv2

from julepe import demo
from julepe.hosting.table import Hosted, hosting, invite, wait_for_the_end
from julepe.hosting.terminal import say
from referee.record import replay
from referee.refusal import Phrase
from vision.capture.frames import Frames
from vision.capture.video import Video


def run(options: Namespace) -> None:
    with (
        tempfile.TemporaryDirectory() as data,
        hosting(Path(data), options.host, options.port) as hosted,
    ):
        hosted.writer.begin(next(replay(demo.HEADER)).game)
        hosted.live.place_seats(demo.SEATS)
        hosted.live.start(_frames(hosted))
        invite(hosted)
        say(Phrase("The hand starts when the page is opened."))
        if sys.stdout.isatty() and not options.no_browser:
            webbrowser.open(hosted.link)
        wait_for_the_end()


def _frames(hosted: Hosted) -> Frames:
    hosted.screens.wait()
    for moment, frame in Video(demo.FILM).live(hosted.live.wants):
        yield moment, frame
    for number in count():  # the camera stays on the empty table, and flickers as a live one does
        time.sleep(0.5)
        yield time.monotonic(), cv2.convertScaleAbs(frame, beta=number % 2)
