"""The segmenter against the simulator's true masks, and on real pictures and film."""

import json
from pathlib import Path
from random import Random

import numpy as np
import pytest

from benchmarks.segmenter import hands_found, surfaces_of, tables_of_backs
from models.render.tables import wood
from simulator.camera import Camera
from simulator.room import Room
from simulator.stage import Actor, Pose
from tests.vision.films import SIZE, filmed, played
from vision import weights
from vision.capture.video import Video
from vision.happenings import Dealt, Laid
from vision.network import Network
from vision.pipeline import Pipeline
from vision.scene.segmenter import Segmenter
from vision.weights import Surface

SHARED = Path(__file__).parents[4] / "shared"
FLOORS = json.loads((weights.FOLDER / "segmenter.json").read_text())
real = pytest.mark.skipif(not SHARED.is_dir(), reason="the real pictures are not distributed")


@pytest.fixture(scope="module")
def segmenter():
    return Segmenter(Network(weights.FOLDER / "segmenter.onnx", 1))


def happenings_of(film, recogniser):
    pipeline = Pipeline(recogniser)
    return [h for time, frame in Video(film).frames() for h in pipeline.see(frame, time).happenings]


@pytest.mark.parametrize(
    "room", [Room(), Room(turn=1, resize=0.25, knock=50)], ids=["still", "moved"]
)
def test_it_agrees_with_the_true_masks(room, segmenter):
    rng = Random(2)
    camera = Camera(wood(SIZE, rng).clip(0, 255).astype(np.uint8), rng, SIZE, room=room, tilt=20)
    actors = [Actor().key(0, Pose(-2 + 0j)), *played("12B", 0, 0j, stay=99)]
    time, frame = next(camera.film(actors, 61, 1, start=60))
    truth = camera.surfaces(actors, time)
    seen = surfaces_of(segmenter, frame, 320 if frame.shape[1] > frame.shape[0] else 180)
    for surface in (Surface.TABLE, Surface.FACE, Surface.BACK, Surface.HAND):
        assert np.mean(seen[truth == surface] == surface) > 0.8, surface


def test_a_dim_picture_shows_what_a_bright_one_does(segmenter):
    _, frame = next(filmed([Actor().key(0, Pose(-2 + 0j)), *played("4E", -1, 0j, stay=9)], 1))
    bright, dim = (surfaces_of(segmenter, one, 320) for one in (frame, frame // 4))
    things = (bright != Surface.TABLE) | (dim != Surface.TABLE)
    assert np.mean(dim[things] == bright[things]) > 0.985


@real
@pytest.mark.parametrize("source", FLOORS["hands_found"])
def test_real_hands_are_found_no_worse_than_recorded(source, segmenter):
    found = hands_found(segmenter, SHARED / "data/hands/test", source)
    assert found >= FLOORS["hands_found"][source]


@real
def test_real_heaps_of_backs_are_found_and_hardly_anything_is_a_hand(segmenter):
    tables = dict(tables_of_backs(segmenter, SHARED / "data/photos/backs-test"))
    assert (
        np.mean([np.mean(seen == Surface.HAND) for seen in tables.values()]) < FLOORS["false_hands"]
    )
    for path, seen in tables.items():
        for x, y in FLOORS["heaps_of_backs"].get(path.name, ()):
            assert np.mean(seen[y - 25 : y + 25, x - 25 : x + 25] == Surface.BACK) > 0.5, path.name


@real
@pytest.mark.slow
@pytest.mark.parametrize("name", ["blocks", "dice-1", "dice-2"])
def test_real_hands_without_cards_deal_none_and_lay_none(name, recogniser):
    found = happenings_of(SHARED / f"data/films-of-hands/{name}.mp4", recogniser)
    assert [one for one in found if isinstance(one, Laid | Dealt)] == []


@real
@pytest.mark.slow
def test_a_real_dealer_lays_four_cards_with_one_hand_and_the_fifth_with_the_other(recogniser):
    found = happenings_of(SHARED / "films/real-dealer.mp4", recogniser)
    *right, left = np.degrees([next(iter(one.arms)) for one in found if isinstance(one, Laid)])
    assert right == pytest.approx([120] * 4, abs=18)
    assert left == pytest.approx(55, abs=15)
