"""Every view, at each size and in both languages: accessible, tappable, and within the screen."""

from functools import partial
from pathlib import Path
from random import Random

import axe_playwright_python
import pytest
from playwright.sync_api import expect

from referee import PRESETS, Game
from referee.notation import words_of
from simulator.players import play_hand
from tests.vision.films import still
from tests.webui.pages import PHONE, TABLET, go, press, say
from vision.capture.pictures import jpeg

AXE = (Path(axe_playwright_python.__file__).parent / "axe.min.js").read_text("utf-8")
NAMES = [
    "María de los Ángeles Fernández-Ordóñez",
    "<b>Paco</b>",
    "Wenceslao",
    "Inmaculada Concepción",
    "Luz",
    "Maximilianoooooooooooooo",
    "Chus",
    "Íñigo",
    "Tere",
    "Juan Carlos",
    "Montse",
    "Rafa",
    "constructor",
]
FAULTS = """async () => {
  const serious = (await axe.run()).violations
    .filter((found) => ["serious", "critical"].includes(found.impact));
  const faults = serious.map((found) => `${found.id}: ${found.nodes[0].html}`);
  const top = [...document.querySelectorAll("dialog[open]")].pop() ?? document;
  for (const control of top.querySelectorAll("a, button, input, select, summary")) {
    const box = (control.closest("label") ?? control).getBoundingClientRect();
    const small = box.width && Math.min(box.width, box.height) < 43.9;
    if (small) faults.push(`small: ${control.outerHTML}`);
  }
  if (document.documentElement.scrollWidth > innerWidth) faults.push("wider than the screen");
  if (/undefined|\\[object|NaN/.test(document.body.innerText)) faults.push("a word is missing");
  return faults;
}"""
SIZES = TABLET, TABLET[::-1], PHONE
CASES = [
    (size, players, locale) for size in SIZES for players in (2, 7, 13) for locale in ("en", "es")
]


def checked(page, screenshot, case, view, ready):
    expect(page.locator(ready).first).to_be_visible()
    expect(page.locator(".waiting")).to_have_count(0)
    if page.evaluate("typeof axe") == "undefined":
        page.evaluate(AXE)
    screenshot(page, f"{view}-{case}")
    assert page.evaluate(FAULTS) == [], view


@pytest.mark.parametrize(
    ("size", "players", "locale"),
    CASES,
    ids=lambda value: str(value).replace(", ", "x").strip("()"),
)
def test_every_view(size, players, locale, server, screen, screenshot):
    preset, names, rng = "tomate" if players > 7 else "julepe", NAMES[:players], Random(players)
    page = screen(
        f"http://{server.address}",
        size,
        locale=locale,
        color_scheme="dark" if (locale == "es") == (players == 7) else "light",
    )

    check = partial(checked, page, screenshot, f"{size[0]}-{players}-{locale}")

    def tell(event):
        assert server.tap(server.ask("/api/state")[1], do="say", lines=[words_of(event)])[0] == 200

    check("pair", ".code")
    server.begin(names, preset)
    page.goto(server.link)
    game = Game.start(names, 3, 50, PRESETS[preset])
    for number in range(3):
        for place, event in enumerate(play_hand(game, rng, breach=number == 2, everybody=True)):
            tell(event)
            game = game.apply(event)
            if (number, place) == (1, 0):
                check("decide", ".prompt .wide")
            if (number, place) == (1, 2 * players):
                check("table", ".seat .card")
                page.locator(".seat .bare").first.click()
                check("picker", ".deck")
                page.keyboard.press("Escape")
                page.locator(".prompt button").nth(0).click()
                check("kind", "#sheet h3")
                page.keyboard.press("Escape")
                page.locator(".prompt button").nth(1).click()
                page.locator("#sheet .row button").nth(2).click()
                check("ending", ".outcome .tag")
                page.keyboard.press("Escape")
    check("violation", "#alarm .proof")
    page.locator("#alarm .primary").click()
    check("settled", ".seat .loss")
    assert page.locator(".seat b").count() == 0
    page.locator(".prompt button").nth(3).click()
    check("score", ".outcome p")
    page.keyboard.press("Escape")
    for view, ready in (
        ("board", ".result"),
        ("history", ".chart"),
        ("camera", ".qr"),
        ("more", ".qr"),
        ("setup", "details"),
    ):
        page.evaluate(f"location.hash = '{view}'")
        if view in ("history", "setup"):
            page.locator(f".{view}-view summary").first.click()
        check(view, f".{view}-view {ready}")


@pytest.mark.parametrize("locale", ["en", "es"])
@pytest.mark.parametrize("size", SIZES, ids=lambda size: str(size[0]))
def test_every_other_sheet(size, locale, server, screen, screenshot, photograph):
    server.begin(["Inmaculada", "Paco", "Wenceslao", "Luz"])
    say(server, "deal Luz 7O; in Paco Luz; play Paco 1C; play Luz 2E; play Paco 3C; play Luz 4C")
    page = screen(server.link, size, locale=locale)
    words = page.evaluate("import('/static/words.js').then(({ words }) => words)")
    check = partial(checked, page, screenshot, f"{size[0]}-{locale}")

    def opened(name, *taps, then=()):
        press(page, *(words.get(tap, tap) for tap in taps))
        check(name, "#sheet h2")
        press(page, *(words[tap] for tap in then))

    opened("misread", "misread", then=["close", "waive"])
    page.locator(".turn .slot").tap()
    opened("lead", then=["close"])
    page.locator(".seat .bare").first.tap()
    opened("also", "as de copas", then=["close"])
    opened("players", "thisHand", "whoAndWidow", then=["close"])
    opened("remove", "thisHand", "notADeal", then=["close"])
    say(server, "void")
    opened("deal", "enterTurnUp", then=["close"])
    go(page, words["tabs"]["more"])
    for name in ("addPlayer", "changeSeats", "changeRules", words["lines"]["give"]):
        opened(name.split()[0], name, then=["close"])
    go(page, words["newEvening"])
    opened("another", "start", then=["beginAnother"])
    check("first", ".prompt")
    page.evaluate("location.hash = 'history/1'")
    check("earlier", ".chart")
    opened("back", "goBack", then=["close"])
    server.ask("/api/frames", jpeg(still("")))
    go(page, words["tabs"]["camera"])
    opened("spread", "useCamera")
    server.ask("/api/frames", jpeg(photograph("1O 2C 10E 11B")))
    press(page, words["readCards"])
    check("found", "#sheet .photo")
    page.locator("#sheet .bare").first.tap()
    opened("which", then=["close"])
    page.get_by_label(words["deckName"]).fill("La del bar")
    press(page, words["save"])
    check("decks", ".camera-view select")
    page.locator(".camera-view .line button").tap()
    check("deck", "#sheet .photo")
    page.evaluate("location.hash = 'guide'")
    press(page, words["close"])
    page.locator(".guide-view summary").tap()
    steps = ".qr", ".qr", ".ways", ".halves button", ".done", ".halves p"
    for step, ready in enumerate(steps):
        page.locator(".steps button").nth(step).tap()
        check(f"guide{step + 1}", f".guide-view {ready}")
    page.goto(server.ask("/api/invitations")[1]["watch"]["url"])
    opened("link")


def test_both_catalogues_have_the_same_words(server, screen):
    english, spanish = screen(server.link).evaluate(
        """() => Promise.all(["en", "es"].map(async (language) => {
          const keys = (words) => Object.entries(words).flatMap(([key, value]) =>
            typeof value === "object" ? keys(value).map((inner) => `${key}.${inner}`) : [key]);
          return keys((await import(`/static/words/${language}.js`)).default).sort();
        }))"""
    )
    assert len(english) > 150
    assert english == spanish
