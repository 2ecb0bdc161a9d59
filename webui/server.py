"""Cheroot, twice: plain HTTP for screens, and HTTPS for the phone that films."""

import errno
import ipaddress
import socket
import threading
from pathlib import Path

import ifaddr
from cheroot import wsgi
from cheroot.ssl.builtin import BuiltinSSLAdapter
from flask import Flask

from referee.refusal import Refusal
from webui.broadcast import MOST_SCREENS
from webui.camera_routes import MAX_UPLOAD_BYTES

_THREADS = 2 * MOST_SCREENS + 12  # a screen holds one for as long as it is connected
_MAX_HEADER_BYTES = 16 * 1024


def local_addresses() -> list[str]:
    """This machine's IPv4 addresses, the likeliest for a home network first."""
    found = {
        ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)
    }

    def rank(address: str) -> tuple[bool, bool, bool, str]:
        known = ipaddress.ip_address(address)
        return (
            known.is_loopback or known.is_link_local,
            not address.startswith("192.168."),
            address.startswith("172."),
            address,
        )

    return sorted(found | {"127.0.0.1"}, key=rank)


def check_port(host: str, port: int) -> None:
    try:
        socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        ).close()
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise Refusal(
                f"port {port} is busy: stop what uses it, or choose another with --port"
            ) from None
        raise Refusal(
            f"cannot listen on {host}, port {port}: {error.strerror}; see --host and --port"
        ) from None


class _Quiet(wsgi.Server):
    def error_log(self, msg: str = "", level: int = 20, traceback: bool = False) -> None:
        if traceback:  # the rest is phones hanging up on the certificate
            super().error_log(msg, level, traceback)


class _UnhurriedTls(BuiltinSSLAdapter):
    """Cheroot shakes hands in its accepting thread, where a silent client stalls the rest."""

    def wrap(self, sock: socket.socket) -> tuple[socket.socket, dict[str, str]]:
        wrapped = self.context.wrap_socket(sock, server_side=True, do_handshake_on_connect=False)
        return wrapped, {"wsgi.url_scheme": "https", "HTTPS": "on"}


class Listener:
    def __init__(self, app: Flask, host: str, port: int, certificate: Path | None = None) -> None:
        check_port(host, port)
        self._server = _Quiet(
            (host, port), app, _THREADS, request_queue_size=64, timeout=5, shutdown_timeout=1,
            accepted_queue_size=128, accepted_queue_timeout=1,
        )  # fmt: skip
        self._server.max_request_body_size = MAX_UPLOAD_BYTES  # it would read even a refused one
        self._server.max_request_header_size = _MAX_HEADER_BYTES
        if certificate:
            self._server.ssl_adapter = _UnhurriedTls(str(certificate), str(certificate))
        self._server.prepare()
        self.port = int(self._server.bind_addr[1])
        threading.Thread(target=self._server.serve, name="web", daemon=True).start()

    def stop(self) -> None:
        self._server.stop()
