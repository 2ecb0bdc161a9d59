import os
import shutil
import socket
from contextlib import ExitStack, closing
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from referee.journal import Journal
from tests.forked import serving
from tests.julepe.scene import Scene

expect.set_options(timeout=15_000)


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as started:
        yield started


@pytest.fixture(scope="session")
def launch(playwright):
    names = "chromium-headless-shell", "chromium", "google-chrome"
    chromium = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, names)), None)
    return lambda *flags: playwright.chromium.launch(
        executable_path=chromium, args=["--disable-quic", "--disable-gpu", *flags]
    )


@pytest.fixture(scope="session")
def browser(launch):
    with launch() as launched:
        yield launched


@pytest.fixture
def screen(browser, launch):
    """Opens a page as a new device. Script errors and requests to other hosts fail the test."""
    opened, faults = ExitStack(), []

    def open_page(url, size=(1180, 820), flags=(), script="", **device):
        own = opened.enter_context(launch(*flags)) if flags else browser
        viewport = dict(zip(("width", "height"), size, strict=True))
        device = {"viewport": viewport, "locale": "en-GB", "has_touch": True} | device
        page = opened.enter_context(own.new_context(**device)).new_page()
        if script:
            page.add_init_script(script)
        page.on("pageerror", lambda error: faults.append(error))
        page.on(
            "request",
            lambda request: (
                urlsplit(request.url.removeprefix("blob:")).hostname == urlsplit(url).hostname
                or faults.append(request.url)
            ),
        )
        page.goto(url)
        return page

    with opened:
        yield open_page
    assert not faults


@pytest.fixture
def server(tmp_path):
    with serving(tmp_path / "data") as running:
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
def after(screen, tmp_path):
    """Opens the page on an evening in which the camera has seen something."""
    with ExitStack() as stack:

        def opened(seen, size=(1180, 820), **device):
            with closing(Journal(tmp_path / "journal.sqlite")) as journal:
                seen(Scene(journal=journal).lay("D 7O", stock=True))
            server = stack.enter_context(serving(tmp_path))
            return screen(server.link, size, **device)

        yield opened


@pytest.fixture
def restartable(tmp_path):
    """Starts the server, and starts it again at the same address after `meanwhile`."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with ExitStack() as running:

        def start(meanwhile=lambda: None):
            running.close()
            meanwhile()
            return running.enter_context(serving(tmp_path / "data", "--port", port))

        yield start
