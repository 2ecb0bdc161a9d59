"""Learning any deck from one photograph of it laid out in order."""

import cv2
import numpy as np
import pytest

from models.deck import FACES
from models.render.art import load_faces
from models.render.spreads import rows_of
from referee import Card, Refusal
from referee.cards import DECK
from vision.cards.deck import Deck
from vision.cards.reader import straightened
from vision.cards.rows import in_order
from vision.sighting import SURE, overlap

pytestmark = pytest.mark.slow

IN_ORDER = [card for row in rows_of({card: card for card in DECK}) for card in row]
TURNS = {
    "upright": lambda picture: picture,
    "upside down": lambda picture: cv2.rotate(picture, cv2.ROTATE_180),
    "on its side": lambda picture: cv2.rotate(picture, cv2.ROTATE_90_CLOCKWISE),
}


@pytest.fixture
def recogniser(recogniser):
    yield recogniser
    recogniser.read.familiar = None


@pytest.mark.parametrize("turn", TURNS)
def test_a_spanish_deck_is_named_whichever_way_up_it_was_taken(turn, recogniser, laid_in_order):
    found = in_order(recogniser, TURNS[turn](laid_in_order()))
    assert [(one.likely, one.sure) for one in found] == [([card], True) for card in IN_ORDER]
    assert [recogniser.read.name(cv2.resize(one.photo, (112, 160))) for one in found] == IN_ORDER


@pytest.mark.parametrize("missed", [False, True], ids=["located", "located only in the mirror"])
def test_places_overrule_the_reader_from_then_on(
    missed, recogniser, laid_in_order, novelty, photograph, monkeypatch
):
    deck = recogniser.read.familiar = Deck("novelty", recogniser.read)
    for one in in_order(recogniser, laid_in_order(novelty)):
        deck.learn(one.likely[0], one.photo)
    some = IN_ORDER[::5]
    picture = photograph(" ".join(str(novelty[card]) for card in some), length=120)
    if missed:
        locate = recogniser.locate
        monkeypatch.setattr(
            recogniser, "locate", lambda p, at: [] if np.array_equal(p, picture) else locate(p, at)
        )
    assert {seen.card for seen in recogniser.scan(picture) if seen.confidence >= SURE} == set(some)


@pytest.mark.parametrize("code", ["5C", "6C"])
def test_an_outline_that_ends_at_a_shadow_is_followed_into_it(code, recogniser, novelty):
    faces, card = load_faces(FACES, (104, 160)), Card.parse(code)
    whole = np.float32([[150, 100], [254, 100], [254, 260], [150, 260]])

    def laid(face):
        felt = np.full((360, 400, 3), (70, 112, 44), np.uint8)
        felt[100:260, 150:254] = faces[face][..., :3]
        return felt

    deck = recogniser.read.familiar = Deck("novelty", recogniser.read)
    for meant, face in novelty.items():
        deck.learn(meant, straightened(laid(face), whole))
    picture = laid(card)
    picture[220:] //= 3
    [seen] = recogniser.read(picture, [np.minimum(whole, np.float32([400, 220]))])
    assert novelty[seen.card] == card
    assert seen.confidence >= SURE
    assert overlap(seen.corners, whole) > 0.85


def test_a_deck_that_the_reader_knows_keeps_its_say(recogniser, laid_in_order, photograph):
    deck = recogniser.read.familiar = Deck("ours", recogniser.read)
    for one in in_order(recogniser, laid_in_order()):
        deck.learn(one.likely[0], one.photo)
    assert [str(seen.card) for seen in recogniser.scan(photograph("8C"))] == ["8C"]


@pytest.mark.parametrize(
    ("card", "row"), [("1O", "row 1 .oros."), ("5C", "row 2 .copas."), ("12B", "row 4 .bastos.")]
)
def test_a_missing_card_is_refused_with_its_row(card, row, recogniser, laid_in_order, novelty):
    with pytest.raises(Refusal, match=f"{row} shows 9 cards"):
        in_order(recogniser, laid_in_order(novelty, without=card))


def test_two_cards_that_have_changed_places_are_doubted(recogniser, laid_in_order):
    six, seven = Card.parse("6B"), Card.parse("7B")
    faces = {card: card for card in DECK} | {six: seven, seven: six}
    found = in_order(recogniser, laid_in_order(faces))
    assert [one.likely for one in found if not one.sure] == [[six, seven], [seven, six]]


def test_what_cannot_be_named_by_its_places_is_refused(recogniser, laid_in_order, novelty):
    with pytest.raises(Refusal, match="rows run down"):
        in_order(recogniser, TURNS["on its side"](laid_in_order(novelty)))
    with pytest.raises(Refusal, match="four rows, and 0 were found"):
        in_order(recogniser, np.full((600, 800, 3), 90, np.uint8))
