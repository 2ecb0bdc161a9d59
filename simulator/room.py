"""What can be wrong with a room, and how badly. Pixels are those of a picture 1280 across."""

from dataclasses import dataclass
from random import Random


@dataclass(frozen=True)
class Room:
    # The mount.
    tremor: float = 0  # pixels, root mean square each way
    swing: float = 0  # pixels, after a nudge every few seconds
    sag: float = 0  # pixels a minute, for three minutes one way and then back
    knock: float = 0  # pixels by which it is left displaced
    turn: float = 0  # quarter turns of the picture
    resize: float = 0  # the part of its width that the picture loses, or gets back
    # The light, as parts of it.
    shadows: float = 0  # taken by people who lean in front of the lamp
    bands: float = 0  # up and down, rolling through the picture
    flicker: float = 0  # up and down, from frame to frame
    exposure: float = 0  # up and down, as the camera hunts
    colour: float = 0  # red against blue, as it hunts
    lamp: float = 0  # lost while one lamp is off
    glare: float = 0  # of white, where the table mirrors the lamp
    black_start: float = 0  # seconds of black before the first picture
    # The lens, for some seconds of each hand.
    blur: float = 0  # pixels, the standard deviation
    cover: float = 0  # the part of the picture
    freeze: float = 0  # seconds


# A mixed room has each of its faults at between a quarter and all of this.
WORST = Room(
    tremor=4,
    swing=16,
    sag=20,
    knock=50,
    resize=0.25,
    shadows=0.55,
    bands=0.2,
    flicker=0.15,
    exposure=0.3,
    colour=0.15,
    lamp=0.6,
    black_start=1,
)


def mixed(rng: Random) -> Room:
    """Four to six faults at once, none of which should stop the following."""
    strengths = {
        name: worst * rng.uniform(0.25, 1) for name, worst in vars(WORST).items() if worst
    } | {"turn": rng.randint(1, 3)}
    return Room(**dict(rng.sample(list(strengths.items()), rng.randint(4, 6))))


def moments(rng: Random, least: float, most: float, end: float = 3600) -> list[float]:
    """Times up to `end`, so many seconds apart."""
    times = [rng.uniform(0.3 * least, 0.7 * most)]
    while times[-1] < end:
        times.append(times[-1] + rng.uniform(least, most))
    return times
