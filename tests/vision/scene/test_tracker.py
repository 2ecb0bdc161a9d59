"""A card is reported when it is on the table, and never while it is in a hand."""

from dataclasses import replace

import numpy as np
import pytest

from referee import Card
from simulator.stage import Actor, Pose
from tests.vision.films import FELT, WHITE, filmed, played, reported, slid
from vision.happenings import Gathered, Laid, Lifted, Reread
from vision.network import Network
from vision.pipeline import Pipeline
from vision.scene.segmenter import Segmenter
from vision.weights import FOLDER, Surface

pytestmark = pytest.mark.slow


@pytest.fixture
def laid(recogniser):
    def cards(actors, seconds, **more):
        found = reported(recogniser, actors, seconds, Laid, **more)
        return [str(one.sighting.card) for one in found]

    return cards


def test_a_card_that_is_held_in_the_air_and_taken_away_is_never_laid(laid):
    card, arm = played("2C", 0.3, 1 + 0j, stay=4, height=0.2)
    card.move(4.8, 5.3, Pose(6 + 0j, 0, 0.2))
    card.leaves = 5.3
    turn_up = Actor(Card.parse("7O")).key(0, Pose(-2 + 1j))
    assert laid([turn_up, card, arm], 6, cloth=FELT) == ["7O"]


def test_it_is_laid_once_it_is_put_down_however_long_that_takes(laid):
    card, arm = played("2C", 0.3, 1 + 0j, stay=5, height=0.2)
    card.move(5.2, 5.6, Pose(0.7 + 0j, 0.3))
    assert laid([card, arm], 7.5, cloth=FELT) == ["2C"]


def test_a_card_that_a_finger_stays_on_is_timed_from_its_landing(recogniser):
    (one,) = reported(recogniser, played("7O", 0.3, 0j, stay=3), 6, Laid, cloth=FELT)
    assert one.time == pytest.approx(0.8, abs=0.3)
    assert np.cos(next(iter(one.arms))) > 0.9


@pytest.mark.parametrize("height", [0.1, 0.15])
def test_a_card_that_wavers_just_above_the_table_is_not_laid(height, laid):
    card, arm = played("2C", 0.3, 1 + 0j, stay=1.2, height=height)
    for n in range(1, 5):
        card.key(0.8 + 0.3 * n, Pose(complex(1 + 0.02 * (n % 2)), 0.3, height))
    card.key(2.5, Pose(6 + 0j, 0, 0.2)).leaves = 2.5
    assert laid([card, arm], 3, cloth=FELT, rough=True) == []


class SeesHandsInTheWood(Network):
    def __call__(self, pictures, outputs):
        surfaces, *others = super().__call__(pictures, outputs)
        hand, table = surfaces[0, Surface.HAND], surfaces[0, Surface.TABLE]
        hand[:, 76:84] = table[:, 76:84] + 2
        return [surfaces, *others]


def test_a_card_is_laid_on_a_streak_of_wood_that_passes_for_an_arm(recogniser):
    pipeline = Pipeline(recogniser, Segmenter(SeesHandsInTheWood(FOLDER / "segmenter.onnx", 1)))
    film = filmed(played("4E", 0.3, 0j), 2.5)
    found = [one for time, frame in film for one in pipeline.see(frame, time).happenings]
    assert [str(one.sighting.card) for one in found if isinstance(one, Laid)] == ["4E"]


def test_a_card_that_lands_short_and_is_pushed_home_is_laid_once(laid):
    card, arm = played("5B", 0.3, 0.5 + 0j, stay=0.9)
    card.move(1.1, 1.5, Pose(0j, 0.3))
    assert laid([card, arm], 3.5) == ["5B"]


def test_a_card_at_the_pictures_edge_may_be_held_from_outside_it(laid):
    peeping = Actor(Card.parse("3B")).key(0.3, Pose(4j, 0, 0.2)).key(0.7, Pose(2.75j, 0, 0.2))
    assert laid([peeping, slid("1O", 1.5, 0j)], 4) == ["1O"]


def test_a_turn_up_that_comes_half_under_the_stock_is_one_card(laid):
    stock = Actor().key(0.3, Pose(6 + 0j)).key(0.7, Pose(0.45j, np.pi / 2))
    assert laid([slid("6C", 0.3, 0j, angle=0), stock], 3) == ["6C"]


@pytest.mark.parametrize("cloth", [FELT, WHITE], ids=["felt", "white"])
def test_cards_that_are_stacked_squarely_are_each_laid_and_none_is_lifted(cloth, recogniser):
    codes = ["4C", "6C", "2E"]
    pile = [a for n, code in enumerate(codes) for a in played(code, 0.3 + 1.5 * n, 0.04j * n)]
    found = reported(recogniser, pile, 6.5, Laid | Lifted, cloth=cloth)
    assert [isinstance(one, Laid) and str(one.sighting.card) for one in found] == codes


class BlindToCards(Network):
    def __call__(self, pictures, outputs):
        surfaces, *others = super().__call__(pictures, outputs)
        surfaces[:, [Surface.FACE, Surface.BACK]] -= 50
        return [surfaces, *others]


@pytest.mark.parametrize("cloth", [FELT, WHITE], ids=["felt", "white"])
def test_a_card_that_the_segmenter_takes_for_the_cloth_is_laid(cloth, recogniser):
    pipeline = Pipeline(recogniser, Segmenter(BlindToCards(FOLDER / "segmenter.onnx", 1)))
    film = filmed([slid("4E", 0.3, 0j)], 2.5, cloth=cloth)
    found = [one for time, frame in film for one in pipeline.see(frame, time).happenings]
    assert [str(one.sighting.card) for one in found if isinstance(one, Laid)] == ["4E"]


@pytest.mark.parametrize("code", ["4E", "1E"])
def test_a_card_that_hardly_changes_a_white_cloth_is_laid(code, recogniser):
    pipeline, film = Pipeline(recogniser), filmed(played(code, 0.3, 0j), 2.5, WHITE, tilt=45)
    hazy = ((time, (0.3 * frame + 60).astype(np.uint8)) for time, frame in film)
    found = [one for time, frame in hazy for one in pipeline.see(frame, time).happenings]
    assert [str(one.sighting.card) for one in found if isinstance(one, Laid)] == [code]


def test_a_pile_is_followed_from_a_camera_at_the_tables_edge(laid):
    codes = ["12O", "3E", "7C"]
    pile = [a for n, code in enumerate(codes) for a in played(code, 0.3 + 1.5 * n, 0.25 * n + 0j)]
    assert laid(pile, 5.5, tilt=60) == codes


def test_a_card_says_what_it_covers_and_what_it_left_with(recogniser):
    aside, first, second = slid("7O", 0.3, -2.5 + 0j), slid("4C", 1.3, 0j), slid("2E", 2.3, 0.2j)
    for card in (first, second):
        card.move(3.6, 4, Pose(8 + 0j))
    found = reported(recogniser, [aside, first, second], 5.2, Laid | Gathered, cloth=FELT)
    stays, under, over = (one for one in found if isinstance(one, Laid))
    assert (under.covers, over.covers) == (set(), {under.track})
    assert [one.lying for one in found[-2:]] == [
        {stays.track, under.track, over.track},
        {stays.track},
    ]


def test_a_card_brings_its_evidence(recogniser):
    (one,) = reported(recogniser, played("7O", 0.3, 0j), 2.5, Laid, cloth=FELT)
    assert one.landing.held < 0.05
    assert max(one.arms.values()) > 0.8
    assert one.landing.changed > 0.5
    assert one.landing.flight > 1


def test_a_card_that_has_shifted_a_little_can_still_be_shown(recogniser):
    card, pipeline = slid("1E", 0.3, 0j), Pipeline(recogniser)
    card.move(1.5, 1.7, Pose(0.05 + 0j, 0.3))
    for time, frame in filmed([card], 3, cloth=FELT):
        pipeline.see(frame, time)
    assert [track.in_the_clear for track in pipeline.lying] == [True]


def test_a_second_look_tells_a_card_from_the_one_that_it_lies_squarely_on(recogniser):
    pile, pipeline, found = [slid("4E", 0.3, 0j), slid("3E", 2, 0.03j)], Pipeline(recogniser), []
    for time, frame in filmed(pile, 4, cloth=FELT):
        found += pipeline.see(frame, time).happenings
        if time > 1.9:  # so that nothing but the second look can find the upper card
            pipeline.observer._attention.detect = lambda *_: []
    names = {one.track: str(one.sighting.card) for one in found if isinstance(one, Laid | Reread)}
    assert list(names.values()) == ["4E", "3E"]


@pytest.mark.parametrize(("first", "told"), [(0.6, True), (0.93, True), (0.992, False)])
def test_a_clearer_reading_is_reported_until_the_card_is_plain(first, told, recogniser):
    pipeline = Pipeline(recogniser)
    for time, frame in filmed([slid("1E", 0.3, 0j)], 2, cloth=FELT):
        pipeline.see(frame, time)
    (track,), observer = pipeline.lying, pipeline.observer
    named = np.eye(len(track.best.chances))[track.best.chances.argmax()]
    track.best = replace(track.best, chances=first * named + (1 - first) * np.roll(named, 1))
    clear = replace(track.best, chances=named, corners=track.corners)
    news = observer.tracker.read_again(track, clear, observer.moment)
    assert [reread.sighting for reread in news] == [clear] * told
