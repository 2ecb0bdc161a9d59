"""Going back to an old evening."""

from julepe.storage.writer import Writer
from referee import Game
from referee.books.keeper import Keeper
from tests.julepe.scene import Scene


def test_tonights_cards_do_not_go_into_an_evening_that_is_being_corrected(journal):
    writer = (scene := Scene("deal D 7O; void", journal=journal)).writer
    Keeper(writer).end(1, scene.evening.revision)
    writer.begin(Game.start(list("ABCD"), 3))
    writer.resume(1, after=2)
    before = scene.written
    assert scene.lay("D 5E", after=20, stock=True).wait().written == before
    assert Writer(journal).revisit[1:] == (2, True)
    writer.resume(2, after=1)
    assert "D 6E" in scene.lay("D 6E", after=20, stock=True).wait().written
    assert writer.revisit is None


def test_leaving_an_evening_that_was_begun_by_mistake_is_no_visit_to_an_old_one(journal):
    writer = Scene("deal D 7O", journal=journal).writer
    writer.begin(Game.start(["E", "F"], 3))
    writer.resume(1, after=2)
    assert writer.revisit is None
