"""The self-signed certificate that lets a phone's browser offer its camera."""

import ipaddress
import ssl
import threading
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

from webui.addresses import adapters
from webui.private import write_private

_LIFE = timedelta(days=800)  # iOS refuses more than 825, and wants alternative names and serverAuth


class Certificates:
    """Each address keeps its certificate, so that a new network interrupts no filming phone."""

    def __init__(self, path: Path) -> None:
        self._path, self._lock = path, threading.Lock()
        self._contexts: dict[str, ssl.SSLContext] = {}
        self._renew()

    def context(self, address: str) -> ssl.SSLContext:
        with self._lock:
            if address not in self._contexts:
                with suppress(OSError):  # on a full disk, the old one brings the same warning
                    self._renew()
            return self._contexts.setdefault(address, self._newest)

    def _renew(self) -> None:
        ensure_certificate(self._path, addresses := list(adapters()))
        self._newest = _loaded(self._path)
        self._contexts = dict.fromkeys(addresses, self._newest) | self._contexts


def is_damaged(path: Path) -> bool:
    try:
        _loaded(path)
    except OSError:
        return path.exists()
    return False


def _loaded(path: Path) -> ssl.SSLContext:
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(path, password="")  # or OpenSSL might ask for one at the terminal
    return context


def ensure_certificate(path: Path, addresses: list[str]) -> None:
    """Keep the one there is while it serves: each new one brings the browser's warning back."""
    wanted = [ipaddress.ip_address(address) for address in addresses]
    now = datetime.now(UTC)
    try:
        known = x509.load_pem_x509_certificate(path.read_bytes())
        names = known.extensions.get_extension_for_class(x509.SubjectAlternativeName).value
        if set(wanted) <= set(
            names.get_values_for_type(x509.IPAddress)
        ) and known.not_valid_after_utc > now + timedelta(2):
            return
    except (FileNotFoundError, ValueError, x509.ExtensionNotFound):
        pass
    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, "Julepe table referee")])
    certificate = (
        x509.CertificateBuilder(
            name,
            name,
            key.public_key(),
            x509.random_serial_number(),
            now - timedelta(1),
            now + _LIFE,
        )
        .add_extension(
            x509.SubjectAlternativeName([x509.DNSName("localhost"), *map(x509.IPAddress, wanted)]),
            False,
        )
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), False)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    draft = path.with_suffix(".part")
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    write_private(draft, secret + certificate.public_bytes(pem))
    draft.replace(path)
