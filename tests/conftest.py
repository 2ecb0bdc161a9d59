import os
from contextlib import closing
from random import Random

import cv2
import numpy as np
import pytest

from julepe.cli import main
from models.deck import FACES
from models.render.art import load_faces
from models.render.canvas import card_sprite
from models.render.spreads import laid_out, rows_of, spread
from referee import Card
from referee.cards import DECK
from referee.journal import Journal
from vision.cards.recogniser import Recogniser


def pytest_addoption(parser):
    parser.addoption(
        "--hands", type=int, default=1000, help="hands in each random test of the rules"
    )
    parser.addoption("--kills", type=int, default=3, help="times that the server is killed in play")
    parser.addoption("--screenshots", help="a folder for the browser tests' screenshots")


def pytest_configure():
    """The workers fill the cores, so a library's own threads would only spin."""
    os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OPENCV_FOR_THREADS_NUM"] = "1"
    cv2.setNumThreads(1)


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One more than there are cores, since a test in a browser waits for half of its time."""
    return min(8, (os.cpu_count() or 1) + 1)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker("slow")


@pytest.fixture(autouse=True)
def english_terminal(monkeypatch):
    monkeypatch.setenv("LANGUAGE", "en")


@pytest.fixture(scope="session")
def recogniser():
    return Recogniser(threads=1)


@pytest.fixture
def journal(tmp_path):
    with closing(Journal(tmp_path / "journal.sqlite")) as opened:
        yield opened


@pytest.fixture
def julepe(capfd):
    """Runs a command, and gives its exit status, output and errors."""

    def run(*arguments):
        status = main([str(argument) for argument in arguments])
        return status, *capfd.readouterr()

    return run


@pytest.fixture(scope="session")
def laid_in_order():
    """Makes a picture of four rows. `faces` says which of the project's cards stands for each."""
    sprites = {card: card_sprite(face) for card, face in load_faces(FACES, (308, 476)).items()}

    def take(faces=None, without="", seed=0):
        faces = faces or {card: card for card in DECK}
        laid = {card: sprites[face] for card, face in faces.items() if str(card) != without}
        felt = np.full((1080, 1920, 3), (70, 112, 44), np.uint8)
        return laid_out(rows_of(laid), felt, Random(seed))

    return take


@pytest.fixture(scope="session")
def novelty():
    """A deck that the reader is sure of and wrong about: no face means what it shows."""
    faces = Random(3).sample(DECK, len(DECK))
    return dict(zip(faces, faces[1:] + faces[:1], strict=True))


@pytest.fixture(scope="session")
def photograph():
    """Makes a picture of some of the project's cards on green felt, or another `cloth`."""
    faces = load_faces(FACES, (308, 476))

    def take(codes, columns=4, length=200, seed=0, cloth=(70, 112, 44), stock=(1.0, 1.0, 1.0)):
        cards = [Card.parse(code) for code in codes.split()]
        size = (
            round(length * 1.2 * (-(-len(cards) // columns) + 1)),
            round(length * 1.2 * (columns + 1)),
        )
        table = np.full((*size, 3), cloth, np.uint8)
        sprites = {card: card_sprite(cv2.transform(faces[card], np.diag(stock))) for card in cards}
        return spread(sprites, table, Random(seed), columns, length, 20)[0]

    return take
