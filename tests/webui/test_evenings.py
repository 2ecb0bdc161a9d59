"""Evenings played in real Chromium."""

import socket
from base64 import b64encode
from itertools import islice
from urllib.parse import urlsplit

import cv2
import numpy as np
import pytest
from playwright.sync_api import expect

from julepe.demo import FILM
from simulator import demo
from tests import lockstep
from tests.forked import Forked, serving
from tests.webui.pages import expect_chips, pick, press, say
from vision.capture.pictures import jpeg
from vision.capture.video import Video

REVOKE = (
    "Sur had to follow suit in trick 1, but played the cuatro de espadas while holding the rey "
    "de copas."
)
CHIPS = {"Norte": "47", "Oeste": "53", "Sur": "35", "Este": "53"}
CARDS = [line.split()[2] for line in demo.RECORD.splitlines() if line.startswith("play ")]


def play(page, cards):
    for card in cards:
        press(page, "Enter the card")
        pick(page, card)


def set_up(page):
    for number, name in enumerate(CHIPS, 1):
        page.get_by_role("textbox", name=f"Player {number}").fill(name)
    press(page, "Start playing")
    expect(page.get_by_role("button", name="Name the dealer")).to_be_visible()


@pytest.mark.parametrize("at_set_up", [True, False])
def test_the_first_dealer_is_named_once(at_set_up, server, screen, screenshot):
    page = screen(server.link)
    if at_set_up:
        for number, name in enumerate(CHIPS, 1):
            page.get_by_role("textbox", name=f"Player {number}").fill(name)
        page.get_by_label("Who deals first?").select_option("Sur")
        screenshot(page, "first-dealer")
        press(page, "Start playing")
    else:
        set_up(page)
        screenshot(page, "no-dealer")
        press(page, "Name the dealer")
        page.locator("#sheet").get_by_role("button", name="Sur").tap()
    expect(page.get_by_text("Sur deals", exact=True)).to_be_visible()
    expect(page.get_by_text("Who deals first?")).to_be_hidden()


def test_an_evening_by_taps_on_two_screens(server, screen):
    tablet, phone = (
        screen(server.link),
        screen(f"http://{server.address}", (390, 844), locale="es-ES"),
    )
    phone.get_by_label("Código").fill(server.ask("/api/invitations")[1]["code"])
    press(phone, "Entrar")
    set_up(tablet)
    press(tablet, "Find the first dealer")
    play(tablet, ["2C", "4B", "5E", "6O"])
    expect(phone.get_by_text("Da Este")).to_be_visible()
    press(tablet, "Enter the turn-up")
    pick(tablet, "7O")
    expect(tablet.get_by_role("button", name="Force")).to_have_count(0)
    for _ in CHIPS:
        press(tablet, "Play")
    play(tablet, ["1C", "6C"])
    press(phone, "Corregir seis de copas")
    pick(phone, "5C")
    tablet.reload()
    expect(tablet.get_by_role("button", name="Fix cinco de copas")).to_be_visible()
    expect(tablet.get_by_text("Follow copas; else trump")).to_be_visible()
    play(tablet, ["2E"])
    tablet.get_by_role("button", name="Undo").dblclick()
    expect(tablet.get_by_text("Sur to play")).to_be_visible()
    play(tablet, CARDS[2:14])
    expect(tablet.locator("#alarm")).to_contain_text(REVOKE)
    press(phone, "Perdonar")
    expect(tablet.locator("#alarm")).to_be_hidden()
    play(tablet, CARDS[14:])
    expect_chips(phone, {"Norte": "35", "Oeste": "53", "Sur": "35", "Este": "53"})

    tablet.get_by_role("link", name="History").click()
    tablet.get_by_text("Hand 1").first.click()
    press(tablet, "Uphold")
    expect_chips(phone, CHIPS)
    with tablet.expect_download() as download:
        tablet.get_by_role("link", name="Download the record").click()
    assert "uphold Sur" in download.value.path().read_text()

    press(phone, "Anotar la pinta")
    pick(phone, "2B")
    for answer in (
        "Juego",
        "Paso",
        "Paso",
        "Paso",
        "Este",
        "Terminar la mano",
        "Rendirse",
        "Este",
        "Confirmar",
    ):
        press(phone, answer)
    expect_chips(phone, {"Oeste": "68", "Este": "35"})
    tablet.goto(f"http://{server.address}/#setup")
    expect(tablet.get_by_role("textbox", name="Player 3")).to_have_value("Sur")


def test_a_screen_says_when_it_is_out_of_touch_and_catches_up(screen, restartable):
    page = screen(restartable().link)
    set_up(page)
    say(restartable(expect(page.get_by_text("Out of touch")).to_be_visible), "deal Este 7O")
    expect(page.locator("#pot")).to_have_text("12")
    expect(page.get_by_text("Out of touch")).to_be_hidden()


def test_the_demo(screen, screenshot):
    with Forked("demo", prepare=lockstep.install) as server:
        page = screen(server.link)
        expect(page.get_by_role("button", name="Fix caballo de espadas")).to_be_visible(
            timeout=60_000
        )
        expect(page.locator(".trumps")).not_to_contain_text("Blind", timeout=1000)
        screenshot(page, "demo-table")
        expect(page.locator("#alarm")).to_contain_text(REVOKE, timeout=60_000)
        expect(page.locator("#alarm .photo")).to_have_count(2)
        screenshot(page, "demo-violation")
        # A tap makes the cards before it final, even one that the next card would have made sure.
        expect(page.get_by_role("button", name="Fix cuatro de bastos")).to_be_visible(
            timeout=60_000
        )
        page.get_by_role("button", name="Uphold").click()
        expect_chips(page, CHIPS, 60_000)
        screenshot(page, "demo-settled")
        assert [
            line
            for line in server.ask("/api/evenings/1.txt")[1].splitlines()
            if line.startswith("play ")
        ] == demo.RECORD.splitlines()[6:]


# A camera that shows what `show` is given, which waits until the page has sent that picture.
CAMERA = """
const lens = Object.assign(document.createElement("canvas"), { width: 1280, height: 720 });
const send = window.fetch;
let goOn, sent;
const nextPicture = () => new Promise((resolve) => (goOn = resolve));
navigator.mediaDevices.getUserMedia = () => nextPicture().then(() => lens.captureStream());
window.fetch = async (path, options) => {
  if (!path.startsWith("/api/frames")) return send(path, options);
  const answer = await send(path, { ...options, signal: null });
  sent();
  await nextPicture();
  return answer;
};
window.show = async (src) => {
  const picture = Object.assign(new Image(), { src });
  await picture.decode();
  lens.getContext("2d").drawImage(picture, 0, 0);
  while (!goOn) await new Promise((resolve) => setTimeout(resolve, 50));
  await new Promise((resolve) => goOn((sent = resolve)));
};"""


def through_a_sensor(frames):
    """Without grain, a still table is a frozen picture."""
    rng = np.random.default_rng(1)
    for _, frame in frames:
        grain = rng.integers(3, size=(90, 160, 3), dtype=np.uint8)
        picture = jpeg(cv2.add(frame, cv2.resize(grain, frame.shape[1::-1])), 85)
        yield f"data:image/jpeg;base64,{b64encode(picture).decode()}"


@pytest.fixture
def patient_server(tmp_path):
    with serving(tmp_path, prepare=lockstep.install) as running:
        yield running


def test_an_evening_through_a_phones_camera(patient_server, screen, screenshot):
    server, film = patient_server, through_a_sensor(islice(Video(FILM).frames(), 0, None, 2))

    def film_until(shown):
        for picture in film:
            phone.evaluate("(picture) => show(picture)", picture)
            if shown.is_visible():
                break
        expect(shown).to_be_visible()

    tablet, other = screen(server.link), screen(server.link, (820, 1180))
    set_up(tablet)
    link = server.ask("/api/invitations")[1]["film"]["url"]
    assert link.startswith("https://")
    with socket.create_connection(("127.0.0.1", urlsplit(link).port)):  # a client that never speaks
        phone = screen(link, (390, 844), script=CAMERA, ignore_https_errors=True)
    film_until(phone.get_by_text("The camera is watching."))
    screenshot(phone, "film")
    film_until(tablet.get_by_text("Who dealt?"))
    screenshot(tablet, "question")
    tablet.get_by_role("button", name="Este", exact=True).click()
    film_until(tablet.get_by_role("button", name="Fix rey de bastos"))
    tablet.reload()
    film_until(tablet.get_by_text("Is this how you sit?"))
    screenshot(tablet, "seating")
    other.get_by_role("link", name="Camera").click()
    picture = other.locator(".preview img")
    expect(picture).to_have_js_property("naturalWidth", 960)
    other.get_by_role("button", name="Sur").drag_to(picture, target_position={"x": 470, "y": 390})
    expect(other.get_by_role("button", name="Forget the seats")).to_be_visible()
    screenshot(other, "camera")
    press(tablet, "That's right")
    expect(tablet.get_by_text("Is this how you sit?")).to_be_hidden()
    assert server.ask("/api/state")[1]["camera"]["seats"].keys() == CHIPS.keys()
    other.get_by_role("link", name="Table").click()
    film_until(tablet.locator("#alarm"))
    for page in (tablet, other):
        expect(page.locator("#alarm")).to_contain_text(REVOKE)
    press(other, "Uphold")
    film_until(tablet.locator(".seat .loss").first)
    expect_chips(tablet, CHIPS)
    press(tablet, "Fix tres de oros")
    pick(tablet, "2O")
    expect_chips(other, {"Norte": "53", "Este": "47"})


def test_a_violation_that_rests_on_a_misread_card_is_withdrawn(server, screen):
    server.begin(list(CHIPS))
    lines = [line.split() for line in demo.RECORD.splitlines()[4:20]]
    server.tap(server.ask("/api/state")[1], do="say", lines=lines)
    page = screen(server.link)
    press(page, "It misread a card")
    page.locator("#sheet").get_by_role("button", name="Fix cuatro de espadas").click()
    pick(page, "4C")
    expect(page.locator("#alarm")).to_be_hidden()
    expect(page.get_by_text("had to follow suit").first).to_be_hidden()


def begun(server, text):
    server.begin(list("ABCD"))
    say(server, text.replace(", ", ";"))


def test_answers_round_the_table_are_on_every_screen_and_can_be_undone(server, screen, screenshot):
    begun(server, "deal D 7O")
    one, other = screen(server.link), screen(server.link)
    for name, page in zip("ABC", (one, other, one), strict=True):
        expect(page.get_by_text(f"{name}: pass or play?")).to_be_visible()
        press(page, "Pass")
    one.reload()
    expect(one.get_by_text("D: pass or play?")).to_be_visible()
    expect(other.get_by_role("button", name="Undo")).to_have_attribute(
        "title", "Takes back “C passes”"
    )
    screenshot(one, "answers")
    press(other, "Undo")
    for name, answer in ("C: pass", "Pass"), ("D: pass", "Play"):
        expect(one.get_by_text(name)).to_be_visible()
        press(one, answer)
    expect(other.get_by_text("Who takes the widow?")).to_be_visible()
    expect(other.locator("#pot")).to_have_text("12")
    press(other, "Nobody")
    expect_chips(one, {"D": "59"})


def test_saving_who_is_in_unchanged_keeps_the_widow(server, screen):
    begun(server, "deal D 7O, in B, widow C 2, play B 6C, play C 7C")
    before = server.ask("/api/evenings/1.txt")[1]
    page = screen(server.link)
    page.get_by_role("link", name="History").click()
    page.get_by_text("Hand 1").first.click()
    press(page, "Change")
    expect(page.get_by_label("Widow")).to_have_value("C")
    press(page, "Save")
    expect(page.locator("#sheet")).to_be_hidden()
    assert server.ask("/api/evenings/1.txt")[1] == before


def test_a_card_that_is_played_already_is_taken_only_after_a_warning(server, screen, screenshot):
    begun(server, "deal D 7O, in A B C, play A 6C, play B 7C")
    page = screen(server.link)
    press(page, "Fix seis de copas")
    page.locator('[data-card="7C"]').click()
    expect(page.get_by_text("B is recorded as playing the siete de copas.")).to_be_visible()
    screenshot(page, "also")
    press(page, "Change it")
    expect(page.get_by_text("Which card did B play?")).to_be_visible()
    screenshot(page, "displaced")
    press(page, "seis de copas")
    expect(page.get_by_role("button", name="Fix seis de copas")).to_be_visible()
    assert "play A 7C\nplay B 6C\n" in server.ask("/api/evenings/1.txt")[1]
