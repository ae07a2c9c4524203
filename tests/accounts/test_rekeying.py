"""A new SECRET_KEY, with the old one beside it and then without."""

import pytest
from django.core.management import CommandError, call_command
from django.test import Client

from accounts import credentials
from game.races.codes import is_key, key_for
from tests.accounts.pages import PASSWORD, link_in, play, sign_in, signed_in_as, use_reset_link
from tests.accounts.ways_in import CHECK, add_app, code_of, recovery_codes
from tests.forms.browser import Browser
from tests.helpers import make_daily


@pytest.fixture
def rotate(settings):
    def rotate():
        settings.SECRET_KEY_FALLBACKS = [settings.SECRET_KEY]
        settings.SECRET_KEY = "another key " * 5

    return rotate


@pytest.mark.parametrize("is_old_key_dropped", [False, True])
def test_sessions_and_second_factors_outlast_it(client, ann, rotate, settings, is_old_key_dropped):
    guest, ended = Client(), Client()
    game = play(guest, make_daily(), 2)
    sign_in(ended, "ann")
    sign_in(client, "ann")
    codes = [code_of(add_app(client)), recovery_codes(client)[0]]
    rotate()
    if is_old_key_dropped:
        call_command("rekey")
        settings.SECRET_KEY_FALLBACKS = []
    assert guest.get(f"/api/v1/games/{game['id']}/").status_code == 200
    assert (signed_in_as(client), signed_in_as(ended)) == ("ann", None)
    for code in codes:
        other = Client()
        sign_in(other, "ann")
        other.post(CHECK, {"code": code})
        assert signed_in_as(other) == "ann"


def test_open_forms_and_links_work_while_the_old_key_is_given(ann, rotate, settings):
    browser = Browser().sign_in("ann")
    form = browser.fill("/accounts/email/", email=ann.email, password=PASSWORD)
    ann.refresh_from_db()
    reset, invitation = link_in(credentials.reset_link(ann)), key_for("BCDFGH", "invitation")
    rotate()
    assert "Your email is saved" in browser.send(form, follow=True).text
    assert use_reset_link(Client(), reset, "eight of hearts").status_code == 302
    assert is_key(invitation, "BCDFGH", "invitation")
    settings.SECRET_KEY_FALLBACKS = []
    assert not is_key(invitation, "BCDFGH", "invitation")


def test_rekeying_without_the_old_key_says_so_and_spoils_nothing(client, ann, settings):
    sign_in(client, "ann")
    add_app(client)
    codes, old = recovery_codes(client), settings.SECRET_KEY
    settings.SECRET_KEY = "another key " * 5
    with pytest.raises(CommandError, match="None of the keys can read 2"):
        call_command("rekey")
    settings.SECRET_KEY = old
    assert recovery_codes(client) == codes
