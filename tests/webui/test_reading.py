"""The page reads well. In real Chromium, with touch."""

import pytest
from playwright.sync_api import expect

from tests.webui.pages import ONE_TRICK, PHONE, at_rest, box_of, button, go, press, say

HIDDEN_SEATS = """() => [...document.querySelectorAll(".seat")].filter((seat) => {
  const { left, right, top, bottom } = seat.getBoundingClientRect(), x = (left + right) / 2;
  return [top + 4, bottom - 4].some((y) => !seat.contains(document.elementFromPoint(x, y)));
}).map((seat) => seat.dataset.seat)"""
OVERLAPS = """() => {
  const parts = [...document.querySelectorAll("header :is(a, button)")];
  const boxes = parts.map((part) => part.getBoundingClientRect());
  const meet = (a, b) => a.left < b.right - 1 && b.left < a.right - 1 && a.top < b.bottom - 1
    && b.top < a.bottom - 1;
  return boxes.some((one, n) => boxes.slice(0, n).some((other) => meet(one, other)))
    || parts.some((part) => part.scrollWidth > part.clientWidth + 1)
    || document.documentElement.scrollWidth > innerWidth;
}"""


def test_an_error_stays_by_the_finger_until_the_next_tap(server, screen, screenshot):
    server.begin(["A", "B"])
    page = screen(server.link, PHONE, locale="es")
    page.clock.install()
    go(page, "Cámara")
    page.locator("input[type=file]").set_input_files(
        {"name": "a.jpg", "mimeType": "image/jpeg", "buffer": b"text"}
    )
    error = page.get_by_role("alert")
    expect(error).to_contain_text("la foto no es una imagen que se pueda leer")
    go(page, "Más")
    expect(error).to_be_empty()
    press(page, "Devolución", "Guardar")
    expect(error).to_contain_text("en el plato hay 0")
    page.clock.fast_forward(60_000)
    box, finger = box_of(error), box_of(button(page, "Guardar"))
    assert 0 < box["y"] - finger["y"] - finger["height"] < 60
    screenshot(page, "error")


def test_history_is_told_in_sentences(server, page, screenshot):
    say(server, "join D 20")
    say(server, "buyin A 5; deal D 7O; in A; widow B 2; play A 1C; play A 5B")
    say(server, "play B 2E; play A 3C; play B 4C; waive B; tricks A 5 B 0; leave B")
    say(server, "deal A; in A C; tricks A 3 C 2")
    go(page, "History")
    first = page.locator("details", has_text="Hand 1")
    expect(first.locator(".tag")).to_have_text(["A · Wins +18", "B · Falls −18"])
    first.locator("summary").tap()
    for told in ("D joins with 20 chips", "A buys 5 chips", "B takes 2 widows", "B leaves"):
        expect(page.get_by_text(told, exact=True)).to_be_visible()
    expect(first.locator(".spare")).to_contain_text("Did not count")
    expect(first.get_by_text("had to follow suit")).to_contain_text("Waived")
    expect(first.locator(".warning")).to_have_count(0)
    expect(page.locator(".chart li", has_text="B")).to_have_text("B23")
    screenshot(page, "told")


def test_a_share_of_nothing_has_no_figure(server, page):
    say(server, "stake 1; rules ante=dealer; deal C; in A B; tricks A 3 B 2")
    expect(page.locator(".seat .gain")).to_have_text(["Wins", "Wins"])


def test_a_spanish_screen_gets_a_ledger_with_semicolons(server, screen):
    server.begin(["A", "B", "C"])
    say(server, ONE_TRICK)
    page = screen(server.link, locale="es")
    go(page, "Historial")
    with page.expect_download() as download:
        go(page, "Descargar las cuentas (CSV)")
    assert download.value.path().read_text("utf-8-sig").splitlines()[1] == "1;A;stake;-3;47;3"


@pytest.mark.parametrize(
    ("size", "players"), [(PHONE, 10), (PHONE, 13), ((1024, 690), 7), ((1024, 690), 13)]
)
def test_the_prompt_covers_no_seat(size, players, server, screen, screenshot):
    names = [f"Jugadora{n}" for n in range(players)]
    server.begin(names, "tomate")
    page = screen(server.link, size, locale="es")
    for lines, prompt in (
        (f"deal {names[-1]} 1O", "¿pasas o juegas?"),
        (f"in {' '.join(names)}; play {names[0]} 1C", f"Juega {names[1]}"),
    ):
        say(server, lines)
        expect(page.get_by_text(prompt)).to_be_visible()
        at_rest(page)  # or a shield might be found in a seat's place
        screenshot(page, f"seats-{size[0]}-{players}-{len(prompt)}")
        assert page.evaluate(HIDDEN_SEATS) == []


@pytest.mark.parametrize("size", [PHONE, (820, 1180)])
def test_large_text_overlaps_no_tab(size, server, screen, screenshot):
    server.begin(["A", "B", "C"])
    say(server, ONE_TRICK)
    page = screen(server.link, size, locale="es")
    expect(page.locator("nav")).to_be_visible()
    page.locator("html, body").evaluate_all("(all) => all.map((n) => (n.style.fontSize = '32px'))")
    screenshot(page, f"large-{size[0]}")
    assert not page.evaluate(OVERLAPS)
