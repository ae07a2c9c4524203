import pytest

from tests.helpers import NOON, make_daily


@pytest.fixture(autouse=True)
def clock(db, time_machine):
    """Stopped at noon on Monday 4 March 2041."""
    time_machine.move_to(NOON, tick=False)
    return time_machine


@pytest.fixture
def daily(clock):
    return make_daily(seed="boards")
