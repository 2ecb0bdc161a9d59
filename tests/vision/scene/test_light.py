import numpy as np
import pytest

from tests.vision.films import still
from vision.cards.locator import shrunk
from vision.scene.light import Light
from vision.scene.motion import Motion
from vision.steady.grid import Grid

GRID = Grid((160, 90), np.eye(3))
DOWN, ACROSS = np.mgrid[:90, :160, :1][:2]
LIGHTS = {
    "exposure": 0.6,
    "white balance": np.array([0.8, 1, 0.9]),
    "a shadow's edge": 0.75 + 0.25 * np.tanh((ACROSS - 80) / 6),
    "bands": 0.85 + 0.15 * np.sin(DOWN / 4),
    "a lamp off": (0.3 + ACROSS / 800) * np.array([1.2, 1, 0.8]),
}


def changed(before, after, gain=1.0):
    light = Light()
    first = light.normalised(shrunk(before, GRID.size), GRID, 0)
    return first.differs(
        light.normalised((shrunk(after, GRID.size) * gain).astype(np.uint8), GRID, 0.1)
    )


@pytest.mark.parametrize("light", LIGHTS)
def test_light_is_no_change_but_a_card_in_that_light_is(light):
    two, three = still("1O 12B"), still("1O 12B 5E")
    assert changed(two, two, LIGHTS[light]).sum() < 10
    assert (changed(two, three, LIGHTS[light]) & changed(two, three)).sum() > 100


def test_a_card_moves_then_rests_then_has_settled():
    light, motion, before, after = Light(), Motion(), still("1O"), still("1O 12B")
    card, states = changed(before, after), []
    for time, frame in ((0, before), (1, before), (1.1, after), (1.3, after), (2, after)):
        changes = motion.see(light.normalised(shrunk(frame, GRID.size), GRID, time), GRID, time)
        states.append((changes.resting[card].mean(), changes.settled[card].mean()))
    assert np.round(states[1:]).tolist() == [[1, 1], [0, 0], [1, 0], [1, 1]]
