"""The board, and the Table on a large screen, in real Chromium."""

import pytest
from playwright.sync_api import expect

from tests.webui.pages import at_rest, box_of, press, priced, say

NAMES = ["Ana", "Luis", "Inmaculada", "Paco", "Maite", "Juanjo", "Rosa", "Íñigo", "Carmen", "Toño"]
NAMES += ["Bea", "Chema", "Montse"]
SCREENS = (1024, 768), (1920, 1080), (3840, 2160)
# The least size of type, as a part of the screen's height; and whether all of it is on the screen.
MEASURE = """(selector) => {
  const nodes = [...document.querySelectorAll(selector)], inside = (box, frame) =>
    box.left >= frame.left - 1 && box.right <= frame.right + 1
    && box.top >= frame.top - 1 && box.bottom <= frame.bottom + 1;
  const shown = (node) => inside(
    node.getBoundingClientRect(), node.closest(".board-view > div").getBoundingClientRect(),
  ) && inside(node.getBoundingClientRect(), new DOMRect(0, 0, innerWidth, innerHeight));
  const sizes = nodes.map((node) => parseFloat(getComputedStyle(node).fontSize) / innerHeight);
  return [nodes.length && Math.min(...sizes), nodes.every(shown)];
}"""


@pytest.mark.parametrize("language", ["en-GB", "es-ES"])
@pytest.mark.parametrize("count", [2, 6, 13])
def test_the_board_can_be_read_from_afar(count, language, server, screen, screenshot):
    names = NAMES[:count]
    priced(server, names, "tomate" if count > 7 else "julepe", cash=True)
    say(server, f"deal {names[-1]} 7E; in {' '.join(names)}; play {names[0]} 1C")
    page = screen(server.link, locale=language)
    page.evaluate("location.hash = 'board'")

    def check(stage, **least):
        for width, height in SCREENS:
            page.set_viewport_size({"width": width, "height": height})
            page.evaluate("new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)))")
            parts = {"#pot": 0.08, ".board-trumps": 0.08, ".board-seat h2": 0.04, ".call": 0.03}
            for selector, part in (parts | {f".{name}": n for name, n in least.items()}).items():
                size, whole = page.evaluate(MEASURE, selector)
                assert (size >= part, whole) == (True, True), (selector, size, width)
            screenshot(page, f"board-{stage}-{count}-{language[:2]}-{width}")

    expect(page.locator(".board-seat.turn")).to_contain_text(names[1])
    check("play")
    won = [2, 1] if count > 7 else [5] if count == 2 else [2, 2, 1]
    tricks = (f"{name} {n}" for name, n in zip(names, won + [0] * count, strict=False))
    say(server, "tricks " + " ".join(tricks))
    expect(page.locator(".board-seat.loss").first).to_be_visible()
    check("result", result=0.08)


def test_the_board_turns_round_fills_the_screen_and_serves_a_watcher(server, screen):
    server.begin(list("ABC"))
    page = screen(server.ask("/api/invitations")[1]["watch"]["url"])
    page.get_by_role("link", name="Board").tap()
    press(page, "Turn round")
    page.reload()
    expect(page.locator(".board-view")).to_have_css("transform", "matrix(-1, 0, 0, -1, 0, 0)")
    press(page, "Full screen")
    page.wait_for_function("() => document.fullscreenElement")
    at_rest(page)
    page.get_by_role("link", name="Table").tap()
    page.wait_for_function("() => !document.fullscreenElement")


def test_the_table_grows_with_a_television(server, screen, screenshot):
    priced(server, NAMES[:6])
    say(server, "deal Paco 1E; pass Maite")
    page, heights = screen(server.link), []
    expect(page.locator(".asked")).to_have_attribute("data-seat", "Juanjo")
    for width, height in (1180, 820), (3840, 2160):
        page.set_viewport_size({"width": width, "height": height})
        heights.append(box_of(page.locator("#pot"))["height"] / height)
        screenshot(page, f"table-{width}")
    assert heights[1] == pytest.approx(heights[0], rel=0.05)
