"""A record as people type it gives the clean one's game, or a refusal with its cause."""

from pathlib import Path

import pytest

from referee import Game, Refusal, write_record
from referee.record import load_record
from tests.referee.hands import last

TYPED = Path(__file__).parents[3] / "shared" / "typed"
LINES = (
    "jugadores Eva Nuño Inés Raúl", "apuesta 2", "fichas 30",
    "da Raúl 10C", "van Eva Inés", "bazas Eva 5 Inés 0", "multa Nuño 1",
)  # fmt: skip
CLEAN = "\n".join(LINES)


@pytest.mark.parametrize(
    "form",
    [
        *("• {}", "- {}", "* {}", "  ◦\t{}", "> {}", "☐ {}", "- [x] {}", "7. {}", "7) {}", "👉 {}"),
        *("{}.", "{} .", "{}!", "{}...", "{};", "{} 🃏", "{}👍🏽", "{} ♠️ 🇪🇸", "*{}*", "_{}_"),
        "3/11/26, 9:05 - Eva: {}",
        "03.11.2026, 21:05 - +34 600 00 00 00: {}",
        "11/3/26, 9:05\u202fPM - Eva Ruiz: {}",
        "[3/11/26, 9:05:59 p. m.] Eva: {}",
        "[21:05, 3/11/2026] Eva: - {}.",
        "Eva Ruiz, [03/11/2026 21:05]\n{}",
        "21:05 - {}",
        "{}\n-----",
        "{}\n3/11/26, 9:05 - Nuño se unió al grupo",
    ],
)
def test_what_stands_round_every_line(form):
    assert last("\n".join(map(form.format, LINES))) == last(CLEAN)


@pytest.mark.parametrize("mark", [":", "-", "👉", "/"])
def test_what_stands_between_all_words(mark):
    assert last(CLEAN.replace(" ", f" {mark} ")) == last(CLEAN)


@pytest.mark.parametrize("newline", "\u2028\u2029\x85\v\f")
def test_a_notes_apps_line_breaks(newline):
    assert last(newline.join(LINES)) == last(CLEAN)


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        *(("jugadores ", f"jugadores{mark}") for mark in (" : ", ":", " - ", " = ", ": 👉 ")),
        ("jugadores", "*Jugadores:*"),
        ("jugadores", "JULEPE 🃏\nViernes, 3 de noviembre\n=====\njugadores"),
        ("jugadores", "Club de los viernes\nreglas julepe\njugadores"),
        ("Eva Nuño Inés Raúl", "Eva y Nuño e Inés y Raúl"),
        ("Eva Nuño Inés Raúl", "Eva, Nuño y Inés, & Raúl."),
        ("Eva Nuño Inés Raúl", "Eva / Nuño / Inés / Raúl"),
        *(("da ", f"{heading}\nda ") for heading in ("Mano 1", "-- MANO Nº 1 --", "1ª mano:")),
        ("da ", "Hand #1: da "),
        ("bazas Eva 5", "21:05 - bazas Eva: 5"),
        ("apuesta 2", "apuesta: dos fichas"),
        ("10C", "el diez de copas"),
        ("10C", "la sota de copas"),
        ("van Eva Inés", "van : Eva e Inés"),
        ("Eva 5 Inés 0", "Eva cinco bazas e Inés ninguna"),
        ("Eva 5 Inés 0", "Eva:5, Inés=0"),
        ("Eva 5 Inés 0", "Eva (5) - Inés (0)"),
        ("Nuño 1", "Nuño una ficha"),
    ],
)
def test_what_is_typed_within_one(clean, typed):
    assert last(CLEAN.replace(clean, typed)) == last(CLEAN)


@pytest.mark.parametrize(
    ("clean", "typed", "cause"),
    [
        ("jugadores", "jugadores 4:", "'4:' no parece un jugador"),
        ("jugadores", "jugadores (4)", "'(4)' no parece"),
        ("jugadores", "jugadores presentes:", "'presentes:' no parece"),
        ("jugadores", "jugadores son", "'son' no parece"),
        ("Nuño Inés", "Nuño (tarde) Inés", "'(tarde)' no parece"),
        ("Raúl\napuesta 2\nfichas 30", "Raúl fichas 30\napuesta 2", "'fichas' no parece"),
        ("jugadores", "regals club\njugadores", "'regals' no es reglas"),
        ("jugadores", "tope=20\njugadores", "no es reglas"),
        ("jugadores", "Tomate del viernes\njugadores", "'Tomate' no es reglas"),
        ("van", "21:05 - Eva: jajaja\nvan", "no puede empezar por 'jajaja'"),
        ("multa", "// multa", "no puede empezar por '//'"),
        ("Inés Raúl", "Inés Raúl y", "'y' no parece"),
        ("multa", "21:05 - mlta", "no puede empezar por 'mlta'"),
        ("apuesta 2", "apuesta 2 €", "número entero"),
        ("apuesta 2", "apuesta 2.5", "número entero"),
        ("Nuño 1", "Nuño -1", "número entero"),
        ("van Eva Inés", "van Eva Inés ?", "'?' no está entre"),
    ],
)
def test_what_may_mean_something_is_refused(clean, typed, cause):
    with pytest.raises(Refusal) as refusal:
        last(CLEAN.replace(clean, typed))
    assert cause in str(refusal.value)


@pytest.mark.parametrize("name", ["7", "🦊", "Van", "fichas", "J.", "Ana🌸", "(yo)", "?", "y"])
def test_an_odd_name_keeps_its_seat_in_old_exports_and_new(name):
    start = Game.start(["Eva", "Nuño", name], 2, 30)
    old = f"rules julepe\nplayers Eva Nuño {name}\nstake 2\nchips 30\n\ndeal Eva\nin Eva Nuño\n"
    assert last(old).seats == last(f"# edited\n{write_record(start, ())}").seats == start.seats
    used = f"jugadores Eva Nuño {name}\napuesta 2\nda {name} 7O\nvan Eva {name}"
    assert last(used).hand.players == ("Eva", name)


def test_a_name_is_found_with_either_apostrophe():
    assert last("players D'Angelo Eva\nstake 1\ndeal D’Angelo").hand.dealer == "D'Angelo"


@pytest.mark.skipif(not TYPED.is_dir(), reason="the typed samples are not distributed")
def test_the_typed_samples():
    for path in TYPED.glob("*.txt"):
        if path.name.startswith("refused-"):
            with pytest.raises(Refusal, match="no parece un jugador"):
                last(load_record(path))
        else:
            assert last(load_record(path)) == last(load_record(TYPED / "clean.txt")), path.name
