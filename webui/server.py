"""Cheroot, twice: plain HTTP for screens, and HTTPS for the phone that films."""

import errno
import socket
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

from cheroot import wsgi
from cheroot.server import HTTPConnection, HTTPRequest
from flask import Flask

from referee.refusal import Refusal
from webui.camera_routes import MAX_UPLOAD_BYTES
from webui.certificate import Certificates
from webui.reading import AWAIT_UPLOAD

MOST_CONNECTIONS = 400  # on each port
_PATIENCE, _DRAINING = 5, 30  # seconds: for a silent client, and for a refused upload to end
_DOWNLOADING = 120  # seconds: a browser may stop reading while it asks where to save
_UPLOADING = 60  # seconds: Wi-Fi may stall in the middle of a large file
_FIRST_UNPRIVILEGED_PORT = 1024
_MAX_HEADER_BYTES = 16 * 1024
_TLS_HANDSHAKE = b"\x16"


class PortBusy(Refusal):
    pass


def check_port(host: str, port: int) -> None:
    try:
        socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        ).close()
    except OSError as error:
        # Windows denies the ports that it has reserved, as for Hyper-V.
        reserved = error.errno == errno.EACCES and port >= _FIRST_UNPRIVILEGED_PORT
        if error.errno == errno.EADDRINUSE or reserved:
            raise PortBusy(
                "port {port} is busy: stop what uses it, or choose another with --port",
                code="port_busy",
                port=port,
            ) from None
        raise Refusal(
            "cannot listen on {host}, port {port}: {cause}; see --host and --port",
            code="cannot_listen",
            host=host,
            port=port,
            cause=error.strerror,
        ) from None


class _Request(HTTPRequest):
    """The app refuses a large body, with its cause. Cheroot would read it all into memory."""

    def send_headers(self) -> None:
        if self._unread():
            self.close_connection = True
        if any(value.startswith(b"attachment") for _, value in self.outheaders):
            self.conn.socket.settimeout(_DOWNLOADING)
        super().send_headers()

    def respond(self) -> None:
        super().respond()
        until = time.monotonic() + _DRAINING
        with suppress(OSError):  # a browser that is cut off in mid-upload never reads the answer
            while self._unread() and time.monotonic() < until and self.rfile.read(2**16):
                pass

    def _unread(self) -> bool:
        return getattr(self.rfile, "remaining", 0) > 0


class _Gateway(wsgi.Gateway_10):
    def respond(self) -> None:
        self.env[AWAIT_UPLOAD] = lambda: self.req.conn.socket.settimeout(_UPLOADING)
        if self.req.chunked_read:  # each chunk is read whole, however long it says that it is
            self.req.rfile.maxlen = MAX_UPLOAD_BYTES
        super().respond()


class _Connection(HTTPConnection):
    RequestHandlerClass = _Request
    fresh = True


class _Server(wsgi.Server):
    """A thread for each connection: in a pool, streams and idle clients leave none for taps."""

    ConnectionClass = _Connection
    max_request_header_size = _MAX_HEADER_BYTES

    def __init__(self, app: Flask, host: str, port: int, certificate: Path | None) -> None:
        super().__init__(
            (host, port), app, 1, request_queue_size=128, timeout=_PATIENCE, shutdown_timeout=1
        )
        self.gateway = _Gateway
        self._certificates = certificate and Certificates(certificate)
        self._places = threading.Semaphore(MOST_CONNECTIONS)

    def process_conn(self, conn: Any) -> None:
        if self._places.acquire(blocking=False):
            threading.Thread(target=self._attend, args=[conn], name="request", daemon=True).start()
        else:
            conn.close()

    def error_log(self, msg: str = "", level: int = 20, traceback: bool = False) -> None:
        if traceback and not isinstance(sys.exception(), OSError):  # those are the client's doing
            super().error_log(msg, level, traceback)

    def _attend(self, connection: Any) -> None:
        kept = False
        try:
            with suppress(OSError, ValueError):  # it hung up, or the server is stopping
                connection = self._secured(connection) if connection.fresh else connection
                connection.fresh = False
                connection.socket.settimeout(_PATIENCE)
                if connection.communicate():
                    self.put_conn(connection)
                    kept = True
        finally:
            self._places.release()
            if not kept:
                with suppress(OSError):
                    connection.close()

    def _secured(self, plain: Any) -> Any:
        """Somebody who leaves out the `s` of `https` is served as on the other port."""
        if not self._certificates or plain.socket.recv(1, socket.MSG_PEEK) != _TLS_HANDSHAKE:
            return plain
        context = self._certificates.context(plain.socket.getsockname()[0])
        secure = _Connection(self, context.wrap_socket(plain.socket, server_side=True))
        secure.remote_addr, secure.remote_port = plain.remote_addr, plain.remote_port
        secure.ssl_env = {"wsgi.url_scheme": "https", "HTTPS": "on"}
        return secure


class Listener:
    def __init__(self, app: Flask, host: str, port: int, certificate: Path | None = None) -> None:
        check_port(host, port)
        self._server = _Server(app, host, port, certificate)
        self._server.prepare()
        self.port = int(self._server.bind_addr[1])
        threading.Thread(target=self._server.serve, name="web", daemon=True).start()

    def stop(self) -> None:
        self._server.stop()
