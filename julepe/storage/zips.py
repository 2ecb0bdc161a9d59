"""What saved hands and backups share, as zip files."""

import io
import zipfile
import zlib

# How a zip, or the JSON in it, can fail to be read.
DAMAGE = zipfile.BadZipFile, zlib.error, EOFError, LookupError, RuntimeError, TypeError, ValueError


class Outlet(io.RawIOBase):
    """Holds what has been written until it is taken, so that a file is sent as it is made."""

    def __init__(self) -> None:
        self._parts: list[bytes] = []

    def write(self, data: bytes) -> int:  # type: ignore[override]
        self._parts.append(bytes(data))
        return len(data)

    def take(self) -> bytes:
        data, self._parts = b"".join(self._parts), []
        return data


def top_folder(file: zipfile.ZipFile, name: str) -> str:
    """That of the member `name`. Unpacked and packed again, a zip may have gained a folder."""
    return next((n for n in file.namelist() if n.split("/")[-1] == name), name).removesuffix(name)
