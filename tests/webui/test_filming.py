"""Phones as cameras, in real Chromium."""

import pytest
from playwright.sync_api import expect

from tests.vision.films import still
from tests.webui.pages import go
from vision.capture.pictures import jpeg

FAKE_CAMERA = ("--use-fake-ui-for-media-stream", "--use-fake-device-for-media-stream")
HERE, ELSEWHERE = "This device is the camera.", "Another device is the camera."


@pytest.fixture
def phone(server, screen):
    link = server.ask("/api/invitations")[1]["film"]["url"]
    return lambda flags=(): screen(link, (390, 844), FAKE_CAMERA + flags, ignore_https_errors=True)


def test_a_second_phone_waits_until_it_is_chosen(phone, screenshot):
    first = phone()
    expect(first.get_by_text(HERE)).to_be_visible()
    second = phone()
    expect(second.get_by_text(ELSEWHERE)).to_be_visible()
    screenshot(second, "second-phone")
    second.get_by_role("button", name="Use this device instead").click()
    expect(second.get_by_text(HERE)).to_be_visible()
    expect(first.get_by_text(ELSEWHERE)).to_be_visible()
    second.reload()
    expect(second.get_by_text(HERE)).to_be_visible()
    second.get_by_role("button", name="Stop filming").click()
    expect(first.get_by_text("No camera")).to_be_visible()


def test_filming_goes_on_past_an_upload_that_hangs(phone):
    page, hung = phone(), []
    expect(page.get_by_text(HERE)).to_be_visible()
    page.route("**/api/frames*", lambda route: hung.append(route), times=1)
    with page.expect_event("requestfailed", timeout=15_000):
        pass
    with page.expect_response("**/api/frames*", timeout=15_000) as answer:
        pass
    assert (len(hung), answer.value.json()["in_use"]) == (1, True)


def test_the_table_says_what_is_wrong_and_asks_about_the_hand(
    server, screen, phone, screenshot, tmp_path
):
    (film := tmp_path / "dark.mjpeg").write_bytes(jpeg(still() // 16) * 30)
    server.begin(["A", "B", "C"])
    server.tap(server.ask("/api/state")[1], do="say", lines=[["deal", "C", "7O"]])
    tablet = screen(server.link)
    phone((f"--use-file-for-fake-video-capture={film}",))
    expect(tablet.get_by_text("Too dark: bring the lamp closer.")).to_be_visible()
    expect(tablet.get_by_text("I could not see all of this hand.")).to_be_visible()
    screenshot(tablet, "dark")
    tablet.get_by_role("button", name="That's right").click()
    expect(tablet.get_by_text("I could not see all of this hand.")).to_be_hidden()
    server.ask("/api/camera", {"paused": True})
    expect(tablet.get_by_text("The camera is paused")).to_be_visible()


def test_filming_goes_on_after_a_reload_on_another_tab(server, phone):
    page = phone()
    expect(page.get_by_text(HERE)).to_be_visible()
    go(page, "More")
    page.reload()
    with page.expect_response("**/api/frames*", timeout=15_000) as answer:
        pass
    assert answer.value.json()["in_use"]
