"""Filmed rehearsals, through the guide in real Chromium."""

import pytest
from playwright.sync_api import expect

from referee.events import Play
from referee.notation import write_event
from simulator.rehearsal import Rehearsing, SetUp
from tests import lockstep
from tests.forked import serving
from tests.webui.pages import PHONE, button, go, press, recorded, say
from tests.webui.test_voice import VOICE, hears
from vision.capture.pictures import jpeg

LAPTOP = 1366, 680


class Table:
    """People who do as the page says, under a camera."""

    def __init__(self, server, set_up):
        self.server, self.people, self.asked = server, Rehearsing(set_up), []
        self.film(self.people.waits(1))

    @property
    def camera(self):
        return self.server.ask("/api/state")[1]["camera"]

    def film(self, frames):
        for _, frame in frames:
            assert self.server.ask("/api/frames?source=phone", jpeg(frame))[0] == 200
            table = self.server.ask("/api/state")[1]["table"]
            self.asked += table["questions"] if table else []

    def rehearse(self, page):
        expect(page.get_by_text("A, lay a card.")).to_be_visible()
        called, began = None, self.people.time
        while (now := self.camera["rehearsal"])["advice"] is None:
            expect(page.locator(".rehearsal h2")).to_contain_text(f"{now['turn']}, ")
            last, called = called, (now["turn"], now["again"])
            self.film(self.people.waits(1) if called == last else self.people.lays(now["turn"]))
        assert self.people.time - began < 60
        return [advice["about"] for advice in now["advice"]]


@pytest.fixture
def server(tmp_path):
    with serving(tmp_path / "data", prepare=lockstep.install) as running:
        yield running


@pytest.mark.parametrize("set_up", [SetUp(2, 4), SetUp(3, 6, oblong=True)], ids=["round", "oblong"])
def test_a_good_set_up_leads_to_a_hand_with_no_question(set_up, server, screen, screenshot):
    table, page = Table(server, set_up), screen(f"{server.link}?guide", LAPTOP, script=VOICE)
    names = table.people.game.seats
    press(page, "6. Rehearsal")
    go(page, "Begin the evening")
    for number, name in enumerate(names, 1):
        if number > 4:
            press(page, "Add a player")
        page.get_by_role("textbox", name=f"Player {number}").fill(name)
    page.get_by_label("Who deals first?").select_option(names[-1])
    screenshot(page, "guide-players")
    press(page, "Next")
    expect(button(page, "Rehearse")).to_be_visible()
    table.film(table.people.takes_cards())  # too early, so the camera takes it for a deal
    press(page, "Rehearse", "Ready")
    hears(page, "A, lay a card.")
    page.reload()
    press(page, "6. Rehearsal")
    assert table.rehearse(page) == []
    assert "B, lay a card. C, lay a card." in hears(page, "Gather the cards, and deal.")
    screenshot(page, "rehearsal-good")
    assert (table.camera["seats"].keys(), recorded(server)) == (set(names), f"dealer {names[-1]}")
    assert len(table.camera["area"]["corners"]) == 4
    press(page, "Let's play")
    expect(page.get_by_role("heading", name=f"{names[-1]} deals")).to_be_visible()

    table.film(table.people.gathers())
    table.film((hand := table.people.plays()).frames)
    plays = [write_event(event) for event in hand.events if isinstance(event, Play)]
    # A card that is 99% sure is marked as a guess, or not, by how the CPU rounds. Neither is asked.
    lines = recorded(server).replace("  # guess", "").split("; ")
    assert [line for line in lines if line.startswith("play")] == plays
    assert table.asked == []
    expect(page.locator("#pot")).to_have_text(str(hand.game.pot))
    expect(button(page, "Rehearse")).to_be_hidden()


@pytest.mark.parametrize(
    ("fault", "set_up", "advice"),
    [
        ("far", SetUp(4, distance=2.2), "The camera is too far away: bring it closer"),
        ("low", SetUp(4, tilt=73), "The camera is too low: raise it"),
        ("glare", SetUp(4, glare=0.9), "The lamp glares on the cards of B: move it to one side"),
        ("fan", SetUp(4, fans=1), "I can see into the hand of A."),
    ],
)
def test_a_poor_set_up_gets_its_own_advice(fault, set_up, advice, server, screen, screenshot):
    server.begin(list("ABCD"))
    table, page = Table(server, set_up), screen(server.link)
    phone = screen(server.ask("/api/invitations")[1]["watch"]["url"], PHONE, locale="es-ES")
    press(page, "Rehearse")
    expect(page.get_by_text("Each take a few cards.")).to_be_visible()
    table.film(table.people.takes_cards())
    press(page, "Ready")
    assert table.rehearse(page) == [fault]
    expect(page.get_by_text(advice)).to_be_visible()
    expect(phone.get_by_text("Todavía no.")).to_be_visible()
    screenshot(page, f"rehearsal-{fault}")
    screenshot(phone, f"rehearsal-{fault}-phone")
    table.film(table.people.gathers())
    table.film(table.people.lays("A"))
    assert (recorded(server), table.camera["named"]) == ("", [])
    press(page, "Try again")
    expect(page.get_by_text("A, lay a card.")).to_be_visible()


def test_it_can_be_skipped_and_is_offered_again_to_a_new_company(server, screen, screenshot):
    server.begin(list("ABC"))
    table, page = Table(server, SetUp(2, 3)), screen(server.link)
    expect(button(page, "Rehearse")).to_be_visible()
    screenshot(page, "rehearsal-offer")
    press(page, "Skip it")
    table.film(table.people.waits(1))
    expect(button(page, "Rehearse")).to_be_hidden()
    say(server, "join D 50")
    table.film(table.people.waits(1))
    expect(button(page, "Rehearse")).to_be_visible()
    say(server, "deal D 7O; void")
    table.film(table.people.waits(1))
    expect(button(page, "Rehearse")).to_be_hidden()
