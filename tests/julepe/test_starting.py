"""The table starts whatever it finds, and says so in the system's language."""

import errno
import os
import socket
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from importlib.metadata import version

import pytest
from wakepy import keep

from benchmarks.server import Server
from julepe.commands import serve, start
from julepe.hosting.table import hosting
from julepe.hosting.terminal import system_language
from tests.forked import serving
from vision.capture.pictures import jpeg


def printed_until(output, wanted):
    text = ""
    while wanted not in text:
        text += (line := output.readline())
        assert line, text
    return text


@pytest.mark.parametrize("damage", [lambda data: data[:90], lambda _: b"", lambda data: data[::-1]])
def test_a_damaged_deck_and_certificate_are_set_aside(damage, tmp_path, photograph):
    with serving(tmp_path) as server:
        server.ask("/api/spread", jpeg(photograph("12C")))
        assert server.ask("/api/decks", {"name": "Casa", "cards": ["12C"]})[0] == 200
    files = tmp_path / "decks/deck-casa.npz", tmp_path / "certificate.pem"
    for path in files:
        path.write_bytes(damage(path.read_bytes()))
    damaged = [path.read_bytes() for path in files]
    with serving(tmp_path) as server:
        said, camera = (
            printed_until(server.printed, "No camera"),
            server.ask("/api/state")[1]["camera"],
        )
    assert "set aside as deck-casa.damaged-1" in said
    assert "set aside as certificate.damaged-1" in said
    assert (camera["decks"], "damaged" in camera["fault"]) == ([], True)
    assert [path.with_suffix(".damaged-1").read_bytes() for path in files] == damaged


def test_a_wrong_password_is_named_as_the_cause_and_never_shown(tmp_path):
    class Locked(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_error(401)

    with ThreadingHTTPServer(("127.0.0.1", 0), Locked) as camera:
        threading.Thread(target=camera.serve_forever, daemon=True).start()
        url = f"http://ana:secret@127.0.0.1:{camera.server_port}/video"
        with Server(
            "serve", "--camera", url, "--data", tmp_path, stderr=subprocess.STDOUT
        ) as table:
            said = printed_until(table.process.stdout, "password is probably wrong")
            state = next(filter(lambda state: b"probably wrong" in state, table.screen()))
        camera.shutdown()
    assert "secret" not in said + state.decode()


@pytest.mark.parametrize(
    "typed",
    [
        "serve --camera ana:secret@127.0.0.1/live",
        "serve --camera 127.0.0.1/video?pwd=secret",
        "serve rtsp://ana:secret@127.0.0.1/live",
        "serve --camara=rtsp://ana:secret@127.0.0.1/live",
    ],
)
def test_a_mistyped_address_shows_no_password(typed, tmp_path):
    local = "--host=127.0.0.1", "--port=0", "--data", tmp_path
    command = [sys.executable, "-m", "julepe", *typed.split(), *local]
    run = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert run.returncode == 2
    assert "secret" not in run.stdout + run.stderr


@pytest.mark.parametrize(
    ("variables", "spanish"),
    [
        ({"LANG": "es_ES.UTF-8"}, True),
        ({"LANG": "ca_ES.UTF-8"}, True),
        ({"LANG": "es_AR", "LC_ALL": "C"}, False),
        ({"LANG": "en_GB.UTF-8", "LANGUAGE": "es:en"}, True),
        ({"LANG": "et_EE"}, False),
    ],
)
def test_the_systems_language(variables, spanish, monkeypatch):
    monkeypatch.setattr(os, "environ", variables)
    assert system_language() == ("es" if spanish else "en")


def test_a_spanish_terminal(tmp_path, monkeypatch, julepe):
    monkeypatch.delenv("LANGUAGE")
    monkeypatch.setenv("LC_ALL", "es_ES.UTF-8")
    command = "serve", "--camera=none", "--data", tmp_path
    with Server(*command) as server:
        assert "escribe el código" in printed_until(server.process.stdout, "no hay cámara")
        assert "otro Julepe está usando" in julepe(*command, "--host=127.0.0.1", "--port=0")[2]


def test_the_laptop_is_kept_awake_while_a_table_runs(tmp_path, monkeypatch):
    held, released = threading.Event(), threading.Event()

    class Mode:
        def __enter__(self):
            held.set()

        def __exit__(self, *_):
            released.set()

    monkeypatch.setattr(keep, "presenting", lambda on_fail: Mode())
    with hosting(tmp_path, "127.0.0.1", 0):
        assert held.wait(30)
        assert not released.is_set()
    assert released.is_set()


def test_no_arguments_mean_start(julepe, monkeypatch):
    started = []
    monkeypatch.setattr(start, "run", started.append)
    assert julepe()[0] == 0
    assert [(options.port, options.camera) for options in started] == [(8040, None)]


def test_start_goes_past_a_busy_port_and_the_trace_of_a_killed_table(julepe, tmp_path, monkeypatch):
    ports = []
    monkeypatch.setattr(serve, "run", lambda options, _: ports.append(options.port))
    with socket.create_server(("127.0.0.1", 0)) as busy, socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        (tmp_path / "running.txt").write_text(f"http://127.0.0.1:{closed.getsockname()[1]}/pair/x")
        port = busy.getsockname()[1]
        assert julepe("start", "--host=127.0.0.1", "--port", port, "--data", tmp_path)[0] == 0
    assert len(ports) == 1
    assert ports[0] != port


def test_start_goes_past_a_port_that_windows_has_reserved(julepe, tmp_path, monkeypatch):
    class OnWindows(socket.socket):
        """CPython gives WSAEACCES as EACCES with a `winerror`, which `create_server` drops."""

        def bind(self, address):
            if address[1] in (80, 8040):
                denied = PermissionError(errno.EACCES, "An attempt was made to access a socket")
                denied.winerror = 10013
                raise denied
            super().bind((address[0], 0))

    ports = []
    monkeypatch.setattr(serve, "run", lambda options, _: ports.append(options.port))
    monkeypatch.setattr(socket, "socket", OnWindows)
    for port in 8040, 80:
        _, _, errors = julepe("start", "--host=127.0.0.1", "--port", port, "--data", tmp_path)
    assert (ports, "cannot listen" in errors) == ([8042], True)


def test_the_terminal_and_the_page_give_the_version(tmp_path):
    with serving(tmp_path) as server:
        assert f"Julepe {version('julepe')}." in printed_until(server.printed, "No camera")
        told = server.ask("/api/me")[1]
    assert (told["version"], told["report_form"]) == (version("julepe"), None)
