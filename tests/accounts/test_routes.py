"""The routes that tests/test_routes.py leaves to this package. A new one fails until listed."""

from datetime import timedelta

from allauth.mfa.models import Authenticator
from django.test import Client
from django.urls import reverse

from tests.accounts.pages import sign_in, sign_up
from tests.accounts.ways_in import add_app
from tests.test_routes import APART, routes

OPEN = """mfa_authenticate mfa_login_webauthn provider-sign-in socialaccount_signup
    openid_connect_callback"""
FOR_ACCOUNTS = "mfa_index account-confirm account-name provider-confirm"
ONCE_CONFIRMED = """mfa_add_webauthn mfa_remove_webauthn mfa_activate_totp mfa_deactivate_totp
    mfa_view_recovery_codes mfa_generate_recovery_codes mfa_download_recovery_codes
    socialaccount_connections"""


def turned_away(client, page):
    """The routes that send this visitor to that page, and from there back."""
    ours = [package for package in APART if package.startswith(("accounts", "allauth"))]
    outcomes = {}
    for name, needed in (route for package in ours for route in routes(package=package)):
        url = reverse(name, args=[1] * len(needed))
        replies = [
            reply for reply in (client.get(url), client.post(url)) if reply.status_code != 405
        ]
        outcomes[name] = all(reply.get("Location") == f"{page}?next={url}" for reply in replies)
    assert set(outcomes) == set(f"{OPEN} {FOR_ACCOUNTS} {ONCE_CONFIRMED}".split())
    return {name for name, is_turned_away in outcomes.items() if is_turned_away}


def test_a_guest_must_sign_in(client, provider):
    assert turned_away(client, "/accounts/login/") == set(
        f"{FOR_ACCOUNTS} {ONCE_CONFIRMED}".split()
    )


def test_an_old_session_must_confirm(client, ann, provider, clock):
    sign_in(client, "ann")
    add_app(client)
    clock.shift(timedelta(minutes=16))
    assert turned_away(client, "/accounts/confirm/") == set(ONCE_CONFIRMED.split())


def test_nobody_removes_anothers_passkey(ann):
    passkey = Authenticator.objects.create(user=ann, type="webauthn", data={"name": "Phone"})
    stranger = Client()
    sign_up(stranger, "bob")
    assert stranger.post(reverse("mfa_remove_webauthn", args=[passkey.pk])).status_code == 404
