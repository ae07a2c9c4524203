from datetime import timedelta

import pytest
from django.test import Client

from accounts import credentials
from accounts.models import User
from game.play.models import Entry, Player
from tests.accounts.pages import (
    PASSWORD,
    link_in,
    play,
    sign_in,
    sign_up,
    signed_in_as,
    use_reset_link,
)
from tests.helpers import make_daily


def test_a_name_and_a_password_are_enough(client, mailoutbox):
    assert sign_up(client, "bob").url == "/"
    assert signed_in_as(client) == "bob"
    assert not mailoutbox


@pytest.mark.parametrize("password", ["short", "password", "9081726354", "bobbobbob1"])
def test_an_obvious_password_is_refused(client, password):
    assert list(sign_up(client, "bobbobbob", password).context["form"].errors) == ["password1"]


def test_sign_up_does_not_reveal_whose_email_is_known(client, ann):
    sign_up(client, "bob", email=ann.email)
    assert signed_in_as(client) == "bob"


def test_a_wrong_password_and_an_unknown_name_get_one_answer(client, ann):
    for response in [sign_in(client, "ann", "wrong"), sign_in(client, "nobody")]:
        assert "That name and password do not match." in response.text
    assert signed_in_as(client) is None


def test_a_closed_account_is_told_so(client, ann):
    User.objects.update(is_active=False)
    assert "This account is closed" in sign_in(client, "ann", follow=True).text


def test_only_a_post_signs_out(signed_in):
    signed_in.get("/accounts/logout/")
    assert signed_in_as(signed_in) == "ann"
    signed_in.post("/accounts/logout/")
    assert signed_in_as(signed_in) is None


def test_the_way_back_survives_a_switch_to_sign_up_but_never_leaves_the_site(client):
    page = client.get("/accounts/login/?next=/privacy/")
    assert 'href="/accounts/signup/?next=%2Fprivacy%2F"' in page.text
    assert 'name="next" value="/privacy/"' in client.get(page.context["signup_url"]).text
    assert sign_up(client, "bob", query_params={"next": "/privacy/"}).url == "/privacy/"
    assert sign_in(Client(), "bob", query_params={"next": "https://example.com/"}).url == "/"


def test_a_session_lasts_a_year_from_the_latest_visit(client, ann, clock):
    sign_in(client, "ann")
    for days, name in [(300, "ann"), (300, "ann"), (366, None)]:
        clock.shift(timedelta(days=days))
        assert signed_in_as(client) == name


@pytest.mark.parametrize(("enter", "name"), [(sign_up, "bob"), (sign_in, "ann")])
def test_a_guests_game_result_and_preferences_carry_over(client, ann, enter, name):
    daily = make_daily()
    game = play(client, daily, 5)
    Player.objects.update(preferences={"theme": "dark"})
    enter(client, name)
    elsewhere = Client()
    sign_in(elsewhere, name)
    assert play(elsewhere, daily, 0) == game
    assert Entry.results.values_list("user__username", "piles").get() == (name, 47)
    assert Player.objects.get().preferences == {"theme": "dark"}


def test_doing_better_while_signed_out_leaves_the_ranked_result(client, ann):
    daily = make_daily()
    sign_in(client, "ann")
    play(client, daily, 2)
    client.post("/accounts/logout/")
    assert play(client, daily, 10)["best_piles"] == 42
    sign_in(client, "ann")
    assert Entry.results.values_list("user", "piles").get() == (ann.pk, 50)


def test_the_admin_signs_in_through_the_sites_page(client):
    User.objects.create_superuser("root", password=PASSWORD)
    response = client.post("/admin/login/?next=/admin/", {"username": "root", "password": PASSWORD})
    assert response.url == "/accounts/login/?next=%2Fadmin%2F"
    assert signed_in_as(client) is None


@pytest.mark.parametrize("cookie", ["unknown" * 4, '"abcdefgh\\000"', "é" * 32, "' OR ''='"])
def test_a_cookie_that_names_no_session_is_a_new_visitor(db, cookie):
    response = Client().get("/accounts/", headers={"cookie": f"sessionid={cookie}"})
    assert "You are a guest" in response.text


def test_a_deactivated_account_is_signed_out_at_once(signed_in, ann):
    assert signed_in.get("/accounts/tokens/").status_code == 200
    User.objects.update(is_active=False)
    assert signed_in.get("/accounts/tokens/").status_code == 302


@pytest.mark.parametrize(
    "path",
    [
        *["accounts/login", "accounts/signup", "accounts/logout", "admin/login"],
        *["accounts/password/reset", "accounts/password/reset/key/1-x"],
    ],
)
def test_a_way_back_that_is_no_address_is_ignored(settings, path):
    settings.MAIL_ENABLED = True
    inside = Client()
    inside.force_login(User.objects.create_superuser("root"))
    for client in (Client(), inside):
        assert client.get(f"/{path}/?next=//[", follow=True).status_code == 200


@pytest.mark.parametrize("charset", ["utf-16", "latin-1"])
def test_a_form_is_read_as_utf_8_whatever_it_claims(client, ann, charset):
    kind = f"application/x-www-form-urlencoded; charset={charset}"
    client.generic("POST", "/accounts/login/?a=b", f"login=ann&password={PASSWORD}", kind)
    assert signed_in_as(client) == "ann"


def test_opening_anothers_reset_link_signs_nobody_out_and_using_it_switches(signed_in):
    link = link_in(credentials.reset_link(User.objects.create_user("bob")))
    assert "You are signed in as" in signed_in.get(link, follow=True).text
    assert signed_in_as(signed_in) == "ann"
    use_reset_link(signed_in, link, "two of hearts")
    assert signed_in_as(signed_in) == "bob"
