import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
import pytest

from vision import sources
from vision.pictures import jpeg


def test_a_slow_reader_gets_the_newest_frame_and_no_backlog():
    slot = sources.Newest()
    for moment in range(5):
        slot.put(moment, None)
    assert slot.take(0) == (4, None)
    assert slot.take(0) is None


@pytest.mark.parametrize(
    "url",
    [
        "rtsp://ana:secret@cam.local/live",
        "http://cam.local/video?pwd=secret",
        "rtsp://ana:secret/x@cam.local",
        "rtsp://secret#1:x@cam.local",
        "http://[secret",
    ],
)
def test_a_cameras_name_has_no_password(url):
    assert "secret" not in sources.public_name(url)


def test_a_dropped_stream_reconnects(monkeypatch):
    connections = []

    class Stream(BaseHTTPRequestHandler):
        def do_GET(self):
            connections.append(self.path)
            self.send_response(200)
            self.send_header("Content-Type", "multipart/x-mixed-replace; boundary=frame")
            self.end_headers()
            picture = jpeg(np.full((120, 160, 3), 40 * len(connections), np.uint8))
            part = b"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: %d\r\n\r\n%s\r\n" % (
                len(picture),
                picture,
            )
            self.wfile.write(part * 10)

    monkeypatch.setattr(sources, "RETRY", 0.01)
    with ThreadingHTTPServer(("127.0.0.1", 0), Stream) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/video"
        frames = sources.reconnecting(
            sources.open_camera(url), lambda: sources.open_camera(url), threading.Event()
        )
        greys = [int(next(frames)[1][0, 0, 0]) for _ in range(15)]
        server.shutdown()
    assert greys[-1] > greys[0] + 20
