"""Chromium, made to lack what iOS 14.5 and Chrome 84 lack. `.ci/page` checks the style sheets."""

import pytest
from playwright.sync_api import expect

from tests.webui.pages import expect_chips, go, pick, press
from tests.webui.test_evenings import CARDS, CHIPS, REVOKE, play, set_up

NEWER = """
Object.hasOwn Object.groupBy Promise.any Promise.withResolvers AbortSignal.timeout
Array.prototype.at Array.prototype.findLast Array.prototype.findLastIndex Array.prototype.toSorted
Array.prototype.toReversed Array.prototype.with String.prototype.at String.prototype.replaceAll
Element.prototype.replaceChildren HTMLFormElement.prototype.requestSubmit
Crypto.prototype.randomUUID Navigator.prototype.wakeLock window.structuredClone
HTMLDialogElement.prototype.showModal HTMLDialogElement.prototype.show
HTMLDialogElement.prototype.close HTMLDialogElement.prototype.open window.HTMLDialogElement
"""
# To such a browser a dialog is an element like any other.
UNSTYLED = """addEventListener("DOMContentLoaded", () => document.styleSheets[0].insertRule(
  "dialog { all: unset }", 0))"""
IN_A_TAP = """window.spoken = [];
speechSynthesis.speak = ({ text }) => spoken.push([text, window.event?.type]);"""


@pytest.fixture
def old(server, screen):
    return lambda script: screen(server.link, script=script)


def test_a_hand_is_played_without_the_newer_features(old, screenshot):
    page = old("".join(f"delete {name};" for name in NEWER.split()) + UNSTYLED)
    set_up(page)
    press(page, "Enter the turn-up")
    screenshot(page, "old-picker")
    assert page.evaluate("document.elementFromPoint(2, 2).className") == "backdrop"
    pick(page, "7O")
    press(page, "Everybody plays")
    play(page, CARDS[:14])
    expect(page.locator("#alarm")).to_contain_text(REVOKE)
    press(page, "It misread a card")
    expect(page.get_by_text("Which card was misread?")).to_be_visible()
    screenshot(page, "old-alarm")
    page.locator("#sheet").get_by_label("Close").tap()
    press(page, "Uphold")
    play(page, CARDS[14:])
    expect_chips(page, CHIPS)
    for view, shown in (("History", ".chart"), ("Camera", ".qr"), ("More", ".qr")):
        go(page, view)
        expect(page.locator(shown).first).to_be_visible()


def test_an_older_browser_says_what_it_needs(old):
    page = old("delete Intl.Locale")
    expect(page.get_by_text("needs iOS 14.5 or Chrome 84")).to_be_visible()
    expect(page.get_by_text("Hace falta iOS 14.5")).to_be_visible()
    expect(page.get_by_role("button")).to_have_count(0)


def test_the_first_speech_is_inside_a_tap(old):
    page = old(IN_A_TAP)
    set_up(page)
    assert page.evaluate("spoken") == [["", "click"]]
