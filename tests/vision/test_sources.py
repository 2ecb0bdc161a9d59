import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
import pytest

from vision import sources
from vision.pictures import jpeg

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
    assert "secret" not in sources.public_name(url)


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
