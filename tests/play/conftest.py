import pytest

from tests.helpers import NOON


@pytest.fixture
def clock(time_machine):
    """Stopped at noon on a Monday, until the test moves it."""
    time_machine.move_to(NOON, tick=False)
    return time_machine
