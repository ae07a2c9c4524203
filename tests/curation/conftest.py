import pytest

from tests.curation.helpers import staff
from tests.helpers import NOON


@pytest.fixture
def monday(time_machine):
    time_machine.move_to(NOON, tick=False)


@pytest.fixture
def curator(db, monday):
    return staff("first-curator", "Curator")


@pytest.fixture
def colleague(db, monday):
    return staff("second-curator", "Curator")
