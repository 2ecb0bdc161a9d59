"""For a table under test: its clock is its film's, and the film waits for it.

A live table skips the frames that it has no time for, so what it saw would depend on the machine.
"""

import threading
import time
from types import SimpleNamespace

from julepe.live import eyes
from julepe.live.camera import Camera
from julepe.replays.recorder import Recorder

UPLOAD_INTERVAL_S = 2 / 15  # for every other frame of the demo's film, as from a slow phone


def install():
    now, followed = time.monotonic(), threading.Event()
    accept_frame, offer, take = eyes.Live.accept_frame, Camera.offer, Camera.take

    def accept_the_next(*arguments):
        nonlocal now
        now += UPLOAD_INTERVAL_S
        return accept_frame(*arguments)

    def offer_and_wait(camera, frame):
        nonlocal now
        with camera._ready:
            now = frame.time
            followed.clear()
            in_use = offer(camera, frame)
        followed.wait()
        return in_use

    def take_the_next(camera, patience):
        with camera._ready:
            if camera._frame is None:
                followed.set()
        return take(camera, patience)

    eyes.time = SimpleNamespace(time=time.time, monotonic=lambda: now)
    eyes.Live.accept_frame = accept_the_next
    Camera.offer, Camera.take = offer_and_wait, take_the_next
    Recorder.offer = lambda recorder, moment: recorder._moments.put(moment)
