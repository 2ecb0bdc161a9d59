import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import chain, cycle, islice, repeat
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from julepe.live.webcam import Webcam
from simulator.camera import write_video
from vision.capture import sources
from vision.capture.passwords import public_name
from vision.capture.pictures import jpeg
from vision.capture.video import Video

SHAPES = [(120, 160, 3)] * 5 + [(160, 120, 3)] * 5


@pytest.mark.parametrize(
    "url",
    [
        "rtsp://ana:secret@cam.local/live",
        "http://cam.local/video?pwd=secret",
        "rtsp://ana:secret/x@cam.local",
        "rtsp://secret#1:x@cam.local",
        "http://[secret",
        "ana:secret@cam.local/live",
        "rtsp://ana:secret",
    ],
)
def test_a_cameras_name_has_no_password(url):
    assert "secret" not in public_name(url)


def test_a_stream_keeps_its_shape_as_it_changes_and_reconnects_when_dropped(monkeypatch):
    connections = []

    class Stream(BaseHTTPRequestHandler):
        def do_GET(self):
            connections.append(self.path)
            self.send_response(200)
            self.send_header("Content-Type", "multipart/x-mixed-replace; boundary=frame")
            self.end_headers()
            for shape in SHAPES:
                picture = jpeg(np.full(shape, 40 * len(connections), np.uint8))
                head = b"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: %d" % len(picture)
                self.wfile.write(head + b"\r\n\r\n" + picture + b"\r\n")

    monkeypatch.setattr(sources, "RETRY", 0.01)
    with ThreadingHTTPServer(("127.0.0.1", 0), Stream) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/video"
        frames = sources.reconnecting(
            sources.open_camera(url), lambda: sources.open_camera(url), threading.Event()
        )
        seen = [next(frames)[1] for _ in range(15)]
        server.shutdown()
    assert [frame.shape for frame in seen[:10]] == SHAPES
    assert seen[-1].mean() > seen[0].mean() + 20


def test_a_webcam_decodes_only_the_frames_that_are_wanted(monkeypatch):
    decoded = []

    class Capture:
        grabbed = 0
        set = release = lambda *_: None

        def grab(self):
            self.grabbed += 1
            return self.grabbed <= 9

        def retrieve(self):
            decoded.append(self.grabbed)
            return True, np.full(SHAPES[0], self.grabbed, np.uint8)

    monkeypatch.setattr(sources, "_capture", lambda _: Capture())
    wanted = cycle([True, False, False])
    frames = sources.open_camera("0", lambda _: next(wanted))
    assert [picture.max() for _, picture in islice(frames, 9)] == decoded == [1, 4, 7]


class DirectShow:
    """As in OpenCV's cap_dshow.cpp: `grab` never waits, and a new size forgets the format."""

    def __init__(self):
        self.format, self.size, self.grabs = "YUY2", {}, 0

    def set(self, what, value):
        if what == cv2.CAP_PROP_FOURCC:
            self.format = value.to_bytes(4, "little").decode()
        else:
            self.format, self.size[what] = "YUY2", value

    def grab(self):
        self.grabs += 1
        return self.grabs < 100_000

    def retrieve(self):
        return True, np.zeros(SHAPES[0], np.uint8)

    def release(self):
        pass


def test_directshow_gives_mjpg_at_720p_and_is_not_polled_without_a_pause(monkeypatch):
    clock, capture = [0.0], DirectShow()
    waiting = SimpleNamespace(monotonic=lambda: sum(clock), sleep=clock.append)
    monkeypatch.setattr(sources, "time", waiting)
    monkeypatch.setattr(sources, "_capture", lambda _: capture)
    next(sources.open_camera("0", lambda now: now > 1))
    assert (capture.format, sorted(capture.size.values())) == ("MJPG", [720, 1280])
    assert 30 < capture.grabs < 500


class Mjpg(DirectShow):
    """As in cap_v4l.cpp, which hands each buffer to `imdecode`. That raises for an empty one."""

    def __init__(self, buffers):
        super().__init__()
        self._buffers = buffers

    def retrieve(self):
        return True, cv2.imdecode(np.frombuffer(next(self._buffers), np.uint8), cv2.IMREAD_COLOR)


def test_a_webcam_outlasts_empty_buffers_and_says_so_if_it_gives_no_others(monkeypatch):
    good, states = jpeg(np.zeros(SHAPES[0], np.uint8)), []
    openings = iter([chain([good, b"", good], repeat(b"")), repeat(b""), repeat(good)])

    def opened(_):
        states.append(webcam.status()["state"])
        return Mjpg(next(openings))

    monkeypatch.setattr(sources, "RETRY", 0)
    monkeypatch.setattr(sources, "_capture", opened)
    webcam = Webcam("0")
    assert len(list(islice(webcam.frames(threading.Event()), 3))) == 3
    assert (*states, webcam.status()["state"]) == ("opening", "opening", "failing", "working")


def test_a_film_shown_live_asks_for_each_frame_once_it_is_due(tmp_path):
    grey = [(0.0, np.full(SHAPES[0], 30 * n, np.uint8)) for n in range(6)]
    write_video(tmp_path / "film.mp4", grey, (160, 120), 30)
    asked = []

    def wanted(moment):
        asked.append((moment, time.monotonic()))
        return len(asked) % 2

    frames = list(Video(tmp_path / "film.mp4").live(wanted))
    assert [round(picture.mean() / 30) for _, picture in frames] == [0, 2, 4]
    assert [moment for moment, _ in frames] == [moment for moment, _ in asked[::2]]
    assert asked[-1][0] - asked[0][0] == pytest.approx(5 / 30)
    assert all(now > moment - 0.02 for moment, now in asked)
