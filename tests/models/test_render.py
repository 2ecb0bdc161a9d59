from random import Random

from models.deck import FACES
from models.render.art import take_apart
from models.render.layouts import pip_places
from referee.cards import SHOP_DECK


def test_every_layout_has_as_many_pips_as_its_rank_inside_the_frame():
    rng = Random(0)
    for card in [card for card in SHOP_DECK if 2 <= card.rank <= 9] * 10:
        places = pip_places(card, rng)
        assert len(places) == card.rank
        assert all(0 < place.x < 1 and 0 < place.y < 1 for place in places)


def test_a_deck_comes_apart_into_pips_and_drawings_without_numerals():
    art = take_apart(FACES)
    assert all(art.pips.values())
    corner = (slice(8, 30), slice(10, 26))
    assert art.faces[SHOP_DECK[1]][corner].min() < 100
    assert art.drawings[SHOP_DECK[1]][corner].min() > 240
