import pytest
from django.test import Client

from accounts.models import User
from tests.accounts.pages import sign_in, sign_up, signed_in_as
from tests.upgrade.released import SITE

pytestmark = pytest.mark.usefixtures("upgraded")


def test_every_stored_name_is_still_valid_and_finds_its_owner():
    users = User.objects.filter(is_active=True)
    assert len(users) > 5
    for user in users:
        user.full_clean()
        assert User.objects.like(user.username).get() == user


def test_a_name_that_was_taken_away_before_the_upgrade_signs_in_and_is_held():
    client, former = Client(), User.objects.get(username="renamed").former_names.get().name
    sign_in(client, former, SITE["password"])
    assert signed_in_as(client) == "renamed"
    assert "is taken" in sign_up(Client(), former).text
