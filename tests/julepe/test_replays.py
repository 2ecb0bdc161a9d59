"""The film that is kept: what it hides, how much room it takes, and saving it."""

import base64
import json
import shutil
import zipfile
from pathlib import Path
from types import SimpleNamespace

import pytest

from julepe.following.loop import FrameLoop
from julepe.replays import reel
from julepe.replays.keeping import Replays
from julepe.replays.reel import Reel, Shown, Still
from julepe.replays.saved import Saved, is_saved
from referee import Refusal
from tests.julepe.scene import Scene
from tests.julepe.test_privacy import fan, named
from tests.vision.films import FELT, filmed, slid
from vision.capture.pictures import open_picture

SPOTS = {"A": [0.95, 0.5], "B": [0.5, 0.05], "C": [0.05, 0.5], "D": [0.5, 0.95]}


@pytest.fixture(scope="module")
def frames():
    cards = [
        slid("1O", 0.3, 1 + 0j, start=8),
        slid("4O", 4, 1.5 - 2j, start=1.5 - 6j),
        *fan("5E 3B", 1.5),
    ]
    return list(filmed(cards, 7, FELT, rough=True))


@pytest.fixture
def kept(frames, recogniser, tmp_path):
    def keep(lines="deal D 7O; in A B C D", whole=False):
        scene = Scene(lines)
        loop, replays = FrameLoop(scene.writer, recogniser), Replays(scene.writer, tmp_path / "r")
        replays.record(whole)
        for time, frame in frames:
            if lines:
                loop.see(frame, 100 + time)
            if moment := replays.moment(frame, 100 + time, loop, SPOTS):
                replays.recorder.keep(moment)
        return scene, replays

    return keep


def picture_of(still):
    return open_picture(base64.b64decode(still["picture"].partition(",")[2]))


@pytest.mark.slow
def test_a_replay_outlines_its_card_once_it_lies_and_shows_none_that_is_held(kept, recogniser):
    scene, replays = kept()
    assert scene.written.endswith("A 1O, B 4O")
    stills = replays.of_card(1, scene.evening, 3)
    assert (stills[0]["outline"], len(stills[-1]["outline"])) == (None, 4)
    assert 3 < stills[-1]["time"] - stills[0]["time"] <= 4
    assert set().union(*(named(recogniser, picture_of(one)) for one in stills[::3])) == {"1O", "4O"}


@pytest.mark.slow
@pytest.mark.parametrize("ending", ["", "tricks A 5 B 0 C 0 D 0"])
def test_a_card_that_was_no_play_is_blurred_after_all(ending, kept, recogniser, tmp_path):
    scene, replays = kept()
    scene.fix(3)
    if ending:
        scene.end(1, ending)
    *_, last = Reel(tmp_path / "r").stills(1)
    path = tmp_path / "hand.zip"
    path.write_bytes(b"".join(replays.saved(1, scene.evening, 1)))
    saved = zipfile.ZipFile(path)
    shown = saved.read(max(name for name in saved.namelist() if name.startswith("film/")))
    assert named(recogniser, open_picture(last.picture)) == {"1O", "4O"}
    assert named(recogniser, open_picture(shown)) == {"1O"}


@pytest.mark.slow
def test_cards_that_a_result_strikes_out_can_still_be_seen(kept, recogniser, tmp_path):
    scene, replays = kept()
    assert "4O" not in scene.end(1, "in A C; tricks A 5 C 0").written
    (path := tmp_path / "hand.zip").write_bytes(b"".join(replays.saved(1, scene.evening, 1)))
    assert named(recogniser, [*Saved(path).frames()][-1][1]) == {"1O", "4O"}


@pytest.mark.slow
def test_a_hand_that_is_left_unfinished_is_not_filmed_for_ever(frames, recogniser, tmp_path):
    scene = Scene("deal D 7O")
    loop, replays = FrameLoop(scene.writer, recogniser), Replays(scene.writer, tmp_path)
    moments = [replays.moment(frames[0][1], time, loop, {}) for time in (0, 100, 200)]
    scene.say("in A B")
    moments.append(replays.moment(frames[0][1], 201, loop, {}))
    assert [moment.in_play for moment in moments] == [True, True, False, True]


@pytest.mark.slow
@pytest.mark.parametrize("whole", [False, True])
def test_nothing_is_kept_between_hands_unless_the_evening_is_recorded(whole, kept, tmp_path):
    kept("", whole)
    assert any(Reel(tmp_path / "r").stills(1)) == whole


@pytest.mark.slow
def test_watch_marks_itself_against_the_corrections(kept, julepe, tmp_path):
    scene, replays = kept()
    (path := tmp_path / "hand.zip").write_bytes(b"".join(replays.saved(1, scene.evening, 1)))
    camera = json.loads(zipfile.ZipFile(path).read("camera.json"))
    readings = {card["reading"] for still in camera["stills"].values() for card in still.values()}
    assert readings == {"1O", "4O"}
    path.write_bytes(b"".join(replays.saved(1, scene.fix(3, "B 5O").evening, None)))
    status, output, _ = julepe("watch", path)
    assert (status, output.splitlines()[-3:]) == (
        1,
        [
            "Against the corrected record: 1 of 2 plays right.",
            "  Missing: hand 1, trick 1: B 5O",
            "  Extra: hand 1, trick 1: B 4O",
        ],
    )

    shutil.unpack_archive(path, tmp_path / "out" / "mano de José")
    again = shutil.make_archive(tmp_path / "again", "zip", tmp_path / "out")
    assert julepe("watch", again)[:2] == (status, output)
    (tmp_path / "out" / "mano de José" / "julepe.json").write_text('{"format": 2}')
    newer = shutil.make_archive(tmp_path / "newer", "zip", tmp_path / "out")
    path.write_bytes(path.read_bytes()[:5000])
    for arguments, cause in (
        ([newer], "from a newer Julepe"),
        ([path], "or it is damaged"),
        ([again, "--game", path], "not for a saved hand"),
        ([tmp_path / "film.mp4"], "give --game"),
    ):
        status, _, error = julepe("watch", *arguments)
        assert (status, cause in error) == (2, True)


def test_a_hand_that_was_not_filmed_is_refused(tmp_path):
    scene = Scene("deal D 7O; in A B; A 1C")
    replays = Replays(scene.writer, tmp_path)
    assert replays.of_card(1, scene.evening, 2) == []
    with pytest.raises(Refusal, match="no film of this"):
        replays.saved(1, scene.evening, 1)


def still(time):
    return Still(time, bytes(1000), {"a": Shown("1O", 1.0, [[0, 0]])}, SPOTS)


def test_the_oldest_go_first_and_a_recorded_evening_has_room_of_its_own(tmp_path):
    film = Reel(tmp_path, most=(10_000, 100_000))
    for time in range(100):
        film.add(still(time), evening=1 + (time >= 20), whole=time < 20)
    film = Reel(tmp_path)
    assert list(film.stills(1, 3, 6)) == [still(3), still(4), still(5), still(6)]
    assert [one.time for one in film.stills(2)] == list(range(90, 100))


def test_a_file_that_was_cut_short_loses_only_its_last_still(tmp_path):
    film = Reel(tmp_path)
    for time in range(3):
        film.add(still(time), 1)
    [path] = tmp_path.iterdir()
    path.write_bytes(path.read_bytes()[:-10])
    assert list(Reel(tmp_path).stills(1)) == [still(0), still(1)]


def test_replays_give_way_before_the_disk_is_full(tmp_path, monkeypatch):
    film = Reel(tmp_path)
    film.add(still(0), 1)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=reel.SPARE // 2))
    with pytest.raises(OSError, match="nearly full"):
        film.add(still(10), 1)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.slow
def test_a_disk_that_takes_no_replay_loses_nothing_else(frames, recogniser, tmp_path):
    (tmp_path / "r").write_text("in the folder's way")
    scene = Scene("deal D 7O; in A B C D")
    loop, replays = FrameLoop(scene.writer, recogniser), Replays(scene.writer, tmp_path / "r")
    replays.recorder.start()
    for time, frame in frames:
        loop.see(frame, time)
        if moment := replays.moment(frame, time, loop, {}):
            replays.recorder.offer(moment)
    replays.recorder.stop()
    assert (scene.written.endswith("A 1O, B 4O"), replays.recorder.failing) == (True, True)


def test_what_was_stored_in_the_first_formats_opens():
    stored = Path(__file__).parents[1] / "stored"
    first, second = Reel(stored / "replays-1").stills(1)
    assert (first.time, first.cards, second.seats) == (0.5, {}, {"A": [0.95, 0.5]})
    assert [card.reading for card in second.cards.values()] == ["1O"]
    hand = Saved(stored / "hand-1.zip")
    assert (hand.first_hand, hand.seats, hand.record.splitlines()[-1]) == (
        1,
        second.seats,
        "play A 1O",
    )
    assert [(time, frame.shape) for time, frame in hand.frames()] == [
        (0, (135, 240, 3)),
        (0.75, (135, 240, 3)),
    ]


def test_a_saved_hand_that_safari_has_unpacked_opens(tmp_path):
    zipped = Path(__file__).parents[1] / "stored/hand-1.zip"
    shutil.unpack_archive(zipped, tmp_path)
    packed, unpacked = Saved(zipped), Saved(tmp_path)
    assert is_saved(tmp_path)
    assert (unpacked.record, unpacked.lines()) == (packed.record, packed.lines())
    assert [time for time, _ in unpacked.frames()] == [0, 0.75]
