"""Random taps on two screens, over a network that loses and delays, with restarts."""

import sqlite3
from contextlib import closing
from random import Random

import pytest
from playwright.sync_api import Error, expect

from tests.webui.pages import PHONE, TABLET, at_rest, expect_chips, touch

STEPS = 70
# Where a finger would land on each button that can take a tap, and how likely that is.
TARGETS = """() => {
  const top = [...document.querySelectorAll("dialog[open]")].pop() ?? document;
  return [...top.querySelectorAll("button:enabled, summary, nav a")].flatMap((control) => {
    const { x, y, width, height } = control.getBoundingClientRect();
    const spot = [x + width / 2, y + height / 2];
    const weight = control.matches(".primary, [href='#table']") ? 8 : 1;
    const there = control.contains(document.elementFromPoint(...spot));
    const stopsPlay = control.textContent === "End the evening" || control.closest(".camera-view");
    return there && !stopsPlay ? [[spot, weight]] : [];
  });
}"""


class Screen:
    def __init__(self, page, rng):
        self.page, self._rng, self.faulty = page, rng, True
        self.gestures, self.sent, self._held = 0, {}, []
        page.route("**/api/**", self._carry)

    def _carry(self, route):
        request, luck = route.request, self._rng.random() if self.faulty else 1
        if request.url.endswith("/commands"):
            self.sent.setdefault(request.post_data_json["id"], self.gestures)
        try:
            if luck < 0.1:
                route.abort()
            elif luck > 0.35 or request.url.endswith("/events"):
                route.continue_()
            elif luck < 0.2:
                route.fetch()
                route.abort()
            else:
                self._held.append((route, route.fetch() if luck < 0.28 else None))
        except Error:  # the server is down, or the page has gone
            route.abort()

    def deliver(self):
        """What was delayed, the last first."""
        while self._held:
            route, response = self._held.pop()
            route.fulfill(response=response) if response else route.continue_()

    def gesture(self, rng):
        expect(self.page.locator(".shielded")).to_have_count(0)
        if not (targets := self.page.evaluate(TARGETS)):
            return self.page.wait_for_timeout(300)
        spots, weights = zip(*targets, strict=True)
        (spot,), self.gestures = rng.choices(spots, weights), self.gestures + 1
        touch(self.page, *spot, rng.choice(([], [], [], [0.05], [0.12], [0.42])))
        return self.page.wait_for_timeout(100)


@pytest.mark.parametrize("seed", range(2))
def test_both_screens_end_equal_to_the_server_and_nothing_is_done_twice(
    seed, restartable, screen, tmp_path
):
    rng, server = Random(seed), restartable()
    server.begin(["A", "B", "C", "D"])
    screens = [Screen(screen(server.link, size), Random(rng.random())) for size in (TABLET, PHONE)]
    for step in range(1, STEPS):
        one = rng.choice(screens)
        if step % 30 == 0:
            server = restartable()
        elif step % 13 == 0:
            one.deliver()
            one.page.reload()
        one.gesture(rng)
        if rng.random() < 0.6:
            rng.choice(screens).deliver()
    for one in screens:
        one.faulty = False
        one.deliver()
        at_rest(one.page)
    state = server.ask("/api/state")[1]
    for one in screens:
        one.page.evaluate("location.hash = 'table'")
        expect_chips(
            one.page, {seat["name"]: str(seat["chips"]) for seat in state["table"]["seats"]}
        )
        expect(one.page.locator("#pot")).to_have_text(str(state["table"]["pot"]))
        expect(one.page.locator("#link")).to_be_empty()
        drawn = "import('/static/link.js').then(({ session }) => session.state)"
        assert one.page.evaluate(drawn) == state
        assert len(set(one.sent.values())) == len(one.sent), "a gesture sent two commands"

    def each_change_is_one_gestures():
        with closing(sqlite3.connect(tmp_path / "data" / "journal.sqlite")) as journal:
            done = [request for (request,) in journal.execute("SELECT request FROM changes")]
        assert len(done) == len(set(done)) >= 5
        assert set(done) <= {request for one in screens for request in one.sent}

    restartable(each_change_is_one_gestures)
