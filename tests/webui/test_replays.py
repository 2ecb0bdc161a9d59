"""Replays and saved hands, in real Chromium."""

import json

import pytest
from playwright.sync_api import expect

from tests import lockstep
from tests.forked import Forked
from tests.webui.pages import button, go, press

OUTLINED = """() => {
  const canvas = document.querySelector(".replay canvas");
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  return new Uint32Array(data.buffer).includes(0xff3fd2ff);
}"""


def watch_it(page, title):
    expect(page.get_by_role("heading", name=title)).to_be_visible()
    expect(page.locator(".replay canvas")).to_be_visible()
    for _ in range(150):  # it plays by itself, up to the card's landing
        if page.evaluate(OUTLINED):
            return
        page.wait_for_timeout(100)
    pytest.fail("no card was outlined")


def test_a_renuncio_is_replayed_and_its_hand_saved_and_watched(
    screen, screenshot, julepe, tmp_path
):
    with Forked("demo", prepare=lockstep.install) as server:
        page = screen(server.link)
        expect(page.locator("#alarm")).to_contain_text("Sur had to follow suit", timeout=90_000)
        screenshot(page, "replay-alarm")
        for place, title in enumerate(["Trick 1 · Sur · cuatro de espadas", "Sur · rey de copas"]):
            page.locator("#alarm").get_by_role("button", name="Replay").nth(place).click()
            watch_it(page, title)
            screenshot(page, f"replay-{place}")
            page.locator("#sheet").get_by_role("button", name="Close").click()
        press(page, "Uphold")
        go(page, "History")
        expect(page.locator("summary .tag").first).to_be_visible(timeout=60_000)
        page.locator("summary").click()
        press(page, "Replay the hand")
        watch_it(page, "Hand 1 · The turn-up")
        press(page, "Next card")
        watch_it(page, "Trick 1 · Norte")
        press(page, "Close", "Something went wrong in this hand")
        screenshot(page, "replay-save")
        with page.expect_download() as download:
            page.get_by_role("link", name="Save the file").click()
        download.value.save_as(saved := tmp_path / download.value.suggested_filename)
        record = server.ask("/api/evenings/1.txt")[1].splitlines()

        watcher = screen(
            server.ask("/api/invitations")[1]["watch"]["url"], (390, 844), locale="es-ES"
        )
        go(watcher, "Historial")
        watcher.locator("summary").click()
        press(watcher, "Repetición: rey de copas")
        watch_it(watcher, "Sur · rey de copas")
        screenshot(watcher, "replay-phone")
        assert watcher.request.get(f"http://{server.address}/api/evenings/1/film.zip").status == 403

    status, output, _ = julepe("watch", saved, "--json")
    watched = json.loads(output)
    plays = [f"play {play['player']} {play['card']}" for play in watched["plays"]]
    assert plays == [line for line in record if line.startswith("play ")]
    assert (status, watched["marks"]["exact"], len(plays)) == (0, True, watched["marks"]["plays"])


def test_recording_is_off_until_chosen_and_shown_on_every_screen(server, page, screen, screenshot):
    watcher = screen(server.ask("/api/invitations")[1]["watch"]["url"], (390, 844))
    go(page, "More")
    expect(page.get_by_label("Record the whole evening")).not_to_be_checked()
    press(page, "Save the evening's film")
    expect(page.get_by_role("alert")).to_contain_text("there is no film of this")
    page.get_by_label("Record the whole evening").tap()
    for one in (page, watcher):
        expect(one.get_by_text("This evening is being recorded")).to_be_visible()
    screenshot(page, "recording")
    screenshot(watcher, "recording-phone")
    table = {"players": ["D", "E"], "preset": "julepe", "options": {}, "stake": 1, "chips": 9}
    server.ask("/api/evenings", {"evening": 1, **table})
    expect(watcher.get_by_text("This evening is being recorded")).to_be_hidden()
    expect(button(page, "Save the evening's film")).to_be_visible()
