import json
from datetime import timedelta

import pytest
from allauth.mfa.models import Authenticator
from django.contrib.admin.models import LogEntry
from django.contrib.sessions.models import Session
from django.core.management import CommandError, call_command
from django.test import Client

from accounts.credentials import create_token, reset_link
from accounts.models import User
from game.play.models import Game
from tests.accounts.pages import PASSWORD, link_in, play, sign_in, signed_in_as, use_reset_link
from tests.accounts.ways_in import ADD_APP, CHECK, add_app, code_of, recovery_codes, via_provider
from tests.curation.helpers import staff
from tests.helpers import make_daily


@pytest.fixture
def root():
    return User.objects.create_superuser("root", password=PASSWORD)


@pytest.fixture
def own(root):
    """The browser in which the admin is signed in."""
    browser = Client()
    sign_in(browser, "root")
    return browser


@pytest.fixture
def secret(own):
    return add_app(own)


def is_in_admin(client, **extra):
    return client.get("/admin/accounts/user/", **extra).status_code == 200


def by_password(client, root, own):
    return sign_in(client, "root")


def by_reset_link(client, root, own):
    root.refresh_from_db()
    return use_reset_link(client, link_in(reset_link(root)), "eight of hearts")


def by_reset_link_as_another(client, root, own):
    client.force_login(User.objects.create_user("bob"))
    return by_reset_link(client, root, own)


def by_provider(client, root, own):
    via_provider(own, "root-at-work", "/accounts/oidc/")
    return via_provider(client, "root-at-work")


@pytest.mark.usefixtures("provider")
@pytest.mark.parametrize("way", [by_password, by_reset_link, by_reset_link_as_another, by_provider])
def test_every_way_in_asks_for_the_code(client, root, own, secret, way):
    assert way(client, root, own).url == CHECK
    assert not is_in_admin(client)
    assert "That code is wrong" in client.post(CHECK, {"code": code_of(secret, 90)}).text
    assert not is_in_admin(client)
    client.post(CHECK, {"code": code_of(secret)})
    assert is_in_admin(client)


@pytest.mark.usefixtures("provider")
@pytest.mark.parametrize("way", [by_password, by_reset_link, by_provider])
def test_a_guests_game_carries_over_only_after_the_code(client, root, own, secret, way):
    game = play(client, make_daily(), 2)
    way(client, root, own)
    assert Game.objects.get(pk=game["id"]).player.user is None
    client.post(CHECK, {"code": code_of(secret)})
    assert Game.objects.get(pk=game["id"]).player.user == root


def test_giving_up_at_the_code_keeps_the_guests_game(client, secret):
    game = play(client, make_daily(), 2)
    sign_in(client, "root")
    client.post("/accounts/logout/")
    assert client.get(CHECK).url == "/accounts/login/"
    assert client.get(f"/api/v1/games/{game['id']}/").status_code == 200


def test_the_first_factor_ends_the_sessions_from_before_it(client, own):
    sign_in(client, "root")
    assert is_in_admin(client)
    add_app(own)
    assert not is_in_admin(client)
    assert is_in_admin(own)


def test_the_recovery_codes_are_shown_before_the_first_factor_takes_effect(client, own):
    page = own.get(ADD_APP)
    shown, secret = page.context["first_codes"], page.context["form"].secret
    assert all(code in page.text for code in shown)
    assert not Authenticator.objects.exists()
    own.post(ADD_APP, {"code": code_of(secret)})
    assert recovery_codes(own) == shown
    assert len(shown) == 10


def test_a_page_that_showed_no_codes_adds_no_first_factor(own, root):
    passkey = Authenticator.objects.create(user=root, type="webauthn", data={})
    secret = own.get(ADD_APP).context["form"].secret
    passkey.delete()
    assert own.post(ADD_APP, {"code": code_of(secret)}).url == ADD_APP
    assert not Authenticator.objects.exists()


def test_a_passkey_is_for_the_public_host_though_a_proxy_names_loopback(client, settings):
    settings.PUBLIC_URL = "https://accordion.example.org"
    headers = {"Host": "127.0.0.1:8000", "Accept": "application/json"}
    options = client.get("/accounts/factors/passkey/", headers=headers).json()["request_options"]
    assert options["publicKey"]["rpId"] == "accordion.example.org"


def test_staff_cannot_become_another_through_the_admins_own_form(secret):
    client = staff("curator", "Curator")
    client.post("/admin/login/", {"username": "root", "password": PASSWORD})
    assert signed_in_as(client) == "curator"


def test_a_token_opens_the_api_and_not_the_admin(client, root, secret):
    headers = {"Authorization": f"Bearer {create_token(root)}"}
    assert client.get("/api/v1/groups/", headers=headers).status_code == 200
    assert not is_in_admin(client, headers=headers)


def test_the_admin_urges_staff_until_they_have_a_factor(own):
    assert "Add a passkey or an authenticator app" in own.get("/admin/").text
    add_app(own)
    assert "Add a passkey or an authenticator app" not in own.get("/admin/").text


def test_each_code_works_once(own, secret):
    for code in [code_of(secret), recovery_codes(own)[0]]:
        for expected in ["root", None]:
            browser = Client()
            sign_in(browser, "root")
            browser.post(CHECK, {"code": f"{code[:3]} {code[3:]}"})
            assert signed_in_as(browser) == expected
    assert "You have 9 codes left" in own.get("/accounts/factors/").text


def test_new_recovery_codes_replace_the_old(own, secret):
    old = recovery_codes(own)
    own.post("/accounts/factors/codes/new/")
    assert len(set(old + recovery_codes(own))) == 20


def test_guessing_codes_is_limited_whatever_the_browser(client, secret):
    for _ in range(10):
        guesser = Client()
        sign_in(guesser, "root")
        guesser.post(CHECK, {"code": "1"})
    sign_in(client, "root")
    assert client.post(CHECK, {"code": code_of(secret)}).status_code == 429


def test_the_key_outlasts_a_reload_and_is_never_stored_readably(own):
    def stored():
        sessions = [session.get_decoded() for session in Session.objects.all()]
        return json.dumps([sessions, list(Authenticator.objects.values_list("data"))])

    shown = own.get(ADD_APP).context["form"].secret
    assert shown not in stored()
    assert add_app(own) == shown
    assert shown not in stored()
    own.post("/accounts/factors/app/remove/")
    assert not Authenticator.objects.exists()
    assert add_app(own) != shown


def test_a_changed_secret_key_is_named_and_lets_nobody_in(client, secret, settings, caplog):
    settings.SECRET_KEY = "another key " * 5
    sign_in(client, "root")
    response = client.post(CHECK, {"code": code_of(secret)})
    assert "can no longer check your codes" in response.text
    assert "SECRET_KEY has changed" in caplog.text
    assert not is_in_admin(client)


def test_changing_factors_later_asks_for_the_password(own, secret, clock):
    clock.shift(timedelta(minutes=16))
    page = own.post("/accounts/factors/app/remove/").url
    assert page == "/accounts/confirm/?next=/accounts/factors/app/remove/"
    assert "not your password" in own.post(page, {"password": "wrong"}).text
    assert own.get("/accounts/factors/codes/").status_code == 302
    assert own.post(page, {"password": PASSWORD}).url == "/accounts/factors/app/remove/"
    assert len(recovery_codes(own)) == 10


def test_an_admin_removes_a_lost_factor(client, own, ann):
    sign_in(client, "ann")
    add_app(client)
    page = f"/admin/accounts/user/{ann.pk}/reset/"
    assert "Remove their second factors" in own.get(page).text
    own.post(page, {"remove_factors": "yes"})
    assert LogEntry.objects.get().change_message == "Removed the second factors."
    assert signed_in_as(client) is None
    sign_in(client, "ann")
    assert signed_in_as(client) == "ann"


def test_the_only_admin_has_a_command(client, secret):
    with pytest.raises(CommandError, match="No player"):
        call_command("removefactors", "nobody")
    call_command("removefactors", "ROOT")
    sign_in(client, "root")
    assert is_in_admin(client)


def test_the_download_lists_factors_without_secrets_and_deletion_removes_them(client, ann):
    sign_in(client, "ann")
    add_app(client)
    factors = client.get("/accounts/data/").json()["account"]["second_factors"]
    assert [factor["type"] for factor in factors] == ["recovery_codes", "totp"]
    assert set(factors[0]) == {"type", "name", "created_at", "last_used_at"}
    client.post("/accounts/delete/", {"password": PASSWORD})
    assert not Authenticator.objects.exists()


@pytest.mark.parametrize("credential", ["", "{", "[]", "7", '{"response": {}}', "\0"])
def test_what_is_no_passkey_is_refused(client, own, credential):
    form = {"credential": credential, "next": "/races/"}
    assert (
        client.post("/accounts/factors/passkey/", form).url == "/accounts/login/?next=%2Fraces%2F"
    )
    assert own.post("/accounts/factors/passkeys/add/", form).status_code == 200
    assert not Authenticator.objects.exists()
    add_app(own)
    sign_in(client, "root")
    assert client.post(CHECK, form).status_code == 200
    assert signed_in_as(client) is None
