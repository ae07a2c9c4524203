"""A notice is in the language of the page that shows it."""

import pytest
from django.utils import translation

from accounts import credentials
from game.play.models import Player
from tests.accounts.pages import PASSWORD, link_in, sign_in, sign_up, use_reset_link


@pytest.fixture
def anke(ann):
    Player.objects.create(user=ann, preferences={"language": "de"})
    return ann


def in_german(text):
    with translation.override("de"):
        assert translation.gettext(text) != text
        return translation.gettext(text)


def test_signing_in_and_out(client, anke):
    signed_in = in_german("Signed in as %(name)s.") % {"name": "ann"}
    assert signed_in in sign_in(client, "ann", follow=True).text
    assert "Signed out." in client.post("/accounts/logout/", follow=True).text


def test_a_reset_and_a_deletion(client, anke):
    page = use_reset_link(client, link_in(credentials.reset_link(anke)), PASSWORD).url
    assert in_german("Your password is changed.") in client.get(page).text
    assert (
        "is deleted" in client.post("/accounts/delete/", {"password": PASSWORD}, follow=True).text
    )


def test_a_password_that_is_like_the_name(client):
    reply = sign_up(client, "quetzalito", "quetzalito1", headers={"Accept-Language": "es"})
    assert reply.context["form"].errors["password1"][0].endswith("nombre.")


def test_another_sites_language_cookie_is_not_followed(client):
    client.cookies["django_language"] = "de"
    assert "Welcome back" in client.get("/accounts/login/").text
