"""Learning a deck loses nothing. In real Chromium, with touch."""

import pytest
from playwright.sync_api import expect

from tests.vision.films import still
from tests.webui.pages import button, go, press
from vision.capture.pictures import jpeg


@pytest.fixture
def upload(photograph):
    def choose(page, codes):
        inside = page.locator("#sheet" if page.locator("#sheet").is_visible() else "main")
        picture = {"name": "a.jpg", "mimeType": "image/jpeg", "buffer": jpeg(photograph(codes))}
        inside.locator("input[type=file]").set_input_files(picture)

    return choose


@pytest.fixture
def page(page):
    go(page, "Camera")
    return page


def found(page, count):
    expect(page.get_by_role("heading", name=f"{count} cards found")).to_be_visible()


def save(page, name=None):
    if name:
        page.get_by_label("Name of the deck").fill(name)
    press(page, "Save")
    expect(page.locator("#sheet")).to_be_hidden()


def learned(server, name):
    return " ".join(card["card"] for card in server.ask(f"/api/deck?name={name}")[1]["cards"])


def test_corrections_and_the_name_outlast_more_photographs_and_every_slip(
    server, page, upload, screenshot
):
    upload(page, "1O 2C 3E 4B")
    found(page, 4)
    page.get_by_label("Name of the deck").fill("La de Casa")
    press(page, "dos de copas", "ocho de copas", "as de oros", "Close")
    found(page, 4)
    page.route("**/api/spread*", lambda route: route.abort(), times=1)
    upload(page, "10O 11O")
    expect(page.get_by_role("alert")).to_contain_text("cannot be reached")
    upload(page, "10O 11O")
    found(page, 6)
    press(page, "Close", "Go on with the 6 cards found", "tres de espadas", "cuatro de bastos")
    expect(page.locator("#sheet .doubtful")).to_have_count(1)
    assert "10O" not in page.locator("#sheet").inner_text()
    screenshot(page, "learning")
    save(page)
    expect(page.get_by_label("Deck in use").locator("option:checked")).to_have_text("La de Casa")
    assert learned(server, "la+de+casa") == "1O 10O 11O 8C 4B"


def test_a_deck_is_added_to_viewed_renamed_and_deleted(server, page, upload, screenshot):
    upload(page, "1O 2C 3E 4B")
    save(page, "Bar")
    upload(page, "4B 5B")
    found(page, 2)
    save(page)
    assert learned(server, "bar") == "1O 2C 3E 4B 5B"
    press(page, "View Bar")
    expect(page.locator("#sheet .photo")).to_have_count(5)
    screenshot(page, "deck")
    save(page, "Peña/2")
    expect(page.get_by_label("Deck in use")).to_have_value("Peña/2")
    press(page, "View Peña/2", "Delete the deck", "Delete the deck")
    expect(button(page, "View Peña/2")).to_have_count(0)
    camera = server.ask("/api/state")[1]["camera"]
    assert (camera["deck"], camera["decks"]) == (None, [])


def test_two_devices_each_learn_their_own(server, page, screen, upload):
    other = screen(server.link)
    go(other, "Camera")
    for one, codes in ((page, "1O 2O"), (other, "5E 6E")):
        upload(one, codes)
        found(one, 2)
    save(page, "one")
    save(other, "other")
    assert (learned(server, "one"), learned(server, "other")) == ("1O 2O", "5E 6E")
    shown = [server.ask(f"/api/deck?name={name}")[1]["cards"] for name in ("one", "other")]
    assert not {card["photo"] for card in shown[0]} & {card["photo"] for card in shown[1]}


def test_the_game_is_not_followed_while_the_camera_learns(server, page, screen, screenshot):
    server.ask("/api/frames", jpeg(still("")))
    other = screen(server.link)
    press(page, "Learn from the camera")
    expect(other.get_by_text("Cards are being learned")).to_be_visible()
    server.ask("/api/frames", jpeg(still()))
    screenshot(page, "spreading")
    press(page, "Read the cards")
    found(page, 3)
    save(page, "Bar")
    server.ask("/api/frames", jpeg(still("")))
    expect(other.get_by_text("Cards are being learned")).to_have_count(0, timeout=40_000)
    assert not server.ask("/api/state")[1]["table"]["begun"]


def test_a_deck_of_another_kind_is_learned_from_its_places(
    server, page, laid_in_order, novelty, screenshot
):
    def upload(**more):
        press(page, "A deck of another kind")
        expect(page.locator("#sheet .layout")).to_be_visible()
        screenshot(page, "in-order")
        picture = jpeg(laid_in_order(novelty, **more))
        page.locator("#sheet input[type=file]").set_input_files(
            {"name": "a.jpg", "mimeType": "image/jpeg", "buffer": picture}
        )

    upload(without="5C")
    expect(page.get_by_role("alert")).to_contain_text("2 (copas) shows 9 cards")
    upload()
    found(page, 40)
    save(page, "Rara")
    assert len(learned(server, "rara").split()) == 40
    upload()
    expect(page.locator("#sheet form input:not([type=file])")).to_have_value("", timeout=60_000)
