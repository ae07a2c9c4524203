import pytest

from accounts.models import User
from tests.accounts.pages import PASSWORD
from tests.forms.browser import Browser


@pytest.fixture(autouse=True)
def database_and_clock(db, clock):
    """Every test here has both."""


@pytest.fixture
def ann():
    return User.objects.create_superuser("ann", password=PASSWORD)


@pytest.fixture
def browser_of_ann(ann):
    return Browser().sign_in("ann")
