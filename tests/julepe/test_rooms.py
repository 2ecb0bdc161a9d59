"""A picture that cannot be followed is said to be so, and its hand is in question."""

import json
from pathlib import Path

import cv2
import numpy as np
import pytest

from julepe.demo import HEADER
from julepe.following.loop import FrameLoop
from simulator.camera import write_video
from simulator.stage import Actor, Pose
from tests.julepe.scene import Scene, landed
from tests.vision.films import FELT, SIZE, WHITE, filmed, slid, still
from vision.happenings import Laid, TableLost
from vision.health.clarity import Clarity
from vision.health.framing import Framing
from vision.health.lapses import Lapse, Trouble
from vision.steady.steadier import Steadier, reduced
from webui.table_view import table_json

FILMS = Path(__file__).parents[3] / "shared" / "films"
needs_films = pytest.mark.skipif(not FILMS.is_dir(), reason="the filmed evenings are not here")
CARDS = [slid("1O", 0.3, -2 + 0j), slid("12C", 1.2, 1.5 + 0.5j)]


def followed(recogniser, frames, paused=False):
    scene = Scene("deal D 7O")
    loop, warned_at = FrameLoop(scene.writer, recogniser), None
    loop.paused = paused
    for time, frame in frames:
        if loop.wants(time):
            loop.see(frame, time)
            warned_at = warned_at or (loop.trouble and time)
    return loop, warned_at, scene


@pytest.mark.slow
@pytest.mark.parametrize("cloth", [None, FELT], ids=["wood", "felt"])
@pytest.mark.parametrize(
    ("trouble", "faults"),
    [
        ("blurred", {"blur": 12}),
        ("blurred", {"blur": 4.5}),
        ("covered", {"cover": 1}),
        ("covered", {"cover": 0.45}),
        ("frozen", {"freeze": 5}),
    ],
)
def test_a_blind_camera_says_why_within_five_seconds(trouble, faults, cloth, recogniser):
    frames = filmed(CARDS, 10, cloth, rough=True, spell=(2.5, 7.5), **faults)
    loop, warned_at, scene = followed(recogniser, frames)
    (lapse,) = loop.lapses
    assert (lapse.trouble, loop.trouble) == (trouble, None)
    assert (lapse.time, lapse.until) == pytest.approx((2.5, 7.5), abs=1)
    assert warned_at < 7.5
    assert scene.written.startswith("deal D 7O ?unseen")


@pytest.mark.slow
def test_a_lamps_bands_on_an_empty_cloth_are_no_blur(recogniser):
    frames = filmed([], 3, WHITE * 0.7, rough=True, bands=0.3)
    assert followed(recogniser, frames)[0].lapses == []


def test_a_shadow_on_an_empty_cloth_is_no_blur():
    light = np.ones((540, 960), np.float32)
    cv2.ellipse(light, (400, 270), (300, 400), 20, 0, 360, 0.5, -1)
    cv2.ellipse(light, (900, 270), (130, 400), 0, 0, 360, 0.5, -1)
    frame = (WHITE * 0.85 * cv2.GaussianBlur(light, (0, 0), 9)[..., None]).astype(np.uint8)
    clarity = Clarity()
    assert (clarity.trouble(frame, reduced(frame), 0), clarity.too_soft([])) == (None, False)


def test_a_white_balance_that_snaps_back_on_an_empty_cloth_is_no_cover():
    clarity, troubles = Clarity(), []
    for second, blue in enumerate((1, 1.1, 1.2, 1.35, 1, 0.5)):
        frame = np.full((540, 960, 3), (150 * blue, 150, 150 / blue), np.uint8)
        troubles.append(clarity.trouble(frame, reduced(frame), second))
    assert troubles == [None] * 5 + ["covered"]


@pytest.mark.slow
def test_bare_pinstripes_are_held_under_tremor_and_bands(recogniser):
    stripes = np.where(np.arange(960) % 13 < 3, 170, 50)[None, :, None] * np.ones((540, 1, 3))
    frames = filmed([], 6, stripes, rough=True, tremor=2, bands=0.12)
    assert followed(recogniser, frames)[0].lapses == []


@pytest.mark.slow
def test_many_cards_swept_away_at_once_are_no_cover(recogniser):
    spots = [
        complex(0.8 * across - 2.5, 1.15 * down - 2) for across in range(7) for down in range(4)
    ]
    backs = [Actor().key(0, Pose(spot)) for spot in spots]
    for back in backs:
        back.leaves = 2.5
    assert (
        followed(recogniser, filmed([*backs, slid("1O", 0, 4 + 0j)], 6, FELT, rough=True))[0].lapses
        == []
    )


@pytest.mark.slow
def test_a_cover_of_the_tables_usual_colour_is_told_by_its_want_of_grain(recogniser):
    grain = cv2.resize(np.random.default_rng(0).uniform(0.6, 1.4, (90, 160)), SIZE)[..., None]
    cloth = np.where(np.arange(960)[None, :, None] < 300, (110, 70, 60), (60, 80, 120))
    table = (cloth * grain).astype(np.uint8)
    covered, noise = table.copy(), np.random.default_rng(1)
    covered[:, :330] = (60, 80, 120)
    pictures = (table if n < 30 else covered for n in range(70))
    frames = ((n / 10, p + noise.integers(0, 2, p.shape, np.uint8)) for n, p in enumerate(pictures))
    assert followed(recogniser, frames)[0].trouble == "covered"


@pytest.mark.slow
@pytest.mark.parametrize(("cover", "trouble"), [(0.4, "covered"), (0, None)])
@pytest.mark.parametrize("cloth", [None, FELT], ids=["wood", "felt"])
def test_what_knocks_the_camera_and_stays_before_it_is_no_table(cloth, cover, trouble, recogniser):
    table = still("1O 12B 5E 3C", cloth=cloth)
    knocked = cv2.warpAffine(
        table, np.array([[1, 0, 60], [0, 1, 0.0]]), SIZE, borderMode=cv2.BORDER_REPLICATE
    )
    knocked[:, : round(cover * SIZE[0])] = (120, 40, 40)
    noise, pictures = np.random.default_rng(1), [table] * 30 + [knocked] * 40
    frames = ((n / 10, p + noise.integers(0, 2, p.shape, np.uint8)) for n, p in enumerate(pictures))
    assert followed(recogniser, frames)[0].trouble == trouble


@pytest.mark.slow
def test_darkness(recogniser):
    frames = ((t, frame // 16 if t > 2 else frame) for t, frame in filmed(CARDS, 5, rough=True))
    assert followed(recogniser, frames)[0].trouble == "dark"


@pytest.mark.slow
def test_a_camera_that_shakes_too_hard(recogniser):
    assert followed(recogniser, filmed(CARDS, 6, rough=True, tremor=30))[0].trouble == "shaky"


@pytest.mark.slow
def test_a_picture_that_never_settles_though_the_camera_keeps_still(recogniser):
    rng, table = np.random.default_rng(0), still()

    def snowy(time):
        blocks = rng.integers(-45, 45, (45, 80, 1)).repeat(12, 0).repeat(12, 1)
        return time, (table + blocks).clip(0, 255).astype(np.uint8)

    assert followed(recogniser, map(snowy, np.arange(0, 5, 0.1)))[0].trouble in ("shaky", "moved")


@pytest.mark.slow
def test_a_camera_that_sags_until_the_cards_are_out_of_the_picture(recogniser):
    frames = (
        (
            t,
            cv2.warpAffine(
                frame, np.array([[1, 0, -100 * np.clip(t - 2, 0, 4.5)], [0, 1, 0.0]]), SIZE
            ),
        )
        for t, frame in filmed(CARDS, 9.5, rough=True)
    )
    assert followed(recogniser, frames)[0].trouble == "moved"


@pytest.mark.parametrize(("held", "cut_off"), [(True, False), (False, True)])
def test_cards_that_are_held_at_the_pictures_edge_are_no_play_that_it_cuts_off(held, cut_off):
    frame, framing = still(), Framing()
    view = Steadier().steady(frame, reduced(frame), 0)
    for at, raised in ((400, 300), False), ((400, 560), held):
        seen = Scene.sighting("1O", at=at)
        framing.note(Laid(0, 0, seen, frame, {}, frozenset(), landing=landed(raised=raised)))
    assert framing.cuts_off_the_play(view) is cut_off


@pytest.mark.slow
def test_a_pause_plays_nothing_and_is_a_lapse(recogniser):
    loop, _, scene = followed(recogniser, filmed(CARDS, 3), paused=True)
    assert (loop.trouble, scene.written) == ("paused", "deal D 7O ?unseen")


@pytest.mark.slow
def test_cards_that_were_laid_in_a_pause_are_not_played_afterwards(recogniser):
    scene = Scene("deal D 7O; in A B C D; A 2B")
    loop = FrameLoop(scene.writer, recogniser)
    for time, frame in filmed([*CARDS, slid("4B", 4.5, 0.5 - 1.5j, -6)], 6.5):
        loop.paused = time < 3
        loop.see(frame, time)
    scene.follower = loop.follower
    scene.time = time
    seen = [entry.event.card for entry in scene.wait().evening.entries if entry.seen]
    assert list(map(str, seen)) == ["4B"]


def lapse(scene, seconds):
    for until in (scene.time + 1, scene.time + seconds):
        scene.follower.follow([], until, Lapse(scene.time, until, Trouble.BLURRED))
    scene.report(after=seconds + 1)
    return scene


def test_a_hand_with_a_lapse_accuses_and_pays_nobody_until_it_is_confirmed():
    scene = lapse(Scene().lay("D 7O", stock=True).lay("A 1C, B 2E").sweep(), 3)
    for trick in ("A 3C, B 5C", "A 1E, B 4E", "A 1B, B 2B", "A 3B, B 5B"):
        scene.lay(trick).sweep()
    assert (table_json(scene.evening)["violations"], scene.standing.pot) == ([], 12)
    assert "?unseen" in scene.fix(0, "deal D 6O").wait().written
    evening = scene.answer("deal D 6O").wait().evening
    assert table_json(evening)["violations"][0]["player"] == "B"
    assert not evening.asking


def test_a_hand_played_out_of_sight_is_no_silent_redeal_and_anybody_may_deal_next():
    scene = lapse(Scene().lay("D 7O", stock=True), 60)
    scene.lift(scene.stock).lay("B 4E", after=9, stock=True).lay("C 1C")
    assert scene.written.startswith("deal D 7O ?unseen, in, deal B 4E, in C")


def test_the_last_cards_of_a_hand_that_went_unseen_do_not_hide_the_next_deal():
    scene = lapse(Scene("deal D 7O"), 60).lay("A 1C, B 2C").sweep()
    scene.lying.append(1)
    scene.lay("A 4E", after=20, stock=True).lay("B 1E, C 2E").sweep()
    assert "deal A 4E" in scene.wait().written


@pytest.mark.parametrize(
    ("before", "kept"),
    [
        ([], []),
        (["A 3B, B 5B"], ["A 3B", "B 5B"]),
        (["A 3B, B 5B, C 4B", "A 1B, B 2B"], ["A 3B", "B 5B", "C 4B", "A 1B", "B 2B"]),
    ],
)
def test_cards_after_a_long_lapse_are_put_in_no_trick_if_the_hand_falls_short(before, kept):
    scene = Scene().lay("D 7O", stock=True)
    for trick in before:
        scene.lay(trick).sweep()
    lapse(scene, 60).lay("A 1C, B 2C").sweep().lift(scene.stock)
    scene.lay("A 4E", after=20, stock=True).lay("B 1E, C 2E").sweep().wait()
    first = scene.evening.entries[1 : scene.evening.deals[1]]
    assert [f"{e.event.player} {e.event.card}" for e in first if e.seen] == kept
    assert scene.written.startswith("deal D 7O ?unseen")


def test_a_hand_that_waited_through_a_long_lapse_keeps_all_its_cards():
    scene = lapse(Scene().lay("D 7O", stock=True).lay("A 1C, B 2C").sweep(), 60)
    for trick in ("A 3C, B 5C", "A 1E, B 4E", "A 1B, B 2B", "A 3B, B 5B"):
        scene.lay(trick).sweep()
    scene.lift(scene.stock).lay("A 4E", after=20, stock=True).wait()
    assert "A 1B, B 2B, A 3B, B 5B, deal A 4E" in scene.written


@pytest.mark.parametrize(("seconds", "asked"), [(4, ""), (60, " ?unseen")])
def test_a_lapse_between_hands_matters_if_it_could_hide_one(seconds, asked):
    scene = lapse(Scene("deal D 7O; in A B; concede B"), seconds)
    assert scene.lay("A 4E", after=9, stock=True).written.endswith(f"deal A 4E{asked}")


@pytest.mark.parametrize(("lost", "asked"), [(False, ""), (True, " ?dealer")])
def test_the_dealer_is_asked_for_once_the_seats_are_forgotten(lost, asked):
    scene = Scene("deal D 7O; in A B; concede B", placed=False).report(*[TableLost()] * lost)
    assert scene.lay("A 4E", after=9, stock=True).written.endswith(f"deal A 4E{asked}")


def test_a_trick_goes_on_when_the_table_is_lost_in_the_middle_of_it():
    scene = Scene("deal D 7O; in A B C D").lay("A 1C, B 2C")
    scene.lying = []
    scene.report(TableLost(), after=0.2).lay("C 4C, D 5C").sweep().lay("A 3C").wait()
    assert scene.written.endswith("A 1C, B 2C, C 4C, D 5C, A 3C")


def test_after_the_table_is_lost_in_mid_hand_dealers_are_asked_for_until_one_is_vouched_for():
    scene = Scene("deal D 7O; in A B", placed=False).lay("A 1C").report(TableLost())
    scene.lay("B 2C").sweep().say("concede B").lay("A 4E", after=9, stock=True)
    assert scene.written.endswith("deal A 4E ?dealer")
    scene.answer("deal A 4E").say("in B C")
    for trick in ("B 1C, C 2C", "B 3C, C 4C", "B 1B, C 2B", "B 3B, C 4B", "B 1O, C 2O"):
        scene.lay(trick).sweep()
    assert scene.lift(scene.stock).lay("B 5E", after=9, stock=True).written.endswith("deal B 5E")


def test_a_hand_that_the_table_has_scored_is_not_asked_about_for_a_lapse():
    scene = lapse(Scene().lay("D 7O", stock=True).lay("A 1C, B 2C"), 60).end(
        1, "in A B; tricks A 5 B 0"
    )
    lapse(scene, 60).say("deal A; in B C; tricks B 3 C 2").wait()
    assert scene.written == "deal D 7O, in A B, tricks A 5 B 0, deal A, in B C, tricks B 3 C 2"


@pytest.mark.slow
def test_a_film_that_ends_early_says_so(julepe, tmp_path):
    write_video(film := tmp_path / "a.mkv", filmed(CARDS, 12, rough=True), SIZE, 12)
    film.write_bytes(film.read_bytes()[: film.stat().st_size // 2])
    (game := tmp_path / "game.txt").write_text(HEADER + "deal Este 7O\n")
    status, out, errors = julepe("watch", film, "--game", game, "--json")
    result = json.loads(out)
    assert (status, "before its stated 12 s" in errors) == (0, True)
    assert [(w["trouble"], w["until"]) for w in result["warnings"]] == [("damaged", 12)]
    assert "unseen" in [question["about"] for question in result["questions"]]
    assert "could not be followed (damaged)" in julepe("watch", film, "--game", game)[2]


@pytest.fixture
def watched(julepe):
    def result_and_truth(name):
        film = FILMS / f"{name}.mp4"
        out = julepe("watch", film, "--game", film.with_suffix(".txt"), "--json")[1]
        return json.loads(out), json.loads(film.with_suffix(".json").read_text())

    return result_and_truth


@pytest.mark.slow
@needs_films
@pytest.mark.parametrize(
    "name",
    [
        "pile",
        "in-front",
        "shadows",
        "tremor",
        "wobble",
        "banding",
        "turned",
        "own-cards-in-view",
        "open-folds",
    ],
)
def test_a_filmed_evening_gives_every_play_and_the_chips(name, watched):
    seen, truth = watched(name)
    assert [[p["player"], p["card"]] for p in seen["plays"]] == [p[:2] for p in truth["plays"]]
    likely = seen["likely"]
    assert (likely["chips"], likely["pot"], seen["warnings"]) == (truth["chips"], truth["pot"], [])
    assert len(seen["questions"]) <= 1


@pytest.mark.slow
@needs_films
def test_spread_cards_on_film(watched):
    seen, truth = watched("claim")
    assert [(q["hand"], q["about"]) for q in seen["questions"]] == [
        (n, "unfinished") for n in (1, 2)
    ]
    before = truth["plays"][:12] + truth["plays"][20:32]
    assert [[p["player"], p["card"]] for p in seen["plays"]] == [play[:2] for play in before]
    assert all(found["doubtful"] for hand in seen["hands"] for found in hand["violations"])


@pytest.mark.slow
@needs_films
def test_a_steamed_lens_on_film(watched):
    seen, truth = watched("blinded")
    assert [warning["trouble"] for warning in seen["warnings"]] == ["blurred"]
    assert [(q["hand"], q["about"]) for q in seen["questions"]] == [(1, "unseen"), (2, "dealer")]
    plays = [[p["player"], p["card"]] for p in seen["plays"]]
    assert plays == [play[:2] for play in truth["plays"][-20:]]


@pytest.mark.slow
@needs_films
def test_a_real_dealer_on_film(watched):
    seen, truth = watched("real-dealer")
    assert [play["card"] for play in seen["plays"]] == truth["cards"]
