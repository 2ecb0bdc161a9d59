"""Zip files, for the device that asks or for the laptop's own Downloads folder.

Chrome blocks a zip that comes over plain HTTP from another machine, so a tablet needs the second.
"""

import os
from collections.abc import Iterable
from itertools import count
from pathlib import Path
from secrets import token_hex

from flask import Response, request
from flask.typing import ResponseReturnValue
from platformdirs import user_downloads_path

from webui.routes import attached


def delivered(pieces: Iterable[bytes], stem: str) -> ResponseReturnValue:
    """A GET downloads it, and a POST saves it on the laptop."""
    if request.method != "POST":
        return Response(pieces, mimetype="application/zip", headers=attached(f"{stem}.zip"))
    (folder := user_downloads_path()).mkdir(parents=True, exist_ok=True)
    names = (f"{stem} ({n}).zip" if n > 1 else f"{stem}.zip" for n in count(1))
    write_whole(path := next(folder / n for n in names if not (folder / n).exists()), pieces)
    return {"folder": str(folder), "name": path.name}


def write_whole(path: Path, pieces: Iterable[bytes]) -> None:
    """Or not at all."""
    draft = path.with_name(f"{path.name}.{token_hex(4)}.part")
    try:
        with draft.open("wb") as file:
            file.writelines(pieces)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
