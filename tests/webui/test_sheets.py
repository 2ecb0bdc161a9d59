"""A sheet acts on what it shows, or says what has changed behind it."""

from random import Random

import pytest
from playwright.sync_api import expect

from tests.webui.pages import ONE_TRICK, at_rest, button, go, press, recorded, say

LATER = ["play A 3C", "play B 5C", "play C 2O", "play C 1E", "play A 4E", "play B 5E"]


def caught_up(page, state):
    shown = "async () => (await import('/static/link.js')).session.state.version"
    while page.evaluate(shown) < state["version"]:
        page.wait_for_timeout(20)


def shown_outcome(page):
    expect(button(page, "Confirm")).to_be_enabled()
    return page.locator(".outcome p").all_inner_texts()


def settled(page):
    """Whether the sheet has gone, and not stayed with a warning."""
    expect(page.locator("#sheet:not([open]), #toast.error:not(:empty)")).not_to_have_count(0)
    at_rest(page)
    return page.locator("#sheet").is_hidden()


@pytest.mark.parametrize("seed", range(2))
def test_nothing_is_recorded_but_what_the_sheet_showed(seed, server, page):
    rng, warnings = Random(seed), 0
    for number in range(1, 5):
        caught_up(page, say(server, ONE_TRICK))
        ways = ["Stop as it stands"], ["The rest to one player", rng.choice("AB")]
        press(page, "End the hand", *rng.choice(ways))
        shown = shown_outcome(page)
        for line in LATER[: rng.choice([1, 3, 4, 6])]:
            caught_up(page, say(server, line))
        before = recorded(server)
        press(page, "Confirm")
        if not settled(page):
            assert (recorded(server), shown_outcome(page) != shown) == (before, True)
            shown, warnings = shown_outcome(page), warnings + 1
            press(page, "Confirm")
            expect(page.locator("#sheet")).to_be_hidden()
        hand = server.ask(f"/api/evenings/1/hands/{number}")[1]
        won = ", ".join(f"{name} {count}" for name, count in hand["tricks"].items())
        assert shown[0] == f"Hand {number} · Tricks: {won}"
        assert all(hand["tricks"][name] >= count for name, count in hand["played"].items())
    assert warnings


def test_two_screens_do_not_score_one_hand_twice(server, page):
    press(page, "Score a hand", "A: 4 tricks", "B: 1 trick")
    assert shown_outcome(page)[0].startswith("Hand 1")
    caught_up(page, say(server, "deal C; in A B; tricks A 4 B 1"))
    press(page, "Confirm")
    assert not settled(page)
    assert shown_outcome(page)[0].startswith("Hand 2")
    assert recorded(server) == "deal C; in A B; tricks A 4 B 1"
    page.keyboard.press("Escape")
    expect(button(page, "Undo")).to_contain_text("The whole hand that C dealt")


def test_nor_do_they_fine_twice_unawares(server, page):
    go(page, "More")
    press(page, "Fine")
    caught_up(page, say(server, "fine A 3"))
    press(page, "Save")
    expect(page.locator("#toast")).to_contain_text("“A is fined 3 chips”")
    assert recorded(server) == "fine A 3"
    press(page, "Save")
    expect(page.locator("#sheet")).to_be_hidden()
    assert recorded(server) == "fine A 3; fine A 3"
