import pytest

from tests.support.seats import table
from tests.support.short_cuts import played_once


@pytest.fixture
@played_once
def party(game):
    return table(game)
