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
    """Each new one brings the phone's warning back, so one is made only when a phone needs it."""

    def __init__(self, path: Path) -> None:
        self._path, self._lock = path, threading.Lock()
        self._contexts: dict[str, ssl.SSLContext] = {}  # each address keeps the one that it had
        self._renew(set())

    def context(self, address: str) -> ssl.SSLContext:
        with self._lock:
            if address not in self._contexts:
                with suppress(OSError):  # on a full disk, the old one brings the same warning
                    self._renew({address} & adapters().keys())
            return self._contexts.setdefault(address, self._newest)

    def _renew(self, needed: set[str]) -> None:
        named = _addresses_in(self._path)
        if not (named and needed <= named):
            _write_certificate(self._path, named | adapters().keys())
        self._newest = _loaded(self._path)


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


def _addresses_in(path: Path) -> set[str]:
    """Empty if the certificate is missing, or about to expire."""
    try:
        known = x509.load_pem_x509_certificate(path.read_bytes())
        names = known.extensions.get_extension_for_class(x509.SubjectAlternativeName).value
    except (FileNotFoundError, ValueError, x509.ExtensionNotFound):
        return set()
    lasts = known.not_valid_after_utc > datetime.now(UTC) + timedelta(2)
    return {str(address) for address in names.get_values_for_type(x509.IPAddress) if lasts}


def _write_certificate(path: Path, addresses: set[str]) -> None:
    wanted, now = map(ipaddress.ip_address, sorted(addresses)), datetime.now(UTC)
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
