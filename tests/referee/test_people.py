"""One person stays one, and two stay two."""

from datetime import date

import pytest

from referee import Refusal
from referee.books.identities import Unidentified, doubts
from tests.referee.bookkeeping import B_FALLS, Weekly, agreeing

DAY = date(2025, 3, 7)


def falls(loser, winner="A"):
    return f"deal C; in {winner} {loser}; tricks {winner} 5 {loser} 0"


def record(loser):
    return f"players A {loser} C; stake 3; {falls(loser)}".replace("; ", "\n")


def test_a_merged_spelling_that_is_dealt_beside_its_person_is_somebody_else(table, journal):
    table.begin("A Maria C", falls("Maria")).begin("A María C", falls("María"))
    table.keeper.rename("Maria", "María", merge=True)
    table.begin("Maria María C").keeper.books()
    assert table.say(falls("Maria", "María")).debts(3) == {("Maria", "María"): 90}
    assert Weekly(journal).column() == {"A": 18, "C": 0, "María": -9, "Maria": -9}
    with pytest.raises(Refusal, match="somebody's name already"):
        table.keeper.take_back("Maria", "María")


def test_a_rename_that_is_taken_back_parts_nobody(table):
    table.begin(lines=B_FALLS).keeper.rename("B", "Bea", merge=False)
    table.begin("A Bea C", falls("Bea")).keeper.take_back("B", "Bea")
    assert table.column() == {"A": 18, "C": 0, "B": -18}


def test_an_apostrophe_is_any_apostrophe(table):
    for name in ("D'Angelo", "D’Angelo"):
        table.begin(f"A {name} C", falls(name))
    assert table.column()["D'Angelo"] == -18


@pytest.mark.parametrize(("same", "chips"), [(True, -18), (False, -9)])
def test_an_older_record_is_asked_about_a_name_that_has_changed(same, chips, table):
    table.begin(lines=B_FALLS).keeper.rename("B", "Bea", merge=False)
    with pytest.raises(Unidentified, match="whether B is Bea") as asked:
        table.keeper.bring_in(record("B"), DAY)
    table.keeper.bring_in(record("B"), DAY, {"B": asked.value.doubts["B"][0].id if same else 0})
    assert table.column()["Bea"] == chips


def test_and_about_one_that_has_passed_to_somebody_else(table):
    table.begin("A B C D", B_FALLS).keeper.rename("B", "Bea", merge=False)
    table.keeper.rename("D", "B", merge=False)
    with pytest.raises(Unidentified) as asked:
        table.keeper.bring_in(record("B"), DAY)
    assert [person.name for person in asked.value.doubts["B"]] == ["B", "Bea"]


def test_only_near_names_of_the_absent_are_asked_about(table):
    people = table.begin("María Ana Luis Paco").keeper.books().regulars
    found = doubts(people, ["Maria", "Ana Mari", "Luisa", "PACO", "Eva"], ["Luis"])
    assert {name: near[0].name for name, near in found.items()} == {
        "Maria": "María",
        "Ana Mari": "Ana",
    }


def test_the_name_of_somebody_who_was_seated_by_mistake_or_deleted_is_free(table):
    table.begin("A B Eva").begin(lines="join Bea 5").keeper.books()
    table.writer.tap(lambda now: now.playing.undoing())
    agreeing(table.keeper.delete, 1)
    table.keeper.rename("B", "Bea", merge=False)
    table.keeper.rename("C", "Eva", merge=False)
    assert set(table.say(B_FALLS).column()) == {"A", "Bea", "Eva"}
