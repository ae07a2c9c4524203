import pytest

from tests.curation.helpers import staff


@pytest.fixture
def curator(db, clock):
    return staff("first-curator", "Curator")


@pytest.fixture
def colleague(db, clock):
    return staff("second-curator", "Curator")
