"""A data set from a simulated evening, and what trains on it."""

import csv
import json
import os
import subprocess
import sys
import zipfile
from contextlib import closing
from importlib.util import find_spec
from pathlib import Path
from random import Random

import cv2
import numpy as np
import pytest

from julepe.following.loop import FrameLoop
from julepe.inference import questions
from julepe.replays.keeping import Replays
from julepe.storage.photos import Photos
from models.render.filmed import Filmed
from referee.journal import Journal
from tests.julepe.scene import Scene
from tests.julepe.test_privacy import fan, named
from tests.vision.films import FELT, filmed, slid
from vision.capture.pictures import open_picture
from vision.sighting import NAMES, overlap

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def data(recogniser, tmp_path_factory):
    """B's 4O is corrected to a 5O, and somebody holds cards in view."""
    data = tmp_path_factory.mktemp("data")
    cards = [slid("1O", 0.3, 0j), slid("4O", 4, 2 + 0j, 2 - 6j), *fan("5E 3B", 1.5)]
    with (
        closing(Journal(data / "journal.sqlite")) as journal,
        pytest.MonkeyPatch.context() as patch,
    ):
        for odds in ("ACCUSATION", "MARKED", "PAYMENT"):  # two cards are too few to be sure of
            patch.setattr(questions, odds, 0.5)
        scene = Scene("deal D 7O; in A B C D", journal=journal)
        loop = FrameLoop(scene.writer, recogniser, Photos(data / "photos").keep)
        replays = Replays(scene.writer, data / "replays")
        for time, frame in filmed(cards, 7, FELT, rough=True):
            loop.see(frame, 100 + time)
            if moment := replays.moment(frame, 100 + time, loop, {}):
                replays.recorder.keep(moment)
        (data / "hand.zip").write_bytes(b"".join(replays.saved(1, scene.fix(3, "B 5O").evening, 1)))
    return data


@pytest.fixture
def written(data, tmp_path, julepe):
    assert (
        "a person named 1 and 2 are model" in julepe("dataset", tmp_path / "s", "--data", data)[1]
    )
    return tmp_path / "s"


def rows(folder):
    with (folder / "labels.csv").open() as file:
        return list(csv.DictReader(file))


def test_each_label_lies_on_its_card_and_says_who_named_it(written, recogniser):
    assert [(row["card"], row["named_by"], row["camera_read"]) for row in rows(written)] == [
        ("1O", "model", "1O"),
        ("1O", "model", "1O"),
        ("5O", "person", "4O"),
    ]
    for row in rows(written):
        picture = open_picture(written / row["image"])
        labels = written / row["image"].replace("images", "labels").replace("jpg", "txt")
        number, *corners = labels.read_text().splitlines()[int(row["line"]) - 1].split()
        quad = np.array(corners, float).reshape(4, 2) * picture.shape[1::-1]
        seen = {str(s.card): s.corners for s in recogniser.scan(picture)}
        assert overlap(seen[row["camera_read"]], quad.astype(np.float32)) > 0.85
        assert (str(NAMES[int(number)]), seen.keys() <= {"1O", "4O"}) == (row["card"], True)
    assert {row["image"].split("/")[1] for row in rows(written)} == {"train", "val"}


def test_a_saved_hand_gives_the_same_and_a_zip_has_it_at_its_top(written, data, tmp_path, julepe):
    julepe("dataset", tmp_path / "s.zip", data / "hand.zip")
    with zipfile.ZipFile(tmp_path / "s.zip") as packed:
        assert packed.read("data.yaml") == (written / "data.yaml").read_bytes()
        sheet = packed.read("labels.csv").replace(b"saved1", b"evening1")
    assert sheet == (written / "labels.csv").read_bytes()
    assert "there already" in julepe("dataset", written, "--data", data)[2]


def test_a_card_whose_film_has_gone_has_its_photograph(data, tmp_path, julepe, recogniser):
    (old := tmp_path / "old").mkdir()
    (old / "journal.sqlite").write_bytes((data / "journal.sqlite").read_bytes())
    assert "no film or photograph" in julepe("dataset", tmp_path / "s", "--data", old)[2]
    (old / "photos").symlink_to(data / "photos")
    julepe("dataset", tmp_path / "s", "--data", old, "--confirmed")
    (row,) = rows(tmp_path / "s")
    assert (row["card"], row["shows"]) == ("5O", "card")
    assert named(recogniser, open_picture(tmp_path / "s" / row["image"])) == {"4O"}


def test_the_projects_own_training_cuts_its_samples_from_it(written, recogniser):
    samples = Filmed(written, Random(1))
    crops = [samples.crop() for _ in range(10)]
    assert sum(recogniser.read.name(crop.picture) == crop.card for crop in crops) >= 8
    for scene in (samples.scene(192) for _ in range(5)):
        found = recogniser.locate(scene.picture, 1)
        assert max(overlap(one.corners, scene.quads[0]) for one in found) > 0.7


@pytest.mark.skipif(not find_spec("ultralytics"), reason="needs the train extra")
def test_the_stock_command_trains_on_it_and_its_export_runs_in_scan(
    written, tmp_path, julepe, photograph
):
    def yolo(*arguments):
        command = [Path(sys.executable).with_name("yolo"), *arguments]
        offline = {"YOLO_OFFLINE": "1", "YOLO_CONFIG_DIR": str(tmp_path)}
        subprocess.run(
            command, check=True, cwd=tmp_path, env=os.environ | offline, stdout=subprocess.DEVNULL
        )

    how = "model=yolo11n-obb.yaml", "epochs=1", "imgsz=320", "plots=False", "amp=False"
    yolo("obb", "train", f"data={written / 'data.yaml'}", f"project={tmp_path}", "name=run", *how)
    yolo("export", f"model={tmp_path / 'run/weights/best.pt'}", "format=onnx")
    cv2.imwrite(str(picture := tmp_path / "a.jpg"), photograph("1O 2C"))
    export = tmp_path / "run/weights/best.onnx"
    status, output, _ = julepe("scan", picture, "--json", "--weights", export)
    assert (status, json.loads(output)["file"]) == (0, str(picture))
