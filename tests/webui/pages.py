"""What the tests do to a page, and to the game behind its back."""

import time

from playwright.sync_api import expect

TABLET, PHONE = (1180, 820), (390, 844)
ONE_TRICK = "deal C 7O; in A B C; play A 1C; play B 2C; play C 4C"


def say(server, lines):
    words = [line.split() for line in lines.split(";")]
    status, state = server.tap(server.ask("/api/state")[1], do="say", lines=words)
    assert status == 200, state
    return state


def recorded(server):
    """The current evening's lines, without its header."""
    number = server.ask("/api/state")[1]["evening"]
    return "; ".join(filter(None, server.ask(f"/api/evenings/{number}.txt")[1].splitlines()[4:]))


def button(page, name):
    return page.get_by_role("button", name=name, exact=True).last


def press(page, *names):
    for name in names:
        button(page, name).tap()


def go(page, view):
    page.get_by_role("link", name=view, exact=True).tap()


def pick(page, card):
    page.locator(f'[data-card="{card}"]').tap()
    expect(page.locator("#sheet")).to_be_hidden()


def touch(page, x, y, gaps=()):
    """And again after each gap, in seconds. These are the finger's times, not the page's."""
    device, began = page.context.new_cdp_session(page), time.time()
    for after in (0, *gaps):
        page.wait_for_timeout(1000 * max(0, began + after - time.time()))
        for kind, points in (("touchStart", [{"x": x, "y": y}]), ("touchEnd", [])):
            event = {"type": kind, "touchPoints": points, "timestamp": began + after}
            device.send("Input.dispatchTouchEvent", event)
    device.detach()


def box_of(control):
    """A push from the server may replace a control between its finding and its measuring."""
    while (box := control.bounding_box()) is None:
        expect(control).to_be_visible()
    return box


def double_tap(control, gap):
    at_rest(control.page)
    box = box_of(control)
    touch(control.page, box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, [gap])


def at_rest(page):
    expect(page.locator(".waiting, .shielded")).to_have_count(0)


def expect_chips(page, chips, timeout=15_000):
    for name, count in chips.items():
        expect(page.locator(f'[data-seat="{name}"] .chips')).to_have_text(count, timeout=timeout)


def priced(server, players, preset="julepe", value="0.10", cash=False):
    table = {"players": players, "preset": preset, "options": {}, "stake": 3, "chips": 50}
    money = {"chip_value": value, "currency": "EUR", "cash": cash}
    assert server.ask("/api/evenings", {"evening": 0, **table, **money})[0] == 200
