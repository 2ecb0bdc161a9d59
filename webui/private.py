"""Files that hold a key, and so are for their owner alone."""

import os
from pathlib import Path


def write_private(path: Path, data: bytes) -> None:
    try:
        with open(path, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            file.write(data)
    except OSError as error:
        error.filename = str(path)  # which a full disk leaves out
        raise
