"""The table's word, given in real Chromium."""

from playwright.sync_api import expect

from tests.webui.pages import ONE_TRICK, box_of, expect_chips, pick, press, say

NAMES = ["A", "B", "C"]


def chips(*counts):
    return dict(zip(NAMES, map(str, counts), strict=True))


def confirm(page, outcome):
    expect(page.locator(".outcome")).to_contain_text(outcome)
    press(page, "Confirm")
    expect(page.locator("#sheet")).to_be_hidden()


def test_a_hand_is_ended_in_each_way(server, page):
    say(server, ONE_TRICK)
    for taps, outcome, after in (
        (["The rest to one player", "A"], "A · Wins +9B · Falls −9C · Falls −9", (56, 38, 38)),
        (["Stop as it stands"], "A · Falls −9B · Falls −9C · Falls −9", (38, 38, 38)),
        (["Type the tricks", "B: 2 tricks", "C: 2 tricks"], "B · Wins +4C · Wins +4", (38, 51, 51)),
        (["Concede", "C"], "C · Concedes −9", (51, 51, 38)),
        (["Throw it in"], "the same player deals again", (47, 47, 47)),
    ):
        press(page, "End the hand", *taps)
        expect(page.locator(".outcome")).to_contain_text(outcome)
        expect_chips(page, chips(47, 47, 47))
        confirm(page, outcome)
        expect(page.get_by_role("button", name="Score a hand")).to_be_visible()
        expect_chips(page, chips(*after))
        press(page, "Undo")


def test_six_tricks_cannot_be_confirmed_and_the_cause_is_in_the_screens_language(
    server, screen, page
):
    say(server, ONE_TRICK)
    phone = screen(server.link, (390, 844), locale="es")
    press(phone, "Terminar la mano", "Apuntar las bazas", "B: 5 bazas")
    expect(phone.locator(".outcome")).to_contain_text("esta mano tiene 5 bazas, no 6")
    expect(phone.get_by_role("button", name="Confirmar")).to_be_disabled()


def test_a_card_that_comes_meanwhile_stops_the_tap_only_if_it_changes_the_outcome(server, page):
    say(server, "deal C 7O; in A B; play A 1C; play B 2C")
    press(page, "End the hand", "Type the tricks", "A: 4 tricks")
    expect(page.locator(".outcome")).to_contain_text("A · Wins +9B · Falls −9")
    say(server, "breach A")
    expect(page.get_by_text("The table saw A")).to_be_attached()
    press(page, "Confirm")
    expect(page.locator(".outcome")).to_contain_text("A · Renuncio")
    say(server, "play A 12C")
    expect(page.get_by_text("B to play")).to_be_attached()
    confirm(page, "A · Renuncio")
    expect_chips(page, chips(38, 56, 47))


def test_a_whole_evening_is_scored_with_no_card(server, screen):
    page = screen(server.link)
    for number, name in enumerate(["A", "\u200eB", "C"], 1):
        page.get_by_role("textbox", name=f"Player {number}").fill(name)
    page.get_by_label("Stake", exact=True).fill("2")
    expect(page.get_by_label("Most that a fall can cost")).to_have_value("20")
    press(page, "Start playing", "Score a hand", "A: 4 tricks", "B: 1 trick")
    confirm(page, "B · Falls −6")
    press(page, "Score a hand")
    confirm(page, "deals again")
    press(page, "Score a hand", "B: 3 tricks", "C: 2 tricks")
    page.get_by_label("Widow").select_option("C")
    confirm(page, "B · Wins +4C · Wins +4")
    expect_chips(page, chips(54, 46, 50))

    press(page, "Stake: 2")
    page.get_by_label("Chips", exact=True).fill("5")
    press(page, "Save", "Score a hand", "A: 3 tricks", "B: 2 tricks")
    page.get_by_label("Kind of hand").select_option("postre")
    confirm(page, "A · Wins +15B · Falls −15")
    expect_chips(page, chips(64, 26, 45))

    page.get_by_role("link", name="History").click()
    page.get_by_text("Hand 1", exact=True).first.click()
    press(page, "Change the result", "A: 1 trick", "B: 4 tricks")
    confirm(page, "A · Falls −6")
    expect(page.locator(".amount", has_text="B pays A")).to_contain_text("7 chips")
    press(page, "Paid", "Save")
    expect(page.get_by_text("B pays A")).to_have_count(0)
    record = server.ask("/api/evenings/1")[1]["hands"]
    assert not any(entry["words"][0] == "play" for hand in record for entry in hand["entries"])


def test_chips_rules_and_seats_change_in_mid_evening(server, page):
    say(server, "deal C; in A B C; tricks A 5 B 0 C 0")
    page.get_by_role("link", name="More").click()
    press(page, "Fine", "Save", "Give chips", "Save", "Change the rules")
    page.get_by_label("Most that a fall can cost").fill("7")
    page.get_by_role("radio", name="Classic").check()
    press(page, "Save", "Change seats", "Move C up", "Save", "Refund")
    page.get_by_label("Chips", exact=True).fill("22")
    press(page, "Save")
    expect(page.locator("#sheet")).to_contain_text("the pot holds 21")
    page.keyboard.press("Escape")
    page.get_by_role("link", name="History").click()
    page.get_by_text("Hand 1", exact=True).first.click()
    page.locator(".line", has_text="A is fined 3 chips").get_by_role("button").click()
    page.get_by_label("Chips", exact=True).fill("10")
    press(page, "Save")
    expect(page.locator(".line", has_text="A is fined 10 chips")).to_be_visible()
    page.get_by_role("link", name="Table").click()
    expect_chips(page, chips(43, 41, 38))
    press(page, "Enter the turn-up")
    pick(page, "4O")
    press(page, "Take the turn-up")
    expect(page.get_by_text("C: pass or play?")).to_be_visible()
    expect(page.get_by_text("Julepe: 7")).to_be_visible()


def test_a_hands_kind_is_put_right_afterwards(server, page):
    say(server, f"{ONE_TRICK}; play A 3C; play B 5C")
    press(page, "Fix siete de oros")
    pick(page, "1O")
    press(page, "This hand…", "Postre")
    expect(page.get_by_text("Postre · Trick 2 of 5")).to_be_visible()
    press(page, "This hand…", "Blind")
    expect(page.get_by_text("Blind · Trick 2 of 3")).to_be_visible()
    press(page, "This hand…", "B")
    expect(page.locator("#sheet")).to_contain_text("B falls and pays 9 chips.")
    press(page, "Uphold")
    expect(page.get_by_text("The table saw B break a rule. Upheld.")).to_be_visible()
    expect(page.locator("#alarm")).to_be_hidden()


def test_a_runaway_pot_is_exact_and_is_offered_a_limit(server, page, screenshot):
    for number in range(40):
        state = say(server, f"deal {NAMES[number % 3]}; in A B C; tricks A 1 B 1 C 1")
    pot = 9 * 4**40
    assert state["table"]["pot"] == pot
    expect(page.locator("#pot")).to_have_text(f"{pot:,}".replace(",", "\u2009"))
    screenshot(page, "runaway")
    assert box_of(page.locator(".chips").first)["height"] < 70
    press(page, "Limit it to 30")
    expect(page.get_by_text("A fall now costs")).to_have_count(0)
    say(server, "deal B; in A B; tricks A 5 B 0")
    expect(page.locator("#pot")).to_have_text("30")
    page.get_by_role("link", name="History").click()
    page.get_by_label("A chip is worth").fill("0.1")
    owed = server.ask("/api/evenings/1")[1]["debts"][0]["chips"]
    press(page, "Save the value")
    money = f"€{owed // 10:,}.{owed % 10}0"
    expect(page.get_by_text(money)).to_be_visible()
    assert "e+" not in page.locator("main").inner_text()
