import csv
import io
import mimetypes
import re
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from random import Random

import numpy as np
import pytest

from julepe.following.follower import Follower
from julepe.live.eyes import Live
from julepe.storage.writer import Writer
from referee import replay
from referee.journal import Journal
from tests.julepe.scene import Scene
from tests.julepe.test_habits import TRICKS, played
from vision.capture.pictures import jpeg
from webui.access import GUESS_WINDOW, Access, TooManyGuesses, new_keys
from webui.addresses import Addresses
from webui.app import create_app
from webui.broadcast import MOST_SCREENS

NAMES = ["=SUM(A1)", '<img src=x> "Ana"', "José"]
SETUP = {"evening": 0, "players": NAMES, "preset": "julepe", "options": {}, "stake": 3, "chips": 50}
DEAL = {"do": "say", "lines": [["deal", "José", "7O"]]}


@pytest.fixture
def access():
    return Access(new_keys())


@pytest.fixture
def app(tmp_path, access, recogniser):
    with closing(Journal(tmp_path / "journal.sqlite")) as journal:
        writer = Writer(journal)
        yield create_app(writer, Live(writer, recogniser, tmp_path), access, Addresses())
    recogniser.read.familiar = None


def paired(app, key):
    client = app.test_client()
    client.get(f"/pair/{key}")
    return client


@pytest.fixture
def player(app, access):
    client = paired(app, access.player_key)
    assert client.post("/api/evenings", json=SETUP).status_code == 200
    return client


def tap(client, revision=0, **command):
    return client.post(
        "/api/commands", json={"id": uuid.uuid4().hex, "evening": 1, "revision": revision} | command
    )


def test_placed_seats_are_forgotten_when_people_change_places(player):
    spots = {name: [0.2 * n, 0.5] for n, name in enumerate(NAMES)}
    player.post("/api/camera", json={"seats": spots})
    joined = tap(player, do="say", lines=[["join", "Luz", "5", "after", NAMES[0]]])
    assert joined.json["camera"]["seats"] == spots
    changed = tap(player, 1, do="say", lines=[["seats", "Luz", *NAMES[::-1]]])
    assert changed.json["camera"]["seats"] == {}
    assert tap(player, 2, do="undo").json["camera"]["seats"] == spots


def test_a_preview_and_a_refused_ruling_change_nothing(player):
    state = tap(player, do="say", lines=[["deal", "José"], ["in", *NAMES[1:]]]).json
    ending = {"do": "end", "hand": 1, "lines": [["tricks", NAMES[1], "4", "jose", "1"]]}
    outcome = player.post("/api/previews", json=ending).json
    assert [(line["player"], line["chips"]) for line in outcome["result"]] == [
        (NAMES[1], 9),
        ("José", -9),
    ]
    for wrong in {"hand": 2}, {"hand": "1"}, {"lines": [["tricks", NAMES[1], "4", "José", "2"]]}:
        assert tap(player, 1, **ending | wrong).status_code == 422
        assert player.post("/api/previews", json=ending | wrong).status_code == 422
    assert player.get("/api/evenings/1/hands/2").status_code == 404
    assert player.get("/api/state").json == state


def every_route(app):
    for rule in app.url_map.iter_rules():
        path = re.sub("<.*?>", "1", re.sub("<any.*?>", "csv", rule.rule))
        yield from ((method, path) for method in rule.methods)


@pytest.mark.parametrize("cookie", [None, "", "guess"])
def test_every_route_refuses_an_unpaired_device(app, access, player, cookie):
    stranger = app.test_client()
    if cookie is not None:
        stranger.set_cookie(access.cookie, cookie)
    guarded = [
        (m, path)
        for m, path in every_route(app)
        if path != "/" and not path.startswith(("/static/", "/pair"))
    ]
    assert len(guarded) > 30
    for method, path in guarded:
        assert stranger.open(path, method=method, json=SETUP).status_code == 401, path


def test_a_watcher_sees_the_game_but_not_the_camera_and_changes_nothing(app, access, player):
    watcher = paired(app, access.watcher_key)
    assert watcher.get("/api/state").json["table"]["pot"] == 0
    forbidden = [("GET", "/api/camera.jpg"), ("GET", "/api/invitations")]
    for method, path in forbidden + [
        route for route in every_route(app) if route[0] == "POST" and route[1] != "/pair"
    ]:
        assert watcher.open(path, method=method, json={}).status_code == 403, path


def test_the_short_code_pairs_and_guessing_is_cut_off(app, access):
    friend, guesser = app.test_client(), app.test_client()
    assert (
        friend.post("/pair", json={"code": f" {access.code[:3]} {access.code[3:]}"}).status_code
        == 200
    )
    assert friend.get("/api/me").json["role"] == "player"
    statuses = [
        guesser.post("/pair", json={"code": code}).status_code for code in ["x"] * 5 + [access.code]
    ]
    assert statuses == [403] * 5 + [429]


def test_guessing_from_many_devices_is_cut_off_for_a_while():
    now = [0]
    access = Access(new_keys(), clock=lambda: now[0])
    for device in range(20):
        assert not access.check_code("x", str(device))
    with pytest.raises(TooManyGuesses):
        access.check_code(access.code, "another")
    now[0] += GUESS_WINDOW + 1
    assert access.check_code(access.code, "another")


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://other.example"},
        {"Origin": "null"},
        {"Origin": "http://localhost:9"},
        {"Host": "other.example"},
        {"Sec-Fetch-Site": "cross-site"},
    ],
)
def test_other_origins_and_hosts_are_refused(player, headers):
    body = {"id": "1", "evening": 1, "revision": 0} | DEAL
    assert player.post("/api/commands", json=body, headers=headers).status_code == 403
    assert (
        player.post("/api/commands", json=body, headers={"Origin": "http://localhost"}).status_code
        == 200
    )


def test_a_retried_request_changes_the_game_once(player):
    assert [tap(player, id="same", **DEAL).json["table"]["revision"] for _ in range(2)] == [1, 1]
    assert player.post("/api/evenings", json=SETUP).json["evening"] == 1


def test_of_taps_made_at_once_one_counts_and_the_rest_get_the_current_state(app, access, player):
    with ThreadPoolExecutor(8) as screens:
        answers = list(screens.map(lambda _: tap(paired(app, access.player_key), **DEAL), range(8)))
    assert sorted(answer.status_code for answer in answers) == [200] + [409] * 7
    assert {
        answer.json["state"]["table"]["pot"] for answer in answers if answer.status_code == 409
    } == {9}


def test_exports_keep_names_as_text_and_judge_the_same(player):
    state = tap(
        player, do="say", lines=[["deal", "José", "7O"], ["in", *NAMES], ["concede", NAMES[1]]]
    ).json
    *_, last = replay(player.get("/api/evenings/1.txt").text)
    assert last.game.chips == {seat["name"]: seat["chips"] for seat in state["table"]["seats"]}
    rows = list(csv.reader(io.StringIO(player.get("/api/evenings/1.csv").data.decode("utf-8-sig"))))
    assert rows[1] == ["1", "'=SUM(A1)", "stake", "-3", "47", "3"]
    assert rows[-1][1:4] == [NAMES[1], "conceded", "-9"]


def lines(text):
    return [line.split() for line in text.split(", ")]


@pytest.fixture
def filmed(tmp_path, access, recogniser):
    """A player's client, the camera's side of the same table, and what the deck was taught."""
    with closing(Journal(tmp_path / "journal.sqlite")) as journal:
        scene, taught = Scene("deal D 7O; in A B", journal=journal), []
        scene.follower, live = (
            Follower(scene.writer, lambda _: "a.jpg"),
            Live(scene.writer, recogniser, tmp_path),
        )
        live.teach = lambda photo, card: taught.append(card and str(card))
        client = paired(create_app(scene.writer, live, access, Addresses()), access.player_key)
        yield client, scene, taught


def tap_on(client, scene, **command):
    return tap(client, scene.evening.revision, **command)


def correct(client, place, line, **more):
    entry = client.get("/api/evenings/1").json["hands"][0]["entries"][place]
    return tap(client, do="correct", entry=entry, lines=lines(line), **more)


def test_exports_with_an_open_question_accuse_and_pay_nobody(filmed):
    client, scene, _ = filmed
    for trick in ("A 1C, B 2E/2C", "A 3C, B 5C", "A 1E, B 4E", "A 1B, B 2B", "A 3B, B 5B"):
        scene.lay(trick).sweep()
    assert "play B 2E\ndoubt card\n" in client.get("/api/evenings/1.txt").text
    sheet = csv.DictReader(io.StringIO(client.get("/api/evenings/1.csv").data.decode("utf-8-sig")))
    assert {row["reason"] for row in sheet} == {"stake"}
    correct(client, 3, "play B 2E")
    assert "doubt" not in client.get("/api/evenings/1.txt").text
    assert "B,breach,-12" in client.get("/api/evenings/1.csv").text


def test_a_correction_teaches_the_deck_until_it_is_undone(filmed):
    client, scene, taught = filmed
    scene.lay("A 1C, B 2E/2C").wait()
    correct(client, 3, "play B 2C")
    tap_on(client, scene, do="undo")
    correct(client, 2, "play A 3C")
    correct(client, 3, "play B 2E")
    assert taught == ["2C", None, "3C", "2E"]


def test_a_correction_says_what_else_it_would_change_and_waits(filmed):
    client, scene, _ = filmed
    before = scene.lay("A 6C, B 7C").evening
    answer = correct(client, 2, "play A 7C")
    assert (answer.status_code, answer.json["also"]) == (422, [["play", "B", "7C"]])
    assert scene.evening is before
    answer = correct(client, 2, "play A 7C", confirm=True)
    assert [question["words"][1] for question in answer.json["table"]["questions"]] == ["B"]


def test_earlier_evenings_stay_readable(player):
    tap(player, **DEAL)
    player.post("/api/evenings", json=SETUP | {"evening": 1, "stake": 5})
    assert [evening["id"] for evening in player.get("/api/evenings").json] == [2, 1]
    assert len(player.get("/api/evenings/1").json["hands"]) == 1
    assert player.get(f"/api/evenings/{10**30}").status_code == 404


@pytest.mark.parametrize(
    ("path", "size"),
    [("/api/commands", 2**15), ("/api/frames", 2**21), ("/api/spread", 30 * 2**20)],
)
def test_bodies_past_their_limit_are_refused(player, path, size):
    answer = player.post(path, data=bytes(size + 1))
    assert (answer.status_code, str(size) in answer.json["error"]) == (413, True)


def test_screens_past_the_limit_are_refused_until_one_leaves(player):
    screens = [player.get("/api/events") for _ in range(MOST_SCREENS)]
    assert player.get("/api/events").status_code == 503
    screens[0].close()
    assert player.get("/api/events").status_code == 200


def test_photographs_are_all_that_their_route_serves(player):
    assert player.get("/api/photos/..%2Fjournal.sqlite").status_code == 404


def test_learning_a_deck_from_an_upload(player, photograph):
    found = player.post("/api/spread", data=jpeg(photograph("1O 2C 3E 4B"))).json
    assert len(found["missing"]) == 36
    cards = [card["likely"][0] for card in found["cards"]]
    assert player.post("/api/decks", json={"name": "Bar", "cards": cards}).status_code == 200
    assert player.get("/api/state").json["camera"]["deck"] == "Bar"
    assert player.get("/api/state").json["camera"]["decks"] == ["Bar"]


def any_entry(client, table, rng):
    number = rng.randint(0, table["hand"]["number"] if table["hand"] else 0)
    last = (table["hand"] or {"number": 0})["number"] - number + 1
    evening = client.get(f"/api/evenings/1?last={last}&open={number}").json
    entries = (evening["hands"][0] if number else evening["before"])["entries"]
    return rng.choice(entries or [{"id": "gone", "words": [], "source": "table"}])


def test_fuzzed_commands_never_crash_the_server_or_lose_a_chip(player):
    rng, accepted = Random(0), 0
    junk = [
        None,
        True,
        -1,
        0,
        10**30,
        1.5,
        "",
        "\ud800",
        "x" * 300,
        [],
        [[]],
        [[1]],
        {},
        {"need": 1},
        {"a": [2, "b"]},
    ]
    keywords = [
        "deal",
        "blind",
        "in",
        "postre",
        "force",
        "widow",
        "concede",
        "waive",
        "uphold",
        "void",
        "split",
        "sitout",
        "sitin",
        "hand",
        "draw",
        "cut",
        "dealer",
        "pass",
        "stay",
        "doubt",
    ]
    for _ in range(2500):
        table = player.get("/api/state").json["table"]
        turn = table["hand"] and table["hand"]["turn"]
        card = f"{rng.choice([1, 2, 3, 8, 10, 12])}{rng.choice('OCEB')}"
        words = [
            rng.choice(keywords),
            *rng.choice(
                [[], [rng.choice(NAMES)], NAMES[:2], [rng.choice(NAMES), card], [NAMES[0], "1"]]
            ),
        ]
        body = {
            "id": uuid.uuid4().hex,
            "evening": 1,
            "revision": table["revision"],
            "do": rng.choice(["say"] * 6 + ["correct", "correct", "insert", "undo"]),
            "confirm": rng.random() < 0.5,
            "lines": [["play", turn, card] if turn and rng.random() < 0.7 else words][
                : rng.randint(0, 9)
            ],
        }
        if body["do"] in ("correct", "insert"):
            body["entry"] = any_entry(player, table, rng)
        path = "/api/commands"
        if rng.random() < 0.3:
            path, body = rng.choice(
                [
                    (path, body),
                    ("/api/evenings", dict(SETUP)),
                    ("/api/decks", {"name": "a", "cards": []}),
                    ("/api/frames", body),
                    ("/pair", {"code": "1"}),
                ]
                + [("/api/camera", {key: 0}) for key in ("paused", "cutting", "seats", "source")]
                + [("/api/camera", {"deck": 0})]
            )
            body[rng.choice(list(body))] = rng.choice(junk)
        answer = player.post(path, json=body if rng.random() < 0.98 else rng.choice(junk))
        assert answer.status_code < 500, body
        accepted += answer.status_code == 200
        assert sum(seat["chips"] for seat in table["seats"]) + table["pot"] == 150
    assert accepted > 300
    assert player.get("/api/evenings/1").status_code == 200


def test_seats_are_placed_for_one_evening(player):
    player.post("/api/camera", json={"seats": {"José": [0, 0.5]}})
    assert player.get("/api/state").json["camera"]["seats"] == {"José": [0, 0.5]}
    again = player.post("/api/evenings", json=SETUP | {"evening": 1})
    assert again.json["camera"]["seats"] == {}


def test_frames_come_from_one_source_at_a_time(player):
    def send(query=""):
        return player.post(f"/api/frames{query}", data=jpeg(np.zeros((120, 160, 3), np.uint8)))

    unnamed = send().json
    assert (unnamed["in_use"], send().json) == (True, unnamed)
    assert send("?source=other").json == {"source": "other", "in_use": False}
    player.post("/api/camera", json={"source": "other"})
    assert (send().json["in_use"], send("?source=other").json["in_use"]) == (False, True)
    assert player.get("/api/state").json["camera"]["source"] == "other"
    assert [send(f"?source={name}").status_code for name in ("laptop", "a b")] == [422, 422]


@pytest.mark.parametrize(
    ("corners", "cause"),
    [
        ([[0, 0], [1, 1]], "four corners"),
        ([[0, 0], [1, 0], [1, 2], [0, 1]], "from 0 to 1"),
        ([[0.5, 0.5]] * 4, "too small"),
    ],
)
def test_a_play_area_that_cannot_be_is_refused_and_the_old_one_stays(corners, cause, player):
    area = [[0.2, 0.2], [0.8, 0.2], [0.8, 0.8], [0.2, 0.8]]
    assert player.post("/api/camera", json={"area": area}).status_code == 200
    assert cause in player.post("/api/camera", json={"area": corners}).json["error"]
    assert player.get("/api/state").json["camera"]["area"] == {"corners": area, "placed": True}


def test_a_refusal_has_its_code_its_facts_and_its_spanish(app, player):
    refused = tap(player, do="say", lines=[["refund", "José", "4"]]).json
    assert (refused["code"], refused["facts"]) == ("pot_too_small", {"pot": 0, "chips": 4})
    for answer, status, code in (
        (player.get("/api/evenings/9"), 404, "no_such_evening"),
        (player.get("/api/nothing"), 404, "http"),
        (player.get("/api/evenings/1.csv?separator=tab"), 422, "separator"),
        (player.post("/api/commands", data="{"), 400, "not_json"),
        (player.post("/api/evenings/9/resume", json={"evening": 1}), 422, "no_such_evening"),
        (player.post("/api/deck", json={"name": "a", "delete": True}), 422, "unknown_deck"),
        (tap(player, 5, **DEAL), 409, "outdated"),
        (app.test_client().get("/api/state"), 401, "unpaired"),
    ):
        assert (answer.status_code, answer.json["code"]) == (status, code)
        assert answer.json["error_es"] != answer.json["error"]


def test_a_correction_follows_its_entry_unless_the_table_has_changed_that(filmed):
    client, scene, _ = filmed
    scene.lay("A 1C")
    (shown,) = client.get("/api/state").json["table"]["hand"]["trick"]
    scene.lay("B 2C")
    assert tap(client, do="correct", entry=shown, lines=lines("play A 3C")).status_code == 200
    assert tap(client, do="correct", entry=shown, lines=[]).status_code == 409
    assert scene.written == "deal D 7O, in A B, A 3C, B 2C"


def test_the_last_hands_of_a_history_do_not_grow_with_the_evening(filmed):
    client, scene, _ = filmed
    scene.say("void")
    sizes = []
    for _ in range(2):
        scene.say("; ".join(["deal D 7O; in A B; tricks A 3 B 2"] * 300))
        summary = client.get("/api/evenings/1?last=20")
        sizes.append(len(summary.data))
    assert max(sizes) < 12_000
    assert [hand["number"] for hand in summary.json["hands"]] == list(range(582, 602))
    assert summary.json["chart"][-1] == {"hand": 601, "chips": scene.standing.chips}
    (opened,) = client.get("/api/evenings/1?last=1&open=601").json["hands"]
    assert opened.items() >= client.get("/api/evenings/1").json["hands"][-1].items()


def test_an_evenings_debts_allow_for_what_has_been_paid(player):
    def debts():
        return [
            (d["payer"], d["chips"], d["cents"])
            for d in player.get("/api/evenings/1").json["debts"]
        ]

    def change(**body):
        assert player.post("/api/evenings/1/account", json=body).status_code == 200

    ana, jose = NAMES[1:]
    tap(
        player, do="say", lines=[["deal", jose], ["in", ana, jose], ["tricks", ana, "5", jose, "0"]]
    )
    assert debts() == [(jose, 9, None)]
    change(do="price", chip_value="0.10", currency="EUR")
    change(do="pay", id="a", payer=jose, payee=ana, owed=90, cents="40")
    assert debts() == [(jose, 5, 50)]


def test_entries_keep_ids_of_their_own_though_a_hands_number_comes_again(filmed):
    client, scene, _ = filmed
    scene.say("void").lay("D 5E", after=20, stock=True).report(after=10)
    played(scene, TRICKS).lift(scene.stock).say("stake 2").fix(0, confirmed=True)
    played(scene.lay("A 6C", after=20, stock=True).report(after=10), ["B 1E, C 2E"]).wait()
    first, second = (hand["entries"][1] for hand in client.get("/api/evenings/1").json["hands"])
    assert (first["words"], second["words"]) == (["in", "A", "B"], ["in", "B", "C"])
    assert first["id"] != second["id"]
    ids = [entry.id for entry in scene.evening.entries]
    scene.follower.placed = dict(reversed(scene.follower.placed.items())) | {"E": 0.1}
    assert [entry.id for entry in scene.wait().evening.entries] == ids
    assert tap(client, do="correct", entry=second, lines=lines("in B C D")).status_code == 200
    assert ("in A B" in scene.written, "in B C D," in scene.written) == (True, True)


SAY = {"id": "a", "evening": 1, "revision": 0} | DEAL
SPOT = [0.5, 0.5]


@pytest.mark.parametrize(
    ("path", "body", "code", "facts"),
    [
        ("evenings", [], "field_type", {}),
        ("evenings", SETUP | {"stake": "3"}, "field_type", {"name": "stake", "kind": "int"}),
        ("evenings", SETUP | {"stake": True}, "field_type", {"name": "stake"}),
        ("evenings", SETUP | {"players": "A"}, "field_type", {"name": "players", "kind": "list"}),
        ("evenings", SETUP | {"players": ["A", 1]}, "text_list", {"most": 40}),
        ("evenings", SETUP | {"options": {"need": 1}}, "text_list", {}),
        ("evenings", SETUP | {"chip_value": "1"}, "field_type", {"name": "currency"}),
        ("evenings", SETUP | {"chip_value": 1, "currency": "EUR"}, "field_type", {"kind": "str"}),
        ("commands", SAY | {"id": "ñ"}, "request_id", {}),
        ("commands", SAY | {"id": ""}, "request_id", {}),
        ("commands", SAY | {"revision": None}, "field_type", {"name": "revision"}),
        ("commands", SAY | {"do": "sing `$.id`"}, "unknown_command", {}),
        ("commands", SAY | {"do": 1}, "field_type", {"name": "do", "kind": "str"}),
        ("commands", SAY | {"lines": []}, "no_lines", {}),
        ("commands", SAY | {"lines": [["void"]] * 21}, "too_many_lines", {"most": 20}),
        ("commands", SAY | {"lines": [["x" * 201]]}, "text_list", {"most": 40}),
        ("commands", SAY | {"do": "correct", "place": 0}, "field_type", {"name": "entry"}),
        ("commands", SAY | {"do": "insert", "entry": {}}, "field_type", {"kind": "dict"}),
        (
            "evenings/1/account",
            {"do": "x"},
            "unknown_action",
            {"all": "price, pay, carry, pay_carried, remove"},
        ),
        ("evenings/1/account", {"do": "remove"}, "field_type", {"name": "payment"}),
        ("regulars", {"do": "save_rules", "name": "a"}, "field_type", {"name": "preset"}),
        ("camera", {}, "camera_setting", {}),
        ("camera", {"paused": True, "cutting": True}, "camera_setting", {}),
        ("camera", {"paused": 1}, "field_type", {"name": "paused", "kind": "bool"}),
        ("camera", {"source": "a b"}, "source_name", {}),
        ("camera", {"seats": []}, "field_type", {"name": "seats", "kind": "dict"}),
        ("camera", {"seats": {"A": [0, float("nan")]}}, "seat_form", {}),
        ("camera", {"seats": {str(n): SPOT for n in range(14)}}, "text_list", {"most": 13}),
        ("camera", {"area": [SPOT] * 3}, "area_form", {}),
        ("deck", {"name": "a"}, "deck_change", {}),
        ("decks", {"name": "a", "cards": [""] * 401}, "text_list", {"most": 400}),
    ],
)
def test_a_body_that_does_not_fit_is_refused_with_its_code(path, body, code, facts, player):
    answer = player.post(f"/api/{path}", json=body)
    assert (answer.status_code, answer.json["code"]) == (422, code)
    assert answer.json["facts"].items() >= facts.items()


def test_files_have_their_types_whatever_the_registry_says(app, monkeypatch):
    """On Windows, `mimetypes` reads the registry over its own table."""
    monkeypatch.setattr(mimetypes, "guess_type", lambda *_, **__: ("text/plain", None))
    wanted = {
        "/": "text/html",
        "/static/app.js": "text/javascript",
        "/static/style.css": "text/css",
        "/static/drawings/laptop.svg": "image/svg+xml",
        "/static/cards/1O.webp": "image/webp",
        "/static/awake.mp4": "video/mp4",
        "/static/missing.css": "application/json",
    }
    assert {path: app.test_client().get(path).mimetype for path in wanted} == wanted


def test_a_device_that_was_paired_with_the_first_release_stays_paired(app, access):
    (tablet := app.test_client()).set_cookie("julepe", access.player_key)
    assert tablet.get("/api/me").json["role"] == "player"
    tablet.get(f"/pair/{access.watcher_key}?only")
    assert tablet.get("/api/me").json["role"] == "watcher"
