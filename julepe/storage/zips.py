"""What saved hands and backups share, as zip files."""

import zipfile
import zlib

# How a zip, or the JSON in it, can fail to be read.
DAMAGE = zipfile.BadZipFile, zlib.error, EOFError, LookupError, RuntimeError, TypeError, ValueError


def top_folder(file: zipfile.ZipFile, name: str) -> str:
    """That of the member `name`. Unpacked and packed again, a zip may have gained a folder."""
    return next((n for n in file.namelist() if n.split("/")[-1] == name), name).removesuffix(name)
