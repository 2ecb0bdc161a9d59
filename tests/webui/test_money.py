"""Money and names, as people type them in real Chromium."""

import re
from collections import Counter

import pytest
from playwright.sync_api import expect

from tests.referee.bookkeeping import B_FALLS
from tests.webui.pages import at_rest, button, go, press, say
from tests.webui.test_weeks import debt, end, start


def account(server, number=1):
    return server.ask(f"/api/evenings/{number}")[1]


def begin(server, players="A B C", lines=B_FALLS, value="0.10"):
    game = {"players": players.split(), "preset": "julepe", "options": {}, "stake": 3, "chips": 50}
    price = {"chip_value": value, "currency": "EUR"}
    server.ask("/api/evenings", {"evening": server.ask("/api/state")[1]["evening"]} | game | price)
    return lines and say(server, lines)


def settle(server, number, how, cents):
    owed = {"payer": "B", "payee": "A", "owed": account(server, number)["debts"][0]["cents"]}
    asked = {"do": how, "id": f"{how}{number}", "cents": cents} | owed
    assert server.ask(f"/api/evenings/{number}/account", asked)[0] == 200


def rename(server, name, to):
    assert server.ask("/api/regulars", {"do": "rename", "name": name, "to": to})[0] == 200


@pytest.mark.parametrize(
    ("locale", "currency", "typed", "understood", "stored", "payment", "cents", "left"),
    [
        ("es-ES", "EUR", "0,25", "0,25 €", "0.25", "1,5 €", 150, "0,75 €"),
        ("es-AR", "ARS", "1.000", "$ 1.000,00", "1000", "1.000,50", 100050, "$ 7.999,50"),
        ("es-CL", "CLP", "$1.000", "$1.000", "1000", "2.000", 200000, "$7.000"),
        ("es-MX", "MXN", "1,000.50", "$1,000.50", "1000.50", "2,000", 200000, "$7,004.50"),
        ("en-US", "USD", ".25", "$0.25", "0.25", "$0.500", 50, "$1.75"),
    ],
)
def test_money_is_read_and_written_by_the_screens_locale(
    locale, currency, typed, understood, stored, payment, cents, left, server, screen, screenshot
):
    server.begin(["A", "B", "C"])
    say(server, B_FALLS)
    page = screen(server.link, locale=locale)
    words = page.evaluate("import('/static/words.js').then(({ words }) => words)")
    go(page, words["tabs"]["history"])
    page.get_by_label(words["books"]["currency"]).select_option(currency)
    page.get_by_label(words["chipValue"]).fill(typed)
    expect(page.locator(".understood")).to_have_text(re.compile(f": {spaced(understood)}$"))
    assert account(server)["chip_value"] is None
    press(page, words["books"]["saveValue"])
    expect(button(page, words["books"]["carry"])).to_be_visible()
    press(page, words["lines"]["paid"])
    page.locator("#sheet input").fill(payment)
    screenshot(page, f"money-{locale}")
    press(page, words["save"])
    expect(page.locator(".debts b").first).to_have_text(re.compile(f"{spaced(left)}$"))
    now = account(server)
    assert (now["chip_value"], now["payments"][0]["cents"]) == (stored, cents)


def spaced(text):
    return re.escape(text).replace("\\ ", r"\s")


READINGS = {
    ("es-ES", "EUR"): {
        **dict.fromkeys(("0,1", "0.1", ",1 €", "0'1", "€0.1", "0,1 euros"), ["0.1"]),
        **dict.fromkeys(("1.000", "1 000", "1000"), ["1000"]),
        **dict.fromkeys(("1.000,5", "1,000.5"), ["1000.5"]),
        **dict.fromkeys(("-1", "1,2,3", "1e3", "diez", "10 céntimos", "$5", "1.00,5", "1 5"), []),
        "0.125": ["0.125"],
        "1,000": ["1000", "1.000"],
        "1.000.000": ["1000000"],
    },
    ("en-US", "ARS"): {"1,000": ["1000"], "1.000": ["1000", "1.000"], "$ 5": ["5"]},
    ("en-US", "CLP"): {"1.000": ["1000"], "1,000": ["1000"]},
}


@pytest.mark.parametrize(("locale", "currency"), READINGS)
def test_what_a_typed_sum_may_mean(locale, currency, server, screen):
    read = """async ([texts, currency]) => {
      const { readings } = await import("/static/money.js");
      return Object.fromEntries(texts.map((text) => [text, readings(text, currency)]));
    }"""
    meant = READINGS[locale, currency]
    assert screen(server.link, locale=locale).evaluate(read, [list(meant), currency]) == meant


def test_a_sum_that_could_be_two_is_asked_about_and_a_bad_one_gets_its_cause(
    server, screen, screenshot
):
    page = screen(server.link, locale="en-US")
    for number, name in enumerate("AB", 1):
        page.get_by_label(f"Player {number}", exact=True).fill(name)
    field, currency = page.get_by_label("A chip is worth"), page.get_by_label("Currency")
    currency.select_option("CLP")
    for typed, cause in ("0", "such as 250"), ("12.5", "A sum in CLP has no decimals"):
        field.fill(typed)
        expect(page.locator(".understood")).to_contain_text(cause)
    currency.select_option("USD")
    field.fill("1.000")
    press(page, "Start playing")
    expect(page.locator("#toast")).to_have_text("Put the sum right first.")
    screenshot(page, "which-sum")
    press(page, "$1,000.00")
    start(page)
    assert account(server)["chip_value"] == "1000.00"


def test_a_new_value_for_a_paid_evening_says_what_would_be_owed(server, screen, screenshot):
    begin(server)
    settle(server, 1, "pay", 90)
    end(page := screen(server.link))
    page.get_by_label("A chip is worth").fill("10")
    press(page, "Save the value")
    expect(page.locator("#sheet")).to_contain_text("B would owe A €89.10, instead of nothing.")
    screenshot(page, "debts-change")
    press(page, "No")
    assert account(server)["debts"] == []
    press(page, "Save the value", "Go ahead")
    expect(debt(page, "B pays A")).to_contain_text("€89.10")


def test_at_the_door_each_line_is_its_own_and_the_shared_text_adds_up(server, screen, screenshot):
    begin(server)
    settle(server, 1, "carry", 90)
    begin(server, "A C D E", "deal C; in A D E; tricks A 0 D 3 E 2; paid A E 2")
    page = screen(server.link)
    go(page, "More")
    page.locator(".line", has_text="A").get_by_role("button", name="Leave").first.tap()
    lines = page.locator("#sheet .amount")
    expect(lines).to_have_count(4)
    screenshot(page, "door-lines")
    lines.filter(has_text="A pays D").get_by_role("button").tap()
    expect(lines).to_have_count(3)
    expect(lines.filter(has_text="B pays A")).to_contain_text("€0.90")
    at_rest(page)
    press(page, "Later", "Paid")
    page.get_by_label("From").select_option("C")
    page.get_by_label("To", exact=False).last.select_option("E")
    page.get_by_label("Sum in EUR").fill("0.05")
    press(page, "Save", "Go ahead")
    expect(page.locator("#sheet")).to_be_hidden()
    end(page)
    expect(debt(page, "A has paid E")).to_contain_text("2 chips = €0.20")
    expect(debt(page, "C has paid E")).to_contain_text("€0.05")
    debt(page, "B pays A").get_by_role("button", name="Carry").tap()
    expect(debt(page, "B owes A, carried")).to_be_visible()
    press(page, "Share")
    screenshot(page, "shared")
    text, left = page.locator("textarea").input_value(), Counter()
    for name, sign, euros in re.findall(r"^(\w): .*\(([+−]?)€(.*)\)", text, re.MULTILINE):
        left[name] += round(100 * float(euros)) * (-1 if sign == "−" else 1)
    moves = re.findall(r"^(\w) (owed|has paid|owes|pays) (\w)\b.*€(.*)", text, re.MULTILINE)
    for payer, verb, payee, euros in moves:
        cents = round(100 * float(euros)) * (-1 if verb == "owed" else 1)
        left.update({payer: cents, payee: -cents})
    assert {verb for _, verb, _, _ in moves} == {"owed", "has paid", "owes", "pays"}
    assert left == dict.fromkeys("ABCDE", 0)


def test_a_waiting_debt_is_paid_from_the_standings_where_tonights_is_marked(server, screen):
    begin(server)
    settle(server, 1, "carry", 90)
    assert server.ask("/api/evenings/1/delete", {})[0] == 200
    page = screen(server.link)
    page.evaluate("location.hash = 'standings'")
    press(page, "Paid", "Save")
    expect(page.get_by_text("No money is owed.")).to_be_visible()
    begin(server)
    expect(debt(page, "B pays A")).to_contain_text("So far: still playing")


def test_a_rename_makes_no_second_person_and_a_near_name_is_asked_about(server, screen, screenshot):
    begin(server, "A B C María")
    begin(server)
    page = screen(server.link)
    page.evaluate("location.hash = 'setup'")
    press(page, "Add a player")
    page.get_by_label("Player 4", exact=True).fill("Maria")
    rename(server, "B", "Bea")
    press(page, "Start playing")
    screenshot(page, "who-is")
    press(page, "It is María", "Begin the new evening")
    expect(page.locator(".seat h2")).to_have_count(4)
    assert account(server, 3)["people"] == ["A", "Bea", "C", "María"]

    go(page, "More")
    press(page, "Add a player")
    page.get_by_label("Name", exact=True).fill("Maria")
    press(page, "Save")
    expect(page.locator(".line b", has_text="Maria")).to_be_visible()

    page.evaluate("location.hash = 'history/1'")
    expect(debt(page, "B pays")).not_to_have_count(0)
    expect(page.locator("main")).not_to_contain_text("Bea")

    go(page, "Evenings")
    press(page, "Bring in a record")
    page.get_by_label("Or its text").fill(f"players A B C; stake 3; {B_FALLS}".replace("; ", "\n"))
    press(page, "Save", "It is Bea")
    expect(page.locator(".banner")).to_contain_text("Bea")
    assert server.ask("/api/regulars")[1]["last"]["chip_value"] == "0.10"


@pytest.mark.parametrize("ended_again", [False, True])
def test_last_weeks_evening_says_so_and_leads_back_to_tonight(
    ended_again, server, screen, screenshot
):
    server.ask("/api/evenings/1/end", {"revision": begin(server)["table"]["revision"]})
    begin(server, "D E F", "")
    page = screen(server.link)
    page.evaluate("location.hash = 'summary/1'")
    press(page, "Reopen the evening")
    page.locator("#sheet .primary").tap()
    expect(page.locator(".news")).to_contain_text("This is an earlier evening")
    screenshot(page, "revisit")
    if ended_again:
        end(page)
    press(page, "Back to tonight")
    expect(page.locator('[data-seat="D"]')).to_be_visible()
    expect(page.locator(".revisit")).to_have_count(0)
    assert account(server)["ended"]
