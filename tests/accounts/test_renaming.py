from datetime import timedelta

import pytest
from django.test import Client

from accounts.models import NAME_HELD, User
from accounts.renaming import rename_self
from common.refusals import Illegal
from leaderboard.moderation import decisions
from tests.accounts.pages import PASSWORD, sign_in, sign_up, signed_in_as


def rename(client, name, password=PASSWORD):
    return client.post("/accounts/name/", {"name": name, "password": password})


def test_once_in_30_days(signed_in, ann, clock):
    rename(signed_in, "Anna")
    clock.shift(timedelta(days=30, seconds=-1))
    assert "You can change it again from" in rename(signed_in, "ann").text
    with pytest.raises(Illegal, match="once in 30 days"):  # As a second tab would find.
        rename_self(ann.pk, "ann")
    assert signed_in_as(signed_in) == "Anna"
    clock.shift(timedelta(seconds=1))
    rename(signed_in, "ann")
    assert signed_in_as(signed_in) == "ann"


def test_the_former_name_is_held_and_still_signs_in(signed_in):
    rename(signed_in, "Anna")
    other = Client()
    assert "is taken" in sign_up(other, "ann").text
    sign_in(other, "ann")
    assert signed_in_as(other) == "Anna"


@pytest.mark.parametrize(
    ("name", "password", "fault"),
    [
        ("BiII", PASSWORD, "is taken"),
        ("ann", PASSWORD, "your name already"),
        ("<b>", PASSWORD, "Use letters or digits"),
        ("a\0", PASSWORD, "Null characters"),
        ("Anna", "wrong", "not your password"),
    ],
)
def test_a_refused_name_costs_nothing(signed_in, name, password, fault):
    User.objects.create_user("Bill")
    assert fault in rename(signed_in, name, password).text
    rename(signed_in, "Ann")
    assert signed_in_as(signed_in) == "Ann"


def test_a_moderators_rename_is_not_undone_and_leaves_the_player_their_own(signed_in, ann):
    decisions.rename(User.objects.create_superuser("root"), ann.pk, "Player 7")
    assert "A moderator changed that name" in rename(signed_in, "ANN").text
    rename(signed_in, "Anna")
    assert signed_in_as(signed_in) == "Anna"


def test_the_old_address_opens_the_profile_while_the_name_is_held(client, ann, admin_user, clock):
    rename_self(ann.pk, "Annika")
    assert "Annika" in client.get("/players/ann/").text
    decisions.rename(admin_user, ann.pk, "Player 7")
    assert client.get("/players/Annika/").status_code == 404
    clock.shift(NAME_HELD + timedelta(days=1))
    assert client.get("/players/ann/").status_code == 404
