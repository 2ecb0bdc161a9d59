import sys
import tempfile
import time
import webbrowser
from argparse import Namespace
from pathlib import Path

from julepe.hosting import Hosted, hosting, invite, wait_for_the_end
from simulator import demo
from referee.record import replay
from vision.sources import Frames, in_real_time


def run(options: Namespace) -> None:
    with (
        tempfile.TemporaryDirectory() as data,
        hosting(Path(data), options.host, options.port) as hosted,
    ):
        hosted.table.begin(next(replay(demo.HEADER)).game)
        hosted.live.place_seats(demo.SEATS)
        hosted.live.start(_frames(hosted))
        invite(hosted)
        print("The hand starts when the page is opened.", flush=True)
        if sys.stdout.isatty() and not options.no_browser:
            webbrowser.open(hosted.link)
        wait_for_the_end()


def _frames(hosted: Hosted) -> Frames:
    hosted.screens.wait()
    for moment, frame in in_real_time(demo.film()):
        yield moment, frame
    while True:  # the camera stays on the empty table
        time.sleep(0.5)
        yield time.monotonic(), frame
