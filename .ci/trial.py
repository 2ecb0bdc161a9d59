"""Tries a wheel, a git URL or the Windows zip away from the checkout, on any system.

Each must name a card, and follow the demo's hand to its chips. Only the standard library is needed.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
import venv
from http.cookiejar import CookieJar
from pathlib import Path
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

CHECKOUT = Path(__file__).resolve().parent.parent
CHIPS = {"Sur": 35, "Este": 53, "Norte": 47, "Oeste": 53}
PATIENCE_S = 600
ABSENT = (
    "import sys; from importlib.util import find_spec;"
    "sys.exit(any(map(find_spec, ['torch', 'models', 'simulator'])))"
)


def installed(source: str, folder: Path) -> Path:
    """Gives its Python."""
    venv.create(folder / "venv", with_pip=True)
    python = folder / "venv" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    lock = CHECKOUT / "requirements/play.txt"
    subprocess.run([python, "-m", "pip", "install", "--quiet", "-c", lock, source], check=True)
    return python


def unpacked(source: str, folder: Path) -> Path:
    shutil.unpack_archive(source, folder)
    home = folder / "Julepe"
    subprocess.run(["cmd", "/c", home / "Julepe.cmd", "--help"], check=True)
    os.environ["PATH"] = f"{home / 'python/Library/bin'};{os.environ['PATH']}"  # as that does
    return home / "python/python.exe"


def name_a_card(python: Path, folder: Path) -> None:
    shutil.copy(CHECKOUT / "models/deck/faces/12C.webp", folder)
    said = subprocess.check_output([python, "-m", "julepe", "scan", "12C.webp"], cwd=folder)
    if b"rey de copas" not in said:
        sys.exit(f"the rey de copas was read as {said!r}")


def follow_the_demo(python: Path, folder: Path) -> None:
    """The film waits for the table, so that a busy machine gives the same result."""
    shutil.copy(CHECKOUT / "tests/lockstep.py", folder)
    start = "import lockstep, julepe.cli; lockstep.install(); julepe.cli.main()"
    command = [python, "-c", start, "demo", "--host", "127.0.0.1", "--port", "0"]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE) as demo:
        try:
            _watch(demo.stdout.readline().split()[1].decode())
        finally:
            demo.terminate()


def _watch(link: str) -> None:
    browser = build_opener(ProxyHandler({}), HTTPCookieProcessor(CookieJar()))
    page, until = browser.open(link).url, time.monotonic() + PATIENCE_S
    for asset in "static/app.js", "static/cards/1O.webp":
        browser.open(page + asset).close()
    for line in browser.open(page + "api/events", timeout=60):
        table = json.loads(line[6:])["table"] if line.startswith(b"data: {") else None
        if table and {seat["name"]: seat["chips"] for seat in table["seats"]} == CHIPS:
            release = json.load(browser.open(page + "api/me"))
            return print(f"Julepe {release['version']} paid the demo's hand: {CHIPS}")
        if time.monotonic() > until:
            break
    sys.exit("the demo's hand did not come to its chips")


def main() -> None:
    for source in sys.argv[1:] or sys.exit(__doc__):
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
            folder = Path(name)
            python = (unpacked if source.endswith(".zip") else installed)(source, folder)
            subprocess.run([python, "-c", ABSENT], cwd=folder, check=True)
            name_a_card(python, folder)
            follow_the_demo(python, folder)


if __name__ == "__main__":
    main()
