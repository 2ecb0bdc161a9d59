"""`./run` for Windows: installs into .venv what is missing, then runs a julepe command."""

import subprocess
import sys
import venv
from contextlib import suppress
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parent.parent
VENV, LOCK = CHECKOUT / ".venv", CHECKOUT / "requirements/play.txt"


def main() -> int:
    python, stamp = VENV / "Scripts/python.exe", VENV / "play.installed"
    wanted = LOCK.read_bytes() + (CHECKOUT / "pyproject.toml").read_bytes() + bytes(CHECKOUT)
    if not stamp.exists() or stamp.read_bytes() != wanted:
        print("Instalando, solo esta vez. Installing, only this once.", flush=True)
        venv.create(VENV, with_pip=True)
        for what in (["-r", str(LOCK)], ["--no-deps", "--editable", str(CHECKOUT)]):
            if failed := subprocess.call([str(python), "-m", "pip", "install", "--quiet", *what]):
                return failed
        stamp.write_bytes(wanted)
    with suppress(KeyboardInterrupt):
        return subprocess.call([str(python), "-m", "julepe", *sys.argv[1:]])
    return 0


if __name__ == "__main__":
    sys.exit(main())
