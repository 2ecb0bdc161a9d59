import os
import shutil
import subprocess
import sys
from pathlib import Path
from random import Random

import cv2
import numpy as np
import pytest

from models.deck import FACES
from models.render.art import load_picture
from models.render.canvas import Canvas, card_sprite, placed
from models.render.props import any_prop
from referee import DECK, Card
from referee.cards import SHOP_DECK
from vision.capture.pictures import Unreadable
from vision.cards.deck import Deck
from vision.cards.reader import Reader, straightened
from vision.cards.shelf import FORMAT_VERSION, deck_names
from vision.cards.spread import _one_of_each, suggest
from vision.sighting import SURE


def names(sightings):
    return sorted(str(seen.card) for seen in sightings)


@pytest.mark.parametrize("length", [80, 200, 600])
def test_cards_of_any_size_with_eights_nines_and_jokers(length, recogniser, photograph):
    assert names(recogniser.scan(photograph("1O 8C 9E J", 2, length))) == ["1O", "8C", "9E", "J"]


@pytest.mark.parametrize(("showing", "sure"), [(40, False), (110, True)])
def test_a_joker_is_sure_only_if_most_of_it_shows(showing, sure, recogniser):
    picture = np.full((400, 500, 3), (70, 112, 44), np.uint8)
    for code, left in ("J", 100), ("2O", 100 + showing):
        face = load_picture(FACES / f"{code}.webp")[..., :3]
        picture[100:300, left : left + 130] = cv2.resize(face, (130, 200))
    outline = np.array([[100, 100], [230, 100], [230, 300], [100, 300]], np.float32)
    (seen,) = recogniser.read(picture, [outline])
    assert (str(seen.card), seen.confidence >= SURE) == ("J", sure)
    assert seen.face_up > 0.99


@pytest.mark.parametrize("stock", [(0.72, 0.84, 0.9), (0.75, 0.75, 0.75)], ids=["cream", "grey"])
def test_cards_that_are_darker_than_a_white_sheet(stock, recogniser, photograph):
    codes = sorted(map(str, Random(0).sample(DECK, 12)))
    picture = photograph(" ".join(codes), cloth=(250, 250, 250), stock=stock)
    assert names(recogniser.scan(picture)) == codes


@pytest.mark.parametrize("code", ["11B", "12C"])
def test_a_card_that_fills_the_picture(code, recogniser):
    assert names(recogniser.scan(load_picture(FACES / f"{code}.webp"))) == [code]


def test_a_mirror_image_gives_the_same_cards_in_their_mirrored_places(recogniser, photograph):
    picture = cv2.GaussianBlur(photograph("10O 11C 12E 6B 7B 12O", 3, 70), (0, 0), 0.9)
    plain, mirrored = (recogniser.scan(one) for one in (picture, cv2.flip(picture, 1)))
    assert len(plain) == 6
    assert names(mirrored) == names(plain)
    for one in plain:
        other = next(seen for seen in mirrored if seen.card == one.card)
        assert np.allclose(
            other.centre, (picture.shape[1] - 1 - one.centre[0], one.centre[1]), atol=3
        )
        assert cv2.contourArea(other.corners, oriented=True) > 0


def test_fifty_megapixels_give_corners_in_the_pictures_own_pixels(recogniser, photograph):
    (seen,) = recogniser.scan(cv2.resize(photograph("5B", 1), (7100, 7100)))
    assert np.abs(seen.centre - 3550).max() < 100


@pytest.mark.parametrize("shape", [(1, 1, 3), (3, 4000, 3), (720, 1280, 3)])
def test_a_blank_picture_has_no_cards(shape, recogniser):
    assert recogniser.scan(np.full(shape, 200, np.uint8)) == []


def test_backs_phones_paper_and_chips_are_not_named(recogniser):
    rng, canvas = Random(0), Canvas(np.full((720, 1280, 3), 90, np.uint8))
    things = [card_sprite(load_picture(FACES / "back.webp")), *(any_prop(rng) for _ in range(14))]
    for place, thing in enumerate(things):
        centre = (140 + 250 * (place % 5), 130 + 230 * (place // 5))
        canvas.lay(thing, placed(centre, 170, place, thing.shape[1] / thing.shape[0]))
    assert recogniser.scan(canvas.picture) == []


def test_a_deck_is_learned_from_overlapping_photographs_in_any_order(recogniser, photograph):
    codes = [str(card) for card in Random(0).sample(DECK, 40)]
    suggestions = suggest(
        recogniser, [photograph(" ".join(part), 6) for part in (codes[:22], codes[20:])]
    )
    assert {str(suggestion.likely[0]) for suggestion in suggestions} == set(codes)
    assert sum(suggestion.sure for suggestion in suggestions) >= 36


def test_that_each_card_occurs_once_settles_a_doubt():
    chances = np.zeros((2, 48))
    chances[0, 0], chances[1, :2] = 1, (0.6, 0.4)
    assert _one_of_each(chances)[1, 1] > 0.9


def test_an_example_raises_its_own_card(recogniser, photograph, tmp_path):
    (suggestion,) = suggest(recogniser, [photograph("6E", 1)])
    deck = Deck("../Baraja de José", recogniser.read)
    deck.add("0", Card.parse("7E"), suggestion.photo)
    deck.save(tmp_path)
    assert deck_names(tmp_path) == ["../baraja de josé"]
    (seen,) = recogniser.scan(photograph("6E", 1, seed=1))
    bonus = Deck.load(tmp_path, "../BARAJA de José", recogniser.read).by_likeness(seen.likeness)
    assert bonus.argmax() == 2 * 12 + 6
    assert np.ptp(bonus) > 2
    (other,) = recogniser.scan(photograph("4E", 1))
    assert np.ptp(deck.by_likeness(other.likeness)) == 0


def doodled(seed, length, angle, light=1.0):
    """A card of a pattern that no deck has, on a dark cloth."""
    rng, face = Random(seed), np.full((476, 308, 3), 245, np.uint8)
    for _ in range(9):
        ends = [(rng.randint(40, 268), rng.randint(40, 436)) for _ in range(2)]
        cv2.line(face, *ends, [rng.randint(0, 160) for _ in range(3)], 14)
    canvas, quad = Canvas(np.full((480, 480, 3), 70, np.uint8)), placed((240, 240), length, angle)
    canvas.lay(card_sprite(face), quad)
    return (canvas.picture * light).astype(np.uint8), quad


def test_a_learned_card_is_known_by_its_print_when_the_reader_sees_no_card(recogniser, monkeypatch):
    far_and_dim, _ = doodled(1, 80, 3.5, light=0.5)
    assert recogniser.scan(far_and_dim) == []
    deck = Deck("odd", recogniser.read)
    for seed, card in enumerate(SHOP_DECK):
        deck.add(str(card), card, straightened(*doodled(seed, 230, 0.2)))
    monkeypatch.setattr(recogniser.read, "familiar", deck)
    assert names(recogniser.scan(far_and_dim)) == [str(SHOP_DECK[1])]
    assert recogniser.scan(doodled(99, 80, 3.5)[0]) == []


def test_a_deck_whose_print_does_not_fit_makes_no_misreading_sure(
    recogniser, photograph, monkeypatch
):
    class Mistaken:
        strangeness = 0

        def by_likeness(self, _):
            return 100 * np.eye(len(SHOP_DECK))[0]

        def by_print(self, *_):
            return np.zeros(len(SHOP_DECK)), 0

    monkeypatch.setattr(recogniser.read, "familiar", Mistaken())
    (seen,) = recogniser.scan(photograph("5B"))
    assert dict(seen.readings())[Card.parse("5B")] > 0.4
    assert seen.confidence < SURE


@pytest.mark.parametrize("version", range(1, FORMAT_VERSION + 1))
def test_a_stored_deck_of_each_format_opens(version, recogniser, tmp_path):
    shutil.copy(
        Path(__file__).parents[2] / "stored" / f"deck-{version}.npz", tmp_path / "deck-old.npz"
    )
    assert Deck.load(tmp_path, "old", recogniser.read).cards == {Card.parse("3B")}


def test_a_damaged_or_unknown_deck_is_named(tmp_path):
    (tmp_path / "deck-bar.npz").write_bytes(b"PK\3\4 cut short")
    for name, cause in (("bar", "damaged"), ("home", "learned decks: bar")):
        with pytest.raises(Unreadable, match=cause):
            Deck.load(tmp_path, name, Reader(None))


def test_onnx_runtimes_usage_reports_are_off_before_it_loads():
    check = (
        "import os, sys, vision; print(os.environ['ORT_DISABLE_TELEMETRY'], 'onnxruntime' in "
        "sys.modules)"
    )
    clean = {name: value for name, value in os.environ.items() if not name.startswith("ORT_")}
    assert subprocess.check_output([sys.executable, "-c", check], env=clean).split() == [
        b"1",
        b"False",
    ]
