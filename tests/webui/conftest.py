import os
import shutil
import socket
from contextlib import ExitStack
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from benchmarks.server import Server

expect.set_options(timeout=15_000)


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as started:
        yield started


@pytest.fixture
def screen(playwright):
    """Opens a page as a new device. Script errors and requests to other hosts fail the test."""
    browsers, faults = {}, []
    chromium = (
        os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("google-chrome")
    )

    def open_page(url, size=(1180, 820), flags=(), **device):
        if flags not in browsers:
            browsers[flags] = playwright.chromium.launch(
                executable_path=chromium, args=["--disable-quic", *flags]
            )
        viewport = dict(zip(("width", "height"), size, strict=True))
        page = (
            browsers[flags]
            .new_context(viewport=viewport, **{"locale": "en-GB", "has_touch": True} | device)
            .new_page()
        )
        page.on("pageerror", lambda error: faults.append(error))
        page.on(
            "request",
            lambda request: (
                urlsplit(request.url.removeprefix("blob:")).hostname == "127.0.0.1"
                or faults.append(request.url)
            ),
        )
        page.goto(url)
        return page

    yield open_page
    for browser in browsers.values():
        browser.close()
    assert not faults


@pytest.fixture
def server(tmp_path):
    with Server("serve", "--camera", "none", "--data", tmp_path / "data") as running:
        yield running


@pytest.fixture
def screenshot(request):
    folder = request.config.getoption("screenshots")
    return lambda page, name: folder and page.screenshot(path=Path(folder) / f"{name}.png")


@pytest.fixture
def page(server, screen):
    """A tablet at a table of A, B and C."""
    server.begin(["A", "B", "C"])
    return screen(server.link)


@pytest.fixture
def restartable(tmp_path):
    """Starts the server, and starts it again at the same address after `meanwhile`."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with ExitStack() as running:

        def start(meanwhile=lambda: None):
            running.close()
            meanwhile()
            server = Server("serve", "--camera", "none", "--data", tmp_path / "data", port=port)
            return running.enter_context(server)

        yield start
