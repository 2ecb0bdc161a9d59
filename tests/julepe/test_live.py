"""The one source in use, and what the page is told of it."""

import threading
import time
from contextlib import closing

import cv2
import pytest

from julepe.live.camera import LAPTOP, NONE, Camera, Frame
from julepe.live.eyes import Live
from julepe.replays import stretches
from julepe.replays.reel import Reel, Still
from julepe.storage.writer import Writer
from referee import Game
from referee.journal import Journal
from referee.refusal import Refusal
from tests.julepe.served import served
from tests.julepe.test_replays import SPOTS
from tests.vision.films import FELT, filmed, slid, still
from tests.vision.steady.test_steady import CLOTHS
from vision.capture.pictures import jpeg
from vision.pipeline import Pipeline


def offered(camera, *sources):
    return [camera.offer(Frame(n, None, source)) for n, source in enumerate(sources)]


def test_a_slow_reader_gets_the_newest_frame_and_no_backlog():
    offered(camera := Camera(), "a", "a", "a")
    assert (camera.take(0).time, camera.take(0)) == (2, None)


def test_only_a_choice_replaces_the_source():
    camera = Camera()
    camera.connect(iter(()), threading.Event())
    assert offered(camera, LAPTOP, "a", LAPTOP, "b", "a") == [True, True, False, False, True]
    camera.choose("b")
    assert offered(camera, "a", "b") == [False, True]
    camera.choose(LAPTOP)
    assert offered(camera, "a", "b", LAPTOP) == [False, False, True]
    camera.choose(NONE)
    assert offered(camera, LAPTOP, "a") == [False, True]


def test_a_camera_that_is_not_there_cannot_be_chosen():
    with pytest.raises(Refusal, match="without a camera"):
        Camera().choose(LAPTOP)


@pytest.fixture
def live(recogniser, tmp_path):
    with closing(Journal(tmp_path / "journal.sqlite")) as journal:
        writer = Writer(journal)
        writer.begin(Game.start(["A", "B"], 3, 50))
        running = Live(writer, recogniser, tmp_path)
        running.start(None)
        yield running
        running.stop()


def show(live, frame, until):
    """Films the frame, with a flicker, until the status is as wanted."""
    for n in range(600):
        live.accept_frame(jpeg(cv2.convertScaleAbs(frame, beta=n % 3)), "phone")
        time.sleep(0.05)
        if n > 30 and until(live.status()):
            return live.status()
    raise AssertionError(live.status())


@pytest.mark.slow
def test_seats_turn_with_the_picture_and_are_asked_for_when_the_table_is_lost(live):
    live.place_seats({"A": [0.1, 0.5], "B": [0.6, 0.9]})
    show(live, still(), lambda status: status["following"])
    turned = show(live, cv2.rotate(still(), cv2.ROTATE_180), lambda s: s["trouble"] == "bumped")
    assert turned["seats"]["A"] == pytest.approx([0.9, 0.5], abs=0.01)
    assert turned["seats"]["B"] == pytest.approx([0.4, 0.1], abs=0.01)
    lost = show(live, still("2C", cloth=CLOTHS["checks"]), lambda status: status["seats_lost"])
    assert lost["seats"] == {}
    live.place_seats({"A": [0.5, 0.5]})
    assert not live.status()["seats_lost"]


@pytest.mark.slow
def test_a_frame_loop_that_fails_says_so_and_recovers(live, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(Pipeline, "see", lambda *_: 1 / 0)
        assert not show(live, still(), lambda status: status["trouble"] == "failed")["following"]
    show(live, still(), lambda status: status["following"])


@pytest.mark.slow
def test_after_a_restart_the_seats_are_confirmed_before_they_are_used(recogniser, tmp_path):
    with served(recogniser, tmp_path) as table:
        table.live.place_seats(SPOTS)
        table.tap(do="say", lines=[["deal", "D"], ["in"]])
    with served(recogniser, tmp_path) as table:
        for time_, frame in filmed([slid("7O", 0.3, 0j)], 5, FELT, rough=True):
            table.see(time_, frame)
        state = table.player.get("/api/state").json
        assert (state["camera"]["seats"], state["camera"]["seats_seen"]) == ({}, SPOTS)
        table.live.place_seats(SPOTS)
        assert (table.live.status()["seats"], table.live.status()["seats_seen"]) == (SPOTS, {})


@pytest.mark.slow
def test_a_photograph_goes_when_its_card_is_undone_or_its_evening_deleted(recogniser, tmp_path):
    with served(recogniser, tmp_path) as table:
        table.tap(do="say", lines=[["deal", "D", "7O"], ["in", "A", "B"]])
        for time_, frame in filmed(
            [slid("1O", 0.3, 0j), slid("4O", 2, 2 + 0j, 2 - 6j)], 4, FELT, rough=True
        ):
            table.see(time_, frame)
        first, _ = sorted(table.live.photos.iterdir())
        table.tap(do="undo")
        assert list(table.live.photos.iterdir()) == [first]
        table.player.post("/api/evenings/1/delete", json={"id": "a"})
        assert [*table.live.photos.iterdir(), *tmp_path.glob("replays/*")] == []


def test_new_film_comes_after_the_old_though_the_clock_is_set_back(recogniser, tmp_path):
    Reel(tmp_path / "replays").add(Still(ahead := time.time() + 3600, b"", {}, {}), 1)
    with served(recogniser, tmp_path) as table:
        assert time.monotonic() + table.live._epoch > ahead + stretches.LONGEST
