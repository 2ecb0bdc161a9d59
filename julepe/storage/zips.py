"""What saved hands and backups share, as zip files, or as the folders that those unpack to."""

import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import IO, NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

# How a zip, or the JSON in it, can fail to be read.
DAMAGE = BadZipFile, zlib.error, EOFError, LookupError, RuntimeError, TypeError, ValueError


class Members(NamedTuple):
    """Read each in pieces of a given size: a member may hold far more than it declares."""

    sizes: Mapping[str, int]  # by name
    open: Callable[[str], IO[bytes]]


@contextmanager
def members(path: Path, landmark: str) -> Iterator[Members]:
    """Those beside and below the one named `landmark`; none if that is not there.

    Safari unpacks what it downloads, and a zip that is packed again may have gained a folder.
    """
    if path.is_dir():
        yield _of_a_folder(path, landmark)
        return
    with ZipFile(path) as file:
        tops = [n.removesuffix(landmark) for n in file.namelist() if n.split("/")[-1] == landmark]
        top = tops[0] if tops else ""
        inside = (one for one in file.infolist() if tops and one.filename.startswith(top))
        sizes = {one.filename.removeprefix(top): one.file_size for one in inside}
        yield Members(sizes, partial(_opened, file, top))


def _opened(file: ZipFile, top: str, name: str) -> IO[bytes]:
    # Other kinds of compression would be unpacked whole, whatever was asked for.
    if file.getinfo(top + name).compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise ValueError(f"{name} is compressed in an unusual way")
    return file.open(top + name)


def _of_a_folder(top: Path, landmark: str) -> Members:
    found = top.rglob("*") if (top / landmark).is_file() else ()
    paths = {path.relative_to(top).as_posix(): path for path in found if path.is_file()}
    sizes = {name: path.stat().st_size for name, path in paths.items()}
    return Members(sizes, lambda name: paths[name].open("rb"))
