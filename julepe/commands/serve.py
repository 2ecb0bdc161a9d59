import threading
from argparse import Namespace
from pathlib import Path

from julepe.hosting import hosting, invite, wait_for_the_end
from vision.pictures import Unreadable
from vision.sources import Frames, in_real_time, open_camera, reconnecting


def run(options: Namespace) -> None:
    with hosting(options.data.resolve(), options.host, options.port, options.unpair) as hosted:
        frames = _frames(options.camera, hosted.live.stopping)
        hosted.live.start(frames, options.deck)
        invite(hosted)
        if frames is None:
            print(
                "No camera here: film with a phone from the page's Camera tab, or play by taps.",
                flush=True,
            )
        wait_for_the_end()


def _frames(camera: str | None, stop: threading.Event) -> Frames | None:
    source = camera or "0"
    if source == "none":
        return None
    if not source.isdecimal() and "://" not in source:
        from vision.video import Video  # a second FFmpeg, which a webcam can do without

        return in_real_time(Video(Path(source)).frames())
    try:
        return reconnecting(open_camera(source), lambda: open_camera(source), stop)
    except Unreadable:
        if camera:
            raise
        return None
