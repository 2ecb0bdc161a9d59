"""What saved hands and backups share, as zip files."""

import zipfile
import zlib
from typing import IO

# How a zip, or the JSON in it, can fail to be read.
DAMAGE = zipfile.BadZipFile, zlib.error, EOFError, LookupError, RuntimeError, TypeError, ValueError


def member(file: zipfile.ZipFile, name: str) -> IO[bytes]:
    """To be read in pieces of a given size: a member may hold far more than it declares.

    Other kinds of compression would be unpacked whole, whatever was asked for.
    """
    if file.getinfo(name).compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise ValueError(f"{name} is compressed in an unusual way")
    return file.open(name)


def top_folder(file: zipfile.ZipFile, name: str) -> str:
    """That of the member `name`. Unpacked and packed again, a zip may have gained a folder."""
    return next((n for n in file.namelist() if n.split("/")[-1] == name), name).removesuffix(name)
