import pytest

from referee import Card
from referee.claims import suggested
from tests.referee.tapping import Tapping

THREE_TRICKS = "deal C 7O; in A B C; A 1C, B 2C, C 4C, A 3C, B 5C, C 6C, A 1E, B 2E, C 4E"


@pytest.mark.parametrize(
    ("shown", "won"),
    [
        ({}, (3, 0, 0)),
        ({"C": "2O 4O"}, (3, 0, 2)),
        ({"C": "1O"}, (3, 0, 2)),
        ({"A": "3B 2B", "B": "1B 4B", "C": "5B 6B"}, (4, 1, 0)),
        ({"A": "1B 3B", "B": "2O 5E", "C": "5B 6B"}, (3, 2, 0)),
    ],
    ids=["nothing", "one player", "a card unseen", "must follow", "must trump"],
)
def test_the_result_that_shown_cards_suggest(shown, won):
    cards = {player: list(map(Card.parse, codes.split())) for player, codes in shown.items()}
    assert tuple(suggested(Tapping(THREE_TRICKS).hand, cards).values()) == won
