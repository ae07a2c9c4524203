"""Against a real OpenID Connect provider on loopback."""

import copy
import runpy
import socket
from datetime import timedelta

import pytest
import requests
from allauth.socialaccount.models import SocialAccount
from django.core.exceptions import ImproperlyConfigured
from django.test import Client

from accordion_site.settings import sign_in as sign_in_settings
from accounts.models import User
from accounts.provider import adapter
from game.play.models import Game
from tests.accounts.pages import PASSWORD, play, sign_in, signed_in_as
from tests.accounts.ways_in import add_app, sign_up_via_provider, via_provider, way_back
from tests.helpers import make_daily

pytestmark = pytest.mark.usefixtures("provider")
LINK = "/accounts/oidc/"


def test_a_newcomer_chooses_a_name_and_keeps_their_game(client, ann):
    game = play(client, make_daily(), 2)
    assert "is taken" in sign_up_via_provider(client, "b-1", "ANN").text
    client.post("/accounts/oidc/signup/", {"username": "Bea"})
    assert signed_in_as(client) == Game.objects.get(pk=game["id"]).player.user.username == "Bea"
    again = Client()
    assert via_provider(again, "b-1", next="/races/").url == "/races/"
    assert signed_in_as(again) == "Bea"


@pytest.mark.parametrize("verified", [False, True])
def test_an_email_never_opens_an_account_and_is_not_kept(
    client, ann, provider, verified, monkeypatch
):
    # Some providers send it unasked.
    monkeypatch.setattr(adapter, "SCOPE", ["openid", "email"])
    claims = {"email": ann.email, "email_verified": verified}
    requests.put(f"{provider}/users/claimant", json=claims, timeout=20).raise_for_status()
    sign_up_via_provider(client, "claimant", "Other")
    assert signed_in_as(client) == "Other"
    assert not SocialAccount.objects.filter(user=ann).exists()
    assert ann.email not in client.get("/accounts/data/").text


def test_the_same_subject_at_another_provider_is_another_person(client, provider, settings):
    sign_up_via_provider(Client(), "1", "Bea")
    settings.OIDC_ISSUER = provider.replace("127.0.0.1", "localhost")
    assert via_provider(client, "1").url == "/accounts/oidc/signup/"


def test_linking_and_unlinking(client, ann):
    sign_up_via_provider(Client(), "b-1", "Bea")
    sign_in(client, "ann")
    assert "linked to another player" in client.get(via_provider(client, "b-1", LINK).url).text
    assert "Acme now signs you in" in client.get(via_provider(client, "a-1", LINK).url).text
    other = Client()
    via_provider(other, "a-1")
    assert signed_in_as(other) == "ann"
    client.post(LINK, {"unlink": "yes"})
    assert via_provider(Client(), "a-1").url == "/accounts/oidc/signup/"


def test_an_account_with_no_password_changes_its_settings(client):
    sign_up_via_provider(client, "b-1", "Bea")
    assert "Choose a password first" in client.post(LINK, {"unlink": "yes"}).text
    client.post("/accounts/email/", {"email": "bea@example.com"})
    client.post("/accounts/name/", {"name": "Beatrix"})
    add_app(client)
    client.post("/accounts/password/", {"new_password": PASSWORD})
    bea = User.objects.get(username="Beatrix", email="bea@example.com")
    assert bea.check_password(PASSWORD)


def test_later_it_confirms_with_the_provider_and_deletes_itself(client, clock, provider):
    sign_up_via_provider(Client(), "c-1", "Cy")
    sign_up_via_provider(client, "b-1", "Bea")
    [link] = client.get("/accounts/data/").json()["account"]["provider_links"]
    assert (link["issuer"], link["subject"]) == (provider, "b-1")
    clock.shift(timedelta(minutes=16))
    for subject in ["c-1", "stranger", "b-1"]:
        assert "Confirm with Acme" in client.post("/accounts/delete/", follow=True).text
        back = via_provider(client, subject, "/accounts/oidc/confirm/", next="/accounts/delete/")
        assert back.url == "/accounts/delete/"
    client.post("/accounts/delete/")
    assert SocialAccount.objects.get().user == User.objects.get(username="Cy")
    assert User.objects.count() == 1


def test_a_closed_account_stays_closed(client):
    sign_up_via_provider(Client(), "b-1", "Bea")
    User.objects.update(is_active=False)
    assert via_provider(client, "b-1").url == "/accounts/inactive/"


def test_saying_no_or_coming_back_in_another_browser_signs_nobody_in(client):
    sign_up_via_provider(Client(), "b-1", "Bea")
    for back in [way_back(client, {"action": "deny"}), way_back(Client(), {"sub": "b-1"})]:
        assert "did not go through" in client.get(back, follow=True).text
        assert signed_in_as(client) is None


def test_a_provider_that_is_away_is_named(client, settings):
    with socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        settings.OIDC_ISSUER = f"http://127.0.0.1:{unanswered.getsockname()[1]}"
        assert "Acme did not go through" in client.post("/accounts/oidc/login/", follow=True).text


def test_a_second_tap_at_the_provider_says_where_the_games_are(client):
    sign_up_via_provider(Client(), "b-1", "Bea")
    play(client, make_daily(), 2)
    back, unanswered = way_back(client, {"sub": "b-1"}), Client()
    unanswered.cookies = copy.deepcopy(client.cookies)
    unanswered.get(back)
    page = client.get(back, follow=True, headers={"Accept": "text/html"}).text
    assert page.count("your games are in it") == 1
    assert "did not go through" not in page


def test_without_a_provider_nothing_offers_one(client, settings):
    assert "Continue with Acme" in client.get("/accounts/login/").text
    settings.OIDC_ISSUER = ""
    assert "Continue with" not in client.get("/accounts/login/").text
    assert client.post("/accounts/oidc/login/").status_code == 404


@pytest.mark.parametrize(
    ("issuer", "secret", "fault"),
    [
        ("http://id.example.org", "hush", "OIDC_ISSUER must be the provider's https address"),
        ("id.example.org", "hush", "OIDC_ISSUER must be the provider's https address"),
        ("https://id.example.org", "", "must be set together"),
    ],
)
def test_a_bad_setting_is_named(monkeypatch, issuer, secret, fault):
    monkeypatch.setenv("OIDC_ISSUER", issuer)
    monkeypatch.setenv("OIDC_CLIENT_ID", "accordion")
    monkeypatch.setenv("OIDC_CLIENT_SECRET", secret)
    with pytest.raises(ImproperlyConfigured, match=fault):
        runpy.run_path(sign_in_settings.__file__)
