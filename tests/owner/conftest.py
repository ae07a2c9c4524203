import pytest
from django.contrib.auth import get_user_model
from django.test import Client

from tests.owner.identities import forget_identity


@pytest.fixture(autouse=True)
def _plain_identity():
    forget_identity()
    yield
    forget_identity()


@pytest.fixture
def owner(db):
    client = Client()
    client.force_login(get_user_model().objects.create_superuser("olive"))
    return client
