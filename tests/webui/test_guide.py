"""A first evening, from the double click to a card that is named."""

import os
import re
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.vision.films import still
from tests.webui.pages import PHONE, go, press
from vision.capture.pictures import jpeg

HERE = Path(__file__).parent


class Laptop:
    def __init__(self, folder, running):
        self._folder, self._running = folder, running
        (folder / "bin").mkdir()
        for name, script in {
            "browser": f'echo "$1" > "{folder}/opened"',
            "pip": "",  # all is installed already
            "python": f'exec "{sys.executable}" "$@"',
            "julepe": f'exec "{sys.executable}" -m julepe "$@"',
        }.items():
            (folder / "bin" / name).write_text(f"#!/bin/sh\n{script}\n")
            (folder / "bin" / name).chmod(0o755)

    def double_click(self):
        """Gives the process, and the link that it opens in the browser."""
        opened = self._folder / "opened"
        opened.write_text("")
        environment = os.environ | {
            "BROWSER": str(self._folder / "bin/browser"),
            "JULEPE_VENV": str(self._folder),
            "PYTHON": sys.executable,
            "PYTHONPATH": str(HERE / "laptop"),
            "WEBCAMS": str(self._folder),
        }
        local = "--host=127.0.0.1", "--port=0", "--data", self._folder / "data"
        process = subprocess.Popen([HERE / "../../Julepe.command", *local], env=environment)
        self._running.enter_context(process)
        self._running.callback(process.kill)
        for _ in range(3000):
            if link := opened.read_text().strip():
                return process, link
            time.sleep(0.1)
        raise AssertionError("no page was opened")

    def shows(self, webcam, cards):
        (draft := self._folder / "draft").write_bytes(jpeg(still(cards)))
        draft.replace(self._folder / f"{webcam}.jpg")


@pytest.fixture
def laptop(tmp_path):
    with ExitStack() as running:
        yield Laptop(tmp_path, running)


def test_from_the_launcher_to_a_named_card(laptop, screen, screenshot):
    _, link = laptop.double_click()
    page = screen(link, (1366, 680))
    expect(page.get_by_role("img", name="To play")).to_be_visible()
    expect(page.get_by_text("firewall asks")).to_be_visible()
    address, code = page.get_by_text("Or go to").inner_text().rstrip(".").split()[3::3]
    expect(page.get_by_text("Another device has joined.")).to_be_hidden()
    tablet = screen(address, PHONE)
    tablet.get_by_label("Code").fill(code)
    press(tablet, "Join")
    expect(page.get_by_text("Another device has joined.")).to_be_visible()
    screenshot(page, "guide-pair")

    press(page, "Next")
    expect(page.get_by_text("If the laptop asks for permission")).to_be_visible()
    screenshot(page, "guide-refused")
    for webcam in (0, 2):
        laptop.shows(webcam, "")
    expect(page.get_by_text("The laptop's camera is in use.")).to_be_visible()
    press(page, "Look for other cameras", "Laptop camera 3")
    expect(page.get_by_role("button", pressed=True).last).to_have_text("Laptop camera 3")
    screenshot(page, "guide-camera")
    press(page, "Next")
    expect(page.locator(".ways img")).to_have_count(4)
    screenshot(page, "guide-place")
    page.reload()
    expect(page.locator(".ways img")).to_have_count(4)
    press(page, "Next")
    expect(page.get_by_text("Lay any card face up")).to_be_visible()
    laptop.shows(2, "12B")
    expect(page.get_by_text("I see: rey de bastos.")).to_be_visible(timeout=60_000)
    screenshot(page, "guide-card")
    go(page, "Go to the table")
    expect(page.get_by_text("Who is playing?")).to_be_visible()

    second, same = laptop.double_click()
    assert (second.wait(60), same) == (0, link)


def test_the_players_and_the_game_outlast_a_reload_until_the_evening_begins(laptop, screen):
    page = screen(laptop.double_click()[1])
    press(page, "5. Players")
    for number, name in enumerate(("Ana", "Íñigo", "Luis"), 1):
        page.get_by_role("textbox", name=f"Player {number}").fill(name)
    press(page, "Remove player 4")
    page.get_by_label("Who deals first").select_option("Luis")
    typed = {"Stake": "5", "Most that a fall can cost": "", "A chip is worth": "0.0"}
    for label, text in typed.items():
        page.get_by_label(label, exact=True).fill(text)
    page.get_by_label("Currency").select_option("MXN")
    page.get_by_role("radio", name="We pay as we go").check()
    page.get_by_role("radio", name="Tomate").check()
    page.wait_for_function('() => sessionStorage.setup.includes(\'"cards":"3"\')')
    page.reload()
    expect(page.get_by_role("textbox", name="Player")).to_have_count(3)
    expect(page.get_by_role("textbox", name="Player 2")).to_have_value("Íñigo")
    expect(page.get_by_label("Who deals first")).to_have_value("Luis")
    expect(page.get_by_role("radio", name="Tomate")).to_be_checked()
    expect(page.get_by_label("Currency")).to_have_value("MXN")
    expect(page.get_by_role("radio", name="We pay as we go")).to_be_checked()
    for label, text in typed.items():
        expect(page.get_by_label(label, exact=True)).to_have_value(text)
    page.get_by_label("A chip is worth").fill("0.05")  # it was only half typed
    press(page, "Start playing")
    expect(page).to_have_url(re.compile("rehearsal"))
    assert page.evaluate("sessionStorage.setup") is None


def test_a_card_that_is_tried_during_an_evening_does_not_count(laptop, screen):
    laptop.shows(0, "")
    page = screen(laptop.double_click()[1])
    go(page, "Go to the table")
    for number, name in enumerate("ABC", 1):
        page.get_by_role("textbox", name=f"Player {number}").fill(name)
    press(page, "Start playing")
    expect(page.get_by_text("Who deals first?")).to_be_visible()
    go(page, "Camera")
    go(page, "Set-up guide")
    press(page, "4. Try a card", "Try a card")
    expect(page.get_by_text("Lay any card face up")).to_be_visible()
    page.reload()
    expect(page.get_by_role("button", name="Try a card", exact=True)).to_be_visible()
    go(page, "Table")
    expect(page.get_by_text("Who deals first?")).to_be_visible()
    expect(page.get_by_text("no card counts")).to_be_hidden()
    go(page, "Camera")
    go(page, "Set-up guide")
    press(page, "4. Try a card", "Try a card")
    expect(page.get_by_text("Lay any card face up")).to_be_visible()
    laptop.shows(0, "7O")
    expect(page.get_by_text("I see: siete de oros.")).to_be_visible(timeout=60_000)
    laptop.shows(0, "")
    go(page, "Go to the table")
    expect(page.get_by_text("no card counts")).to_be_hidden(timeout=60_000)
    expect(page.get_by_text("Who deals first?")).to_be_visible()
