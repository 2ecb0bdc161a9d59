"""The Windows package under Wine, used as on a first evening. JULEPE_ZIP names it."""

import http.client
import json
import os
import re
import shutil
import ssl
import subprocess
import sys
import time
import zipfile
from contextlib import closing
from itertools import islice
from urllib.parse import urlsplit

import pytest

from bundle.windows import PYTHON
from julepe import demo
from tests import lockstep
from vision.capture.pictures import jpeg
from vision.capture.video import Video

pytestmark = pytest.mark.slow
CHIPS = {"Sur": 35, "Este": 53, "Norte": 47, "Oeste": 53}


@pytest.fixture
def folder(tmp_path):
    with zipfile.ZipFile(os.environ["JULEPE_ZIP"]) as zipped:
        names = [name.lower() for name in zipped.namelist()]
        assert len(set(names)) == len(names)
        zipped.extractall(tmp_path / "Descargas de José (1)")
    folder = tmp_path / "Descargas de José (1)" / "Julepe"
    # Wine 8 lacks WMI, and a library that recent Rust programs need.
    (folder / "python/DLLs/_wmi.pyd").unlink()
    packages = folder / "python/Lib/site-packages"
    for installed in packages.glob("cryptography*"):
        shutil.rmtree(installed)
    older = f"--python-platform windows --python-version {PYTHON} --no-deps cryptography==42.0.5"
    install = [sys.executable, "-m", "uv", "pip", "install", "--quiet", "--target", packages]
    subprocess.run([*install, *older.split()], check=True)
    shutil.copy(lockstep.__file__, packages)
    (packages / "sitecustomize.py").write_text("import lockstep\nlockstep.install()\n")
    return folder


class Wine:
    def __init__(self, home, terminal):
        self._opened, self._terminal = home / "opened.txt", terminal
        (home / "browser.cmd").write_text('@echo %1>>"%~dp0opened.txt"\r\n')
        self._environment = os.environ | {
            "WINEPREFIX": str(home / "wine"),
            "WINEDLLOVERRIDES": "ucrtbase=n,b;mscoree=;mshtml=;winedbg.exe=d",
            "WINEDEBUG": "-all",
            "LC_ALL": "C.UTF-8",
            "BROWSER": f"Z:{home / 'browser.cmd'}".replace("/", "\\"),
        }
        subprocess.run(["wine", "winecfg", "-v", "win10"], env=self._environment, check=True)

    def double_click(self, folder):
        """Gives the process, and the link that it opens in the browser."""
        self._opened.unlink(missing_ok=True)
        process = subprocess.Popen(
            ["wine", "cmd", "/c", "Julepe.cmd", "--host", "127.0.0.1", "--port", "0"],
            cwd=folder,
            env=self._environment,
            stdin=subprocess.DEVNULL,
            stdout=self._terminal,
            stderr=subprocess.STDOUT,
        )
        link = until(lambda: self._opened.exists() and self._opened.read_text().strip(), 180)
        return process, link

    def pull_the_plug(self):
        subprocess.run(["wineserver", "-k"], env=self._environment)
        subprocess.run(["wineserver", "-w"], env=self._environment)


@pytest.fixture
def wine(tmp_path):
    screen, terminal = os.pipe()  # Wine cannot hand a file on as a program's output
    yield (started := Wine(tmp_path, terminal))
    started.pull_the_plug()
    os.write(terminal, b"\n")
    print(printed := os.read(screen, 2**16).decode("cp1252"))
    assert "Traceback" not in printed


def until(found, patience=30):
    end = time.monotonic() + patience
    while not (result := found()):
        assert time.monotonic() < end
        time.sleep(0.3)
    return result


class Device:
    def __init__(self, link, cookie=""):
        self.address, self.cookie = urlsplit(link), cookie

    def ask(self, path, body=None):
        unchecked = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        unchecked.check_hostname, unchecked.verify_mode = False, ssl.CERT_NONE
        if self.address.scheme == "https":
            connection = http.client.HTTPSConnection(self.address.netloc, context=unchecked)
        else:
            connection = http.client.HTTPConnection(self.address.netloc)
        with closing(connection):
            data = json.dumps(body) if isinstance(body, dict) else body
            connection.request("POST" if body else "GET", path, data, {"Cookie": self.cookie})
            response = connection.getresponse()
            text = response.read().decode()
        assert response.status < 400, text
        if paired := re.search(r"julepe-[0-9a-f]+=[^;]+", response.getheader("Set-Cookie", "")):
            self.cookie = paired[0]
        return json.loads(text) if text.startswith("{") else text

    def chips(self):
        return {seat["name"]: seat["chips"] for seat in self.ask("/api/state")["table"]["seats"]}


def test_a_filmed_hand_outlasts_a_kill(folder, wine):
    first, link = wine.double_click(folder)
    laptop, tablet = Device(link), Device(link)
    laptop.ask(f"{laptop.address.path}?{laptop.address.query}")
    assert "guideView" in laptop.ask("/static/guide.js")
    invitations = laptop.ask("/api/invitations")
    tablet.ask("/pair", {"code": invitations["code"]})
    table = {"players": list(CHIPS), "preset": "julepe", "options": {}, "stake": 3, "chips": 50}
    tablet.ask("/api/evenings", {"evening": 0, **table})
    tablet.ask("/api/camera", {"seats": demo.SEATS})

    second, same = wine.double_click(folder)
    assert (second.wait(60), same) == (0, link)

    phone = Device(invitations["film"]["url"], tablet.cookie)
    for _, frame in islice(Video(demo.FILM).frames(), 0, None, 2):
        phone.ask("/api/frames?source=phone", jpeg(frame))
    until(lambda: tablet.chips() == CHIPS)

    wine.pull_the_plug()
    first.wait(60)
    _, link = wine.double_click(folder)
    tablet = Device(link, tablet.cookie)
    assert tablet.chips() == CHIPS
    assert [found["player"] for found in tablet.ask("/api/state")["table"]["violations"]] == ["Sur"]
