"""No device is shown a card that somebody holds."""

import numpy as np
import pytest

from julepe.following.follower import Follower
from julepe.following.loop import FrameLoop
from julepe.following.preview import preview
from julepe.storage.photos import Photos
from referee import Card
from simulator.camera import write_video
from simulator.stage import Actor, Pose
from tests.julepe.scene import SEATS, Scene
from tests.vision.films import FELT, filmed, slid
from vision.capture.video import Video
from vision.privacy import alone


def fan(codes, start):
    wrist = -3.2 + 1.6j
    arm = Actor(shoulder=-7 + 4j).key(start, Pose(-7 + 4j)).key(start + 0.4, Pose(wrist))
    cards = [
        Actor(Card.parse(code))
        .key(start, Pose(-7 + 4j, 0.9, 0.25))
        .key(start + 0.4, Pose(wrist + 0.3 * n - 0.4j, 0.3 * n, 0.25))
        for n, code in enumerate(codes.split())
    ]
    return [*cards, arm]


@pytest.fixture(params=["3B", "5E 3B", "2C 5E 3B"])
def table(request, recogniser):
    scene = Scene("deal D 7O; in A B C D")
    loop = FrameLoop(scene.writer, recogniser)
    for time, frame in filmed([slid("1O", 0.3, 0j), *fan(request.param, 2)], 9, FELT, rough=True):
        loop.see(frame, time)
    return scene, loop, frame, time


def named(recogniser, picture):
    return {str(seen.card) for seen in recogniser.scan(picture)}


@pytest.mark.slow
def test_cards_in_a_hand_are_not_played_and_cannot_be_read_in_the_picture(table, recogniser):
    scene, loop, frame, time = table
    assert scene.written == "deal D 7O, in A B C D, A 1O"
    assert {"1O", "3B"} <= named(recogniser, frame)
    picture = preview(frame, time, loop.pipeline, loop.public, labels=False)
    assert named(recogniser, picture) == {"1O"}
    stale = preview(frame, time + 5, loop.pipeline, loop.public)
    assert named(recogniser, stale) == set()


@pytest.mark.slow
def test_a_covered_card_is_not_outlined_over_the_card_on_it(recogniser, monkeypatch):
    loop = FrameLoop(Scene("deal D 7O; in A B C D").writer, recogniser)
    cards = [slid("1O", 0.3, 0j), slid("4C", 1.5, 0.2j, angle=0.9), slid("6E", 2.7, 1.5 + 0j)]
    for time, frame in filmed(cards, 5, FELT):
        loop.see(frame, time)
    monkeypatch.setattr("julepe.following.preview.outlined", lambda _, named: named)
    drawn = preview(frame, time, loop.pipeline, None)
    assert len(loop.pipeline.lying) == 3
    assert [str(seen.card) for _, seen in drawn] == ["4C", "6E"]


def test_the_photograph_of_a_card_that_proves_to_be_no_play_is_deleted(tmp_path):
    scene, photos = Scene("deal D 7O"), Photos(tmp_path)
    scene.follower = Follower(scene.writer, photos.keep, photos.discard)
    scene.follower.placed = SEATS
    assert "5B" in scene.lay("A 1C, B 5B").wait().written
    scene.lift(scene.lying).lay("B 2C").sweep().lay("A 3C, B 4C").wait()
    assert "5B" not in scene.written
    kept = {entry.photo for entry in scene.evening.entries if entry.photo}
    assert ({path.name for path in tmp_path.iterdir()}, len(kept)) == (kept, 4)


@pytest.mark.slow
@pytest.mark.parametrize("masks", [[], ["--masks"]])
def test_an_annotated_film_shows_no_card_that_is_held(masks, julepe, recogniser, tmp_path):
    video, game, marked = (tmp_path / name for name in ("a.mp4", "game.txt", "marked.avi"))
    frames = list(filmed([slid("1O", 0.3, 0j), *fan("5E 3B", 2)], 9, FELT, rough=True))
    write_video(video, frames, frames[0][1].shape[1::-1], round(len(frames) / 9))
    game.write_text("players A B\nstake 1\ndeal B 7O\nin A B")
    assert julepe("watch", video, "--game", game, "--annotate", marked, *masks)[0] == 0
    filmed_last, marked_last = ([*Video(path).frames()][-1][1] for path in (video, marked))
    assert {"1O", "3B"} <= named(recogniser, filmed_last)
    assert named(recogniser, marked_last) <= {"1O"}
    assert masks or named(recogniser, marked_last) == {"1O"}
    redder = marked_last[..., 2].astype(int) - marked_last[..., 1]
    assert ((redder > 85).mean() > 0.003) == bool(masks)  # the hand's tint


@pytest.mark.parametrize("sign", ["raised", "found_there"])
def test_a_card_that_may_be_held_waits_until_it_is_gathered_with_its_trick(sign):
    scene = Scene("deal D 7O; in A B")
    scene.lay("A 1C", at=(0, 300), **{sign: True}).lay("B 2C").wait()
    assert (scene.written, scene.follower.waiting) == ("deal D 7O, in A B", True)
    assert scene.sweep().wait().written == "deal D 7O, in A B, A 1C, B 2C"
    assert not scene.follower.waiting


def test_plain_cards_do_not_wait_for_one_that_may_be_no_play():
    scene = Scene("deal D 7O").put_aside("A 1C", (0, 300), found_there=True)
    assert scene.lay("B 2C, C 4C").written == "deal D 7O, in B C D, B 2C, C 4C"
    assert scene.follower.waiting


def test_on_a_plain_card_of_its_trick_it_does_not_wait():
    scene = Scene("deal D 7O; in A B").lay("A 1C").lay("B 2C", found_there=True)
    assert scene.written.endswith("A 1C, B 2C")


def test_one_that_stays_when_its_trick_goes_is_never_named():
    scene = Scene("deal D 7O; in A B C").lay("D 7O", stock=True)
    scene.put_aside("A 1C", (0, 300), found_there=True)
    for plays in ("B 2C, C 4C", "C 3E, A 4E, B 5E"):
        assert "1C" not in scene.lay(plays).written + scene.sweep().wait().written
    assert scene.written.endswith("C 4C, C 3E, A 4E, B 5E")


def test_a_photograph_holds_its_own_card_alone():
    noisy = np.random.default_rng(0).integers(0, 256, (256, 179, 3), np.uint8)
    photo = alone(noisy)
    assert np.array_equal(photo[20:-20, 20:-20], noisy[20:-20, 20:-20])
    assert len(np.unique(np.vstack([*photo[:8], *photo[:, :8], *photo[-8:]]), axis=0)) == 1


def test_masks_need_a_film_to_be_drawn_in(julepe, tmp_path):
    status, _, errors = julepe("watch", tmp_path / "a.mp4", "--game", tmp_path / "a.txt", "--masks")
    assert (status, "--annotate" in errors) == (2, True)
