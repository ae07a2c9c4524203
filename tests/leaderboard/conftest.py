import pytest

from tests.helpers import make_daily


@pytest.fixture(autouse=True)
def database_and_clock(db, clock):
    """Every test here has both."""


@pytest.fixture
def daily(clock):
    return make_daily(seed="boards")
