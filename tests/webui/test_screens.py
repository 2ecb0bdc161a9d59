"""A screen is current, or says that it is not. In real Chromium, with touch."""

import re
import shutil
from contextlib import ExitStack, closing
from http.client import HTTPConnection

from playwright.sync_api import expect

from benchmarks.server import cookie_of
from tests.webui.pages import ONE_TRICK, button, expect_chips, go, pick, press, recorded, say
from webui.broadcast import MOST_SCREENS

HISTORY, STALE = re.compile(r"/api/evenings/\d+\?"), "This is not up to date."


def test_a_stale_history_says_so_removes_no_other_line_and_catches_up(server, page):
    say(server, "sitout A; sitin A; join D 5; join E 5")
    go(page, "History")
    line = page.locator(".line", has_text="D joins with 5 chips")
    expect(line).to_be_visible()
    page.route(HISTORY, lambda route: route.abort())
    sitting_in = server.ask("/api/evenings/1")[1]["before"]["entries"][1]
    server.tap(server.ask("/api/state")[1], do="correct", entry=sitting_in, lines=[])
    expect(page.get_by_text(STALE)).to_be_visible()
    with page.expect_response("**/api/commands"):
        line.get_by_role("button").tap()
    assert recorded(server) == "sitout A; join E 5"
    line.get_by_role("button").tap()
    expect(page.get_by_role("alert")).to_contain_text("The game has just changed.")
    assert recorded(server) == "sitout A; join E 5"
    page.unroute(HISTORY)
    expect(line).to_have_count(0)
    expect(page.get_by_text(STALE)).to_have_count(0)


def test_a_late_answer_replaces_no_newer_one(server, page):
    say(server, "deal C; in A B C; tricks A 5 B 0 C 0")
    held = []
    go(page, "History")
    expect(page.locator("summary")).to_have_count(1)
    page.route(HISTORY, lambda route: held.append((route, route.fetch())), times=1)
    say(server, "deal A; in A B; tricks A 0 B 5")
    expect(page.get_by_text(STALE)).to_be_visible()
    say(server, "deal B")
    page.locator("summary").tap()
    expect(page.locator("summary")).to_have_count(3)
    ((route, response),) = held
    route.fulfill(response=response)
    page.wait_for_timeout(1500)
    assert page.locator("summary").count() == 3


def test_views_that_are_opened_during_a_cut_fill_in_afterwards(page):
    expect(page.get_by_text("Who deals first?")).to_be_visible()
    for view, wanted in (("History", ".chart"), ("More", ".qr"), ("Camera", ".qr")):
        page.route("**/api/**", lambda route: route.abort())
        go(page, view)
        expect(page.get_by_text(STALE)).to_be_visible()
        page.unroute("**/api/**")
        expect(page.locator(wanted).first).to_be_visible()


def test_a_card_that_is_played_closes_no_sheet_and_takes_no_focus(server, page):
    say(server, f"deal B; in A B; tricks A 5 B 0; {ONE_TRICK}")
    go(page, "History")
    worth = page.get_by_label("A chip is worth")
    worth.tap()
    page.get_by_text("Hand 2", exact=True).first.tap()
    worth.press_sequentially("0,")
    say(server, "play A 3C")
    expect(button(page, "Fix tres de copas")).to_be_visible()
    expect(worth).to_be_focused()
    press(page, "Fix dos de copas")
    say(server, "play B 5C")
    expect(page.locator("main figure")).to_have_count(6)
    pick(page, "6C")
    assert "play B 6C; play C 4C; play A 3C; play B 5C" in recorded(server)


def test_a_screen_follows_a_restored_backup_and_the_new_code(restartable, screen, tmp_path):
    data, backup = tmp_path / "data", tmp_path / "backup"
    restartable().begin(["A", "B", "C"])
    server = restartable(lambda: shutil.copytree(data, backup))
    say(server, "buyin A 7")
    page, other = screen(server.link), screen(server.link)
    go(other, "More")
    expect_chips(page, {"A": "57"})
    expect(other.get_by_text(server.ask("/api/invitations")[1]["code"])).to_be_visible()
    server = restartable(lambda: (shutil.rmtree(data), backup.rename(data)))
    expect_chips(page, {"A": "50"})
    expect(other.get_by_text(server.ask("/api/invitations")[1]["code"])).to_be_visible()


def test_many_tabs_all_follow_and_take_taps(server, page):
    say(server, "deal C 7O")
    tabs = [page, *(page.context.new_page() for _ in range(6))]
    for tab in tabs:
        tab.goto(server.link)
        expect(tab.locator("#pot")).to_have_text("9")
    press(tabs[2], "Pass")
    for tab in tabs:
        expect(tab.get_by_text("B: pass or play?")).to_be_visible()


def test_a_screen_that_gets_no_stream_follows_all_the_same(server, screen):
    server.begin(["A", "B", "C"])
    link = server.ask("/api/invitations")[1]["watch"]["url"]
    with ExitStack() as stack:
        for _ in range(MOST_SCREENS):
            watcher = stack.enter_context(closing(HTTPConnection(server.address)))
            cookie = cookie_of(link)
            watcher.request("GET", "/api/events", headers=cookie)
            assert stack.enter_context(watcher.getresponse()).status == 200
        assert next(server.screen())
        pages = screen(server.link), screen(link)
        say(server, "buyin A 7")
        for page in pages:
            expect_chips(page, {"A": "57"})
            expect(page.locator("#link")).to_be_empty()


def test_a_link_that_does_not_do_what_it_seems_to_says_so(server, page, screen, screenshot):
    page.goto(server.ask("/api/invitations")[1]["watch"]["url"])
    expect(page.get_by_text("it can still change the game")).to_be_visible()
    screenshot(page, "watch-link")
    press(page, "Only watch here")
    expect(page.get_by_role("link")).to_have_text(["Table", "Board", "History", "More"])
    wrong = f"http://{server.address}/pair/old"
    page.goto(wrong)
    expect(page.get_by_role("alert")).to_contain_text("no longer valid. This device stays paired")
    expect(screen(wrong).locator(".pair-view")).to_contain_text("no longer valid")
