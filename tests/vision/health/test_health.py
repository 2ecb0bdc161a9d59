import numpy as np
import pytest

from vision.health.freezing import Freezing
from vision.health.lapses import Health, Lapse, Trouble


def lapses(pattern):
    """One letter for each quarter of a second."""
    health, seen = Health(), []
    for n, letter in enumerate(pattern):
        health.note(Trouble.DARK if letter == "x" else None, n / 4)
        seen.append(health.lapse)
    return seen


def test_a_moments_trouble_is_no_lapse():
    assert not any(lapses("..xxx........xxx...."))


def test_a_lapse_covers_its_trouble_and_ends_after_it():
    seen = lapses("....xxxxxxxxxxxx.....")
    assert seen[16] == Lapse(0.75, 3.75, Trouble.DARK)
    assert seen[-1] is None


def test_a_fitful_trouble_adds_up():
    assert lapses("xxx." * 5)[-1]


def picture(card=False, noise=None):
    small = np.full((180, 320, 3), 90, np.uint8)
    small[70:100, 150:170] += np.uint8(120 * card)
    return small if noise is None else small + noise.integers(0, 3, small.shape, np.uint8)


def frozen_since(pictures):
    freezing = Freezing()
    return [freezing.since(small, n / 10) for n, small in enumerate(pictures)]


def test_a_sensor_that_repeats_itself_is_frozen_within_four_seconds():
    noise = np.random.default_rng(0)
    live = [picture(noise=noise) for _ in range(60)]
    seen = frozen_since(live + live[-1:] * 39)
    assert set(seen[:60]) == {None}
    assert seen[-1] == pytest.approx(5.9)


def test_a_proven_sensor_is_frozen_within_two_seconds_each_time_that_it_sticks():
    noise = np.random.default_rng(0)
    live = [picture(noise=noise) for _ in range(120)]
    seen = frozen_since((live + live[-1:] * 18) * 2)
    assert set(seen[:130] + seen[138:268]) == {None}
    assert (seen[137], seen[-1]) == pytest.approx((11.9, 25.7))


def faded(live):
    """As an encoder refines the last picture before it repeats it."""
    refined = live[-1].copy()
    refined[:20, :20] += 2
    return [*live, refined]


@pytest.mark.parametrize(("seconds", "frozen"), [(12, False), (40, True)])
def test_a_compressed_film_may_come_to_rest_unless_it_has_long_been_noisy(seconds, frozen):
    noise = np.random.default_rng(0)
    film = faded([picture(noise=noise) for _ in range(10 * seconds)])
    assert any(frozen_since(film + film[-1:] * 50)) == frozen


def test_a_film_that_has_faded_even_once_may_then_stop_dead():
    noise = np.random.default_rng(0)
    live = [picture(noise=noise) for _ in range(60)]
    assert set(frozen_since(faded(live) + live + live[-1:] * 50)) == {None}


@pytest.mark.parametrize("jumps", [False, True])
def test_a_compressed_film_may_repeat_itself_unless_a_card_then_appears_from_nowhere(jumps):
    arm = picture()
    arm[:40, 100:130] = 200
    seen = frozen_since(
        [picture()] * 10 + [arm] + [picture()] * 80 + [picture(True) if jumps else arm]
    )
    assert set(seen[:-1]) == {None}
    assert (seen[-1] is not None) == jumps


def test_a_card_brought_by_an_arm_of_the_tables_colour_is_no_jump():
    brought = picture(card=True)
    brought[:70, 150:170] += 20
    assert set(frozen_since(faded([picture()] * 10) + [picture()] * 80 + [brought])) == {None}


def test_a_lapse_is_named_after_its_longest_trouble_but_the_latest_is_shown():
    health = Health()
    for time, trouble in enumerate([Trouble.BLURRED] * 9 + [Trouble.MOVED] * 2):
        health.note(trouble, time)
    assert (health.lapse.trouble, health.trouble) == ("blurred", "moved")
