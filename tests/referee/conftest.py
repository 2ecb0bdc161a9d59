from contextlib import closing

import pytest

from referee.journal import Journal
from tests.referee.bookkeeping import Weekly


@pytest.fixture
def journal(tmp_path):
    with closing(Journal(tmp_path / "journal.sqlite")) as opened:
        yield opened


@pytest.fixture
def table(journal):
    return Weekly(journal)
