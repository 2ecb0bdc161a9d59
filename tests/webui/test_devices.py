"""What real browsers do, in Chromium with mocks that behave as their sources have it."""

import socket
import zipfile
from functools import partial

import pytest
from playwright.sync_api import expect

from tests.forked import serving
from tests.webui.pages import PHONE, button, go, press
from tests.webui.test_filming import FAKE_CAMERA, HERE

# Chromium's VideoCaptureCamera2.java: a manual focus goes to the last distance that was asked for,
# which is also what the settings give, and a manual exposure takes a default ISO. Only a manual
# white balance is a lock.
ANDROID_CAMERA = """async () => {
  const { holdWhileClear } = await import("/static/automatics.js"), seen = [];
  const modes = ["manual", "continuous"], wanted = { focusDistance: 1 };
  const track = {
    getCapabilities: () => ({ focusMode: modes, exposureMode: modes, whiteBalanceMode: modes }),
    getSettings: () => wanted,
    applyConstraints: async ({ advanced }) => Object.assign(wanted, ...advanced),
  };
  let now = 0;
  Date.now = () => now;
  for (const trouble of [null, null, null, "dark"]) {
    holdWhileClear(track, { camera: { following: !trouble, trouble }, table: { hand: {} } });
    now += 4000;
    seen.push({
      metres: wanted.focusMode === "manual" ? wanted.focusDistance : 0.6,
      iso: wanted.exposureMode === "manual" ? 100 : 800,
      locked: wanted.whiteBalanceMode === "manual",
    });
  }
  return seen;
}"""
NO_WAKE_LOCK = "delete Navigator.prototype.wakeLock;"
# WebKit plays sound only after a tap, or while the page films; in Low Power Mode, only after a tap.
SAFARI = (
    NO_WAKE_LOCK
    + """
Object.defineProperty(Navigator.prototype, "vendor", { value: "Apple Computer, Inc." });
let tapped = false, filming = false;
addEventListener("click", () => (tapped = true), true);
const play = HTMLMediaElement.prototype.play, devices = navigator.mediaDevices;
const film = devices.getUserMedia.bind(devices);
devices.getUserMedia = (wanted) => film(wanted).finally(() => (filming = !window.lowPower));
HTMLMediaElement.prototype.play = function () {
  if (this.muted || tapped || filming) return play.call(this);
  return Promise.reject(new DOMException("", "NotAllowedError"));
};"""
)
AUDIO_SESSION = 'navigator.audioSession = { type: "auto" };'  # from iOS 16.4
PLAYING = "[...document.querySelectorAll('video')].filter((v) => !v.paused && !v.srcObject)"
# WebKit's HTMLMediaElement::shouldDisableSleep: a video that plays with sound, and does not loop.
SAFARI_IS_AWAKE = f"() => {PLAYING}.some((v) => !v.muted && !v.loop && v.offsetWidth)"
# Chromium's VideoWakeLock: one with sound, or one that shows. Later versions want it large.
CHROME_IS_AWAKE = f"""() => {PLAYING}.some(
  (v) => !v.muted || v.offsetWidth * v.offsetHeight > innerWidth * innerHeight / 5)"""
MUSIC_STOPS = f"() => {PLAYING}.some((v) => !v.muted) && navigator.audioSession?.type !== 'ambient'"


def test_an_android_phone_keeps_its_focus_and_exposure(server, screen):
    seen = screen(server.link).evaluate(ANDROID_CAMERA)
    assert {(one["metres"], one["iso"]) for one in seen} == {(0.6, 800)}
    assert [one["locked"] for one in seen] == [False, True, True, False]


@pytest.fixture
def old_iphone(server, screen):
    link = server.ask("/api/invitations")[1]["film"]["url"]
    flags = (*FAKE_CAMERA, "--autoplay-policy=no-user-gesture-required")
    return partial(screen, link, PHONE, flags, ignore_https_errors=True)


def test_an_old_iphone_that_films_stays_awake_without_a_tap(old_iphone):
    page = old_iphone(script=SAFARI)
    expect(page.get_by_text(HERE)).to_be_visible()
    page.wait_for_function(SAFARI_IS_AWAKE)
    expect(page.get_by_text("may lock itself")).to_be_hidden()


def test_one_that_needs_a_tap_asks_for_it(old_iphone):
    page = old_iphone(script=SAFARI + "window.lowPower = true;")
    expect(page.get_by_text(HERE)).to_be_visible()
    assert not page.evaluate(SAFARI_IS_AWAKE)
    press(page, "Tap here, or this device may lock itself")
    page.wait_for_function(SAFARI_IS_AWAKE)
    expect(page.get_by_text("may lock itself")).to_be_hidden()


@pytest.mark.parametrize(
    ("script", "awake"),
    [(NO_WAKE_LOCK, CHROME_IS_AWAKE), (SAFARI + AUDIO_SESSION, SAFARI_IS_AWAKE)],
    ids=["chrome", "safari"],
)
def test_a_tablet_stays_awake_and_its_music_goes_on(script, awake, server, screen):
    page = screen(server.link, script=script)
    go(page, "More")
    page.wait_for_function(awake)
    assert not page.evaluate(MUSIC_STOPS)
    expect(page.get_by_label("Stay awake")).to_have_count(0)


def test_an_old_ipad_must_choose_between_the_two(server, screen):
    page = screen(server.link, script=SAFARI)
    go(page, "More")
    page.wait_for_function(SAFARI_IS_AWAKE)
    page.get_by_label("Stay awake").select_option("no")
    go(page, "Table")
    assert not page.evaluate(MUSIC_STOPS)


def chrome_blocks(download):
    """As in its insecure_download_blocking.cc, which the tests' browser lacks."""
    insecure = download.url.startswith("http:") and "//127.0.0.1" not in download.url
    return insecure and not download.suggested_filename.endswith((".txt", ".csv", ".png", ".mp4"))


@pytest.fixture
def tablet(server, screen):
    """It knows the laptop by its name, so the page is not secure."""
    name = socket.gethostname().lower().split(".")[0] + ".local"
    server.begin(["A", "B", "C"])
    flags = [f"--host-resolver-rules=MAP {name} 127.0.0.1", "--no-proxy-server"]
    return screen(server.link.replace("127.0.0.1", name), flags=flags)


def test_a_tablet_saves_a_backup_on_the_laptop(tablet, server, screenshot):
    go(tablet, "More")
    go(tablet, "Backup")
    for count in 1, 2:
        press(tablet, "Back up everything")
        expect(tablet.get_by_text("Saved on the laptop")).to_be_visible()
        saved = sorted(server.downloads.iterdir())
        assert len(saved) == count
        expect(tablet.get_by_text(saved[0].name)).to_be_visible()
        assert "journal.sqlite" in zipfile.ZipFile(saved[0]).namelist()
        screenshot(tablet, "saved-on-the-laptop")
        with tablet.expect_download() as download:
            go(tablet, "Download it here too")
        assert chrome_blocks(download.value)
        press(tablet, "Close")
    expect(button(tablet, "Without replays")).to_be_visible()


def test_two_tables_on_one_laptop_keep_their_own_pairing(page, server, tmp_path):
    with serving(tmp_path / "other") as other:
        page.goto(other.link)
        expect(page.get_by_text("Who is playing?")).to_be_visible()
        page.goto(f"http://{server.address}")
        expect(page.get_by_text("Who deals first?")).to_be_visible()
