"""An input that is too large, or not what it should be, is refused in one line."""

import json
import zipfile
from pathlib import Path

import av
import numpy as np
import pytest

from julepe.replays.saved import MAX_MEMBER_BYTES
from vision import network
from vision.capture import video
from vision.weights import FOLDER
from webui.private import write_private

HAND = Path(__file__).parents[1] / "stored" / "hand-1.zip"


def refused(julepe, *arguments):
    status, _, error = julepe(*arguments)
    assert (status, len(error.splitlines())) == (2, 1), error
    return error


def repacked(path, name, content):
    with zipfile.ZipFile(HAND) as old, zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as new:
        for member in old.namelist():
            new.writestr(member, content if member == name else old.read(member))
    return path


@pytest.mark.parametrize("about", [{"first_hand": 1e999}, {"seats": {"A": [1e300, 0]}}])
def test_a_saved_hand_with_impossible_numbers(about, julepe, tmp_path):
    text = json.dumps({"format": 1, "first_hand": 1, "seats": {}} | about)
    path = repacked(tmp_path / "a.zip", "julepe.json", text.replace("Infinity", "1e999"))
    assert "damaged" in refused(julepe, "watch", path)


def test_a_saved_hand_that_unpacks_to_too_much(julepe, tmp_path):
    path = repacked(tmp_path / "a.zip", "record.txt", bytes(MAX_MEMBER_BYTES + 1))
    assert "too large" in refused(julepe, "watch", path)


def test_a_film_with_too_many_pixels(julepe, tmp_path):
    with av.open(str(path := tmp_path / "a.avi"), "w") as container:
        stream = container.add_stream("png", 10)
        stream.width, stream.height, stream.pix_fmt = 8000, video.MAX_FILM_PIXELS // 7000, "gray"
        frame = av.VideoFrame.from_ndarray(np.zeros((stream.height, 8000), np.uint8), "gray")
        container.mux(stream.encode(frame) + stream.encode())
    (game := tmp_path / "game.txt").write_text("players A B\nstake 1")
    assert "35 megapixels" in refused(julepe, "watch", path, "--game", game)


def test_weights_of_the_wrong_kind_or_size(julepe, tmp_path):
    for name in ("locator.onnx", "reader.onnx"):
        (tmp_path / name).write_bytes((FOLDER / "locator.onnx").read_bytes())
    assert "not Julepe's kind" in refused(julepe, "watch", HAND, "--weights", tmp_path)
    with (huge := tmp_path / "huge.onnx").open("wb") as file:
        file.truncate(network.MAX_BYTES + 1)
    assert "too large" in refused(julepe, "watch", HAND, "--weights", huge)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="no device stands for a full disk")
def test_a_full_disk_is_named():
    with pytest.raises(OSError, match="/dev/full"):
        write_private(Path("/dev/full"), b"key")


def test_a_chips_value_that_could_be_a_thousand(julepe, capfd):
    with pytest.raises(SystemExit, match="2"):
        julepe("judge", "record.txt", "--chip-value", "1.000")
    assert "could be 1000 or 1.0000" in capfd.readouterr().err
