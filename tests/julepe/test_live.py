"""The one source in use, and what the page is told of it."""

import threading
import time
from contextlib import closing

import cv2
import pytest

from julepe.live.camera import LAPTOP, NONE, Camera, Frame
from julepe.live.eyes import Live
from julepe.storage.writer import Writer
from referee import Game
from referee.journal import Journal
from referee.refusal import Refusal
from tests.vision.films import still
from tests.vision.test_steady import CLOTHS
from vision.pictures import jpeg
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
