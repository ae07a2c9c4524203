import pytest

from accounts.models import User
from tests.accounts.pages import PASSWORD
from tests.accounts.ways_in import provider, provider_server  # noqa: F401


@pytest.fixture(autouse=True)
def database_and_clock(db, clock):
    """Every test here has both."""


@pytest.fixture
def ann():
    return User.objects.create_user("ann", "ann@example.com", PASSWORD)


@pytest.fixture
def signed_in(client, ann):
    client.force_login(ann)
    return client
