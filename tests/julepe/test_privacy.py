"""No device is shown a card that somebody holds."""

import numpy as np
import pytest

from julepe.loop import FrameLoop
from julepe.preview import preview
from referee import Card
from simulator.stage import Actor, Pose
from tests.julepe.scene import Scene
from tests.vision.films import FELT, filmed, slid
from vision.area import Area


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


def test_cards_in_a_hand_are_not_played_and_cannot_be_read_in_the_picture(table, recogniser):
    scene, loop, frame, time = table
    assert scene.written == "deal D 7O, in A B C D, A 1O"
    assert {"1O", "3B"} <= named(recogniser, frame)
    area = Area(np.array([[300, 100], [660, 100], [660, 440], [300, 440]], np.float32))
    for within in (None, area):
        picture = preview(frame, time, loop.pipeline, loop.follower.played, within, labels=False)
        assert named(recogniser, picture) == {"1O"}
    stale = preview(frame, time + 5, loop.pipeline, loop.follower.played, None)
    assert named(recogniser, stale) == set()
