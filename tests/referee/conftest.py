import pytest

from tests.referee.bookkeeping import Weekly


@pytest.fixture
def table(journal):
    return Weekly(journal)
