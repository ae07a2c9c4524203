import pytest
import time_machine

from accordion_site.accounts.models import User
from tests.accounts.pages import PASSWORD
from tests.helpers import NOON


@pytest.fixture(autouse=True)
def clock(db):
    with time_machine.travel(NOON) as traveller:
        yield traveller


@pytest.fixture
def ann():
    return User.objects.create_user("ann", "ann@example.com", PASSWORD)


@pytest.fixture
def signed_in(client, ann):
    client.force_login(ann)
    return client
