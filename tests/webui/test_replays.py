"""Replays and saved hands, in real Chromium."""

import json
from importlib.metadata import version

import av
import cv2
import pytest
from playwright.sync_api import expect

from julepe.replays.saved import Saved
from tests import lockstep
from tests.forked import Forked
from tests.webui.pages import button, go, press, say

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


def shared_video(page, folder):
    press(page, "Share")
    with page.expect_download() as download:
        page.get_by_role("link", name="Save the video").click()
    download.value.save_as(path := folder / download.value.suggested_filename)
    return path


def check_the_video(path, seconds, height):
    """Chat programs take H.264 with 4:2:0 colour, in an MP4 whose index comes first."""
    data = path.read_bytes()
    assert (data.index(b"moov") < data.index(b"mdat"), len(data) < 2**21) == (True, True)
    with av.open(str(path)) as video:
        (stream,) = video.streams
        frames = [frame.to_ndarray(format="gray") for frame in video.decode(stream)]
        assert (stream.codec_context.name, stream.format.name) == ("h264", "yuv420p")
    assert (frames[0].shape, seconds <= len(frames) / 10 < 15) == ((height, 960), True)
    assert cv2.absdiff(frames[0][:208], frames[-1][:208]).mean() > 3  # each play has its title


def test_a_renuncio_that_was_only_tapped_is_shared_as_its_two_titles(page, server, tmp_path):
    say(server, "deal C 7O; in A B; play A 1C; play B 2E; play A 3C; play B 4C")
    check_the_video(shared_video(page, tmp_path), seconds=6, height=208)
    path = "/api/evenings/1/clip.mp4?played=0.3&proof="
    assert server.ask(path + "0.5", b"no picture")[0] == 422
    assert server.ask(path + "none", b"")[1]["code"] == "no_such_card"


def test_a_renuncio_is_replayed_and_its_hand_saved_and_watched(
    screen, screenshot, julepe, tmp_path
):
    with Forked("demo", prepare=lockstep.install) as server:
        page = screen(server.link)
        expect(page.locator("#alarm")).to_contain_text("Sur had to follow suit", timeout=90_000)
        screenshot(page, "replay-alarm")
        expect(page.locator(".felt")).to_be_in_viewport(ratio=1)
        titles = {
            "Replay": "Sur · cuatro de espadas",
            "Replay of rey de copas": "Sur · rey de copas",
        }
        for place, (name, title) in enumerate(titles.items()):
            button(page.locator("#alarm"), name).click()
            watch_it(page, title)
            screenshot(page, f"replay-{place}")
            page.locator("#sheet").get_by_role("button", name="Close").click()
        check_the_video(shared_video(page, tmp_path), seconds=8, height=752)
        screenshot(page, "replay-shared")
        press(page.locator("#sheet"), "Close")
        press(page, "Uphold")
        go(page, "History")
        expect(page.locator("summary .tag").first).to_be_visible(timeout=60_000)
        page.locator("summary").click()
        press(page, "Replay the hand")
        watch_it(page, "Hand 1 · The turn-up")
        press(page, "Next card")
        watch_it(page, "Trick 1 · Norte")
        press(page, "Close", "Something went wrong in this hand")
        expect(page.get_by_text("with the players' names and chips")).to_be_visible()
        expect(page.get_by_role("link", name="Open the form")).to_have_count(0)
        screenshot(page, "replay-save")
        with page.expect_download() as download:
            page.get_by_role("link", name="Save the file").click()
        download.value.save_as(saved := tmp_path / download.value.suggested_filename)
        record = server.ask("/api/evenings/1.txt")[1].splitlines()
        server.ask("/api/evenings/1/hands/1/film.zip/save", {})
        assert Saved(server.downloads / "julepe-1-1.zip").made_by == version("julepe")

        released = {"role": "player", "version": "9", "report_form": "https://forms.example/new"}
        page.route("**/api/me", lambda route: route.fulfill(json=released))
        page.reload()
        page.locator("summary").click()
        press(page, "Something went wrong in this hand")
        form = page.get_by_role("link", name="Open the form")
        expect(form).to_have_attribute("href", released["report_form"])
        screenshot(page, "replay-save-released")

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
