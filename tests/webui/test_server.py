"""The listening sockets, with clients that are slow, silent or mistaken."""

import http.client
import socket
import ssl
from contextlib import ExitStack, closing
from urllib.parse import urlsplit

import numpy as np
import pytest

from tests.forked import serving
from vision.capture.pictures import jpeg


@pytest.fixture
def server(tmp_path):
    """It may print nothing but the invitation."""
    with serving(tmp_path) as running:
        yield running
        running.process.terminate()
        assert running.errors.read() == ""


@pytest.fixture
def secure(server):
    return "127.0.0.1", urlsplit(server.ask("/api/invitations")[1]["film"]["url"]).port


def grey(width, height):
    return jpeg(np.full((height, width, 3), 90, np.uint8))


@pytest.mark.parametrize(
    ("path", "body", "status", "cause"),
    [
        ("/api/spread", lambda: bytes(31 * 2**20), 413, "30 MB"),
        ("/api/frames", lambda: bytes(3 * 2**20), 413, "2 MB"),
        ("/api/frames", lambda: grey(4000, 3000), 413, "9 megapixels"),
        ("/api/frames", lambda: grey(8000, 2), 422, "120 pixels"),
        ("/api/spread", lambda: grey(8000, 2), 422, "too narrow"),
    ],
)
def test_limits_answer_with_their_cause(path, body, status, cause, server):
    answer = server.ask(path, body())
    assert answer[0] == status
    assert cause in answer[1]["error"]


@pytest.mark.parametrize(
    ("name", "kept"), [("🃏" * 21, True), ("🃏" * 40, True), ("🃏" * 41, False)]
)
def test_a_deck_named_in_emoji(name, kept, server, photograph):
    server.ask("/api/spread", jpeg(photograph("12C")))
    status, answer = server.ask("/api/decks", {"name": name, "cards": ["12C"]})
    assert (status, answer.get("code")) == ((200, None) if kept else (422, "deck_name"))
    assert server.ask("/api/state")[1]["camera"]["decks"] == [name] * kept


def test_a_tap_is_answered_before_idle_connections_are_given_up(server):
    address = urlsplit(server.link)
    with ExitStack() as stack:
        idle = [
            stack.enter_context(socket.create_connection((address.hostname, address.port)))
            for _ in range(100)
        ]
        assert server.ask("/api/state")[0] == 200
        for connection in idle:
            connection.setblocking(False)
            with pytest.raises(BlockingIOError):
                connection.recv(1)


def test_a_phone_that_balks_at_the_certificate(server, secure):
    with socket.create_connection(secure) as plain, pytest.raises(ssl.SSLCertVerificationError):
        ssl.create_default_context().wrap_socket(plain, server_hostname="127.0.0.1")
    assert server.ask("/api/state")[0] == 200


def test_plain_http_on_the_secure_port_gets_the_page(secure):
    with closing(http.client.HTTPConnection(*secure)) as connection:
        connection.request("GET", "/")
        assert b"<title>Julepe" in connection.getresponse().read()


def test_an_upload_that_stalls_is_given_up(server):
    with closing(http.client.HTTPConnection(server.address, timeout=60)) as connection:
        headers = {"Content-Length": "9000"} | server.paired
        connection.request("POST", "/api/frames", b"\xff\xd8", headers)
        assert connection.getresponse().status in (400, 408)
